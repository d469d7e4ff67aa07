"""The cheapest route between two cells, and the answers `Route` and `NoRoute`."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gridwalk._kernels.regions import Flood
from gridwalk.model.arguments import Cell, as_cell
from gridwalk.model.arrays import Cells, Mask, corners
from gridwalk.model.grid import Grid
from gridwalk.model.words import amount, counted
from gridwalk.solvers.answer import Found, NoAnswer, Trip
from gridwalk.solvers.engine import Engine, engine_of


@dataclass(frozen=True, eq=False, repr=False)
class Route(Found):
    """`cells` is a read-only N×2 int32 array of every cell, both ends included."""

    cells: Cells
    cost: float
    _trip: Trip

    @property
    def steps(self) -> int:
        return len(self.cells) - 1

    @cached_property
    def turns(self) -> int:
        """How often a step differs from the one before it."""
        return max(len(corners(self.cells)) - 2, 0)

    def __repr__(self) -> str:
        ends = f"{self._trip.start} to {self._trip.goal}"
        return f"<Route {ends}, {counted(self.steps, 'step')}, cost {amount(self.cost)}>"


@dataclass(frozen=True, eq=False, repr=False)
class NoRoute(NoAnswer):
    """Falsy. `reason` says why there is no route."""

    _trip: Trip

    @cached_property
    def nearest(self) -> Cell | None:
        """The reachable cell closest to the goal in a straight line. None from a wall."""
        return _nearest(self._reached(), self._trip.goal)

    def _reached(self) -> Mask:
        grid, start, _, _ = self._trip
        assert isinstance(grid, Grid)
        if not grid._passable[start]:
            return np.zeros(grid.shape, bool)
        return Flood(engine_of(grid).terrain()).reachable(*start)


def cheapest_route(grid: Grid, start: object, goal: object) -> Route | NoRoute:
    engine = engine_of(grid)
    start = as_cell(start, grid._shape, "the start")
    goal = as_cell(goal, grid._shape, "the goal")
    trip = Trip(grid, start, goal, "least cost")
    if engine.separates(start, goal):
        return no_route(engine, trip)
    search = engine.borrow()
    found = search.route(*start, *goal)
    engine.idle.append(search)
    return Route(found[0], found[1], trip) if found else no_route(engine, trip)


def no_route(engine: Engine, trip: Trip) -> NoRoute:
    _, start, goal, _ = trip
    for name, cell in (("start", start), ("goal", goal)):
        if not engine.passable[cell]:
            return NoRoute(f"the {name} {cell} is a wall", trip)
    engine.note_failure(start, goal)
    return NoRoute(f"no sequence of moves leads from {start} to {goal}", trip)


def _nearest(reached: Mask, goal: Cell) -> Cell | None:
    """Looks left and right of the goal's column in each row, to avoid listing every cell."""
    rows = np.flatnonzero(reached.any(axis=1))
    if not len(rows):
        return None
    goal_row, goal_col = goal
    candidates = []
    for way in (-1, 1):
        cols = goal_col + way * reached[:, goal_col::way].argmax(axis=1)[rows]
        squares = (rows - goal_row) ** 2 + (cols - goal_col) ** 2
        squares[~reached[rows, cols]] = np.iinfo(squares.dtype).max
        best = squares.argmin()
        candidates.append((int(squares[best]), int(rows[best]), int(cols[best])))
    return min(candidates)[1:]
