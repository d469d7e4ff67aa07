"""The time and memory that a program is allowed."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gridwalk.problems.kit.problem import Problem

_INTERPRETER = re.compile(
    r"(python|pypy|py|uv|java|kotlin|scala|node|nodejs|deno|bun|ruby|perl|php|lua|luajit|julia"
    r"|rscript|dotnet|mono|go|env|sh|bash|dash|zsh)[\d.]*w?(\.exe)?",
    re.I,
)


class Limits(NamedTuple):
    seconds: float
    megabytes: float


def limits_for(
    problem: Problem, command: Sequence[str], seconds: float | None, megabytes: float | None
) -> Limits:
    """The judge's own, with its extra time for interpreted and JVM languages, unless overridden."""
    usual = 3 * problem.seconds + 2 if _is_interpreted(command[0]) else problem.seconds
    return Limits(seconds or usual, megabytes or problem.megabytes)


def _is_interpreted(program: str) -> bool:
    if _INTERPRETER.fullmatch(Path(program).name):
        return True
    try:
        with Path(shutil.which(program) or "").open("rb") as file:
            return file.read(2) == b"#!"
    except OSError:
        return False
