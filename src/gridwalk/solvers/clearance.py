"""The grid that a round agent sees."""

import math

import numpy as np

from gridwalk._kernels.clearance import clear_cells
from gridwalk.model.arguments import as_amount
from gridwalk.model.grid import Grid, grid_of, layers_of


def with_clearance(grid: Grid, radius: float) -> Grid:
    """Keeps the cells whose centre is farther than `radius` cells from every wall's centre.

    The edge of the grid is not a wall. Costs and moves stay as they are.

    >>> with_clearance(Grid([[0, 1, 1, 1]]), 2).passable
    array([[False, False, False,  True]])
    """
    layers = layers_of(grid)
    rows, cols = grid.shape
    blocked = _largest_square_within(min(as_amount(radius, "radius"), rows + cols))
    depths = np.arange(min(math.isqrt(blocked), rows - 1) + 1, dtype=np.int64)
    room = blocked - depths**2
    reach = np.sqrt(room).astype(np.int64)
    reach -= reach**2 > room  # Past 2**52 a float's root may round up.
    clear = clear_cells(layers.passable, np.concatenate([reach, [-1]]).astype(np.int32))
    return grid_of(layers.narrowed(clear))


def _largest_square_within(radius: float) -> int:
    """Compares roots, not squares, so that `math.sqrt(2)` takes in a diagonal neighbour."""
    square = int(radius * radius) + 1
    while math.sqrt(square) > radius:
        square -= 1
    return square
