"""The time and memory that a program is allowed."""

from collections.abc import Sequence
from typing import NamedTuple

from gridwalk.check.command import has_heavy_runtime, is_interpreted
from gridwalk.problems.kit.problem import Problem

# The JVM and its like can fill most of a 128 MB limit before the program's first line.
_RUNTIME_MEGABYTES = 64


class Limits(NamedTuple):
    seconds: float
    megabytes: float


def limits_for(
    problem: Problem, command: Sequence[str], seconds: float | None, megabytes: float | None
) -> Limits:
    """The judge's own, with its extras for interpreted and JVM languages, unless overridden."""
    return Limits(
        seconds or (3 * problem.seconds + 2 if is_interpreted(command) else problem.seconds),
        megabytes or problem.megabytes + _RUNTIME_MEGABYTES * has_heavy_runtime(command),
    )
