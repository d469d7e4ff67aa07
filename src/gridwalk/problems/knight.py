"""Whether a knight can tour a board from its corner."""

from collections.abc import Iterable, Sequence
from itertools import product
from random import Random

from gridwalk.formats.source import Source
from gridwalk.maps.patterns import Pattern
from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.moves import KNIGHT
from gridwalk.problems.kit.case import Case
from gridwalk.problems.kit.mistake import Mistake, prints
from gridwalk.problems.kit.problem import Problem
from gridwalk.problems.kit.reader import Reader
from gridwalk.problems.kit.walks import Order, neighbours
from gridwalk.render.scene import Scene
from gridwalk.render.scenes import scene_of
from gridwalk.solvers.knight import knight_tour
from gridwalk.solvers.knight.rule import why_no_tour

# An explanation builds the tour only where a picture could show it.
_MOST_DRAWN = 2**24


class Knight(Problem):
    title = "Knight's tour (Liang, Introduction to Java Programming)"
    question = "Whether a knight in the corner can visit every square once"
    largest, seconds, megabytes = 9, 1, 128

    def read(self, source: Source) -> Case:
        reader = Reader(source)
        sides = reader.number("the number of rows (a)"), reader.number("the number of columns (b)")
        reader.end()
        return Case(numbers=sides)

    def write(self, case: Case) -> Iterable[str]:
        return [f"{case.numbers[0]} {case.numbers[1]}"]

    def solve(self, case: Case) -> Iterable[str]:
        return [str(_has_tour(case))]

    def explain(self, case: Case) -> Scene:
        rows, cols = case.numbers
        if rows * cols > _MOST_DRAWN and _has_tour(case):
            note = "A tour exists: every board that is this large and at least 3 wide has one."
            return Scene((rows, cols), [note], is_chessboard=True, start=(0, 0))
        return scene_of(knight_tour((rows, cols)))

    def past_limits(self, case: Case) -> str | None:
        return None if max(case.numbers) <= self.largest else f"a side is at most {self.largest}"

    def every_case(self) -> Sequence[Case]:
        boards = product(range(1, self.largest + 1), repeat=2)
        return [Case(numbers=sides) for sides in sorted(boards, key=lambda a_b: a_b[0] * a_b[1])]

    def generate(self, rng: Random, shape: Shape, pattern: Pattern) -> Case:
        return Case(numbers=shape)

    def mistakes(self) -> Sequence[Mistake]:
        return [
            Mistake(
                "trusts Warnsdorff's rule without backtracking, but it can run into a dead end",
                [
                    prints(_warnsdorff_finishes, order, outermost)
                    for outermost in (False, True)
                    for order in _usual_orders()
                ],
            ),
            Mistake(
                "asks for a closed tour, but the knight need not return",
                [prints(_has_closed_tour, single_square) for single_square in (False, True)],
            ),
        ]


def _has_tour(case: Case, closed: bool = False) -> bool:
    return why_no_tour((case.numbers[0], case.numbers[1]), (0, 0), closed) is None


def _has_closed_tour(case: Case, single_square: bool) -> bool:
    return single_square if case.numbers == (1, 1) else _has_tour(case, closed=True)


def _usual_orders() -> list[Order]:
    """People list the moves round a circle, sorted, or by flipping signs, in any mirror image."""
    circle = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)]
    signs = list(product((1, -1), repeat=2))
    sizes = [(1, 2), (2, 1)]
    lists = [circle[first:] + circle[:first] for first in range(2)]
    lists.append(list(KNIGHT.offsets))
    for first, second in (sizes, sizes[::-1]):
        lists.append([(a * down, b * right) for down, right in (first, second) for a, b in signs])
        lists.append([(a * down, b * right) for a, b in signs for down, right in (first, second)])
    mirrored = (
        tuple((a * move[axis], b * move[1 - axis]) for move in moves[::way])
        for moves, (a, b), axis, way in product(lists, signs, (0, 1), (1, -1))
    )
    return list(dict.fromkeys(mirrored))


def _warnsdorff_finishes(case: Case, order: Order, outermost: bool) -> bool:
    """A tie goes to the first move listed, or before that to the square farthest out."""
    shape = case.numbers[0], case.numbers[1]
    square, seen = (0, 0), {(0, 0)}

    def rank(to: Cell) -> tuple[int, int]:
        from_centre = (2 * to[0] + 1 - shape[0]) ** 2 + (2 * to[1] + 1 - shape[1]) ** 2
        return len(set(neighbours(to, shape, order)) - seen), -from_centre * outermost

    while onward := [to for to in neighbours(square, shape, order) if to not in seen]:
        square = min(onward, key=rank)
        seen.add(square)
    return len(seen) == shape[0] * shape[1]


PROBLEM = Knight()
