"""Finds a small input on which someone's program fails, and says why if it can."""

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from gridwalk.check.diagnosis import diagnose
from gridwalk.check.judge import Judge, Trial
from gridwalk.check.schedule import schedule
from gridwalk.check.shrinking import shrink
from gridwalk.problems.kit.case import Case

# Shrinking and diagnosis each get this long, on top of the search's own budget.
_SHRINKING_SECONDS, _DIAGNOSIS_SECONDS = 15, 15


class Finding(NamedTuple):
    cases: int
    # What follows is None after a pass.
    first_failure: Trial | None = None
    failure: Trial | None = None
    diagnosis: str | None = None
    is_smallest: bool = False


def find_failure(
    judge: Judge, seed: int, seconds: float, own_case: Case | None, announce: Callable[[str], None]
) -> Finding:
    """Judges `own_case` if there is one, and otherwise searches for `seconds`."""
    problem = judge.problem
    cases: Iterable[Case] = schedule(problem, seed, seconds) if own_case is None else [own_case]
    found = judge.first_failure(cases)
    tried = judge.trials
    if found is None:
        return Finding(tried)
    announce("Shrinking")
    failure = shrink(judge, found, seed, time.monotonic() + _SHRINKING_SECONDS)
    announce("Looking for the mistake")
    diagnosis = diagnose(judge, failure, seed, time.monotonic() + _DIAGNOSIS_SECONDS)
    every = list(problem.every_case())
    is_smallest = failure.case in every and all(
        map(judge.passed, every[: every.index(failure.case)])
    )
    return Finding(tried, found, failure, diagnosis, is_smallest)
