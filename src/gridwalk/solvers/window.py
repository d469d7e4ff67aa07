"""Cuts out the part of a grid that a route of so many steps can use."""

from typing import NamedTuple

from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import Cells
from gridwalk.model.grid import Grid, grid_of, layers_of


class Window(NamedTuple):
    grid: Grid
    start: Cell
    goal: Cell
    corner: Cell


def window(grid: Grid, start: Cell, goal: Cell, steps: int, avoid: Cells | None = None) -> Window:
    """Keeps the work on a whole field small for a short query on a huge map."""
    spans = []
    for axis in (0, 1):
        size = grid.shape[axis]
        changes = [offset[axis] for offset in grid.moves.offsets]
        forth, back = max(0, *changes), max(0, -min(changes))
        middle, reach = start[axis] + goal[axis], steps * max(forth, back)
        first, last = (middle - reach) // 2, (middle + reach) // 2
        # With no move one way along this axis, a route stays between its ends.
        if not (forth and back):
            first, last = sorted((start[axis], goal[axis]))
        spans.append(slice(max(first, 0), min(last + 1, size)))
    box = (spans[0], spans[1])
    top, left = spans[0].start, spans[1].start
    if grid.passable[box].shape != grid.shape:
        grid = grid_of(layers_of(grid).cropped(box))
    if avoid is not None:
        inside = avoid - (top, left)
        inside = inside[((inside >= 0) & (inside < grid.shape)).all(axis=1)]
        grid = grid_of(layers_of(grid).edited(inside, False, None)) if len(inside) else grid
    return Window(
        grid, (start[0] - top, start[1] - left), (goal[0] - top, goal[1] - left), (top, left)
    )
