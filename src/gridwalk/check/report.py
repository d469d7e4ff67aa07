"""A finding, for a person to read, for JSON, or for online-judge-tools to rerun."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from gridwalk.check.evidence import evidence
from gridwalk.check.judge import Judge, Trial
from gridwalk.check.search import Finding
from gridwalk.check.task import Task
from gridwalk.model.files import create_files
from gridwalk.model.words import counted, visible
from gridwalk.problems.case import Text

MEANINGS = {
    "AC": "Accepted",
    "UNSURE": "Not sure",
    "CE": "Compile error",
    "unjudged": "Not run here",
    "WA": "Wrong answer",
    "RE": "Runtime error",
    "TLE": "Time limit exceeded",
    "MLE": "Memory limit exceeded",
    "OLE": "Output limit exceeded",
}
_REMEDIES = {"paths": "give --checker", "size": "put its sizes in --layout, as in rows=3..50"}
# How far JSON follows a program's output past the length of the answer.
_MOST_JSON_OUTPUT = 2**16


def facts_of(task: Task, finding: Finding, seed: int) -> dict[str, object]:
    facts = {"verdict": finding.verdict, "cases": finding.cases, "complete": finding.is_complete}
    if (failure := finding.failure) is None:
        return {**facts, "seed": seed}
    return {
        **facts,
        "input": task.problem.input_text(failure.case) if failure.has_run else "",
        "expected": failure.expected,
        "actual": failure.actual[: len(failure.expected) + _MOST_JSON_OUTPUT],
        "diagnosis": finding.diagnosis,
        "cause": failure.cause,
        "stderr": failure.stderr,
        "smallest": finding.is_smallest,
        **({"test": name} if (name := task.name_of(failure.case)) else {}),
        **({"promises": [each.promise for each in finding.doubts]} if finding.doubts else {}),
        **({"advice": " ".join(unsure(task, finding))} if finding.doubts else {}),
        "seed": seed,
    }


def headline(failure: Trial) -> str:
    return f"{failure.verdict}: {MEANINGS[failure.verdict]}: {visible(failure.cause)}."


def describe_pass(task: Task, finding: Finding) -> Iterator[str]:
    if task.problem.every_case and finding.is_complete:
        yield f"AC: all {finding.cases} inputs within the judge's limits passed."
    else:
        yield f"AC: {counted(finding.cases, 'case')} passed. That is evidence, not proof."
    if missed := task.fixed_tests[finding.tests_reached :]:
        rows, cols = (largest := max(reversed(missed), key=lambda case: case.size)).shape
        last = f"{rows}×{cols}" if rows else task.problem.input_text(largest).partition("\n")[0]
        last = f"{counted(largest.area, 'character')} long" if isinstance(largest, Text) else last
        yield (
            f"Incomplete: --seconds ran out, so {len(missed)} of the {len(task.fixed_tests)} "
            f"fixed tests were skipped. The largest of them is {visible(last[:40])}."
        )
    if finding.doubtful_missed:
        yield (
            f"Incomplete: --seconds ran out, so {finding.doubtful_missed} of the "
            f"{len(task.doubtful_tests)} inputs that the statement may forbid were skipped."
        )
    yield from task.skipping_notes(finding.skipped)
    if task.problem.untested:
        yield f"Never tested: {task.problem.untested}."


def measures(finding: Finding) -> str:
    return (
        f"Slowest case: {finding.slowest_seconds:.2f} s of processor time. "
        f"Peak memory: {max(finding.peak_megabytes, 1):.0f} MB."
    )


def cautions(judge: Judge, finding: Finding) -> Iterator[str]:
    """For what passes here, and the problem's own judge may refuse."""
    limits = judge.runner.limits
    if finding.failure is None and finding.slowest_seconds > limits.seconds:
        taken = f"the slowest case took {finding.slowest_seconds:.2f} s"
        yield f"{taken}, so the judge may refuse it: its time limit is {limits.seconds:g} s"
    if finding.failure is None and finding.peak_megabytes > limits.megabytes:
        used = f"the program used {finding.peak_megabytes:.0f} MB"
        yield f"{used}, so the judge may refuse it: its memory limit is {limits.megabytes:g} MB"
    if judge.saw_stripped_padding:
        yield "the program strips the spaces that pad each line, and some judges insist on them"


def describe_failure(task: Task, finding: Finding) -> Iterator[str]:
    failure, first = finding.failure, finding.first_failure
    assert failure is not None and first is not None
    if finding.doubts:
        yield "UNSURE: the programs differ, but only where the statement may allow that."
        yield f"Here {visible(failure.cause)}."
    else:
        yield headline(failure)
    if failure.has_run and not finding.doubts:
        yield _history(task, finding, first, failure)
    for heading, lines in evidence(task, failure):
        yield from ["", f"{heading}:", *lines]


def unsure(task: Task, finding: Finding) -> Iterator[str]:
    """The promises in question, and how to settle them."""
    names = ",".join(dict.fromkeys(each.name for each in finding.doubts))
    promises = "; or that ".join(visible(each.promise) for each in finding.doubts)
    remedy = _REMEDIES.get(names, f"add promise={names} to --layout")
    yield f"Does the statement promise that {promises}?"
    yield f"If it does, this is no mistake: {remedy}."
    yield f"If it does not, the program is wrong: add allow={names} to --layout."


def _history(task: Task, finding: Finding, first: Trial, failure: Trial) -> str:
    name = task.name_of(first.case)
    history = f"Found at the test {visible(name)}" if name else f"Found at case {finding.cases:,}"
    rows, cols = first.case.shape
    if failure.case != first.case and isinstance(first.case, Text):
        history += ", and this is the shortest failing input seen"
    elif failure.case.shape != first.case.shape:
        history += f", and shrunk from {counted(rows, 'row')} of {cols}"
    elif failure.case != first.case:
        history += ", and simplified"
    return history + (". This is the smallest input that fails." if finding.is_smallest else ".")


def save_case(task: Task, failure: Trial, folder: Path) -> Path:
    """Writes NAME-N.in and NAME-N.out with the first N that is free, and returns the first."""
    texts = {"in": task.problem.input_text(failure.case), "out": failure.expected}
    for number in count(1):
        paths = {suffix: folder / f"{task.name}-{number}.{suffix}" for suffix in texts}
        with suppress(FileExistsError):
            create_files({paths[suffix]: text.encode() for suffix, text in texts.items()})
            break
    return paths["in"]
