"""What problems on any board share: mistakes, large boards to try, and distances."""

from collections.abc import Callable, Iterator
from random import Random

import numpy as np

import gridwalk as gw
from gridwalk.maps.patterns import clear, corridor, quick_maze, sealed, specks
from gridwalk.model.arrays import Floats, Mask
from gridwalk.problems.case import Case
from gridwalk.problems.mistakes import Mistake, swapped_sides
from gridwalk.problems.problem import BLOW_UP_SIDES, Problem

WRAPS = "lets an index of -1 wrap round to the far side of the board"


def board_mistakes(problem: Problem, wraps: bool = True) -> list[Mistake]:
    """Put them last, since of two vague mistakes the earlier is named.

    Leave out `wraps` where the answer does not search `problem.grid`.
    """
    mistakes = [problem.mistaken(WRAPS, wraps=True)] * wraps
    mistakes += [
        fails_only("on a 1×1 board", lambda case: case.shape == (1, 1)),
        fails_only("on a board of one row or one column", lambda case: min(case.shape) == 1),
    ]
    if len(problem.input.test.sides) > 1:
        exact, vague = swapped_sides("swaps rows and columns", problem.answer)
        # A function is given its rows, so it cannot cut them wrongly.
        mistakes += [vague] if problem.input.function else [exact, vague]
    return mistakes


def fails_only(where: str, holds: Callable[[Case], object]) -> Mistake:
    """For a forgotten kind of test. It says only what was seen, and not what the program prints."""

    def fits(case: Case, right: str, output: str | None) -> bool:
        return output == right or any(map(holds, case.tests))

    return Mistake(f"fails {where}, and passed the other small tests", [fits], is_vague=True)


def large_boards(rng: Random) -> Iterator[Mask]:
    """Their walls, up to 1000 a side."""
    yield from (sealed(rng, (side, side)) for side in (*BLOW_UP_SIDES, 100, 1000))
    yield from (clear(rng, shape) for shape in ((1, 1000), (1000, 1), (1000, 1000)))
    yield from map(corridor, ((61, 61), (301, 300), (1000, 1000)))
    yield quick_maze(rng, (999, 1000))
    yield specks(0.3, rng, (1000, 999))


def distances_from(grid: gw.Grid, sources: Mask) -> Floats:
    """From those of the sources that are open. There may be none."""
    sources = sources & grid.passable
    return gw.distances(grid, sources).cost if sources.any() else np.full(grid.shape, np.inf)
