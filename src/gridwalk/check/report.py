"""A finding, for a person to read or for online-judge-tools to rerun."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from gridwalk.check import Finding
from gridwalk.check.judge import Trial
from gridwalk.model.words import counted
from gridwalk.problems.kit.problem import Problem

_MEANINGS = {
    "WA": "Wrong answer",
    "RE": "Runtime error",
    "TLE": "Time limit exceeded",
    "MLE": "Memory limit exceeded",
    "OLE": "Output limit exceeded",
}
_MOST_INPUT_LINES, _MOST_OUTPUT_LINES, _MOST_COLUMNS = 64, 12, 160
_MOST_STDERR_LINES = 20


def describe(problem: Problem, finding: Finding) -> Iterator[str]:
    failure, first = finding.failure, finding.first_failure
    if failure is None or first is None:
        every = len(problem.every_case())
        if finding.cases == every:
            yield f"AC: all {every} inputs within the judge's limits passed."
        else:
            yield f"AC: {counted(finding.cases, 'case')} passed. That is evidence, not proof."
        return
    yield f"{failure.verdict}: {_MEANINGS[failure.verdict]}: {_visible(failure.cause)}."
    history = f"Found at case {finding.cases:,}"
    if failure.case != first.case:
        rows, cols = first.case.shape
        is_resized = first.case.shape != failure.case.shape
        history += (
            f", and shrunk from {counted(rows, 'row')} of {cols}"
            if is_resized
            else ", and simplified"
        )
    yield history + (". This is the smallest input that fails." if finding.is_smallest else ".")

    lines = list(problem.write(failure.case))
    if len(lines) <= _MOST_INPUT_LINES and max(map(len, lines)) <= 2000:
        yield from ["", "Input:", *lines]
    else:
        rows, cols = failure.case.shape
        yield from ["", f"The input is {rows}×{cols}, too large to show. --save DIR keeps it."]
    yield from ["", "Expected:", *_excerpt(failure.expected)]
    yield from ["", "Your program printed:", *_excerpt(failure.actual)]
    if failure.verdict != "WA" and failure.stderr_tail.strip():
        tail = failure.stderr_tail.rstrip().expandtabs(4).splitlines()[-_MOST_STDERR_LINES:]
        yield from ["", "The end of its stderr:", *map(_shortened, tail)]


def save_case(problem: Problem, name: str, failure: Trial, folder: Path) -> Path:
    """Writes NAME-N.in and NAME-N.out with the first N that is free, and returns the first."""
    for number in count(1):
        given, answer = (folder / f"{name}-{number}.{suffix}" for suffix in ("in", "out"))
        made = []
        try:
            for path, text in (
                (given, problem.input_text(failure.case)),
                (answer, failure.expected),
            ):
                with path.open("xb") as file:
                    made.append(path)
                    file.write(text.encode())
        except BaseException as error:
            for path in made:
                path.unlink()
            if isinstance(error, FileExistsError):
                continue
            raise
        break
    return given


def _excerpt(output: str) -> list[str]:
    if not output:
        return ["(nothing)"]
    lines = output.replace("\r\n", "\n").removesuffix("\n").split("\n")
    shown = [_shortened(line) for line in lines[:_MOST_OUTPUT_LINES]]
    if all(line.lstrip() == "…" for line in shown):
        return [f"({counted(len(lines), 'line')}, too wide to show)"]
    hidden = len(lines) - len(shown)
    return [*shown, f"(and {counted(hidden, 'more line')})"] if hidden else shown


def _shortened(line: str) -> str:
    return _visible(line[:_MOST_COLUMNS]) + "…" * (len(line) > _MOST_COLUMNS)


def _visible(text: str) -> str:
    """A program's output must not be able to drive the terminal, or hide a character."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
