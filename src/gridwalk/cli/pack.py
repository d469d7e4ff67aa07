"""`gridwalk pack`."""

import re
from pathlib import Path

import click

from gridwalk.check.own.reference import OwnTask
from gridwalk.check.task import Task
from gridwalk.cli import options
from gridwalk.cli.tasks import Asked, problem_options, task_of
from gridwalk.model.errors import InputError, warn
from gridwalk.model.files import create_files, refusal
from gridwalk.model.words import counted, visible
from gridwalk.packing import data_of, flat_files
from gridwalk.packing.archive import zipped
from gridwalk.packing.kattis import kattis_files
from gridwalk.running.languages import SUFFIXES
from gridwalk.running.processes import ProcessRunner


@click.command("pack")
@problem_options
@click.argument("folder", type=options.FILE)
@click.option(
    "--format",
    "form",
    type=click.Choice(["flat", "kattis"], case_sensitive=False),
    default="flat",
    help="flat: 1.in, 1.out and so on. kattis: an ICPC problem package.  [flat]",
)
def command(asked: Asked, folder: Path, form: str) -> None:
    """Write a problem's fixed tests as a judge's test data. Nothing is overwritten.

    PROBLEM is as for check.
    A FOLDER that ends in .zip is written as one ZIP file.
    """
    if form == "kattis" and asked.reference and asked.reference.suffix.lower() not in SUFFIXES:
        raise InputError("a kattis package holds its solution, so give the reference's source file")
    if form == "kattis" and _is_zip(folder) and not re.search("[A-Za-z0-9]", folder.stem):
        raise refusal(folder, "DOMjudge takes its ID from this name, so use letters a-z or digits")
    with task_of(asked) as task:
        data = data_of(task)
        if form == "kattis":
            files = kattis_files(task, data, _solution(task, asked))
        else:
            files = flat_files(task, data)
        _write(folder, {name: text.encode() for name, text in files.items()})
    name = folder.stem if _is_zip(folder) else folder.resolve().name
    if form == "kattis" and not re.fullmatch("[a-z0-9]+", name):
        warn("Kattis wants a package to be named in small letters and digits alone")
    print(f"Wrote {counted(len(data), 'case')} to {visible(str(folder))}.")
    if checker := next((name for name in files if name.startswith("checker.")), None):
        print(f"Many outputs are right, so give your judge {checker}, or use --format kattis.")
    for note in task.skipping_notes(len(task.fixed_tests) - len(task.answered_tests())):
        print(note)


def _solution(task: Task, asked: Asked) -> Path | None:
    """A judge runs it as one file, on stdin."""
    if not isinstance(task, OwnTask) or not isinstance(task.reference, ProcessRunner):
        return task.problem.solution
    program = task.reference.program
    is_plain = not (program.helpers or program.calling.function or program.calling.files)
    return asked.right_program if is_plain else None


def _is_zip(folder: Path) -> bool:
    return folder.suffix.lower() == ".zip"


def _write(folder: Path, files: dict[str, bytes]) -> None:
    try:
        if _is_zip(folder):
            create_files({folder: zipped(files)})
        else:
            create_files({folder / name: data for name, data in files.items()})
    except FileExistsError as error:
        raise refusal(Path(error.filename), "this exists already, so nothing was written") from None
