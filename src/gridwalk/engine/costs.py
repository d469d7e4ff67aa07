"""What the choice of method needs to know about a grid's costs."""

import numpy as np

from gridwalk.model.arguments import Cell, first_cell
from gridwalk.model.arrays import AnyArray, Bytes, Cells, Mask


class Costs:
    """Each fact is found on demand, with a cell that bears it out.

    While a change leaves that cell alone, `patched` can keep the fact without another pass.
    """

    def __init__(self, passable: Mask, values: AnyArray) -> None:
        self.passable = passable
        self.values = values
        self._bytes_or_misfit: Bytes | Cell | None = None
        self._cheapest: Cell | None = None
        # Two passable cells whose costs differ, or one that has the cost of all.
        self._samples: tuple[Cell, ...] = ()

    @property
    def are_equal(self) -> bool:
        """Whether every passable cell costs the same."""
        if not self._samples:
            self._samples = self._find_samples()
        return len(self._samples) < 2

    @property
    def small(self) -> Bytes | None:
        """The costs as bytes, if every passable cell's is a whole number up to 255."""
        if self._bytes_or_misfit is None:
            self._bytes_or_misfit = self._find_bytes_or_misfit()
        found = self._bytes_or_misfit
        return None if isinstance(found, tuple) else found

    @property
    def lowest(self) -> float:
        if self._cheapest is None:
            self._cheapest = self._find_cheapest()
        return float(self.values[self._cheapest]) if self.passable[self._cheapest] else 0.0

    def patched(self, passable: Mask, values: AnyArray, cells: Cells) -> "Costs":
        costs = Costs(passable, values)
        at = (cells[:, 0], cells[:, 1])
        changed = list(zip(*(axis.tolist() for axis in at), strict=True))
        known = self._bytes_or_misfit
        if isinstance(known, tuple) and known not in changed:
            costs._bytes_or_misfit = known
        elif isinstance(known, np.ndarray) and values.dtype != np.uint8:
            as_bytes, misfits = _as_bytes(passable[at], values[at])
            if not misfits.any():
                costs._bytes_or_misfit = small = known.copy()
                small[at] = as_bytes
        cheapest = self._cheapest
        if cheapest is not None and cheapest not in changed:
            still_open = [cell for cell in [cheapest, *changed] if passable[cell]]
            costs._cheapest = min(still_open, key=values.__getitem__, default=cheapest)
        if self._samples and not any(cell in changed for cell in self._samples):
            usual = values[self._samples[0]]
            others = [cell for cell in changed if passable[cell] and values[cell] != usual]
            costs._samples = (*self._samples, *others)[:2]
        return costs

    def _find_samples(self) -> tuple[Cell, ...]:
        samples: tuple[Cell, ...] = ()
        for rows in (slice(1), slice(None)):
            if (passable := self.passable[rows]).any():
                samples = (first_cell(passable),)
                if (differs := (self.values[rows] != self.values[samples[0]]) & passable).any():
                    return *samples, first_cell(differs)
        return samples

    def _find_bytes_or_misfit(self) -> Bytes | Cell:
        if self.values.dtype == np.uint8:
            return self.values
        for rows in (slice(1), slice(None)):  # The first row gives most float maps away.
            as_bytes, misfits = _as_bytes(self.passable[rows], self.values[rows])
            if misfits.any():
                return first_cell(misfits)
        return as_bytes

    def _find_cheapest(self) -> Cell:
        ceiling = 255 if self.values.dtype == np.uint8 else np.inf
        lowest = self.values.min(where=self.passable, initial=ceiling)
        return first_cell((self.values == lowest) & self.passable)


def _as_bytes(passable: Mask, values: AnyArray) -> tuple[Bytes, Mask]:
    with np.errstate(invalid="ignore"):
        as_bytes = values.astype(np.uint8)
    return as_bytes, (as_bytes != values) & passable
