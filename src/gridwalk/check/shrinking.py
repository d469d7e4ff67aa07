"""Makes a failing case smaller, keeping it valid and its verdict the same.

Its budget is of runs and not of time, so a slow program gets as small a board as a quick one.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import tee
from random import Random

from gridwalk.check.diagnosis import cases_like
from gridwalk.check.judge import Judge, Trial
from gridwalk.problems import Case, Input, Problem, reductions

_MOST_RUNS = 400
# A run counts once more for each so many cells.
_CELLS_A_RUN = 25_000
# Each run that times out costs the whole limit, and one that runs out of memory nearly as much.
COSTLY_VERDICTS = ("TLE", "MLE", "OLE")
# A smaller case that times out is no use, and is charged as this many runs.
_RUNS_A_TIMEOUT = _MOST_RUNS // 4
_LARGEST_SHRUNK_LINE_BY_LINE, _MOST_TRIED_ALONE = 12, 5


def shrink(judge: Judge, failure: Trial, seed: int) -> Trial:
    shrinker, task = _Shrinker(judge, failure), judge.task
    if task.problem.every_case:
        shrinker.take_first(task.fixed_tests_before(failure.case))
        return shrinker.best
    is_costly = failure.verdict in COSTLY_VERDICTS
    shrinker.drop_tests()
    if is_costly or shrinker.side > _LARGEST_SHRUNK_LINE_BY_LINE:
        shrinker.bisect(is_costly)
    if is_costly:
        return shrinker.best
    shrinker.descend()
    # No single cut helps now, but an unrelated smaller case may still fail.
    rng = Random(f"shrinking {seed}")
    while shrinker.take_first(task.smaller_cases(shrinker.best.case, rng)) or shrinker.take_first(
        cases_like(task, shrinker.best)
    ):
        shrinker.descend()
    return shrinker.best


class _Shrinker:
    def __init__(self, judge: Judge, failure: Trial) -> None:
        self._judge, self._task, self.best = judge, judge.task, failure
        self._runs_left, self._tried = _MOST_RUNS, {hash(failure.case)}

    @property
    def _input(self) -> Input:
        return self._task.problem.input.of(self.best.case)

    @property
    def side(self) -> int:
        return reductions.longest_side(self._input, self.best.case)

    def take_first(self, cases: Iterable[Case]) -> bool:
        """Moves to the first that fails alike. Runs begun past that one are not counted."""
        if self._runs_left <= 0:
            return False
        with closing(self._judge.try_each(self._worth_trying(cases))) as trials:
            for trial in trials:
                self._tried.add(hash(trial.case))
                self._runs_left -= 1 + trial.case.area // _CELLS_A_RUN
                if trial.verdict == self.best.verdict:
                    self.best = trial
                    return True
                if trial.verdict == "TLE":
                    self._runs_left -= _RUNS_A_TIMEOUT
                if self._runs_left <= 0:
                    break
        return False

    def drop_tests(self) -> None:
        """To one test, if one fails alone."""
        if (tests := self.best.case.tests)[1:] and len(tests) <= _MOST_TRIED_ALONE:
            self.take_first(Case(tests=(test,)) for test in tests)

    def bisect(self, is_rough: bool) -> None:
        """Halves its way to the least side that fails, or if `is_rough` to within an eighth."""
        passing, failing = 0, self.side
        while failing - passing > (max(failing // 8, 1) if is_rough else 1):
            side = (passing + failing) // 2
            if self.take_first([reductions.with_side(self._input, self.best.case, side)]):
                failing = side
            else:
                passing = side

    def descend(self) -> None:
        before = None
        while self.best is not before:
            before = self.best
            for smaller in (reductions.with_lines_dropped, reductions.with_lower_numbers):
                while self.take_first(smaller(self._input, self.best.case)):
                    pass
            self._simplify_cells()

    def _simplify_cells(self) -> None:
        """One pass, which goes on from each success instead of starting again."""
        edits = reductions.cell_edits(self._input, self.best.case)
        while True:
            (edits, ahead), case = tee(edits), self.best.case
            if not self.take_first(edit.applied_to(case) for edit in ahead):
                return
            next(edit for edit in edits if self._repaired(edit.applied_to(case)) == self.best.case)

    def _repaired(self, case: Case) -> Case:
        """A problem's `repair` sees only tests that its declaration allows."""
        problem = self._task.problem
        has_none = type(problem).repair is Problem.repair
        if has_none or any(problem.input.of(case).broken_rules(case, {})):
            return case
        return case.with_each_test(problem.repair)

    def _worth_trying(self, cases: Iterable[Case]) -> Iterator[Case]:
        seen = set(self._tried)
        for case in map(self._repaired, cases):
            if hash(case) not in seen and self._task.allows(case, self.best.case):
                seen.add(hash(case))
                yield case
