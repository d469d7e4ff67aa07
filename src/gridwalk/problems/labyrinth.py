"""Labyrinth: any shortest way from A to B, spelled in L, R, U and D."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import ClassVar

import numpy as np

from gridwalk.formats.source import Source
from gridwalk.maps.patterns import Pattern, any_cell
from gridwalk.model.arguments import Shape
from gridwalk.model.arrows import LETTERS, arrows_along
from gridwalk.model.grid import Grid
from gridwalk.model.moves import FOUR
from gridwalk.model.words import counted, quoted
from gridwalk.problems.kit.case import Case, spelled
from gridwalk.problems.kit.mistake import Mistake
from gridwalk.problems.kit.problem import Problem
from gridwalk.problems.kit.reader import Reader
from gridwalk.render.scene import Scene
from gridwalk.render.scenes import scene_of
from gridwalk.solvers.cheapest import NoRoute, Route
from gridwalk.solvers.route import route

_STEPS = dict(zip("UDLR", FOUR.offsets, strict=True))


class Labyrinth(Problem):
    title = "Labyrinth (CSES 1193)"
    question = "A shortest way from A to B, as a string of L, R, U and D"
    largest = 1000
    plainer: ClassVar = {"#": "."}

    def read(self, source: Source) -> Case:
        reader = Reader(source)
        rows = reader.board(reader.number("the height (n)"), reader.number("the width (m)"), ".#AB")
        for end in "AB":
            reader.exactly_one(rows, end)
        return Case(rows)

    def write(self, case: Case) -> Iterable[str]:
        return [f"{case.shape[0]} {case.shape[1]}", *case.rows]

    def solve(self, case: Case) -> Iterable[str]:
        if not (found := _route(case)):
            return ["NO"]
        letters = np.frombuffer(LETTERS.encode(), np.uint8)[arrows_along(found.cells)]
        return ["YES", str(found.steps), letters.tobytes().decode()]

    def explain(self, case: Case) -> Scene:
        return scene_of(_route(case))

    def past_limits(self, case: Case) -> str | None:
        if (case.tally("A"), case.tally("B")) != (1, 1):
            return "a labyrinth has one A and one B"
        return super().past_limits(case)

    def generate(self, rng: Random, shape: Shape, pattern: Pattern) -> Case:
        shape = (1, 2) if shape == (1, 1) else shape
        case = spelled(pattern(rng, shape), ".#")
        ends = [(0, 0), case.last_cell]
        while rng.random() < 0.4 or ends[0] == ends[1]:
            ends = [any_cell(rng, shape), any_cell(rng, shape)]
        rng.shuffle(ends)
        return case.with_cell(ends[0], "A").with_cell(ends[1], "B")

    def fault(self, case: Case, expected: Sequence[str], actual: Sequence[str]) -> str | None:
        if len(expected) < 3 or len(actual) < 3:
            return super().fault(case, expected, actual)
        if outside_the_path := super().fault(case, [*expected[:2], actual[2]], actual):
            return outside_the_path
        if len(actual[2]) != len(expected[2]):
            return f"the path has {counted(len(actual[2]), 'letter')}, not {len(expected[2])}"
        (row, col), (rows, cols) = case.find("A"), case.shape
        for number, letter in enumerate(actual[2], 1):
            if letter not in _STEPS:
                return f"move {number} is {quoted(letter)}, not L, R, U or D"
            row, col = row + _STEPS[letter][0], col + _STEPS[letter][1]
            if not (0 <= row < rows and 0 <= col < cols) or case.rows[row][col] == "#":
                return f"move {number} walks into a wall or off the map, at {row, col}"
        return None if case.rows[row][col] == "B" else f"the path ends at {row, col}, not at B"

    def mistakes(self) -> Sequence[Mistake]:
        def counts_cells(case: Case, right: str, output: str | None) -> bool:
            expected, actual = right.split("\n"), (output or "").split("\n")
            if len(expected) != 3 or len(actual) != 3:
                return output == right == "NO"
            is_one_more = actual[1] == str(int(expected[1]) + 1)
            return is_one_more and not self.fault(
                case, expected, [actual[0], expected[1], actual[2]]
            )

        return [Mistake("counts cells, not moves", [counts_cells])]


def _route(case: Case) -> Route | NoRoute:
    return route(Grid(~case.where("#")), case.find("A"), case.find("B"))


PROBLEM = Labyrinth()
