"""`gridwalk check`."""

import random
import re
import shlex
import time
from collections.abc import Sequence
from pathlib import Path

import click

from gridwalk.check import report
from gridwalk.check.evidence import is_shown
from gridwalk.check.judge import Judge
from gridwalk.check.search import (
    DEFAULT_SECONDS,
    Finding,
    investigate,
    judge_one,
    search,
    unrun,
)
from gridwalk.check.task import Task
from gridwalk.cli import judging, options, output
from gridwalk.cli.progress import progress_bar
from gridwalk.cli.tasks import Asked, problem_options, task_of
from gridwalk.model.errors import InputError, warn
from gridwalk.model.source import source_in
from gridwalk.model.words import visible
from gridwalk.problems.case import Case
from gridwalk.running.languages import SUFFIXES
from gridwalk.running.limits import limits_for
from gridwalk.running.processes import ProcessRunner
from gridwalk.running.program import CompileError, prepared
from gridwalk.running.runner import Limits


@click.command("check")
@problem_options
@click.argument("words", metavar="SOURCE_FILE | -- COMMAND...", nargs=-1)
@options.seed_option
@click.option(
    "--seconds",
    type=judging.ABOVE_ZERO,
    metavar="S",
    help=f"Start no case after this long. By default all the fixed tests, and {DEFAULT_SECONDS} s.",
)
@click.option(
    "--input", "file", type=options.FILE, metavar="FILE", help="Judge and shrink this case."
)
@judging.time_limit_option
@judging.memory_limit_option
@click.option(
    "--save", "folder", type=options.FILE, metavar="DIR", help="Keep the failing case here."
)
@options.json_option
@options.picture_option
def command(
    asked: Asked,
    words: tuple[str, ...],
    seed: int | None,
    seconds: float | None,
    file: Path | None,
    time_limit: float | None,
    memory_limit: float | None,
    folder: Path | None,
    as_json: bool,
    picture: Path | None,
) -> int:
    """Find a small input on which your program fails.

    Give a source file in C, C++, Java, Python, JavaScript or Rust, or a command that reads the
    judge's input on stdin:

    \b
        gridwalk check coin my_coin.cpp
        gridwalk check coin -- pypy3 my_coin.py
        gridwalk check sample.in --reference slow.py fast.cpp

    PROBLEM is a name, a judge's number, a sample input, a problem file or a folder of tests.

    On Linux a source file is confined. A command runs with your own rights.
    """
    _check_words(asked, words)
    output.check_picture(picture, [file, *asked.inputs, *words])
    seed = random.randrange(10**6) if seed is None else seed
    with task_of(asked, on_stderr=as_json) as task:
        own_case = None if file is None else task.read(source_in(file))
        if folder is not None:
            folder.mkdir(parents=True, exist_ok=True)
        try:
            sources = (Path(word) for word in words if Path(word).suffix.lower() in SUFFIXES)
            with prepared(words, calling=task.calling_for(next(sources, None))) as program:
                runner = ProcessRunner(
                    program, limits_for(task.limits, program, time_limit, memory_limit)
                )
                finding, cautions = _judged(task, runner, seed, seconds, own_case)
        except CompileError as error:
            finding = unrun("CE", error.cause, str(error))
            return _report_uncompiled(task, finding, seed, as_json)

    saved = _keep(task, finding, folder, picture)
    with output.surviving_a_closed_pipe():
        for caution in cautions:
            warn(caution)
        if as_json:
            output.print_json(report.facts_of(task, finding, seed))
        else:
            _print_report(task, finding, file)
            print(*saved, report.measures(finding), _last_line(seed, runner.limits), sep="\n")
            if task.limits.note:
                print(task.limits.note)
    return int(finding.failure is not None)


def _check_words(asked: Asked, words: Sequence[str]) -> None:
    if not words:
        first = "a sample input" if asked.reference else "PROBLEM"
        raise click.UsageError(f"check needs {first}, and then your SOURCE_FILE or -- COMMAND")
    items = [word for word in words if re.fullmatch(r"\w+=\S*", word)]
    is_command = words[0] not in items and Path(words[0]).suffix.lower() not in SUFFIXES
    if asked.layout is not None and items and not is_command:
        whole = shlex.quote(" ".join([asked.layout, *items]))
        raise InputError(f"a layout must be in quotes: --layout {visible(whole)}")


def _judged(
    task: Task, runner: ProcessRunner, seed: int, seconds: float | None, own_case: Case | None
) -> tuple[Finding, list[str]]:
    began, doing = time.monotonic(), ["Searching"]
    with progress_bar(doing[-1], seconds or DEFAULT_SECONDS) as show:
        judge = Judge(
            task, runner, lambda runs: show(time.monotonic() - began, f"{doing[-1]}: {runs} runs")
        )
        finding = search(judge, seed, seconds) if own_case is None else judge_one(judge, own_case)
        investigate(judge, finding, seed, doing.append)
    cautions = list(report.cautions(judge, finding))
    if runner.has_ignored_files and "*" not in runner.program.calling.files:
        files = " and ".join(runner.program.calling.file_names)
        cautions.append(f"the program prints its answer: the judge wants {files}")
    if helpers := ", ".join(map(visible, runner.program.helpers)):
        cautions.append(f"the program uses {helpers}: if the judge takes one file, put that in it")
    return finding, cautions


def _report_uncompiled(task: Task, finding: Finding, seed: int, as_json: bool) -> int:
    with output.surviving_a_closed_pipe():
        if as_json:
            output.print_json(report.facts_of(task, finding, seed))
        else:
            print(*report.describe_failure(task, finding), sep="\n")
    return 1


def _keep(task: Task, finding: Finding, folder: Path | None, picture: Path | None) -> Sequence[str]:
    """Saves the failing case and its picture, and says where."""
    notes = []
    if finding.failure and folder:
        given = report.save_case(task, finding.failure, folder)
        notes.append(f"Saved as {given} and {given.with_suffix('.out')}.")
    elif finding.failure and not is_shown(task.problem.input_text(finding.failure.case)):
        notes.append("To keep the input, add --save DIR.")
    if finding.failure and picture and (scene := task.problem.picture(finding.failure.case)):
        output.save_picture(picture, scene, with_notes=True)
        notes.append(f"Drawn in {picture}.")
    return [visible(note) for note in notes]


def _print_report(task: Task, finding: Finding, file: Path | None) -> None:
    if finding.failure is None and file is not None:
        name = visible(str(file))
        print(f"AC: the answer to {name} is right. Without --input, check searches for a failure.")
    elif finding.failure is None:
        print(*report.describe_pass(task, finding), sep="\n")
    else:
        print(*report.describe_failure(task, finding), sep="\n")
        if scene := task.problem.picture(finding.failure.case):
            print(f"\n{task.picture_title}:")
            output.show(scene)
        print()
        for warning in (
            report.unsure(task, finding) if finding.doubts else task.warnings(finding.failure.case)
        ):
            print(visible(warning))
    if finding.diagnosis:
        print(f"Likely mistake: your program {finding.diagnosis}.")
    elif finding.failure and finding.verdict == "TLE" and 0 < finding.failure.case.area <= 2500:
        print(
            "This board is small, so the program may loop for ever, or visit cells many times. "
            "Mark a cell when it enters the queue, and remember each result, even one of 0."
        )


def _last_line(seed: int, limits: Limits) -> str:
    return f"Seed {seed}. Limits: {limits.seconds:g} s and {limits.megabytes:g} MB a run."
