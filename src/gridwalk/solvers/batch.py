"""Many routes at once, on real threads."""

import os
import threading
from collections.abc import Iterator

import numpy as np

from gridwalk._kernels.search import Search
from gridwalk.engine import engine_of
from gridwalk.model.arguments import CellsLike, as_cells, as_whole
from gridwalk.model.arrays import Cells
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid
from gridwalk.solvers.cheapest import NoRoute, Route, no_route
from gridwalk.solvers.questions import Trip

# Enough queries to make handing over the GIL cheap.
_LARGEST_CHUNK = 256
_MOST_WORKERS = 256


def routes(
    grid: Grid, starts: CellsLike, goals: CellsLike, *, workers: int | None = None
) -> list[Route | NoRoute]:
    """`route` for each start and its goal, in order. A single start or goal serves for all.

    >>> [found.steps for found in routes(Grid([[1, 1, 1]]), (0, 0), [(0, 1), (0, 2)])]
    [1, 2]
    """
    shape = engine_of(grid).shape
    froms = as_cells(starts, shape, "start")
    tos = as_cells(goals, shape, "goal")
    if len(froms) != len(tos) and not (_is_one_cell(starts) or _is_one_cell(goals)):
        raise InputError(
            f"starts and goals must pair up, but there are {len(froms)} and {len(tos)}"
        )
    queries = np.hstack(np.broadcast_arrays(froms, tos))
    wanted = usable_cores() if workers is None else as_whole(workers, "workers", least=1)
    return _Batch(grid, queries, min(wanted, len(queries), _MOST_WORKERS)).run()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # Linux alone says which cores this process may use.
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _is_one_cell(cells: CellsLike) -> bool:
    return isinstance(cells, tuple | list | np.ndarray) and np.shape(cells) == (2,)


class _Batch:
    def __init__(self, grid: Grid, queries: Cells, workers: int) -> None:
        self._grid, self._engine = grid, engine_of(grid)
        self._queries, self._workers = np.ascontiguousarray(queries), workers
        self._answers: dict[int, list[Route | NoRoute]] = {}
        self._chunks = self._split()
        self._lock = threading.Lock()
        self._errors: list[BaseException] = []

    def run(self) -> list[Route | NoRoute]:
        if not self._workers:
            return []
        searches = [self._engine.routes.borrow() for _ in range(self._workers)]
        helpers = [threading.Thread(target=self._help, args=(search,)) for search in searches[1:]]
        try:
            for helper in helpers:
                helper.start()
            self._work(searches[0])
            for helper in helpers:
                helper.join()
        except BaseException as error:
            self._errors.append(error)
            for search in searches:
                search.halt()
            raise
        if self._errors:
            raise self._errors[0]
        for search in searches[: usable_cores()]:
            self._engine.routes.give_back(search)
        return [answer for first in sorted(self._answers) for answer in self._answers[first]]

    def _split(self) -> Iterator[slice]:
        """Chunks shrink towards the end, so that the workers finish together."""
        first, count = 0, len(self._queries)
        while first < count:
            size = max(1, min((count - first) // (2 * self._workers), _LARGEST_CHUNK))
            yield slice(first, first + size)
            first += size

    def _help(self, search: Search) -> None:
        try:
            self._work(search)
        except BaseException as error:
            self._errors.append(error)

    def _work(self, search: Search) -> None:
        while not self._errors:
            with self._lock:
                chunk = next(self._chunks, None)
            if chunk is None:
                return
            self._answers[chunk.start] = self._solve(search, self._queries[chunk])

    def _solve(self, search: Search, queries: Cells) -> list[Route | NoRoute]:
        answers: list[Route | NoRoute] = []
        while len(waiting := queries[len(answers) :]):
            for ends, found in zip(waiting.tolist(), self._search(search, waiting), strict=False):
                trip = Trip(self._grid, (ends[0], ends[1]), (ends[2], ends[3]), "least cost")
                answers.append(Route(*found, trip) if found else no_route(self._engine, trip))
        return answers

    def _search(self, search: Search, queries: Cells) -> list[tuple[Cells, float] | None]:
        """Stops early at a failure that may lead to labelling the regions."""
        regions, until_failure = self._engine.regions.labels, not self._engine.regions.are_own
        if regions is None:
            return search.routes(queries, until_failure)
        from_region, to_region = regions[queries[:, 0::2], queries[:, 1::2]].T
        joined = np.flatnonzero(from_region == to_region).tolist()
        searched = dict(zip(joined, search.routes(queries[joined], until_failure), strict=False))
        first_unanswered = [*joined, len(queries)][len(searched)]
        return [searched.get(index) for index in range(first_unanswered)]
