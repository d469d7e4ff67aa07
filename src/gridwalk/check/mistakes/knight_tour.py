"""How solutions to `knight-tour` go wrong."""

from gridwalk.check.mistakes.mistake import Mistake
from gridwalk.problems.knight_tour import PROBLEM, KnightTourCase


def _swaps_x_and_y(case: KnightTourCase, right: str, output: str | None) -> bool:
    swapped = KnightTourCase(x=case.y, y=case.x)
    return output is not None and not PROBLEM.fault(swapped, [], output.split("\n"))


MISTAKES = [Mistake("swaps x and y: the first number is the column", [_swaps_x_and_y])]
