"""The trade between changes and steps, without a label at every cell for every number of changes.

Give a change and a step each a weight. A plan of at most C changes and T steps then weighs no more
than they do, so a walk that cannot reach the goal within that weight is dropped (Handler and Zang,
1980). Any weights give the right answer. The best make the plans on each side of it weigh the same.
Weighing visits every cell, so new weights are tried only while the search is still too much work.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from gridwalk._kernels.puzzles.changes import ChangeSearch
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import Cells
from gridwalk.model.limits import MAX_CELLS

_NO_LIMIT = 2**62
# Keeping this many labels takes about as long as one weighing.
_LABELS_A_CELL, _FEWEST_LABELS = 1 / 2, 2**13
# A trade-off with fewer labels than this is quicker with no weighing.
_PLAIN_LABELS = 2**18


class _Counts(NamedTuple):
    changes: int
    steps: int


def best_within(search: ChangeSearch, start: Cell, deadline: int, cells: int) -> Cells:
    """The cells of the plan. Some plan must meet the deadline."""
    (row, col), budget = start, int(cells * _LABELS_A_CELL) + _FEWEST_LABELS
    found, least = search.attempt(row, col, MAX_CELLS, deadline, budget // 32)
    if found is not None:
        return found

    def attempt(weights: tuple[int, int], modulus: int, labels: int) -> _Counts:
        """Raises `least`, the changes that any plan needs. Gives the counts of a lightest walk."""
        nonlocal found, least
        lightest, leap = search.weigh(row, col, *weights, modulus), 0
        while weights[0] * least + weights[1] * deadline < lightest[least % len(lightest)]:
            least += 1
        changes, route = search.lightest(row, col, least)
        found = route if changes == least else None
        while found is None and labels > 0:
            most = min(least + leap, MAX_CELLS)
            found, proved = search.attempt(row, col, most, deadline, labels)
            least, labels, leap = max(least, proved), search.budget, 2 * leap + 1
        return _Counts(changes, len(route) - 1)

    quickest = search.least_steps(row, col)
    late, timely, weights = _cheapest(search, row, col), _Counts(quickest, quickest), (4, 1)
    tried: list[tuple[int, int]] = []
    # Weights that come up again are the best. If they fail, many walks tie, so aim among those.
    while found is None and (repeats := tried.count(weights)) < 2:
        tried.append(weights)
        walk = attempt(weights, repeats, 0 if repeats else budget // 8)
        late, timely = (late, walk) if walk.steps <= deadline else (walk, timely)
        weights = _balance(late, timely)
    if found is None:
        # The ties skip that number of changes, as where each wall takes two. A bound for each
        # remainder sees this (Gomory, 1965), but costs as many weighings, so labels go first.
        gap = max(search.lightest(row, col, late.changes + 1)[0] - late.changes, 2)
        by_remainder = [(0, gap * budget), (gap, 0)] if timely.changes > 2 * gap else []
        for modulus, labels in [*by_remainder, (0, _NO_LIMIT)]:
            if found is None:
                attempt(weights, modulus, labels)
    assert found is not None
    return found


def quickest_first(search: ChangeSearch, start: Cell, most: int, cells: int) -> Iterator[Cells]:
    """The cells of every best plan with at most `most` changes."""
    row, col = start
    for changes, route in search.plans(row, col, most, _NO_LIMIT, _NO_LIMIT):
        yield route
        if _NO_LIMIT - search.budget > _PLAIN_LABELS:
            last = _Counts(changes, len(route) - 1)
            break
    else:
        return
    # The plans up to the next one known lie near the line to it. If that stretch takes too many
    # labels, its lightest plan cuts it in two (Aneja and Nair, 1979).
    budget = int(cells * _LABELS_A_CELL) + _PLAIN_LABELS
    known, slack = [_cheapest(search, row, col)], 1
    while known := [each for each in known if each.changes < last.changes]:
        per_change, per_step = _balance(known[-1], last)
        search.weigh(row, col, per_change, per_step)
        changes, route = search.lightest(row, col)
        middle = _Counts(changes, len(route) - 1)
        labels = budget if known[-1].changes < changes < last.changes else _NO_LIMIT
        heaviest = per_change * (last.changes + slack) + per_step * last.steps
        for changes, route in search.plans(row, col, last.changes - 1, heaviest, labels):
            yield route
            last = _Counts(changes, len(route) - 1)
        if search.budget < 0:
            known.append(middle)
        slack = 2 * slack if search.budget >= 0 and known[-1].changes < last.changes else 1


def _cheapest(search: ChangeSearch, row: int, col: int) -> _Counts:
    route, changes = search.attempt(row, col, MAX_CELLS, MAX_CELLS, _NO_LIMIT)
    assert route is not None
    return _Counts(changes, len(route) - 1)


def _balance(slow: _Counts, quick: _Counts) -> tuple[int, int]:
    """Weights of a change and a step that make the two equal, as nearly as 32 bits allow."""
    ratio = Fraction(slow.steps - quick.steps, max(quick.changes - slow.changes, 1))
    ratio = min(ratio, Fraction(2**29, slow.changes + 1))
    ratio = ratio.limit_denominator(max(2**29 // (slow.steps + ratio * (slow.changes + 1)), 1))
    return max(ratio.numerator, 1), ratio.denominator
