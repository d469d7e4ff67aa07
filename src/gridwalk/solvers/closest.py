"""The cells of a mask that are closest to a point, in a straight line."""

import numpy as np

from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import Cells, Mask


def closest_cells(mask: Mask, point: Cell) -> list[Cell]:
    """All that tie, in reading order. Each row is searched outward from the point's column."""
    rows = np.flatnonzero(mask.any(axis=1))
    if not len(rows):
        return []
    row, col = point
    cols = np.stack([col + way * mask[:, col::way].argmax(axis=1)[rows] for way in (-1, 1)])
    squares = (rows - row) ** 2 + (cols - col) ** 2
    squares[~mask[rows, cols]] = np.iinfo(squares.dtype).max
    sides, lines = np.nonzero(squares == squares.min())
    return sorted(set(zip(rows[lines].tolist(), cols[sides, lines].tolist(), strict=True)))


def closest_listed(cells: Cells, target: Cell) -> Cell:
    """Of several as close, the first."""
    row, col = cells[((cells.astype(np.int64) - target) ** 2).sum(axis=1).argmin()].tolist()
    return row, col
