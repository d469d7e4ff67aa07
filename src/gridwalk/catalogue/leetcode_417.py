"""The cells from which rain can run to both oceans, in any order."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

import numpy as np

import gridwalk as gw
import gridwalk.problems as gp

# The site accepts a new search from every cell, so long slopes are kept to this many cells.
_LARGEST_SMOOTH = 900


class PacificAtlantic(gp.Problem):
    title = "Pacific Atlantic Water Flow (LeetCode 417)"
    question = "The cells of an island from which rain can run to both oceans"
    statement = """Each number is the height of a cell of an island. The Pacific lies along the top
        and left edges, and the Atlantic along the bottom and right. Rain runs from a cell to any
        cell that shares a side with it and is no higher, and from an edge into its ocean. Return
        [row, column] for each cell from which rain can reach both oceans, in any order."""
    input = gp.Input(
        gp.Board(
            gp.Number("m", 1, 200), gp.Number("n", 1, 200), cells=range(10**5 + 1), separator=","
        ),
        function="pacificAtlantic",
    )
    samples = ("[[2,3,6,4],[1,5,5,2],[7,0,3,1]]",)
    limits = gp.LEETCODE
    check_in_cpp = """
        // The pairs of a list such as [[0,1],[2,0]], sorted, since they may come in any order.
        auto cells_of = [](istream &stream) {
            string text;
            for (const string &word : words_of(stream)) text += word;
            bool opens = text.size() > 4 && text.find("[[") == 0;
            require(opens && text.rfind("]]") == text.size() - 2,
                    "a list of [row, column] pairs is expected");
            text = text.substr(2, text.size() - 4) + "],[";
            Strings cells;
            for (size_t at = 0, end; (end = text.find("],[", at)) != string::npos; at = end + 3)
                cells.push_back(text.substr(at, end - at));
            sort(cells.begin(), cells.end());
            return cells;
        };
        require(cells_of(answer) == cells_of(cin), "the cells differ");"""

    # Whether water may run from the first height to the second. A mistake may alter it.
    runs: Callable[[gp.AnyArray, gp.AnyArray], gp.Mask] = np.greater_equal

    def answer(self, case: gp.Case) -> gp.AnyArray:
        return np.argwhere(self.drains(case, "UL") & self.drains(case, "DR"))

    def explain(self, case: gp.Case) -> gp.Scene:
        pacific, atlantic = self.drains(case, "UL"), self.drains(case, "DR")
        note = f"Rain reaches both oceans from {gp.counted((pacific & atlantic).sum(), 'cell')}."
        key = "After each height, P is the Pacific alone, A the Atlantic alone, and * is both."
        oceans = pacific + atlantic * 2
        scene = gp.numbers_scene(case.board, note).noting(key)
        if scene.texts is not None:
            scene = replace(scene, texts=np.char.add(scene.texts, gp.spelled(oceans, " PA*")))
        return replace(scene, heat=np.where(oceans, oceans, np.inf))

    def check(self, case: gp.Case, expected: Sequence[str], actual: Sequence[str]) -> str | None:
        if len(actual) != 1:
            return super().check(case, expected, actual)
        difference = _difference(expected[0], actual[0])
        return difference and f"the answer {difference}"

    def mistakes(self) -> Sequence[gp.Mistake]:
        def returns(model: Callable[[gp.Case], gp.AnyArray]) -> gp.Variant:
            def fits(case: gp.Case, right: str, output: str | None) -> bool:
                lines = [json.dumps(model(test).tolist()) for test in case.tests]
                given = (output or "").split("\n")
                return len(lines) == len(given) and not any(map(_difference, lines, given))

            return fits

        def either(case: gp.Case) -> gp.AnyArray:
            return np.argwhere(self.drains(case, "UL") | self.drains(case, "DR"))

        def straight(case: gp.Case) -> gp.AnyArray:
            pacific = self.altered(moves=gw.RIGHT_DOWN).drains(case, "UL")
            atlantic = self.altered(moves=gw.Moves([(-1, 0), (0, -1)])).drains(case, "DR")
            return np.argwhere(pacific & atlantic)

        models = {
            "does not let water run between equal heights": self.altered(runs=np.greater).answer,
            "lets water run uphill, not downhill": self.altered(runs=np.less_equal).answer,
            "lets water run diagonally": self.altered(moves=gw.KING).answer,
            "returns the cells that reach either ocean, not both": either,
            "lets water run only towards an ocean, so it misses a river that turns back": straight,
            "returns [column, row], not [row, column]": lambda case: self.answer(case)[:, ::-1],
        }
        own = [gp.Mistake(sentence, [returns(model)]) for sentence, model in models.items()]
        return [*own, *gp.board_mistakes(self, wraps=False)]

    def adjust(self, case: gp.Case, rng: Random) -> gp.Case:
        if case.area <= _LARGEST_SMOOTH:
            return case
        return case.but(board=gp.noise(rng, case.shape).astype(np.int64) * rng.choice([1, 392]))

    def special_cases(self, rng: Random) -> Iterator[gp.Case | None]:
        for shape in (12, 12), (29, 30), (4, 200):
            yield from (
                self.generate(rng, shape, each) for each in (gp.clear, gp.winding, gp.quick_maze)
            )
        yield from (gp.Case(board=np.full((20, 20), height)) for height in (0, 10**5))
        yield from (self.generate(rng, s) for s in ((1, 200), (200, 1), (200, 200), (200, 150)))

    def drains(self, case: gp.Case, edges: str) -> gp.Mask:
        """The cells that drain to these edges. It searches upstream from them."""
        heights, (rows, cols) = np.pad(case.board, 1), case.shape
        exits = {
            (down, right): self.runs(heights[1 + down :, 1 + right :][:rows, :cols], case.board)
            for down, right in self.moves.offsets
        }
        grid = self.grid(np.ones(case.shape, bool), exits=exits)
        return np.isfinite(gp.distances_from(grid, gp.on_edges(case.shape, edges)))


def _difference(right: str, given: str) -> str | None:
    wanted, found = _cells(right), _cells(given)
    if wanted is None or found is None:
        return "is not a list of [row, column] pairs"
    for cell in found - wanted:
        return f"has {list(cell)}" + (" more than once" if cell in wanted else ", which is wrong")
    return next((f"lacks {list(cell)}" for cell in wanted - found), None)


def _cells(line: str) -> Counter[tuple[int, int]] | None:
    with suppress(ValueError, TypeError, RecursionError):
        cells = Counter((row, col) for row, col in json.loads(line))
        if all(type(each) is int for cell in cells for each in cell):
            return cells
    return None
