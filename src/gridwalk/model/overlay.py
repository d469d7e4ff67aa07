"""A few cells opened or closed on another grid, whose arrays are not copied until they must be."""

import math
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import Cells
from gridwalk.model.layers import Layers, open_values
from gridwalk.model.limits import MAX_EXACT_TOTAL

_Base = TypeVar("_Base")

# A smaller grid is copied in less time than its base's engine is borrowed.
_LEAST_CELLS = 2**14


class Overlay(Generic[_Base]):
    def __init__(self, base: _Base, changes: dict[Cell, bool], size: int) -> None:
        self.base, self.changes = base, changes
        # The cells that routes may lay over the base, before copying it would have been quicker.
        self.patience = size // 256


def overlaid(
    layers: Layers, earlier: dict[Cell, bool], cells: Cells, passable: ArrayLike
) -> dict[Cell, bool] | None:
    """All the changes so far, or None if they are many, or could alter more than the walls.

    With costs, closing one cell may alter the method of search, and so which route is found.
    """
    size = layers.mask.size
    if size < _LEAST_CELLS or len(earlier) + len(cells) > math.isqrt(size) // 4 or layers.rules:
        return None
    if size * max(layers.moves.lengths) >= MAX_EXACT_TOTAL / 4:  # Opening a cell could be refused.
        return None
    values = open_values(passable, cells)
    each = [values] * len(cells) if type(values) is bool else np.resize(values, len(cells)).tolist()
    return earlier | dict(zip(map(tuple, cells.tolist()), each, strict=True))
