"""The one bound on how far floating point can move a route's total.

Let u = 2**-53, the relative error of one operation. No partial sum is above the total, so each
addition errs by at most u·total. Two sums of the same k prices, in any order, then differ by at
most 2u·total a step. A search that grants each step a tie of `TIE_A_STEP` adds as much again.
Typing a cost, taking a length's root and multiplying the two each err by u of that price, which
comes to 3u·total over a whole route, or 6u with a mean and a factor. The spare steps cover that,
and the rounding of a cap.
"""

import numpy as np

from gridwalk.model.layers import Layers
from gridwalk.model.limits import MAX_EXACT_TOTAL

TIE_A_STEP = 2**-52
ERROR_A_STEP = 2 * TIE_A_STEP
SPARE_STEPS = 4


def rounding_bound(total: float, steps: int) -> float:
    return total * (steps + SPARE_STEPS) * ERROR_A_STEP


def sums_are_exact(layers: Layers, total: float) -> bool:
    """Whether every sum up to `total` is one of whole numbers that a float holds."""
    if total > MAX_EXACT_TOTAL or any(length % 1 for length in layers.moves.lengths):
        return False
    amounts = [] if layers.links is None else [layers.links.costs]
    amounts += [
        each[np.isfinite(each)] for each in (layers.exits or {}).values() if each.dtype != bool
    ]
    if layers.cost is not None and layers.cost.dtype.kind == "f":
        amounts.append(layers.cost[layers.passable])
    # A mean of whole numbers is a whole number of halves.
    has_room = "step_cost" not in layers.rules or total <= MAX_EXACT_TOTAL / 2
    return has_room and not any((each % 1).any() for each in amounts)
