"""The cheapest total from some cells to every cell, or from every cell to them."""

import math
import threading
from dataclasses import dataclass
from typing import Any

import numpy as np

from gridwalk._kernels.best_first import BestFirstSearch
from gridwalk._kernels.marks import MarkingSearch
from gridwalk._kernels.waves import WaveSearch
from gridwalk.model.arguments import Cell, CellLike, CellsLike, as_amount, as_cell, as_cells
from gridwalk.model.arrays import Cells, Floats, Mask, frozen
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid, check_grid
from gridwalk.model.words import amount, counted
from gridwalk.solvers.answer import Answer, Trip
from gridwalk.solvers.cheapest import NoRoute, Route
from gridwalk.solvers.engine import engine_of


class Spread:
    """A field's question, and the search that remembers the move into each cell."""

    def __init__(self, grid: Grid, sources: Cells, limit: float, inward: bool) -> None:
        self.grid, self.sources, self.limit, self.inward = grid, sources, limit, inward
        self._search: MarkingSearch | None = None
        self._lock = threading.Lock()

    def run(self) -> Floats:
        engine = engine_of(self.grid)
        method = WaveSearch if engine.spreads_in_waves else BestFirstSearch
        search = method(engine.terrain(-1 if self.inward else 1))
        labels = search.fill(self.sources, self.limit, self.inward)
        self._search = search
        return frozen(labels)

    def cells_from_source(self, cell: Cell) -> Cells:
        with self._lock:
            return self._finished().route_from_source(*cell)

    def arrivals(self) -> Cells:
        with self._lock:
            return self._finished().arrivals()

    def _finished(self) -> MarkingSearch:
        if self._search is None:
            self.run()
        assert self._search is not None
        return self._search

    def __reduce__(self) -> tuple[Any, ...]:
        # The search is not pickled: running it again gives the same moves.
        return Spread, (self.grid, self.sources, self.limit, self.inward)


@dataclass(frozen=True, eq=False, repr=False)
class Field(Answer):
    """`cost` is a read-only float64 array, `inf` where a cell is unreachable or past `max_cost`."""

    cost: Floats
    _spread: Spread

    def route(self, cell: CellLike) -> Route | NoRoute:
        """From the nearest source to `cell`, or for `distances_to`, from it to the nearest goal."""
        spread = self._spread
        cell = as_cell(cell, spread.grid.shape, "the cell")
        if self.cost[cell] == math.inf:
            return self._no_route(cell)
        cells = spread.cells_from_source(cell)
        source = (int(cells[0, 0]), int(cells[0, 1]))
        if spread.inward:
            cells = frozen(cells[::-1].copy())
        return Route(cells, float(self.cost[cell]), self._trip(source, cell))

    def _trip(self, source: Cell, cell: Cell) -> Trip:
        start, goal = (cell, source) if self._spread.inward else (source, cell)
        return Trip(self._spread.grid, start, goal, "least cost")

    def _no_route(self, cell: Cell) -> "OutOfField":
        spread = self._spread
        squares = ((spread.sources.astype(np.int64) - cell) ** 2).sum(axis=1)
        row, col = spread.sources[squares.argmin()].tolist()
        way = f"from {cell} to a goal" if spread.inward else f"from a source to {cell}"
        bound = "" if spread.limit == math.inf else f" for {amount(spread.limit)} or less"
        reason = (
            f"no route leads {way}{bound}" if spread.grid._passable[cell] else f"{cell} is a wall"
        )
        return OutOfField(reason, self._trip((row, col), cell), self)

    def __repr__(self) -> str:
        spread = self._spread
        ends = counted(len(spread.sources), "goal" if spread.inward else "source")
        reached = counted(int(np.isfinite(self.cost).sum()), "cell")
        rows, cols = self.cost.shape
        return (
            f"<Field {rows}×{cols} {'to' if spread.inward else 'from'} {ends}, {reached} reached>"
        )


@dataclass(frozen=True, eq=False, repr=False)
class OutOfField(NoRoute):
    """No route between a cell and any of a field's sources, within its `max_cost`."""

    _field: Field

    def _reached(self) -> Mask:
        field, spread = self._field, self._field._spread
        if spread.inward:
            field = distances(spread.grid, self._trip.start, max_cost=spread.limit)
        return np.isfinite(field.cost)

    def __repr__(self) -> str:
        return f"<NoRoute: {self.reason}>"


def distances(grid: Grid, sources: CellsLike, *, max_cost: float | None = None) -> Field:
    """The cheapest total from the nearest of `sources`, one cell or many, to every cell.

    >>> distances(Grid([[1, 1, 1]], cost=[[5, 2, 3]]), (0, 0)).cost
    array([[0., 2., 5.]])
    """
    return _field(grid, sources, max_cost, inward=False)


def distances_to(grid: Grid, goals: CellsLike, *, max_cost: float | None = None) -> Field:
    """The cheapest total from every cell to the nearest of `goals`, one cell or many.

    >>> distances_to(Grid([[1, 1, 1]], cost=[[5, 2, 3]]), (0, 0)).cost
    array([[0., 5., 7.]])
    """
    return _field(grid, goals, max_cost, inward=True)


def _field(grid: Grid, ends: CellsLike, max_cost: float | None, inward: bool) -> Field:
    check_grid(grid)
    name = "goal" if inward else "source"
    sources = as_cells(ends, grid.shape, name)
    if not len(sources):
        raise InputError(f"a field needs at least one {name}")
    limit = math.inf if max_cost is None else as_amount(max_cost, "max_cost")
    spread = Spread(grid, sources, limit, inward)
    return Field(spread.run(), spread)
