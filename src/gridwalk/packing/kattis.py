"""The ICPC problem package, in the legacy version that both Kattis and DOMjudge read."""

import math
import re
import uuid
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from gridwalk.check.task import Task
from gridwalk.packing import Datum, checker_files, needs_a_checker, unix_text, validators
from gridwalk.packing.recording import recording
from gridwalk.packing.typesetting import as_html, as_latex
from gridwalk.problems.case import Text
from gridwalk.running.limits import most_lenient
from gridwalk.running.runner import Limits
from gridwalk.running.sources import copy_source

# In megabytes: the format's default limit of output, and the least memory that a package gives.
_USUAL_OUTPUT, _LEAST_MEMORY = 8, 512
# DOMjudge keeps this many megabytes from Java's heap, and one array can fill only this share of it.
_JVM_RESERVE, _USABLE_HEAP = 128, 2 / 3
# The seconds that the recording takes. They must outweigh its real work, and a reference's.
_BUILT_IN_PACE, _OWN_PACE = 0.5, 1.0
# In kilobytes: the format's default limit on a program's size.
_USUAL_CODE = 128


def kattis_files(task: Task, data: list[Datum], solution: Path | None) -> dict[str, str]:
    problem = task.problem
    checker = needs_a_checker(task) or problem.pads_lines
    title = " ".join(re.findall("[A-Za-z0-9]+", task.name)).capitalize() or "Untitled"
    limits, pace = most_lenient(task.limits), _OWN_PACE if task.is_own else _BUILT_IN_PACE
    recorded = recording(data, pace)
    # A teacher's test may be past the declared limits.
    own_tests = filter(task.name_of, task.answered_tests())
    is_declared = not any(isinstance(c, Text) or problem.broken_rule(c) for c in own_tests)
    settings = {
        "name": title,
        # From the data, so that the package is the same every time.
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_OID, "".join(each.given[:1000] for each in data))),
        "limits": {**_limits(limits, pace, data), "code": _USUAL_CODE + len(recorded) // 1024},
        **({"validation": "custom"} if checker else {"validator_flags": "case_sensitive"}),
    }
    files = {
        "problem.yaml": yaml.safe_dump(settings, sort_keys=False),
        "domjudge-problem.ini": f"timelimit = {limits.most_seconds:g}\n",
        "problem_statement/problem.html": as_html(title, problem, [d for d in data if d.is_sample]),
        "problem_statement/problem.en.tex": as_latex(title, problem),
        "input_validators/validate.cpp": validators.input_validator(
            problem, (d.given for d in data), is_declared
        ),
        "submissions/accepted/recorded.py": recorded,
    }
    if solution:
        name, source = _submission(solution)
        files[f"submissions/accepted/{name}"] = source
    if checker:
        for name, text in checker_files(task, "check").items():
            files[f"output_validators/check/{name}"] = text
    for number, datum in enumerate(data, 1):
        stem = f"data/{'sample' if datum.is_sample else 'secret'}/{datum.folder}{number:03}"
        files |= {f"{stem}.in": datum.given, f"{stem}.ans": datum.answer}
    return files


def _limits(limits: Limits, pace: float, data: list[Datum]) -> dict[str, int]:
    """One set for every language, so each covers the most that `check` allows any."""
    memory = math.ceil(limits.most_megabytes / _USABLE_HEAP) + _JVM_RESERVE
    printed = max(2 * len(each.answer.encode()) + len(each.given) for each in data)
    return {
        "time_multiplier": math.ceil(limits.most_seconds / pace),
        "memory": max(memory, _LEAST_MEMORY),
        "output": _USUAL_OUTPUT + printed // 2**20,
    }


def _submission(solution: Path) -> tuple[str, str]:
    with TemporaryDirectory() as folder:
        copy = copy_source(solution, Path(folder))
        name, source = re.sub(r"\.[cm]js$", ".js", copy.name), unix_text(copy.read_bytes().decode())
    return _runnable_java(name, source) if name.endswith(".java") else (name, source)


def _runnable_java(name: str, source: str) -> tuple[str, str]:
    """Kattis runs the class that the file is named for, and looks for it in no package."""
    source = re.sub(r"(?m)^\s*package\s+[\w.]+\s*;", "", source, count=1)
    if not re.search(rf"\b(class|interface|enum|record)\s+{re.escape(Path(name).stem)}\b", source):
        classes = re.findall(r"(?m)^(?:final )?class (\w+)", source.partition("void main")[0])
        name = f"{classes[-1]}.java" if classes else name
    return name, source
