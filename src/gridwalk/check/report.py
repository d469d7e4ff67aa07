"""A finding, for a person to read, for JSON, or for online-judge-tools to rerun."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from gridwalk.check.judge import Trial
from gridwalk.check.limits import Limits
from gridwalk.check.search import Finding
from gridwalk.check.task import Task
from gridwalk.model.words import counted, visible

MEANINGS = {
    "AC": "Accepted",
    "CE": "Compile error",
    "WA": "Wrong answer",
    "RE": "Runtime error",
    "TLE": "Time limit exceeded",
    "MLE": "Memory limit exceeded",
    "OLE": "Output limit exceeded",
}
_MOST_INPUT_LINES, _MOST_OUTPUT_LINES, _MOST_COLUMNS = 64, 12, 160
_MOST_STDERR_LINES, _MOST_JSON_OUTPUT = 20, 2**16


def facts_of(task: Task, finding: Finding) -> dict[str, object]:
    facts = {"verdict": finding.verdict, "cases": finding.cases, "complete": finding.is_complete}
    if (failure := finding.failure) is None:
        return facts
    return {
        **facts,
        "input": "" if failure.verdict == "CE" else task.input_text(failure.case),
        "expected": failure.expected,
        "actual": failure.actual[: len(failure.expected) + _MOST_JSON_OUTPUT],
        "diagnosis": finding.diagnosis,
        "cause": failure.cause,
        "stderr": failure.stderr,
        "smallest": finding.is_smallest,
    }


def headline(failure: Trial) -> str:
    return f"{failure.verdict}: {MEANINGS[failure.verdict]}: {visible(failure.cause)}."


def describe_pass(task: Task, finding: Finding) -> Iterator[str]:
    if task.is_exhaustive and finding.is_complete:
        yield f"AC: all {finding.cases} inputs within the judge's limits passed."
    else:
        yield f"AC: {counted(finding.cases, 'case')} passed. That is evidence, not proof."
    if missed := task.core[finding.core_reached :]:
        rows, cols = missed[-1].shape
        last = f"{rows}×{cols}" if rows else task.input_text(missed[-1]).strip()
        yield (
            f"Incomplete: --seconds ran out, so {len(missed)} of the {len(task.core)} core cases "
            f"were skipped. They are the largest, up to {visible(last[:40])}."
        )
    if task.untested:
        yield f"Never tested: {task.untested}."


def measures(finding: Finding) -> str:
    return (
        f"Slowest case: {finding.slowest_seconds:.2f} s of processor time. "
        f"Peak memory: {max(finding.peak_megabytes, 1):.0f} MB."
    )


def cautions(finding: Finding, limits: Limits) -> Iterator[str]:
    """For a pass that the judge itself may refuse."""
    if finding.failure is None and finding.slowest_seconds > limits.seconds:
        taken = f"the slowest case took {finding.slowest_seconds:.2f} s"
        yield f"{taken}, so the judge may refuse it: its time limit is {limits.seconds:g} s"
    if finding.failure is None and finding.peak_megabytes > limits.megabytes:
        used = f"the program used {finding.peak_megabytes:.0f} MB"
        yield f"{used}, so the judge may refuse it: its memory limit is {limits.megabytes:g} MB"


def describe_failure(task: Task, finding: Finding) -> Iterator[str]:
    failure, first = finding.failure, finding.first_failure
    assert failure is not None and first is not None
    yield headline(failure)
    if failure.verdict == "CE":
        yield from ["", *stderr_excerpt(failure)]
        return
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

    yield from ["", "Input:", *input_excerpt(task, failure)]
    yield from ["", "Expected:", *excerpt(failure.expected)]
    yield from ["", "Your program printed:", *excerpt(failure.actual)]
    if failure.verdict != "WA" and failure.stderr.strip():
        yield from ["", "Its stderr:", *stderr_excerpt(failure)]


def input_excerpt(task: Task, failure: Trial) -> list[str]:
    lines = task.input_text(failure.case).splitlines() or [""]
    if len(lines) <= _MOST_INPUT_LINES and max(map(len, lines)) <= 2000:
        return [visible(line.expandtabs(4)) for line in lines]
    size = counted(len(lines), "line")
    return [_shortened(lines[0]), f"({size} in all, too large to show. --save DIR keeps it.)"]


def stderr_excerpt(failure: Trial) -> list[str]:
    """A compiler's first error matters most, Python's last line, and Java's first."""
    lines = failure.stderr.rstrip().expandtabs(4).splitlines()
    if len(lines) > _MOST_STDERR_LINES:
        is_from_top = failure.verdict == "CE" or lines[0].startswith("Exception in thread")
        lines = lines[:_MOST_STDERR_LINES] if is_from_top else lines[-_MOST_STDERR_LINES:]
    return [_shortened(line) for line in lines]


def save_case(task: Task, failure: Trial, folder: Path) -> Path:
    """Writes NAME-N.in and NAME-N.out with the first N that is free, and returns the first."""
    for number in count(1):
        given, answer = (folder / f"{task.name}-{number}.{suffix}" for suffix in ("in", "out"))
        made = []
        try:
            for path, text in (
                (given, task.input_text(failure.case)),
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


def excerpt(output: str) -> list[str]:
    if not output:
        return ["(nothing)"]
    lines = output.replace("\r\n", "\n").removesuffix("\n").split("\n")
    shown = [_shortened(line) for line in lines[:_MOST_OUTPUT_LINES]]
    if all(line.lstrip() == "…" for line in shown):
        return [f"({counted(len(lines), 'line')}, too wide to show)"]
    hidden = len(lines) - len(shown)
    return [*shown, f"(and {counted(hidden, 'more line')})"] if hidden else shown


def _shortened(line: str) -> str:
    return visible(line[:_MOST_COLUMNS]) + "…" * (len(line) > _MOST_COLUMNS)
