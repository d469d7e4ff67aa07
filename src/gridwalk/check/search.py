"""One program's check: the fixed tests, a timed random search, then shrinking and diagnosis."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, combinations, takewhile
from random import Random
from threading import Event

from gridwalk.check.diagnosis import diagnose
from gridwalk.check.judge import Judge, Trial
from gridwalk.check.shrinking import COSTLY_VERDICTS, shrink
from gridwalk.check.task import Doubt
from gridwalk.problems.case import Case

DEFAULT_SECONDS = 20
# A task with few inputs is done once its random cases repeat this many times in a row.
_MOST_REPEATS = 2000
# A program that is right on this many doubtful inputs of one kind was written for them.
_LEAST_AGREEING = 4


@dataclass
class Finding:
    # Cases that were judged, cases that passed, and cases that had no answer to judge by.
    cases: int = 0
    passed: int = 0
    skipped: int = 0
    # How many of the fixed tests were reached, and how many doubtful ones there was no time for.
    tests_reached: int = 0
    doubtful_missed: int = 0
    is_complete: bool = False
    slowest_seconds: float = 0
    peak_megabytes: float = 0
    # What follows is None after a pass.
    first_failure: Trial | None = None
    failure: Trial | None = None
    diagnosis: str | None = None
    is_smallest: bool = False
    # The sets of doubts that do not apply to this program.
    settled: set[frozenset[Doubt]] = field(default_factory=lambda: {frozenset()})

    @property
    def doubts(self) -> list[Doubt]:
        """The promises on which the verdict depends."""
        doubts = self.failure.doubts if self.failure else frozenset()
        return [] if doubts in self.settled else sorted(doubts)

    @property
    def verdict(self) -> str:
        return "UNSURE" if self.doubts else self.failure.verdict if self.failure else "AC"

    def note(self, trial: Trial) -> None:
        self.skipped += trial.verdict == "skipped"
        self.cases += trial.verdict not in ("skipped", "doubtful")
        self.passed += trial.verdict == "AC"
        self.slowest_seconds = max(self.slowest_seconds, trial.seconds)
        self.peak_megabytes = max(self.peak_megabytes, trial.megabytes)
        if trial.failed and self.failure is None:
            self.first_failure = self.failure = trial


def unrun(verdict: str, cause: str, message: str = "") -> Finding:
    """For a program that never met a case."""
    failure = Trial(Case(), verdict, cause, stderr=message)
    return Finding(first_failure=failure, failure=failure)


def search(judge: Judge, seed: int, seconds: float | None) -> Finding:
    """Only `seconds` that the user gave can cut the fixed tests short."""
    task, finding = judge.task, Finding()
    first, *rest = task.fixed_tests  # Choosing them may take many runs of a reference.
    began = time.monotonic()
    deadline = math.inf if seconds is None else began + seconds
    _until_failure(judge, finding, chain([first], _until(deadline, rest)))
    finding.tests_reached = finding.cases + finding.skipped
    finding.is_complete = finding.tests_reached == len(task.fixed_tests)
    unsure = None
    if finding.is_complete and not finding.failure:
        _try_all_at_once(judge, finding)
        unsure = _look_beyond(judge, finding, task.doubtful_tests, deadline)
        finding.is_complete = not finding.doubtful_missed
    if finding.is_complete and not finding.failure:
        deadline = began + (seconds or DEFAULT_SECONDS)
        drawn = _until(deadline, task.random_cases(Random(f"search {seed}")))
        _until_failure(judge, finding, _unseen(drawn, task.fixed_tests))
    if not finding.failure:
        task.require_enough(finding.cases, finding.skipped)
        finding.first_failure = finding.failure = judge.excused or unsure
    return finding


def try_all_at_once(judge: Judge, finding: Finding) -> None:
    """For `grade`, after the fixed tests. A doubtful input counts only once it is settled."""
    _try_all_at_once(judge, finding)
    task, cases = judge.task, () if finding.failure else judge.task.doubtful_tests
    doubts = ((case, task.doubts(case, task.expected(case, Event()) or "")) for case in cases)
    _look_beyond(judge, finding, [case for case, each in doubts if task.share_to_settle(each)])
    if not finding.failure:
        finding.first_failure = finding.failure = judge.excused


def _try_all_at_once(judge: Judge, finding: Finding) -> None:
    """It repeats tests that have passed alone, so it does not count as a case."""
    for trial in judge.try_each(() if finding.failure else judge.task.all_at_once):
        if trial.verdict in ("WA", "RE"):
            finding.first_failure = finding.failure = trial


def _look_beyond(
    judge: Judge, finding: Finding, cases: Sequence[Case], deadline: float = math.inf
) -> Trial | None:
    """Tries doubtful inputs, and returns the failure with the fewest doubts.

    Suppose that the reference prints -1 where there is no route. If the program mostly does so
    too, then it was written for such inputs, and a failure on one of them is sure.
    """
    if finding.failure:
        return None
    judge.admitted, tried = None, list[Trial]()
    with closing(judge.try_each(_until(deadline, cases))) as trials:
        for trial in trials:
            tried.append(trial)
            if trial.verdict in COSTLY_VERDICTS:
                break
        else:
            finding.doubtful_missed = len(cases) - len(tried)
    failures = [each for each in tried if each.failed]
    failed = Counter(each.doubts for each in failures)
    for doubts, agreed in Counter(each.doubts for each in tried if each.verdict == "AC").items():
        # The first few are the smallest, on which two programs may agree by chance.
        share = not finding.doubtful_missed and judge.task.share_to_settle(doubts)
        if share and agreed >= max(share * (agreed + failed[doubts]), _LEAST_AGREEING):
            finding.settled.add(doubts)
    judge.admitted = set(finding.settled)
    if sure := next((each for each in failures if each.doubts in finding.settled), None):
        finding.note(sure)
    return min(failures, key=lambda each: len(each.doubts), default=None)


def judge_one(judge: Judge, case: Case) -> Finding:
    """The user vouches for this case."""
    finding, judge.admitted = Finding(), None
    _until_failure(judge, finding, [case])
    judge.task.require_enough(finding.cases, finding.skipped)
    finding.settled |= {finding.failure.doubts} if finding.failure else set()
    finding.first_failure = finding.failure = finding.failure or judge.excused
    return finding


def investigate(
    judge: Judge, finding: Finding, seed: int, announce: Callable[[str], None] = lambda doing: None
) -> None:
    """Shrinks a finding's failure, if it has one, and looks for the mistake."""
    if finding.failure is None or finding.failure is judge.excused:
        return
    # A sure failure stays sure as it shrinks. A doubtful one may lose doubts, and gains none.
    fewer = (combinations(finding.doubts, n) for n in range(min(len(finding.doubts), 3)))
    judge.admitted = {*finding.settled, finding.failure.doubts, *map(frozenset, chain(*fewer))}
    announce("Shrinking")
    failure = finding.failure = shrink(judge, finding.failure, seed)
    announce("Looking for the mistake")
    finding.diagnosis = None if finding.doubts else diagnose(judge, failure)
    if judge.task.problem.every_case:
        finding.is_smallest = all(map(judge.passed, judge.task.fixed_tests_before(failure.case)))


def _until_failure(judge: Judge, finding: Finding, cases: Iterable[Case]) -> None:
    with closing(judge.try_each(cases)) as trials:
        for trial in trials:
            finding.note(trial)
            if trial.failed:
                return


def _until(deadline: float, cases: Iterable[Case]) -> Iterator[Case]:
    return takewhile(lambda _: time.monotonic() < deadline, cases)


def _unseen(cases: Iterable[Case], earlier: Iterable[Case]) -> Iterator[Case]:
    seen, repeats = set(map(hash, earlier)), 0
    for case in cases:
        repeats = repeats + 1 if hash(case) in seen else 0
        if repeats == _MOST_REPEATS:
            return
        if not repeats:
            seen.add(hash(case))
            yield case
