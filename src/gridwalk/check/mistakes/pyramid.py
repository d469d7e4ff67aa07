"""How solutions to `pyramid` go wrong."""

from gridwalk.check.mistakes.mistake import Mistake
from gridwalk.problems.case import Case


def _prints_nul(case: Case, right: str, output: str | None) -> bool:
    if output is None or "\0" not in output:
        return False
    return [line.rstrip() for line in output.replace("\0", " ").split("\n")] == right.split("\n")


MISTAKES = [Mistake("prints NUL for the cells that it never filled, not spaces", [_prints_nul])]
