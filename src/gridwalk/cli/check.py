"""`gridwalk check`."""

import random
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from gridwalk.check import Finding, find_failure
from gridwalk.check.command import require_script
from gridwalk.check.judge import Judge
from gridwalk.check.limits import limits_for
from gridwalk.check.report import describe, save_case
from gridwalk.check.runner import Runner
from gridwalk.cli import options, output
from gridwalk.cli.progress import progress_bar
from gridwalk.formats.source import opened, placed, read_source
from gridwalk.model.errors import InputError, warn
from gridwalk.problems import problem_named
from gridwalk.problems.kit.case import Case
from gridwalk.problems.kit.problem import Problem

_ABOVE_ZERO = options.Amount(0, min_open=True)
_MOST_JSON_OUTPUT = 2**16


@click.command("check")
@options.problem_argument
@click.argument("words", metavar="-- COMMAND...", nargs=-1, required=True)
@options.seed_option
@click.option(
    "--seconds", type=_ABOVE_ZERO, default=20, metavar="S", help="How long to search [20]."
)
@click.option(
    "--input", "file", type=options.FILE, metavar="FILE", help="Judge and shrink this case."
)
@click.option(
    "--time-limit", type=_ABOVE_ZERO, metavar="S", help="For one run, instead of the judge's."
)
@click.option("--memory-limit", type=_ABOVE_ZERO, metavar="MB", help="Instead of the judge's.")
@click.option(
    "--save", "folder", type=options.FILE, metavar="DIR", help="Keep the failing case here."
)
@options.json_option
def command(
    name: str,
    words: tuple[str, ...],
    seed: int | None,
    seconds: float,
    file: Path | None,
    time_limit: float | None,
    memory_limit: float | None,
    folder: Path | None,
    as_json: bool,
) -> int:
    """Find a small input on which your program fails.

    COMMAND reads the judge's input on stdin, as in:

    \b
        gridwalk check coin -- python my_coin.py

    It runs with your own rights. This is no sandbox.
    """
    problem = problem_named(name)
    require_script(words)
    own_case = None if file is None else _read_case(problem, file)
    if folder is not None:
        folder.mkdir(parents=True, exist_ok=True)
    seed = random.randrange(10**6) if seed is None else seed
    runner = Runner(words, limits_for(problem, words, time_limit, memory_limit))
    finding = _search(problem, runner, seed, seconds, own_case)

    failure = finding.failure
    saved = save_case(problem, name, failure, folder) if failure and folder else None
    if as_json:
        output.print_json(_facts(problem, finding, seed))
        return int(failure is not None)
    if own_case is not None and failure is None:
        print(f"AC: the answer to {file} is right. Without --input, check searches for a failure.")
    else:
        print(*describe(problem, finding), sep="\n")
    if failure:
        print("\nWhy the expected answer is right:")
        output.show(problem.explain(failure.case))
        print()
    if finding.diagnosis:
        print(f"Likely mistake: your program {finding.diagnosis}.")
    if saved:
        print(f"Saved as {saved} and {saved.with_suffix('.out')}.")
    limits = runner.limits
    print(f"Seed {seed}. Limits: {limits.seconds:g} s and {limits.megabytes:g} MB a run.")
    return int(failure is not None)


def _read_case(problem: Problem, file: Path) -> Case:
    with opened(file) as stream:
        case = problem.read(read_source(stream, str(file)))
    if rule := problem.past_limits(case):
        raise InputError(placed(f"the judge would never give this input: {rule}", str(file)))
    return case


def _search(
    problem: Problem, runner: Runner, seed: int, seconds: float, own_case: Case | None
) -> Finding:
    began, doing = time.monotonic(), ["Searching"]
    with _signals_unwinding(), progress_bar(doing[-1], seconds) as report:
        judge = Judge(
            problem,
            runner,
            lambda runs: report(time.monotonic() - began, f"{doing[-1]}: {runs} runs"),
        )
        try:
            finding = find_failure(judge, seed, seconds, own_case, doing.append)
        finally:
            runner.kill_strays()
    if judge.saw_stripped_padding:
        warn("the program strips the spaces that pad each line, and some judges insist on them")
    return finding


@contextmanager
def _signals_unwinding() -> Iterator[None]:
    """The programs run in sessions of their own, so nothing else would stop them if we died."""
    names = [name for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]
    numbers = [getattr(signal, name) for name in names]
    # One that is ignored, as under nohup, stays so.
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _facts(problem: Problem, finding: Finding, seed: int) -> dict[str, object]:
    failure = finding.failure
    facts = {"verdict": failure.verdict if failure else "AC", "cases": finding.cases, "seed": seed}
    if failure is None:
        return facts
    return {
        **facts,
        "input": problem.input_text(failure.case),
        "expected": failure.expected,
        "actual": failure.actual[: len(failure.expected) + _MOST_JSON_OUTPUT],
        "diagnosis": finding.diagnosis,
        "cause": failure.cause,
        "stderr": failure.stderr_tail,
        "smallest": finding.is_smallest,
    }
