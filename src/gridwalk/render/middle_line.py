"""Moves a route away from the walls, to the middle of its corridors, as a person would draw it."""

import numpy as np

from gridwalk.model.arrays import Cells, Floats, Mask
from gridwalk.model.grid import Grid
from gridwalk.solvers.preparing import wall_distance

_ROUNDS = 24
# Of a corridor's width. The measured one is on the short side, so this is about the middle.
_CLEARANCE = 0.55


def middle_line(cells: Cells, walls: Mask, corridor: int) -> Floats:
    """No point moves as far as its nearest wall, so the line passes every wall on the same side."""
    corner = np.maximum(cells.min(axis=0) - 2 * corridor, 0)
    bottom, right = cells.max(axis=0) + 2 * corridor + 1
    near = np.pad(walls[corner[0] : bottom, corner[1] : right], 1, mode="edge")
    heights = np.minimum(wall_distance(Grid(~near)), _CLEARANCE * corridor + 0.5, dtype=np.float32)
    points, last = (cells - corner + 1).astype(float), np.subtract(heights.shape, 2)
    for turn in range(_ROUNDS):
        row, col = np.rint(points[1:-1]).astype(int).T
        down, across = (
            heights[row + 1, col] - heights[row - 1, col],
            heights[row, col + 1] - heights[row, col - 1],
        )
        stride = corridor / 12 * min(1, 3 * (1 - turn / _ROUNDS))
        uphill = np.column_stack([down, across]) * (stride / 2)
        moves = uphill + (points[:-2] + points[2:] - 2 * points[1:-1]) / 3
        room = np.maximum(heights[row, col] - 0.6, 0.4)
        moves *= np.minimum(1, room / np.maximum(np.hypot(*moves.T), 1e-9))[:, None]
        points[1:-1] = (points[1:-1] + moves).clip(1, last)
        points = _evenly_spaced(points, max(1, min(turn, 8) * corridor / 48))
    line: Floats = points + corner - 1
    return line


def _evenly_spaced(points: Floats, gap: float) -> Floats:
    along = np.concatenate([[0], np.hypot(*np.diff(points, axis=0).T).cumsum()])
    stops = np.linspace(0, along[-1], int(along[-1] / gap) + 2)
    return np.column_stack([np.interp(stops, along, axis) for axis in points.T])
