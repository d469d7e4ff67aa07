"""Makes a failing case smaller, keeping it valid and its verdict the same."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile

from gridwalk.check import reductions
from gridwalk.check.diagnosis import suspects_for
from gridwalk.check.judge import Judge, Trial, right_output
from gridwalk.check.schedule import TINY_AREA, edge_cases, tiny_cases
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
    # No single cut helps now, but an unrelated smaller case may still fail.
    if failure.verdict in ("WA", "RE") and (
        fresh := first_alike(_fresh_starts(problem, failure, seed))
    ):
        failure = _descend(problem, fresh, first_alike)
    return failure


def _fresh_starts(problem: Problem, failure: Trial, seed: int) -> Iterator[Case]:
    area = failure.case.area
    edges = sorted(edge_cases(problem, seed), key=lambda case: case.area)
    yield from (case for case in edges if case.area < area)
    if area <= TINY_AREA or edges[0].area > TINY_AREA:
        return
    tiny = (case for case in tiny_cases(problem, seed + 1) if case.area <= TINY_AREA)
    yield from islice(tiny, 150)
    # A model that fails as the program does can sift far more cases than there is time to run.
    for _, variant in suspects_for(problem, failure)[:1]:
        for case in islice(tiny, 3000):
            right = right_output(problem, case)
            if not variant(case, right, right):
                yield case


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
