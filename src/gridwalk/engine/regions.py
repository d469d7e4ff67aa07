"""Which passable cells are joined to each other."""

import numpy as np

from gridwalk._kernels.preparing.ground import Ground
from gridwalk._kernels.preparing.regions import Flood
from gridwalk._kernels.shared.terrain import Terrain
from gridwalk.engine.kernel_moves import in_kernel_order, kernel_move
from gridwalk.model.arguments import Cell, Offset
from gridwalk.model.arrays import Cells, Integers, Mask, shifted
from gridwalk.model.exits import Exits
from gridwalk.model.layers import ALL_RULES, Layers
from gridwalk.model.links import Links
from gridwalk.model.moves import EIGHT, FOUR, Moves, is_guarded, without_wait

# Labelling takes about as long as this much of a search's work for each cell.
_WORK_A_CELL = 2


class Regions:
    """Spares the searches that must fail. A grid is labelled once they have cost as much as that.

    The count starts again at each edit. So however a map changes, labelling takes no more time in
    all than the failures did.
    """

    def __init__(self, layers: Layers) -> None:
        self._layers, self._wasted = layers, 0
        self.labels: Integers | None = None
        # False while the labels are missing, or are an earlier grid's and may be too coarse.
        self.are_own = False

    def patched(self, layers: Layers, cells: Cells) -> "Regions":
        regions = Regions(layers)
        if self.labels is not None:
            at = tuple(cells.T)
            if (layers.passable[at] <= self._layers.passable[at]).all():
                regions.labels = self.labels  # Closing cells cannot join what was separate.
        return regions

    def separate(self, start: Cell, goal: Cell) -> bool:
        return self.labels is not None and self.labels[start] != self.labels[goal]

    def note_failure(self, work: int) -> None:
        self._wasted += work
        if not self.are_own and self._wasted > _WORK_A_CELL * self._layers.passable.size:
            self.labels = regions_of(self._layers)
            self.are_own = True


def regions_of(layers: Layers) -> Integers:
    """Numbers from 1 in reading order, and 0 for walls. A one-way step joins its ends too."""
    assert not layers.unhonoured(ALL_RULES)
    labels = label_regions(layers.passable, layers.moves, layers.allowed_exits())
    return labels if layers.links is None else _joined(labels, layers.links)


def label_regions(passable: Mask, moves: Moves, exits: Exits | None = None) -> Integers:
    moves = without_wait(moves)
    # Side moves already reach whatever EIGHT's diagonals do.
    offsets = FOUR.offsets if in_kernel_order(moves) is EIGHT and not exits else moves.offsets
    both_ways = dict.fromkeys([*offsets, *map(_reverse, offsets)])
    steps = [kernel_move(offset, 1.0, is_guarded(moves, offset)) for offset in both_ways]
    either = exits and {offset: (_either_way(offset, moves, exits), None) for offset in both_ways}
    mask, rules = np.ascontiguousarray(passable), ["exits"] if either else []
    return Flood(Terrain(Ground(mask), steps, rules=rules, exits=either or None)).regions()


def _either_way(offset: Offset, moves: Moves, exits: Exits) -> Mask:
    """The cells from which this move may be made, or back to which its reverse may."""
    shape = next(iter(exits.values())).shape

    def allowed(move: Offset) -> Mask:
        return exits.allowed(move) if move in exits else np.full(shape, move in moves.offsets)

    # What wraps round lands on cells whose move would leave the map.
    return allowed(offset) | shifted(allowed(_reverse(offset)), offset)


def _reverse(offset: Offset) -> Offset:
    return tuple(-span for span in offset)


def _joined(labels: Integers, links: Links) -> Integers:
    lowest = np.arange(labels.max() + 1, dtype=np.int32)

    def root(label: int) -> int:
        while lowest[label] != label:
            lowest[label] = lowest[lowest[label]]
            label = int(lowest[label])
        return label

    pairs = np.column_stack([labels[tuple(cells.T)] for cells in links[:2]])
    pairs = np.unique(pairs[pairs.all(axis=1)], axis=0)
    for pair in pairs.tolist():
        first, second = sorted(map(root, pair))
        lowest[second] = first
    for label in np.unique(pairs).tolist():
        lowest[label] = root(label)
    renumbered: Integers = np.unique(lowest, return_inverse=True)[1].astype(np.int32)[labels]
    return renumbered
