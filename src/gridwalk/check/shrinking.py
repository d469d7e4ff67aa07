"""Makes a failing case smaller, keeping it valid and its verdict the same."""

from collections.abc import Callable, Iterable
from itertools import islice, takewhile

from gridwalk.check import reductions
from gridwalk.check.judge import Judge, Trial
from gridwalk.check.schedule import TINY_AREA, tiny_cases
from gridwalk.problems.kit.case import Case
from gridwalk.problems.kit.problem import Problem

# Each run that times out costs the whole limit, so a case this small is left as it is.
_SMALL_ENOUGH_IF_SLOW = 100


def shrink(judge: Judge, failure: Trial, seed: int, deadline: float) -> Trial:
    problem = judge.problem

    def first_alike(cases: Iterable[Case]) -> Trial | None:
        valid = (case for case in cases if not problem.past_limits(case))
        return judge.first_failure(valid, failure.verdict, deadline)

    if every := problem.every_case():
        return first_alike(takewhile(lambda case: case != failure.case, every)) or failure
    if failure.verdict == "TLE" and failure.case.area <= _SMALL_ENOUGH_IF_SLOW:
        return failure
    failure = _descend(problem, failure, first_alike)
    if failure.verdict == "WA" and failure.case.area > TINY_AREA:
        # No single cut helps, but an unrelated tiny case may still fail.
        fresh = (
            case for case in islice(tiny_cases(problem, seed + 1), 300) if case.area <= TINY_AREA
        )
        if tiny := first_alike(fresh):
            failure = _descend(problem, tiny, first_alike)
    return failure


def _descend(
    problem: Problem, failure: Trial, first_alike: Callable[[Iterable[Case]], Trial | None]
) -> Trial:
    before = None
    while failure.case != before:
        before = failure.case
        for smaller in (reductions.with_lines_dropped, reductions.with_lower_numbers):
            while found := first_alike(smaller(problem, failure.case)):
                failure = found
        # One pass over the cells, which goes on from each success instead of starting again.
        edits = reductions.cell_edits(problem, failure.case)
        while found := first_alike(reductions.edited(failure.case, edits)):
            failure = found
    return failure
