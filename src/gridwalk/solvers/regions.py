"""Which passable cells are joined to each other."""

import numpy as np
from numpy.typing import NDArray

from gridwalk._kernels.regions import Flood
from gridwalk._kernels.terrain import Terrain
from gridwalk.model.arrays import Mask
from gridwalk.model.moves import EIGHT, FOUR, Moves, needs_open_sides


def label_regions(passable: Mask, moves: Moves) -> NDArray[np.int32]:
    """Numbers from 1, and 0 for walls. A one-way move joins its ends too."""
    # Side moves already reach whatever EIGHT's diagonals do.
    offsets = FOUR.offsets if moves == EIGHT else moves.offsets
    both_ways = dict.fromkeys([*offsets, *((-down, -right) for down, right in offsets)])
    steps = [(*offset, 1.0, needs_open_sides(moves, offset)) for offset in both_ways]
    return Flood(Terrain(np.ascontiguousarray(passable), None, steps)).regions()
