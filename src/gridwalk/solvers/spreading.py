"""Runs a field's search so that large starting totals cost its steps no precision.

Added to a timestamp, every step of 0.3 would be rounded the same way, and the errors would mount.
So steps are added from a zero near the starting totals, and that zero is added back once. Where no
zero is near them all, each source has its own.
"""

import math
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from gridwalk.engine import engine_of
from gridwalk.engine.fields import Filled
from gridwalk.model.arrays import Floats, Integers, Mask, positions_of
from gridwalk.model.grid import Grid
from gridwalk.model.rounding import FARTHEST_FROM_ZERO, cap_from, own_caps
from gridwalk.solvers.questions import Spread

if TYPE_CHECKING:
    from gridwalk.engine.walking import Tree


def zero_for(grid: Grid, initial: Floats) -> float | None:
    """That of a `Spread`. A cap plays no part, so a cell has the same total with any cap."""
    lowest, highest = _extremes(initial)
    # The difference of two floats within a factor of two is exact (Sterbenz's lemma).
    zero = lowest if highest - lowest <= min(abs(lowest), abs(highest)) else 0.0
    return zero if _is_near(grid, initial, max(zero - lowest, highest - zero)) else None


def may_count_from_0(grid: Grid, initial: Floats) -> bool:
    return _is_near(grid, initial, max(map(abs, _extremes(initial))))


def _extremes(initial: Floats) -> tuple[float, float]:
    """Of the totals that are not left out, or 0 if all are."""
    lowest, highest = initial.item(initial.argmin()), initial.item(initial.argmax())
    if highest < math.inf:
        return lowest, highest
    taken = initial[initial < math.inf]
    return (lowest, float(taken.max())) if len(taken) else (0.0, 0.0)


def _are_in(initial: Floats, limit: float) -> Mask:
    return initial <= min(limit, sys.float_info.max)


def _is_near(grid: Grid, initial: Floats, farthest: float) -> bool:
    caches = engine_of(grid).caches
    typical_step = caches.ground.typical * min(filter(None, caches.least_lengths), default=1)
    if farthest <= FARTHEST_FROM_ZERO * min(typical_step or 1, 1):
        return True
    return caches.has_whole_step_costs and not (initial[initial < math.inf] % 1).any()


def searched(spread: Spread) -> "Filled | Tree":
    """Its totals count from the spread's zero."""
    if spread.walker is not None:
        return walked(spread)
    grid, sources, limit, inward, initial, zero, _ = spread
    engine = engine_of(grid)
    if initial is None or zero == 0:
        return engine.fill(sources, initial, limit, inward)
    if zero is None:
        starts = np.where(_are_in(initial, limit), initial, math.inf)
        return engine.fill_staggered(sources, starts, own_caps(initial, limit), inward)
    if initial.item(initial.argmax()) == zero <= limit:
        return engine.fill(sources, None, cap_from(zero, limit, [zero]), inward)
    are_in = _are_in(initial, limit)
    cap = cap_from(zero, limit, initial[are_in].flat)
    return engine.fill(sources, np.where(are_in, initial - zero, math.inf), cap, inward)


def walked(spread: Spread) -> "Tree":
    """With a walker, the zero is 0."""
    from gridwalk.engine.walking import tree_from

    grid, sources, limit, inward, initial, _, table = spread
    assert table is not None
    return tree_from(engine_of(grid), table, sources, initial, limit, inward)


def owners_of(spread: Spread, search: "Filled | Tree") -> Integers:
    """The index of each cell's source, or -1."""
    sources, initial = spread.sources, spread.initial
    # Of a cell that is listed twice, the lowest total counts, and then the first.
    order = np.arange(len(sources)) if initial is None else initial.argsort(kind="stable")
    order = order[search.are_roots(sources)[order]]
    positions = positions_of(sources[order], spread.grid.shape)
    positions, firsts = np.unique(positions, return_index=True)
    return search.roots(positions, order[firsts].astype(np.int32))


def totals_of(spread: Spread, search: "Filled | Tree", owners: Callable[[], Integers]) -> Floats:
    """With their zeros added back."""
    if spread.zero is not None:
        return search.distances() + spread.zero if spread.zero else search.distances()
    assert spread.initial is not None
    return search.distances() + spread.initial[owners()]
