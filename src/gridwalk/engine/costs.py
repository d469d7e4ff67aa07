"""What the choice of method needs to know about a grid's costs."""

from typing import NamedTuple

import numpy as np

from gridwalk._kernels import survey
from gridwalk._kernels.bit_map import BitMap, packed
from gridwalk.model.arrays import AnyArray, Cells, Mask

# A search keeps a bucket for each whole cost up to the highest.
_HIGHEST_WHOLE = 4095


class Sample(NamedTuple):
    """From a few cells. It steers only the speed, and never what is cheapest."""

    usual: float
    # The share of cells that have the usual cost, as all their neighbours do.
    calm_share: float
    typical: float


class Costs:
    """Each fact is found on demand, with the position of a cell that bears it out.

    While a change leaves that cell alone, `patched` can keep the fact without another pass.
    """

    def __init__(self, passable: Mask, values: AnyArray) -> None:
        self.passable, self.values = passable, values
        self._extremes: tuple[int, ...] | None = None
        self._whole_or_misfit: AnyArray | int | None = None
        self._sample: Sample | None = None
        self._odd_cells: BitMap | None = None

    @property
    def lowest(self) -> float:
        return self._extreme(0)

    @property
    def highest(self) -> float:
        return self._extreme(1)

    @property
    def whole(self) -> AnyArray | None:
        """The costs as uint8 or uint16, if every passable cell's is a small whole number."""
        if self.values.dtype == np.uint8:
            return self.values
        if self._whole_or_misfit is None:
            if self.highest > _HIGHEST_WHOLE or self.highest % 1:
                return None
            copy = np.empty(self.values.shape, self._whole_type())
            misfit = survey.copy_whole(self.passable, self.values, copy)
            self._whole_or_misfit = copy if misfit is None else misfit
        return None if isinstance(self._whole_or_misfit, int) else self._whole_or_misfit

    @property
    def compact(self) -> AnyArray:
        """Bytes where that loses nothing, and otherwise float64."""
        whole = self.whole if self.values.dtype != np.uint8 and self.highest <= 255 else None
        return self.values if whole is None else whole

    @property
    def sample(self) -> Sample:
        if self._sample is None:
            found = survey.sample(self.passable, self.values) or (self.lowest, 0, self.lowest)
            self._sample = Sample(*found)
        return self._sample

    @property
    def odd_cells(self) -> BitMap:
        """The passable ones that do not have the usual cost."""
        if self._odd_cells is None:
            self._odd_cells = packed(self._are_odd(self.passable, self.values))
        return self._odd_cells

    def patched(self, passable: Mask, values: AnyArray, cells: Cells) -> "Costs":
        costs = Costs(passable, values)
        changed = cells[:, 0] * passable.shape[1] + cells[:, 1]
        are_open, new_values = passable.take(changed), values.take(changed)
        if self._extremes and not any((changed == at).any() for at in self._extremes):
            rivals = np.concatenate((self._extremes, changed[are_open]))
            amounts = values.take(rivals)
            costs._extremes = int(rivals[amounts.argmin()]), int(rivals[amounts.argmax()])
        known = self._whole_or_misfit
        if isinstance(known, int) and known not in changed:
            costs._whole_or_misfit = known
        elif isinstance(known, np.ndarray) and known.dtype == costs._whole_type():
            new_whole = np.empty(len(changed), known.dtype)
            fits = survey.copy_whole(are_open, new_values, new_whole) is None
            if fits and costs.highest <= _HIGHEST_WHOLE:
                costs._whole_or_misfit = whole = known.copy()
                whole.put(changed, new_whole)
        if self._odd_cells is not None and costs.sample.usual == self.sample.usual:
            costs._odd_cells = self._odd_cells.patched(cells, self._are_odd(are_open, new_values))
        return costs

    def _extreme(self, which: int) -> float:
        if self._extremes is None:
            self._extremes = survey.extremes(self.passable, self.values) or ()
        return float(self.values.item(self._extremes[which])) if self._extremes else 0.0

    def _whole_type(self) -> type[np.uint8 | np.uint16]:
        return np.uint8 if self.highest <= 255 else np.uint16

    def _are_odd(self, are_open: Mask, values: AnyArray) -> Mask:
        are_odd: Mask = values != values.dtype.type(self.sample.usual)
        are_odd &= are_open
        return are_odd
