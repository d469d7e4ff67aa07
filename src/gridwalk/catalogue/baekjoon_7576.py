"""The days until every tomato in a box is ripe."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

import gridwalk.problems as gp
from gridwalk.problems.families.distances import DistanceProblem, Search


class Tomatoes(DistanceProblem):
    title = "Tomatoes (Baekjoon 7576)"
    question = "The days until every tomato in a box is ripe"
    statement = """The width comes first. A 1 is a ripe tomato, a 0 is an unripe one, and a -1 is an
        empty cell. Each day, every tomato that shares a side with a ripe one becomes ripe. Print
        the number of days until all are ripe. That is 0 if they already are. If some tomato never
        ripens, print -1."""
    input = gp.Input(
        [gp.Number("M", 2, 1000, "the width"), gp.Number("N", 2, 1000, "the height")],
        gp.Board("N", "M", cells=(0, -1, 1), separator=" "),
    )
    promises = (
        gp.Promise(
            "there is at least one tomato",
            lambda case: case.where(0, 1).any(),
            'tally(board, "0") + tally(board, "1") > 0',
        ),
    )
    samples = ("5 3/1 0 -1 0 0/-1 0 -1 0 -1/0 0 0 0 1",)
    limits = gp.JudgeLimits(1, 256)

    def search(self, case: gp.Case) -> Search:
        return Search(self.grid(case.where(0, 1)), case.where(1))

    def result(self, case: gp.Case, distances: gp.AnyArray) -> int:
        return -1 if _never_ripe(case, distances) else _last_day(distances)

    def explain(self, case: gp.Case) -> gp.Scene:
        days = self.distances(case, search := self.search(case))
        note = "A cell's number or shade is the day on which its tomato is ripe."
        scene = gp.numbers_scene(days, note, ~search.grid.passable)
        if left := _never_ripe(case, days):
            tomatoes = "1 tomato never ripens" if left == 1 else f"{left:,} tomatoes never ripen"
            return scene.noting(f"{tomatoes}, so the answer is -1.")
        return scene.noting(f"All are ripe after {gp.counted(_last_day(days), 'day')}.")

    def adjust(self, case: gp.Case, rng: Random) -> gp.Case:
        """By chance, most boxes would have many ripe tomatoes, and one that never ripens."""
        if rng.random() < 0.2:
            return case
        board = np.where(case.where(-1), -1, 0)
        board.flat[rng.sample(range(board.size), rng.choice([1, 1, 2, 3]))] = 1
        if rng.random() < 0.7:
            case = gp.Case(board=board)
            board = np.where(self.ripening(case), board, -1)
        return gp.Case(board=board)

    def ripening(self, case: gp.Case) -> gp.Mask:
        """The tomatoes that are ripe in the end."""
        return np.isfinite(self.distances(case, self.search(case)))

    def open_case(self, shape: gp.Shape) -> gp.Case:
        return ripe_corner(np.zeros(shape, bool))

    def special_cases(self, rng: Random) -> Iterator[gp.Case]:
        yield from (self.open_case((side, side)) for side in (12, 16, 20, 40, 1000))
        for shape in (2, 1000), (1000, 2), (31, 41), (301, 299):
            yield from (ripe_corner(pattern(rng, shape)) for pattern in (gp.winding, gp.quick_maze))
        yield ripe_corner(gp.winding(rng, (999, 1000)))
        # A search from each ripe tomato in turn is too slow for so many.
        yield gp.Case(board=np.where(gp.noise(rng, (1000, 1000)) < 4, 1, 0))

    def mistakes(self) -> Sequence[gp.Mistake]:
        return [*self.ripening_mistakes(), self.diagonals(), *gp.board_mistakes(self)]

    def ripening_mistakes(self) -> list[gp.Mistake]:
        def never_fails(case: gp.Case) -> int:
            return _last_day(self.distances(case, self.search(case)))

        def minds_empty_cells(case: gp.Case) -> int:
            return -1 if case.where(-1).any() else int(self.answer(case))

        return [
            self.one_source(
                "spreads from one ripe tomato, but all of them spread at the same time"
            ),
            self.miscounts(1, "counts one day too many"),
            gp.Mistake("does not print -1 when a tomato never ripens", [gp.prints(never_fails)]),
            gp.Mistake("takes an empty cell for an unripe tomato", [gp.prints(minds_empty_cells)]),
            gp.fails_only("when no tomato is ripe", lambda case: not case.where(1).any()),
            gp.fails_only("when all are ripe at the start", lambda case: not case.where(0).any()),
            gp.fails_only("when a tomato never ripens", lambda case: self.answer(case) == -1),
        ]


def ripe_corner(is_empty: gp.Mask) -> gp.Case:
    board = np.where(is_empty, -1, 0)
    board.flat[0] = 1
    return gp.Case(board=board)


def _never_ripe(case: gp.Case, days: gp.AnyArray) -> int:
    return int(case.where(0, 1).sum() - np.isfinite(days).sum())


def _last_day(days: gp.AnyArray) -> int:
    return int(days[np.isfinite(days)].max(initial=0))
