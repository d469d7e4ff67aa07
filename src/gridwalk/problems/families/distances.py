"""Problems that are answered from a table of distances, and how their searches go wrong."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from random import Random
from typing import Any, NamedTuple

import numpy as np

import gridwalk as gw
from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.problems.case import Case
from gridwalk.problems.families.boards import distances_from
from gridwalk.problems.mistakes import SIDE_ORDERS, Mistake, Order, neighbours, prints
from gridwalk.problems.problem import Problem
from gridwalk.render.scene import Scene
from gridwalk.render.scenes import scene_of

# What programs tend to print when they find no way, where the statement promises one.
_NO_WAY = (-1, 0, None, "inf", "None", 10**9, 2**31 - 1)
# Each open board has hundreds of times as many shortest routes as the one before.
_OPEN_SIDES = (12, 16, 20, 24)


class Search(NamedTuple):
    """The sources and the goals are each one cell, or a mask. Without goals, every cell counts."""

    grid: gw.Grid
    sources: Cell | Mask
    goals: Cell | Mask | None = None


class DistanceProblem(Problem):
    """A subclass gives `search`, and lists those of the mistakes below that it can have.

    Its answer is the distance to the nearest goal, or -1, unless it overrides `result`.
    """

    # Whether the answer counts the first cell too.
    counts_cells = False

    def search(self, case: Case) -> Search:
        """Make its grid with `self.grid`, so that a mistake can alter the moves."""
        raise NotImplementedError

    def result(self, case: Case, distances: AnyArray) -> Any:
        """The answer, from a table that has `inf` where the search did not come."""
        return whole(distances[self.search(case).goals].min(initial=math.inf) + self.counts_cells)

    def open_case(self, shape: Shape) -> Case:
        """A case with no walls and one source, which is in a corner, far from any goal.

        A program that marks a cell only when it leaves the queue puts it there once for each
        shortest route. That shows as a time-out, and these cases have the most such routes.
        """
        return Case(board=np.full(shape, self.input.boards[0].ordinary[0]))

    def distances(self, case: Case, search: Search) -> AnyArray:
        """Override it, with `after_step`, where a route's distance is not a sum of step costs."""
        return distances_from(search.grid, _mask(search.sources, search.grid))

    def after_step(self, case: Case, grid: gw.Grid, distance: float, cell: Cell, to: Cell) -> float:
        """The distance of a route that goes on from `cell` to its neighbour."""
        cost = 1 if grid.cost is None else grid.cost[to]
        return distance + float(cost)

    def answer(self, case: Case) -> Any:
        return self.result(case, self.distances(case, self.search(case)))

    def route(self, case: Case) -> gw.Route | gw.NoRoute:
        """For a picture, where there is one source and at least one goal."""
        grid, source, goals = self.search(case)
        (start,) = _cells(source, grid)
        return gw.route_to_nearest(grid, start, _cells(goals, grid))

    def explain(self, case: Case) -> Scene:
        scene = scene_of(found := self.route(case))
        if found and self.counts_cells:
            return scene.noting(f"With its first cell, the route has {found.steps + 1:,} cells.")
        return scene

    def special_cases(self, rng: Random) -> Iterable[Case | None]:
        yield from super().special_cases(rng)
        most = self.input.test.largest_square
        for side in (*(each for each in _OPEN_SIDES if each < most), most):
            yield self.open_case((side, side))

    # The mistakes.

    def miscounts(self, by: int = 1, sentence: str = "") -> Mistake:
        """Every distance is out by one: 1 for counting cells, and -1 for counting moves."""

        def model(case: Case) -> Any:
            return self.result(case, self.distances(case, self.search(case)) + by)

        usual = "counts cells, not moves" if by > 0 else "counts moves, not cells"
        return Mistake(sentence or usual, [prints(model)])

    def diagonals(self) -> Mistake:
        return self.mistaken("allows diagonal moves", moves=gw.KING)

    def right_and_down(self, moves: gw.Moves = gw.RIGHT_DOWN) -> Mistake:
        """For a problem with goals."""
        forward = self.altered(moves=moves)

        def model(case: Case, no_way: object) -> object:
            search = forward.search(case)
            distances = forward.distances(case, search)
            is_stuck = np.isinf(distances[search.goals]).all()
            return no_way if is_stuck else self.result(case, distances)

        return Mistake(
            "moves only right and down, but a way may need to go up or left",
            [prints(model, no_way) for no_way in _NO_WAY],
        )

    def one_source(self, sentence: str = "") -> Mistake:
        """It keeps the first source in reading order, or the last."""

        def model(case: Case, kept: slice) -> Any:
            search = self.search(case)
            sources = np.zeros(search.grid.shape, bool)
            for cell in _cells(search.sources, search.grid)[kept]:
                sources[cell] = True
            return self.result(case, self.distances(case, search._replace(sources=sources)))

        return Mistake(
            sentence or "spreads from one source, but all of them must start in the queue together",
            [prints(model, kept) for kept in (slice(1), slice(-1, None))],
        )

    def first_path(self) -> Mistake:
        """A depth-first search, which marks a cell when it joins the stack or when it leaves."""
        model = partial(self._first_visits, is_stack=True)
        return Mistake(
            "takes the first path found, which need not be the shortest",
            [prints(model, order, early) for order in self._orders for early in (False, True)],
        )

    def plain_queue(self) -> Mistake:
        """It includes `first_path`, so do not list both.

        With no walls, a queue and a stack may take the very same route, and cannot be told apart.
        """
        queues = [prints(self._first_visits, order, True, False) for order in self._orders]
        return Mistake(
            "keeps the first route to each cell, as a plain queue or a stack does, but the moves "
            "have unequal costs, so a later route may be better",
            [*queues, *self.first_path().variants],
        )

    @property
    def _orders(self) -> Sequence[Order]:
        """Of more than four moves, there are too many orders to try them all."""
        offsets = sorted(self.moves.offsets)
        if offsets == sorted(SIDE_ORDERS[0]):
            return SIDE_ORDERS
        clockwise = sorted(offsets, key=lambda move: -math.atan2(move[1], move[0]))
        return [offsets, offsets[::-1], clockwise, clockwise[::-1]]

    def _first_visits(self, case: Case, order: Order, marks_early: bool, is_stack: bool) -> Any:
        """The answer of a search that never improves a cell, and stops at the first goal."""
        grid, sources, goals = self.search(case)
        is_goal, distances = _mask(goals, grid), np.full(grid.shape, math.inf)
        waiting = deque((cell, 0.0) for cell in _cells(sources, grid) if grid.passable[cell])
        seen = {cell for cell, _ in waiting}
        while waiting:
            cell, distance = waiting.pop() if is_stack else waiting.popleft()
            if distances[cell] < math.inf:
                continue
            distances[cell] = distance
            if is_goal[cell]:
                break
            onward = [to for to in _steps(grid, cell, order) if to not in seen]
            seen.update(onward if marks_early else [cell])
            waiting += [(to, self.after_step(case, grid, distance, cell, to)) for to in onward]
        return self.result(case, distances)


class ArrivalProblem(DistanceProblem):
    """From corner to corner of a board of numbers, where a distance is not a sum of step costs.

    The library only adds costs up, so this has Dijkstra's algorithm of its own.
    """

    # A mistake: the first route that reaches a cell is kept.
    marks_early = False

    @staticmethod
    def arrival(distance: float, here: int, there: int) -> float:
        """The distance after a step between cells with these numbers. It must never fall."""
        raise NotImplementedError

    def search(self, case: Case) -> Search:
        return Search(gw.Grid(np.ones(case.shape, bool), moves=self.moves), (0, 0), case.last_cell)

    def after_step(self, case: Case, grid: gw.Grid, distance: float, cell: Cell, to: Cell) -> float:
        return self.arrival(distance, int(case.board[cell]), int(case.board[to]))

    def distances(self, case: Case, search: Search) -> AnyArray:
        """It stops at the goal, so only the cells that it has settled by then have a distance."""
        numbers, around = case.board.ravel().tolist(), self._neighbour_table(case.shape)
        arrival, size = self.arrival, len(numbers)
        best, is_closed = [math.inf] * size, [False] * size + [True]
        settled, heap = [math.inf] * size, [(0.0, 0)]
        while heap and settled[-1] == math.inf:
            distance, cell = heappop(heap)
            if settled[cell] < math.inf:
                continue
            settled[cell], is_closed[cell] = distance, True
            for table in around:
                if is_closed[to := table[cell]]:
                    continue
                if (reached := arrival(distance, numbers[cell], numbers[to])) < best[to]:
                    best[to], is_closed[to] = reached, self.marks_early
                    heappush(heap, (reached, to))
        return np.reshape(settled, case.shape)

    def _neighbour_table(self, shape: Shape) -> list[list[int]]:
        """For each move, where it leads from each cell, in reading order. Outside is -1."""
        rows, cols = shape
        framed = np.full((rows + 2, cols + 2), -1)
        framed[1:-1, 1:-1] = np.arange(rows * cols).reshape(shape)
        if self.wraps:
            framed[0], framed[:, 0] = framed[-2], framed[:, -2]
        return [
            framed[1 + down :, 1 + right :][:rows, :cols].ravel().tolist()
            for down, right in self.moves.offsets
        ]


def farthest(distances: AnyArray) -> Cell:
    """The first cell with the largest distance."""
    return divmod(int(distances.argmax()), len(distances[0]))


def whole(distance: float) -> int:
    """As judges want it: a whole number, or -1 for no way."""
    return int(distance) if math.isfinite(distance) else -1


def _steps(grid: gw.Grid, cell: Cell, order: Order) -> Iterator[Cell]:
    return (to for to in neighbours(cell, grid.shape, order) if grid.passable[to])


def _mask(cells: Cell | Mask | None, grid: gw.Grid) -> Mask:
    mask = np.zeros(grid.shape, bool)
    if cells is not None:
        mask[cells] = True
    return mask


def _cells(cells: Cell | Mask | None, grid: gw.Grid) -> list[Cell]:
    return list(map(tuple, np.argwhere(_mask(cells, grid)).tolist()))
