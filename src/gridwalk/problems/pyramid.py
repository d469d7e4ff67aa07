"""The recursive star pyramid."""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np

from gridwalk.formats.source import Source
from gridwalk.maps.patterns import Pattern
from gridwalk.model.arguments import Shape
from gridwalk.model.errors import InputError
from gridwalk.model.limits import MAX_CELLS
from gridwalk.problems.kit.case import Case
from gridwalk.problems.kit.mistake import Mistake
from gridwalk.problems.kit.problem import Problem
from gridwalk.problems.kit.reader import Reader
from gridwalk.render.scene import Scene
from gridwalk.solvers.pyramid import checked_rows, pyramid


class Pyramid(Problem):
    title = "Star pyramid (Baekjoon 2448)"
    question = "The recursive pyramid of N = 3·2^k rows"
    largest, seconds, megabytes = 3 * 2**10, 10, 128

    def read(self, source: Source) -> Case:
        reader = Reader(source)
        rows = reader.number("the number of rows (N)", least=None)
        try:
            checked_rows(rows)
        except InputError as error:
            raise reader.number_error(str(error)) from None
        reader.end()
        return Case(numbers=(rows,))

    def write(self, case: Case) -> Iterable[str]:
        return [str(case.numbers[0])]

    def solve(self, case: Case) -> Iterable[str]:
        return pyramid(case.numbers[0])

    def explain(self, case: Case) -> Scene:
        (rows,) = case.numbers
        notes = [
            f"{size} rows: one pyramid of {size // 2}, centred above two that stand a space apart."
            for size in (rows >> level for level in range((rows // 3).bit_length() - 1))
        ]
        notes.append("3 rows: the smallest pyramid, of 8 stars.")
        shape, stars = (rows, 2 * rows - 1), None
        if shape[0] * shape[1] <= MAX_CELLS:
            stars = np.array(
                [np.frombuffer(line.encode(), np.uint8) == ord("*") for line in pyramid(rows)]
            )
        return Scene(shape, notes, walls=stars, prints_cells=False)

    def past_limits(self, case: Case) -> str | None:
        return None if case in self.every_case() else f"N is 3·2^k, and at most {self.largest}"

    def every_case(self) -> Sequence[Case]:
        return [Case(numbers=(3 * 2**power,)) for power in range(11)]

    def generate(self, rng: Random, shape: Shape, pattern: Pattern) -> Case:
        return [case for case in self.every_case() if case.numbers[0] <= max(*shape, 3)][-1]

    def mistakes(self) -> Sequence[Mistake]:
        return [Mistake("prints NUL for the cells that it never filled, not spaces", [_prints_nul])]


def _prints_nul(case: Case, right: str, output: str | None) -> bool:
    if output is None or "\0" not in output:
        return False
    return [line.rstrip() for line in output.replace("\0", " ").split("\n")] == right.split("\n")


PROBLEM = Pyramid()
