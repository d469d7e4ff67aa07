"""The time and memory that a program is allowed."""

from typing import NamedTuple

from gridwalk.check.command import Program
from gridwalk.problems.problem import JudgeLimits

# The JVM and its like can fill most of a 128 MB limit before the program's first line.
_RUNTIME_MEGABYTES = 64
# This machine is not the judge's, and may be this many times slower.
_LEEWAY = 2


class Limits(NamedTuple):
    # The judge's own, for this language. Past these a program is warned.
    seconds: float
    megabytes: float
    # Past these it fails.
    most_seconds: float
    most_megabytes: float

    @classmethod
    def exactly(cls, seconds: float, megabytes: float) -> "Limits":
        return cls(seconds, megabytes, seconds, megabytes)

    @property
    def most_idle_seconds(self) -> float:
        """Asleep, a program uses no processor time, so this is what ends one that hangs."""
        return self.most_seconds + 2


def limits_for(
    judge: JudgeLimits, program: Program, seconds: float | None, megabytes: float | None
) -> Limits:
    """`seconds` and `megabytes` are the user's, and exact."""
    time, memory = judge.seconds, judge.megabytes
    if judge.has_allowances and program.is_jvm:
        time, memory = 2 * time + 1, 2 * memory + 16
    elif judge.has_allowances and program.is_interpreted:
        time, memory = 3 * time + 2, 2 * memory + 32
    least_time, least_memory = _always_allowed(judge, program)
    return Limits(
        seconds or time,
        megabytes or memory,
        seconds or max(_LEEWAY * time, least_time),
        megabytes or max(memory, least_memory),
    )


def _always_allowed(judge: JudgeLimits, program: Program) -> tuple[float, float]:
    """The first release's limits: what passed then must not fail now."""
    seconds = judge.seconds if judge.has_allowances else JudgeLimits().seconds
    return (
        3 * seconds + 2 if program.is_interpreted else seconds,
        judge.megabytes + _RUNTIME_MEGABYTES * program.has_heavy_runtime,
    )
