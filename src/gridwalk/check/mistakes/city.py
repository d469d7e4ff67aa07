"""How solutions to `city` go wrong."""

from gridwalk.check.mistakes.mistake import Mistake, prints, swapped_sides
from gridwalk.model.moves import FOUR, RIGHT_DOWN, SIDES, Moves
from gridwalk.problems.case import Case
from gridwalk.problems.city import verdict

_ONE_MORE = [Moves([*RIGHT_DOWN.offsets, SIDES[back]]) for back in "UL"]


def _but_for_one_cell(case: Case, instead: str | None) -> str | None:
    return instead if case.area == 1 else verdict(case)


MISTAKES = [
    *swapped_sides("swaps width and height: the first number is the width", verdict),
    Mistake(
        "allows moves up or left, but only right and down are allowed",
        [prints(verdict, moves) for moves in (FOUR, *_ONE_MORE)],
    ),
    Mistake(
        "fails on a 1×1 city, where the start is already the goal",
        [prints(_but_for_one_cell, instead) for instead in ("No", None, "")],
    ),
]
