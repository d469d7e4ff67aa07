"""How solutions to `labyrinth` go wrong."""

from gridwalk.check.mistakes.mistake import Mistake
from gridwalk.problems.case import Case
from gridwalk.problems.labyrinth import PROBLEM


def _counts_cells(case: Case, right: str, output: str | None) -> bool:
    expected, actual = right.split("\n"), (output or "").split("\n")
    if len(expected) != 3 or len(actual) != 3:
        return output == right == "NO"
    is_one_more = actual[1] == str(int(expected[1]) + 1)
    return is_one_more and not PROBLEM.fault(case, expected, [actual[0], expected[1], actual[2]])


MISTAKES = [Mistake("counts cells, not moves", [_counts_cells])]
