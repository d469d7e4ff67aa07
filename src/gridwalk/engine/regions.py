"""Which passable cells are joined to each other."""

import numpy as np
from numpy.typing import NDArray

from gridwalk._kernels.regions import Flood
from gridwalk._kernels.terrain import Terrain
from gridwalk.engine.kernel_moves import in_preset_order
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import Cells, Mask
from gridwalk.model.layers import Layers
from gridwalk.model.moves import EIGHT, FOUR, Moves, needs_open_sides


class Regions:
    """Spares the searches that must fail. The grid is labelled once two have."""

    def __init__(self, layers: Layers) -> None:
        self._layers, self._failures = layers, 0
        self.labels: NDArray[np.int32] | None = None
        # False while the labels are missing, or are an earlier grid's and may be too coarse.
        self.are_own = False

    def patched(self, layers: Layers, cells: Cells) -> "Regions":
        regions, at = Regions(layers), (cells[:, 0], cells[:, 1])
        if self.labels is not None and (layers.passable[at] <= self._layers.passable[at]).all():
            regions.labels = self.labels  # Closing cells cannot join what was separate.
        return regions

    def separate(self, start: Cell, goal: Cell) -> bool:
        return self.labels is not None and self.labels[start] != self.labels[goal]

    def note_failure(self, start: Cell, goal: Cell) -> None:
        if self.are_own or self.separate(start, goal) or self._layers.unhonoured({"cost"}):
            return
        self._failures += 1
        if self._failures >= 2:
            self.labels = label_regions(self._layers.passable, self._layers.moves)
            self.are_own = True


def label_regions(passable: Mask, moves: Moves) -> NDArray[np.int32]:
    """Numbers from 1, and 0 for walls. A one-way move joins its ends too."""
    # Side moves already reach whatever EIGHT's diagonals do.
    offsets = FOUR.offsets if in_preset_order(moves) is EIGHT else moves.offsets
    both_ways = dict.fromkeys([*offsets, *((-down, -right) for down, right in offsets)])
    steps = [(*offset, 1.0, needs_open_sides(moves, offset)) for offset in both_ways]
    return Flood(Terrain(np.ascontiguousarray(passable), None, steps)).regions()
