"""Many routes at once, on real threads."""

import os
import threading
from operator import sub

import numpy as np

from gridwalk._kernels.shared.search import Search
from gridwalk.engine import engine_of
from gridwalk.model.arguments import CellsLike, as_cells, as_whole, refuse_unordered
from gridwalk.model.arrays import Cells
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid
from gridwalk.model.walker import Walker
from gridwalk.model.walker_table import Table
from gridwalk.solvers.cheapest import NoRoute, Route, no_route, plain_route
from gridwalk.solvers.questions import Trip
from gridwalk.solvers.trips import avoided, pool_for, table_on, travel_in

# Enough queries to make handing over the GIL cheap.
_LARGEST_CHUNK = 256
# In the kernels' units of work: starting a thread, and the part of a query that holds the GIL.
_THREAD_WORK = 40_000
_ANSWER_WORK = 200


def routes(
    grid: Grid,
    starts: CellsLike,
    goals: CellsLike,
    *,
    workers: int | None = None,
    avoid: CellsLike | None = None,
    walker: Walker | None = None,
) -> list[Route | NoRoute]:
    """`route` for each start and its goal, in order. A single start or goal serves for all.

    >>> [found.steps for found in routes(Grid([[1, 1, 1]]), (0, 0), [(0, 1), (0, 2)])]
    [1, 2]
    """
    shape = engine_of(grid).shape
    refuse_unordered(starts, "starts", "the routes")
    refuse_unordered(goals, "goals", "the routes")
    froms = as_cells(starts, shape, "start")
    tos = as_cells(goals, shape, "goal")
    if len(froms) != len(tos) and not (_is_one_cell(starts) or _is_one_cell(goals)):
        raise InputError(
            f"starts and goals must pair up, but there are {len(froms)} and {len(tos)}"
        )
    queries = np.empty((len(tos) if len(froms) == 1 else len(froms), 2, len(shape)), np.int32)
    queries[:, 0], queries[:, 1] = froms, tos
    cores = usable_cores()
    wanted = cores if workers is None else as_whole(workers, "workers", least=1)
    closed = None if avoid is None else as_cells(avoid, shape, "avoided cell")
    batch = _Batch(grid, queries, min(wanted, cores), closed, table_on(grid, walker))
    return batch.run() if len(queries) else []


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # Linux alone says which cores this process may use.
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _is_one_cell(cells: CellsLike) -> bool:
    return isinstance(cells, tuple | list | np.ndarray) and np.ndim(cells) == 1 and len(cells) > 0


class _Batch:
    """The caller's thread begins alone, and takes on a helper whenever enough work is in sight."""

    def __init__(
        self, grid: Grid, queries: Cells, workers: int, avoid: Cells | None, table: Table | None
    ) -> None:
        self._grid, self._engine = grid, engine_of(grid)
        self._avoid, self._table = avoid, table
        self._pool = pool_for(grid, table, avoid is not None)
        self._queries, self._workers, self._taken = queries, workers, 0
        self._answers: dict[int, list[Route | NoRoute]] = {}
        self._lock = threading.Lock()
        self._searches: list[Search] = []
        self._helpers: list[threading.Thread] = []
        self._errors: list[BaseException] = []

    def run(self) -> list[Route | NoRoute]:
        self._searches.append(self._pool.borrow())
        try:
            self._lead(self._searches[0])
            for helper in self._helpers:
                helper.join()
        except BaseException as error:
            self._errors.append(error)
            for search in self._searches:
                search.halt()
            raise
        if self._errors:
            raise self._errors[0]
        for search in self._searches:
            self._pool.give_back(search)
        return [answer for first in sorted(self._answers) for answer in self._answers[first]]

    def _lead(self, search: Search) -> None:
        # Until some are answered, the guess is a thin share of the box round the first query.
        start, goal = self._queries[0].tolist()
        work_each = sum(map(abs, map(sub, start, goal))) ** 2 // 16
        while self._taken < len(self._queries) and not self._errors:
            self._hire(work_each)
            work_before = search.work
            if count := self._answer_a_chunk(search):
                work_each = (search.work - work_before) // count

    def _hire(self, work_each: int) -> None:
        pool, waiting = self._pool, len(self._queries) - self._taken
        while len(self._searches) < min(self._workers, waiting):
            setup = _THREAD_WORK + (0 if pool.has_idle else self._engine.layers.passable.size // 4)
            if (work_each - _ANSWER_WORK) * waiting < 2 * setup * len(self._searches):
                return
            self._searches.append(pool.borrow())
            self._helpers.append(threading.Thread(target=self._help, args=self._searches[-1:]))
            self._helpers[-1].start()

    def _help(self, search: Search) -> None:
        try:
            while not self._errors and self._answer_a_chunk(search):
                pass
        except BaseException as error:
            self._errors.append(error)

    def _answer_a_chunk(self, search: Search) -> int:
        with self._lock:
            first, waiting = self._taken, len(self._queries) - self._taken
            # Chunks shrink towards the end, so that the workers finish together. Alone, they grow.
            size = waiting // (2 * len(self._searches)) if self._helpers else 8 * first
            self._taken += (size := min(max(size, 1), _LARGEST_CHUNK, waiting))
        if size:
            self._answers[first] = self._solve(search, self._queries[first : first + size])
        return size

    def _solve(self, search: Search, queries: Cells) -> list[Route | NoRoute]:
        if self._avoid is not None or self._table is not None:
            return [self._travel(search, ends) for ends in queries]
        answers: list[Route | NoRoute] = []
        grid, layers = self._grid, self._engine.layers
        while len(answers) < len(queries):
            waiting = queries[len(answers) :]
            for ends, found in zip(waiting.tolist(), self._search(search, waiting), strict=False):
                start, goal = tuple(ends[0]), tuple(ends[1])
                if found:
                    answers.append(plain_route(grid, start, goal, found))
                else:
                    answers.append(no_route(layers, Trip(grid, start, goal, "least cost")))
        return answers

    def _travel(self, search: Search, ends: Cells) -> Route | NoRoute:
        if self._errors:  # A short search would not notice that it was halted.
            raise InterruptedError
        start, goal = map(tuple, ends.tolist())
        closed = avoided(self._avoid, self._engine.shape, ends)
        trip = Trip(self._grid, start, goal, "least cost", avoid=closed, walker=self._table)
        return travel_in(search, self._grid, trip)

    def _search(self, search: Search, queries: Cells) -> list[tuple[Cells, float] | None]:
        """Stops early at a failure that may lead to labelling the regions."""
        regions, until_failure = self._engine.regions.labels, not self._engine.regions.are_own
        if regions is None:
            return self._noting_failure(search, queries, until_failure)
        from_region, to_region = regions[tuple(queries.T)]
        joined = np.flatnonzero(from_region == to_region).tolist()
        found = self._noting_failure(search, queries[joined], until_failure)
        searched = dict(zip(joined, found, strict=False))
        first_unanswered = [*joined, len(queries)][len(searched)]
        return [searched.get(index) for index in range(first_unanswered)]

    def _noting_failure(
        self, search: Search, queries: Cells, until_failure: bool
    ) -> list[tuple[Cells, float] | None]:
        found = search.routes(queries, until_failure)
        if found and found[-1] is None:
            self._engine.regions.note_failure(search.last_work)
        return found
