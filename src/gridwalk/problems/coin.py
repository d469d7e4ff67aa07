"""Coin on the Table: the fewest arrows to turn so that the coin is on the star by time k."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import ClassVar

import numpy as np

from gridwalk.formats.source import Source
from gridwalk.maps.patterns import Pattern, any_cell, noise
from gridwalk.model.arguments import Shape
from gridwalk.model.arrows import LETTERS, STAR, Arrows
from gridwalk.model.grid import Grid
from gridwalk.problems.kit import coin_models
from gridwalk.problems.kit.case import Case, spelled
from gridwalk.problems.kit.mistake import Mistake, prints, swapped_sides
from gridwalk.problems.kit.problem import Problem
from gridwalk.problems.kit.reader import Reader
from gridwalk.render.scene import Scene
from gridwalk.render.scenes import scene_of, tradeoff_table
from gridwalk.solvers.changes import fewest_changes, tradeoff
from gridwalk.solvers.field import distances_to

_LATEST = 1000


class Coin(Problem):
    title = "Coin on the Table (HackerRank)"
    question = "The fewest arrows to turn so that the coin reaches * by time k"
    largest = 51
    samples = ("2 2 3 RD *L", "2 2 1 RD *L", "2 3 3 UDL RR*", "2 3 2 UDL RR*", "1 1 0 *")
    plainer: ClassVar = {"U": "RD", "L": "RD", "D": "R"}

    def read(self, source: Source) -> Case:
        reader = Reader(source)
        shape = reader.number("the number of rows (n)"), reader.number("the number of columns (m)")
        deadline = reader.number("the deadline (k)", least=0)
        rows = reader.board(*shape, LETTERS)
        reader.exactly_one(rows, "*")
        return Case(rows, (deadline,))

    def write(self, case: Case) -> Iterable[str]:
        return [f"{case.shape[0]} {case.shape[1]} {case.numbers[0]}", *case.rows]

    def solve(self, case: Case) -> Iterable[str]:
        return [str(_changes(case))]

    def explain(self, case: Case) -> Scene:
        question = Arrows(case.rows), (0, 0), case.find("*")
        plan = fewest_changes(*question, within=case.numbers[0])
        return scene_of(plan).noting("", *tradeoff_table(tradeoff(*question), plan))

    def past_limits(self, case: Case) -> str | None:
        if case.tally("*") != 1 or case.numbers[0] > _LATEST:
            return f"a board has one *, and k is at most {_LATEST}"
        return super().past_limits(case)

    def generate(self, rng: Random, shape: Shape, pattern: Pattern) -> Case:
        """Arrows that wind to the star, and a deadline close to where the answer changes."""
        star = any_cell(rng, shape) if rng.random() < 0.4 else (shape[0] - 1, shape[1] - 1)
        codes, passable = noise(rng, shape) % 4, ~pattern(rng, shape)
        passable[star] = True
        if rng.random() < 0.6:
            left = np.pad(distances_to(Grid(passable), star).cost, 1, constant_values=np.inf)
            around = [left[:-2, 1:-1], left[2:, 1:-1], left[1:-1, :-2], left[1:-1, 2:]]
            follows = passable & (noise(rng, shape) > rng.choice([0, 30, 90]))
            codes[follows] = np.argmin(around, axis=0)[follows]
        codes[star] = STAR
        case = spelled(codes, LETTERS)
        times = [plan.route.steps for plan in tradeoff(Arrows(case.rows), (0, 0), star)]
        deadline = rng.choice([*times, times[-1]]) + rng.choice([-1, 0, 0, 0, 1, 2])
        if rng.random() < (0.5 if case.area > 400 else 0.04):
            deadline = rng.choice([_LATEST, rng.randrange(_LATEST)])
        return case._replace(numbers=(min(max(deadline, 0), _LATEST),))

    def mistakes(self) -> Sequence[Mistake]:
        return [
            Mistake(
                "keeps one best value a cell, whatever the time, but a costlier and earlier "
                "arrival can be the only one that meets the deadline",
                coin_models.one_value_a_cell(),
            ),
            Mistake(
                "ignores the deadline", [prints(lambda case: _changes(case._replace(numbers=())))]
            ),
            Mistake(
                "makes the coin arrive before time k, though arriving at k is in time",
                [prints(_changes_before, at_once) for at_once in (-1, 0)],
            ),
            Mistake(
                "makes the coin arrive exactly at time k, though it may arrive earlier and stay",
                [prints(coin_models.exactly_on_time, leaving) for leaving in (None, 1, 0)],
            ),
            *swapped_sides("swaps rows and columns: n is the number of rows", _changes),
        ]


def _changes(case: Case) -> int:
    within = case.numbers[0] if case.numbers else None
    plan = fewest_changes(Arrows(case.rows), (0, 0), case.find("*"), within=within)
    return len(plan.changes) if plan else -1


def _changes_before(case: Case, on_star_with_no_time: int) -> int:
    if case.numbers[0] == 0:
        return on_star_with_no_time if case.find("*") == (0, 0) else -1
    return _changes(case._replace(numbers=(case.numbers[0] - 1,)))


PROBLEM = Coin()
