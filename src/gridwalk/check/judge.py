"""Runs a program on cases, on all cores, and gives each run a verdict."""

import math
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from threading import Event
from typing import NamedTuple

from gridwalk.check.runner import Runner
from gridwalk.problems.kit.case import Case
from gridwalk.problems.kit.problem import Problem
from gridwalk.solvers.batch import usable_cores

# Room for debugging prints, so that they show as a wrong answer and not as a flood.
_SPARE_OUTPUT = 2**22


class Trial(NamedTuple):
    case: Case
    verdict: str
    cause: str = ""
    # Outputs are kept only for a failure. Bytes that are not UTF-8 appear as escapes.
    expected: str = ""
    actual: str = ""
    stderr_tail: str = ""


def tidy_lines(output: str) -> list[str]:
    """Without what judges forgive: CRLF, and whitespace at the end of a line or of the output."""
    text = output.rstrip(" \t\r\n")
    return [line.rstrip(" \t\r") for line in text.split("\n")] if text else []


def right_output(problem: Problem, case: Case) -> str:
    return "\n".join(tidy_lines("\n".join(problem.solve(case))))


class Judge:
    def __init__(
        self, problem: Problem, runner: Runner, on_progress: Callable[[int], None]
    ) -> None:
        """`on_progress` is told the number of trials so far, at least ten times a second."""
        self.problem, self.runner, self._on_progress = problem, runner, on_progress
        self.trials = 0
        self.saw_stripped_padding = False
        self._known: dict[Case, Trial] = {}

    def passed(self, case: Case) -> bool:
        return case in self._known and self._known[case].verdict == "AC"

    def first_failure(
        self, cases: Iterable[Case], verdict: str | None = None, deadline: float = math.inf
    ) -> Trial | None:
        """The earliest in order, so that a seed finds the same one on any number of cores."""
        with closing(self.try_each(cases, deadline)) as trials:
            failures = (trial for trial in trials if trial.verdict != "AC")
            return next((trial for trial in failures if verdict in (None, trial.verdict)), None)

    def try_each(self, cases: Iterable[Case], deadline: float) -> Generator[Trial, None, None]:
        """Trials in order, until the deadline. Closing this stops the programs still running."""
        cores, cancelled, waiting = usable_cores(), Event(), iter(cases)
        running: deque[Future[Trial | None]] = deque()
        pool = ThreadPoolExecutor(cores)
        try:
            while time.monotonic() < deadline:
                self._on_progress(self.trials)
                busy = [future for future in running if not future.done()]
                if running and running[0].done():
                    if trial := running.popleft().result():
                        self.trials += 1
                        yield trial
                elif (
                    len(busy) < cores and len(running) < 8 * cores and (case := next(waiting, None))
                ):
                    running.append(pool.submit(self._try, case, cancelled))
                elif running:
                    wait(busy, timeout=0.1, return_when="FIRST_COMPLETED")
                else:
                    return
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)

    def _try(self, case: Case, cancelled: Event) -> Trial | None:
        if case in self._known:
            return self._known[case]
        expected = "".join(f"{line}\n" for line in self.problem.solve(case))
        run = self.runner.run(
            self.problem.input_text(case), 2 * len(expected) + _SPARE_OUTPUT, cancelled
        )
        if run is None:
            return None
        actual, stderr = (
            data.decode(errors="backslashreplace") for data in (run.stdout, run.stderr_tail)
        )
        cause = (
            run.cause
            or _encoding_fault(run.stdout)
            or self.problem.fault(case, tidy_lines(expected), tidy_lines(actual))
        )
        if cause:
            trial = Trial(case, run.verdict or "WA", cause, expected, actual, stderr)
        else:
            trial = Trial(case, "AC")
            self.saw_stripped_padding |= " \n" in expected and len(actual) < len(expected) - 1
        if case.area <= 10_000:
            self._known[case] = trial
        return trial


def _encoding_fault(output: bytes) -> str | None:
    try:
        output.decode()
    except UnicodeDecodeError as error:
        return f"the output is not UTF-8: byte {error.start + 1:,} is {output[error.start]:#04x}"
    return None
