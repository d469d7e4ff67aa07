"""Problems about regions: groups of cells that are joined to each other, such as islands.

An answer that finds its regions with `self.regions` gets the mistakes of `region_mistakes`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations
from random import Random
from typing import Any

import numpy as np

import gridwalk as gw
from gridwalk.maps.patterns import noise
from gridwalk.model.arguments import Shape
from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.model.words import counted
from gridwalk.problems.case import Case, on_edges
from gridwalk.problems.declaration import Value
from gridwalk.problems.families.boards import WRAPS, distances_from, fails_only
from gridwalk.problems.mistakes import SIDE_ORDERS, Mistake, Order, Variant, prints
from gridwalk.problems.pictures import numbers_scene
from gridwalk.problems.problem import Problem
from gridwalk.render.scene import Scene

CORNERS = "joins cells that meet only at a corner"
TWO_WAYS = "spreads only right and down"
_THREE_WAYS = "spreads in only three of the four directions"
_THREE_SIDES = list(combinations(SIDE_ORDERS[0], 3))


class RegionProblem(Problem):
    """By default it counts them. Set `moves = gw.KING` if a shared corner joins two cells."""

    noun = "island"
    # What the board holds outside and inside the regions, and the shapes of more special cases.
    kinds: tuple[Value, Value] = 0, 1
    special_shapes: Sequence[Shape] = ()
    # A mistake's search, in place of the right one.
    flawed_search: Callable[[Mask], AnyArray] | None = None

    def regions(self, cells: Mask) -> AnyArray:
        """Each cell's region, numbered from 1, and 0 outside `cells`."""
        return self.flawed_search(cells) if self.flawed_search else gw.regions(self.grid(cells))

    def count(self, cells: Mask) -> int:
        return int(self.regions(cells).max())

    def areas(self, cells: Mask) -> list[int]:
        """In the order in which a scan of the rows meets the regions."""
        return [*map(int, areas_of(self.regions(cells))[1:])]

    def answer(self, case: Case) -> Any:
        return self.count(case.where(self.kinds[1]))

    def explain(self, case: Case) -> Scene:
        joins = "two cells" if self.moves == gw.KING else "nothing"
        note = f"{counted(self.answer(case), self.noun)}. A shared corner joins {joins}."
        return regions_scene(self.regions(case.where(self.kinds[1])), note)

    def special_cases(self, rng: Random) -> Iterator[Case | None]:
        yield from super().special_cases(rng)
        for shape in self.special_shapes:
            for cells in region_boards(rng, shape):
                yield Case(board=np.where(cells, *self.kinds[::-1]))


class EnclosureProblem(RegionProblem):
    """About the regions that have no cell on the border."""

    def result(self, case: Case, inside: Mask) -> object:
        """The answer, from the cells of those regions."""
        raise NotImplementedError

    def answer(self, case: Case) -> Any:
        return self.result(case, enclosed(self.regions(case.where(self.kinds[1]))))

    def border_mistakes(self) -> list[Mistake]:
        """Those of any flood fill, and of one from the border."""

        def model(case: Case, edges: str, order: Order) -> object:
            cells = case.where(self.kinds[1])
            reached = cells & on_edges(case.shape, edges)
            if order:
                reached = np.isfinite(
                    distances_from(gw.Grid(cells, moves=gw.Moves(order)), reached)
                )
            return self.result(case, cells & ~reached)

        sides, some_edges = SIDE_ORDERS[0], ("UL", "UD", "LR", "ULR", "UDL", "UDR", "DLR")
        return [
            *region_mistakes(self),
            Mistake(
                "looks at only some of the board's four edges",
                [prints(model, edges, sides) for edges in some_edges],
            ),
            Mistake(
                "does not spread from the border to the cells that are joined to it",
                [prints(model, "UDLR", ())],
            ),
            Mistake(_THREE_WAYS, [prints(model, "UDLR", order) for order in _THREE_SIDES]),
        ]

    def adjust(self, case: Case, rng: Random) -> Case:
        """With walls on most of the border, since few regions are enclosed by chance."""
        walls = on_edges(case.shape) & (noise(rng, case.shape) < rng.choice([0, 200, 230, 255]))
        walls |= noise(rng, case.shape) < rng.choice([0, 0, 80])
        return case.but(board=np.where(walls, self.kinds[0], case.board))

    def special_cases(self, rng: Random) -> Iterator[Case | None]:
        yield from super().special_cases(rng)
        yield Case(board=np.where(on_edges(self.special_shapes[-1]), *self.kinds))


def areas_of(regions: AnyArray) -> AnyArray:
    """The number of cells in each region, by its number. Item 0 is 0."""
    areas = np.bincount(regions.ravel())
    areas[0] = 0
    return areas


def largest_of(regions: AnyArray) -> Mask:
    """The cells of the largest region, or of the first if several are as large."""
    largest: Mask = (regions > 0) & (regions == areas_of(regions).argmax())
    return largest


def enclosed(regions: AnyArray) -> Mask:
    """The cells of the regions that have no cell on the border."""
    is_open = np.zeros(regions.max() + 1, bool)
    is_open[0] = is_open[regions[on_edges(regions.shape)]] = True
    inside: Mask = ~is_open[regions]
    return inside


def beside(board: AnyArray) -> AnyArray:
    """Four boards: what is above, below, left of and right of each cell. Outside is 0."""
    padded = np.pad(board, 1)
    return np.stack([padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]])


def regions_scene(regions: AnyArray, *notes: str, only: Mask | None = None) -> Scene:
    """Each region has its own number and shade, and the cells in no region are walls.

    With `only`, the regions outside it are left blank, and the rest are numbered again from 1.
    """
    shown = regions > 0 if only is None else only & (regions > 0)
    numbers = np.full(regions.shape, np.inf)
    numbers[shown] = np.unique(regions[shown], return_inverse=True)[1] + 1
    return numbers_scene(numbers, notes[0], walls=regions == 0).noting(*notes[1:])


def region_boards(rng: Random, shape: Shape) -> Iterator[Mask]:
    """For special cases: no region, the most regions, and large ones with ragged edges."""
    yield np.zeros(shape, bool)
    yield np.indices(shape).sum(axis=0) % 2 == 0
    yield noise(rng, shape) < 150  # Near 59%, regions just begin to reach across the board.


def region_mistakes(problem: RegionProblem) -> list[Mistake]:
    """The mistakes of a flood fill. Put them before `board_mistakes`."""

    def floods(order: Order, wraps: bool = False) -> Variant:
        flawed = problem.altered(flawed_search=partial(_flooded, order=order, wraps=wraps))

        def answer(case: Case) -> object:
            with suppress(IndexError):  # The program crashes too.
                return flawed.answer(case)
            return None

        return prints(answer)

    if problem.moves == gw.KING:
        return [problem.mistaken("does not join cells that meet only at a corner", moves=gw.FOUR)]
    return [
        problem.mistaken(CORNERS, moves=gw.KING),
        Mistake(TWO_WAYS, [floods([(0, 1), (1, 0)])]),
        Mistake(_THREE_WAYS, [floods(order) for order in _THREE_SIDES]),
        Mistake(WRAPS, [floods(order, wraps=True) for order in SIDE_ORDERS]),
    ]


def spreading_mistakes(problem: Problem) -> list[Mistake]:
    """Those of a flood fill from given cells, for an answer that searches `problem.grid`."""
    three = [prints(problem.altered(moves=gw.Moves(order)).answer) for order in _THREE_SIDES]
    return [
        problem.mistaken(CORNERS, moves=gw.KING),
        problem.mistaken(TWO_WAYS, moves=gw.RIGHT_DOWN),
        Mistake(_THREE_WAYS, three),
    ]


def forgets_none(what: str, cell: str | int) -> Mistake:
    """For a program that needs at least one region of `cell`. `what` is such as "land"."""
    return fails_only(f"when there is no {what}", lambda case: not case.where(cell).any())


def _flooded(cells: Mask, order: Order, wraps: bool) -> AnyArray:
    """A depth-first flood fill from each new cell, in reading order.

    If it `wraps`, it takes negative indices as Python does, and may raise `IndexError`.
    """
    rows, cols = cells.shape
    regions = (-cells.astype(int)).tolist()  # A cell that waits for its number holds -1.
    count = 0
    for start in np.argwhere(cells).tolist():
        count += regions[start[0]][start[1]] < 0
        stack = [start]
        while stack:
            row, col = stack.pop()
            is_inside = row < rows and col < cols and (wraps or min(row, col) >= 0)
            if is_inside and regions[row][col] < 0:
                regions[row][col] = count
                stack += [[row + down, col + right] for down, right in reversed(order)]
    return np.array(regions)
