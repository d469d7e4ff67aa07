"""The rules of movement, restated over whole arrays."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.arrays import AnyArray, Floats, Mask
from gridwalk.model.layers import Box, Layers
from gridwalk.proofs import require


class Steps(NamedTuple):
    """One move from every cell at once: from `here` to `there`, where `allowed`, for `price`."""

    offset: tuple[int, int]
    here: Box
    there: Box
    allowed: Mask
    price: Floats | float


class World:
    def __init__(self, layers: Layers) -> None:
        unknown = layers.unhonoured({"cost"})
        assert not unknown, f"the proofs do not state the rule {unknown[0]}"
        self.layers, self.passable, self.moves = layers, layers.passable, layers.moves
        self.cost = None if layers.cost is None else layers.cost.astype(np.float64, copy=False)

    def steps(self) -> Iterator[Steps]:
        rows, cols = self.passable.shape
        for (down, right), length in zip(self.moves.offsets, self.moves.lengths, strict=True):
            if abs(down) >= rows or abs(right) >= cols:
                continue
            here = _span(rows, -down), _span(cols, -right)
            there = _span(rows, down), _span(cols, right)
            allowed = self.passable[here] & self.passable[there]
            if not self.moves.cut_corners and abs(down) == abs(right) == 1:
                allowed &= self.passable[here[0], there[1]] & self.passable[there[0], here[1]]
            price = length if self.cost is None else length * np.where(allowed, self.cost[there], 0)
            yield Steps((down, right), here, there, allowed, price)

    def replay(self, cells: AnyArray, start: Cell, goal: Cell) -> Floats:
        """Checks that `cells` is a legal walk between the ends, and returns each step's price."""
        which = moves_along(cells, self.passable.shape, self.moves.offsets)
        check_ends(cells, start, goal)
        rows, cols = cells.T
        require(self.passable[rows, cols].all(), "the route crosses a wall")
        if not self.moves.cut_corners:
            diagonal = (np.abs(np.diff(cells, axis=0)) == 1).all(axis=1)
            sides = self.passable[rows[:-1], cols[1:]] & self.passable[rows[1:], cols[:-1]]
            require(sides[diagonal].all(), "the route cuts a corner")
        prices: Floats = np.array(self.moves.lengths)[which]
        if self.cost is not None:
            prices *= self.cost[rows[1:], cols[1:]]
        return prices

    def check_no_move_improves(self, labels: Floats, inward: bool) -> None:
        for steps in self.steps():
            child, parent = (steps.here, steps.there) if inward else (steps.there, steps.here)
            improves = steps.allowed & (labels[parent] + steps.price < labels[child])
            require(not improves.any(), f"the move {steps.offset} improves a total")


def check_ends(cells: AnyArray, start: Cell, goal: Cell) -> None:
    require(tuple(cells[0]) == start, f"the route does not begin at {start}")
    require(tuple(cells[-1]) == goal, f"the route does not end at {goal}")


def moves_along(cells: AnyArray, shape: Shape, offsets: tuple[tuple[int, int], ...]) -> AnyArray:
    """Which of `offsets` each step of a walk inside the board takes."""
    is_list = isinstance(cells, np.ndarray) and cells.ndim == 2 and cells.shape[1] == 2
    require(is_list and len(cells) and cells.dtype.kind == "i", "the cells are not an N×2 array")
    require(((cells >= 0) & (cells < shape)).all(), "a cell is outside the board")
    down, right = np.diff(cells, axis=0).T
    which = np.full(len(cells) - 1, -1, np.int8)
    for index, offset in enumerate(offsets):
        if abs(offset[0]) < shape[0] and abs(offset[1]) < shape[1]:
            which[(down == offset[0]) & (right == offset[1])] = index
    strays = np.flatnonzero(which < 0) + 1
    require(not len(strays), f"step {strays[:1].sum()} is not a move")
    return which


def _span(size: int, shift: int) -> slice:
    return slice(max(shift, 0), size + min(shift, 0))
