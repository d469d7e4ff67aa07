"""Writes a task's fixed tests as a judge's test data."""

import re
from pathlib import Path
from typing import NamedTuple

from gridwalk.check.task import Task
from gridwalk.model.errors import InputError
from gridwalk.model.source import decoded
from gridwalk.packing.validators import output_validator
from gridwalk.running.languages import SUFFIXES


class Datum(NamedTuple):
    given: str
    answer: str
    is_sample: bool
    # Its group's folder, with a `/`.
    folder: str = ""


def data_of(task: Task) -> list[Datum]:
    """A problem with no sample shows its first case, unless that is a teacher's secret test."""
    answered = task.answered_tests()
    shown = [
        case for case in answered if case in task.samples or "sample/" in (task.name_of(case) or "")
    ]
    shown = shown or [case for case in answered if not task.name_of(case)][:1]
    folders = {case: [""] * (case in shown) for case in answered}
    for group in task.groups:
        name = re.sub(r"[^A-Za-z0-9.]+", "-", group.name).strip("-.") or "group"
        ending = f"-{group.weight:g}"
        for case in group.cases:
            folders[case].append(f"{name.removesuffix(ending)}{ending}/")
    return [
        Datum(
            task.problem.input_text(case), unix_text(answer), case in shown and not folder, folder
        )
        for case, answer in answered.items()
        for folder in folders[case] or [""]
    ]


def unix_text(text: str) -> str:
    """Every line ends in LF alone, as judges require of their files."""
    return text.replace("\r\n", "\n").removesuffix("\n") + "\n"


def flat_files(task: Task, data: list[Datum]) -> dict[str, str]:
    files = {
        f"{datum.folder}{number}.{suffix}": text
        for number, datum in enumerate(data, 1)
        for suffix, text in (("in", datum.given), ("out", datum.answer))
    }
    return files | (checker_files(task, "checker") if needs_a_checker(task) else {})


def needs_a_checker(task: Task) -> bool:
    """Whether many outputs are right."""
    problem = task.problem
    return bool(task.checker or problem.ignores_case or problem.tolerance or problem.has_own_check)


def checker_files(task: Task, stem: str) -> dict[str, str]:
    """The teacher's own with the headers beside it, or else the problem's."""
    problem, own = task.problem, task.checker_file
    if own is None:
        if problem.has_own_check and not problem.check_in_cpp:
            raise InputError("a judge cannot call the problem's `check` method, so give --checker")
        return {f"{stem}.cpp": output_validator(problem)}
    if own.suffix.lower() not in SUFFIXES:
        raise InputError("test data holds its checker, so give the checker's source file")
    text = _text(own)
    headers = [path for path in own.parent.glob("*.h*") if f'"{path.name}"' in text]
    return {stem + own.suffix.lower(): text} | {path.name: _text(path) for path in headers}


def _text(path: Path) -> str:
    return unix_text(decoded(path.read_bytes()).text)
