"""Runs every submission on the core, a submission to a core of the machine."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from threading import Event
from typing import NamedTuple

from gridwalk.check.grading.submissions import Submission, listed, name_of
from gridwalk.check.judge import Judge
from gridwalk.check.limits import limits_for
from gridwalk.check.program import CompileError, MissingTool, built
from gridwalk.check.runner import Runner
from gridwalk.check.search import Finding, investigate, unrun
from gridwalk.check.task import Task
from gridwalk.model.errors import InputError
from gridwalk.problems.case import Case
from gridwalk.solvers.batch import usable_cores

# Shrinking draws random boards, and every student's must be the same.
SEED = 0


class Mark(NamedTuple):
    name: str
    finding: Finding


class _Stopped(Exception):
    pass


class Marking:
    def __init__(self, task: Task, seconds: float | None, megabytes: float | None) -> None:
        self.task, self._overrides = task, (seconds, megabytes)
        self.cases: Sequence[Case] = list(task.answered_core())
        self._finished: dict[int, Mark] = {}
        self._stopped = Event()

    @property
    def marks(self) -> list[Mark]:
        """Those finished so far, in the submissions' order."""
        return [self._finished[index] for index in sorted(self._finished)]

    def run(self, submissions: Sequence[Submission], on_progress: Callable[[int], None]) -> None:
        pool = ThreadPoolExecutor(usable_cores())
        try:
            waiting = {pool.submit(self._mark, *each) for each in enumerate(submissions)}
            while waiting:
                done, waiting = wait(waiting, timeout=0.1)
                for future in done:
                    future.result()
                on_progress(len(self._finished))
        finally:
            self._stopped.set()
            pool.shutdown(cancel_futures=True)

    def _mark(self, index: int, submission: Submission) -> None:
        try:
            finding = self._judged(submission)
        except CompileError as error:
            finding = unrun("CE", "the program does not compile", str(error))
        except (MissingTool, OSError) as error:  # This machine's fault, and not the student's.
            finding = unrun("unjudged", str(error))
        except InputError as error:
            finding = unrun("CE", str(error))
        except _Stopped:
            return
        if not self._stopped.is_set():
            self._finished[index] = Mark(submission.name, finding)

    def _judged(self, submission: Submission) -> Finding:
        if not submission.sources:
            return unrun("CE", "the folder holds no source file")
        if len(submission.sources) > 1:
            names = listed([name_of(path) for path in submission.sources])
            return unrun("CE", f"the folder holds more than one source file: {names}")
        finding = Finding()
        with built(submission.sources[0], self._stopped) as program:
            runner = Runner(program, limits_for(self.task.limits, program, *self._overrides))
            judge = Judge(self.task, runner, self._stop_if_asked, workers=1)
            with closing(judge.try_each(self.cases)) as trials:
                for trial in trials:
                    finding.note(trial)
                    if trial.verdict == "TLE":  # Each further one would cost the whole limit.
                        break
            finding.is_complete = finding.cases == len(self.cases)
            investigate(judge, finding, SEED)
        return finding

    def _stop_if_asked(self, runs: int) -> None:
        if self._stopped.is_set():
            raise _Stopped
