"""The cells on the shortest route between the corners that breaks at most K walls."""

from collections import deque
from collections.abc import Iterable, Sequence
from random import Random
from typing import ClassVar

from gridwalk.formats.source import Source
from gridwalk.maps.patterns import Pattern, with_open_corners
from gridwalk.model.arguments import Shape
from gridwalk.model.grid import Grid
from gridwalk.problems.kit.case import Case, spelled
from gridwalk.problems.kit.mistake import Mistake, prints
from gridwalk.problems.kit.problem import Problem
from gridwalk.problems.kit.reader import Reader
from gridwalk.problems.kit.walks import SIDE_ORDERS, Order, neighbours
from gridwalk.render.scene import Scene
from gridwalk.render.scenes import scene_of, tradeoff_table
from gridwalk.solvers.changes import fewest_changes, fewest_steps, tradeoff

_MOST_BREAKS = 10


class WallBreak(Problem):
    title = "Breaking walls (Baekjoon 14442)"
    question = "The cells on the shortest route that breaks at most K walls, or -1"
    largest = 1000
    plainer: ClassVar = {"1": "0"}

    def read(self, source: Source) -> Case:
        reader = Reader(source)
        shape = reader.number("the height (N)"), reader.number("the width (M)")
        breaks = reader.number("the number of breaks (K)", least=0)
        return Case(reader.board(*shape, "01"), (breaks,))

    def write(self, case: Case) -> Iterable[str]:
        return [f"{case.shape[0]} {case.shape[1]} {case.numbers[0]}", *case.rows]

    def solve(self, case: Case) -> Iterable[str]:
        return [str(_cells(case))]

    def explain(self, case: Case) -> Scene:
        question = Grid(case.where("0")), (0, 0), case.last_cell
        if plans := tradeoff(*question, max_changes=case.numbers[0]):
            note = f"With its first cell, the route has {plans[-1].route.steps + 1:,}."
            return scene_of(plans[-1]).noting(note, "", *tradeoff_table(plans, plans[-1]))
        plan = fewest_changes(*question)
        return scene_of(plan).noting(f"No route breaks fewer, and K is {case.numbers[0]}.")

    def past_limits(self, case: Case) -> str | None:
        if "1" in (case.rows[0][0], case.rows[-1][-1]) or not 1 <= case.numbers[0] <= _MOST_BREAKS:
            return f"both corners are 0, and K is from 1 to {_MOST_BREAKS}"
        return super().past_limits(case)

    def generate(self, rng: Random, shape: Shape, pattern: Pattern) -> Case:
        """K is close to the fewest breaks that any route needs, where saving them matters."""
        walls = with_open_corners(pattern(rng, shape))
        plan = fewest_changes(Grid(~walls), (0, 0), (shape[0] - 1, shape[1] - 1))
        breaks = (len(plan.changes) if plan else 0) + rng.choice([-1, 0, 0, 0, 1, 2, _MOST_BREAKS])
        if walls.size > 10_000 and rng.random() < 0.5:  # The most states, to test speed.
            breaks = _MOST_BREAKS
        return spelled(walls, "01", [min(max(breaks, 1), _MOST_BREAKS)])

    def mistakes(self) -> Sequence[Mistake]:
        return [
            Mistake("counts moves, not cells", [prints(lambda case: max(_cells(case) - 1, -1))]),
            Mistake(
                "keeps one visited flag for all break counts, but a later arrival with more "
                "breaks to spare can be the only way on",
                [prints(_with_one_flag, order) for order in SIDE_ORDERS],
            ),
        ]


def _cells(case: Case) -> int:
    plan = fewest_steps(Grid(case.where("0")), (0, 0), case.last_cell, case.numbers[0])
    return plan.route.steps + 1 if plan else -1


def _with_one_flag(case: Case, order: Order) -> int:
    queue, seen = deque([((0, 0), case.numbers[0], 1)]), {(0, 0)}
    while queue:
        cell, spare, cells = queue.popleft()
        if cell == case.last_cell:
            return cells
        for to in neighbours(cell, case.shape, order):
            left = spare - int(case.rows[to[0]][to[1]])
            if left >= 0 and to not in seen:
                seen.add(to)
                queue.append((to, left, cells + 1))
    return -1


PROBLEM = WallBreak()
