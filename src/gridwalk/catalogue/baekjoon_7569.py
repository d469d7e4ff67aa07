"""The days until every tomato in a stack of boxes is ripe."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

import gridwalk.problems as gp
from gridwalk.maps.patterns import noise
from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.model.words import counted
from gridwalk.problems.families.distances import Search
from gridwalk.problems.families.volumes import VolumeProblem, layers_scene, winding_volume


class StackedTomatoes(VolumeProblem):
    title = "Tomatoes in 3D (Baekjoon 7569)"
    question = "The days until every tomato in a 3D stack of boxes is ripe"
    statement = """The width comes first, then the rows in a layer, then the number of layers. A 1
        is a ripe tomato, a 0 is an unripe one, and a -1 is an empty cell. A cell has six
        neighbours: four in its layer, one above and one below. Each day, every tomato that has a
        ripe neighbour becomes ripe. Print the number of days until all are ripe. That is 0 if they
        already are. If some tomato never ripens, print -1."""
    input = gp.Input(
        [
            gp.Number("M", 2, 100, "the width"),
            gp.Number("N", 2, 100, "the rows in a layer"),
            gp.Number("H", 1, 100, "the number of layers"),
        ],
        gp.Board("H", "N", "M", cells=(0, -1, 1), separator=" "),
    )
    promises = (
        gp.Promise(
            "there is at least one tomato",
            lambda case: case.where(0, 1).any(),
            'tally(board, "0") + tally(board, "1") > 0',
        ),
    )
    samples = ("3 2 2/1 -1 0/-1 -1 0/0 0 0/0 -1 -1",)
    limits = gp.JudgeLimits(1, 256)

    def search(self, case: gp.Case) -> Search:
        return Search(self.grid(case.where(0, 1)), case.where(1))

    def result(self, case: gp.Case, distances: AnyArray) -> int:
        return -1 if _never_ripe(case, distances) else _last_day(distances)

    def days(self, case: gp.Case) -> AnyArray:
        return self.distances(case, self.search(case))

    def explain(self, case: gp.Case) -> gp.Scene:
        days, note = self.days(case), "A cell's number or shade is the day on which it is ripe."
        scene = layers_scene(days, note, case.where(-1))
        if left := _never_ripe(case, days):
            tomatoes = "1 tomato never ripens" if left == 1 else f"{left:,} tomatoes never ripen"
            return scene.noting(f"{tomatoes}, so the answer is -1.")
        return scene.noting(f"All are ripe after {counted(_last_day(days), 'day')}.")

    def adjust(self, case: gp.Case, rng: Random) -> gp.Case:
        """By chance, most stacks would have many ripe tomatoes, and one that never ripens."""
        if rng.random() < 0.2:
            return case
        board = np.where(case.where(-1), -1, 0)
        board.flat[rng.sample(range(board.size), rng.choice([1, 1, 2, 3]))] = 1
        if rng.random() < 0.7:
            board = np.where(np.isfinite(self.days(gp.Case(board=board))), board, -1)
        return gp.Case(board=board)

    def special_cases(self, rng: Random) -> Iterator[gp.Case]:
        thin = (100, 2, 2), (1, 100, 2), (1, 2, 100)
        for shape in (*thin, (6, 6, 6), (8, 9, 10), (100, 100, 100)):
            yield _ripe_corner(np.zeros(shape, bool))
        yield from (_ripe_corner(winding_volume(shape)) for shape in ((5, 5, 4), (99, 97, 100)))
        # A search from each ripe tomato in turn is too slow for so many.
        yield gp.Case(board=np.where(noise(rng, (100, 10_000)) < 4, 1, 0).reshape(100, 100, 100))

    def mistakes(self) -> Sequence[gp.Mistake]:
        def never_fails(case: gp.Case) -> int:
            return _last_day(self.days(case))

        def minds_empty_cells(case: gp.Case) -> int:
            return -1 if case.where(-1).any() else int(self.answer(case))

        return [
            *self.layer_mistakes(),
            self.one_source("spreads from one ripe tomato, but all of them spread together"),
            self.miscounts(1, "counts one day too many"),
            gp.Mistake("does not print -1 when a tomato never ripens", [gp.prints(never_fails)]),
            gp.Mistake("takes an empty cell for an unripe tomato", [gp.prints(minds_empty_cells)]),
            gp.fails_only("when no tomato is ripe", lambda case: not case.where(1).any()),
            gp.fails_only("when all are ripe at the start", lambda case: not case.where(0).any()),
            gp.fails_only("when a tomato never ripens", lambda case: self.answer(case) == -1),
            *gp.board_mistakes(self),
        ]


def _ripe_corner(is_empty: Mask) -> gp.Case:
    board = np.where(is_empty, -1, 0)
    board.flat[0] = 1
    return gp.Case(board=board)


def _never_ripe(case: gp.Case, days: AnyArray) -> int:
    return int(case.where(0, 1).sum() - np.isfinite(days).sum())


def _last_day(days: AnyArray) -> int:
    return int(days[np.isfinite(days)].max(initial=0))
