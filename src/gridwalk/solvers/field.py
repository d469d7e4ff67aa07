"""The cheapest total from some cells to every cell, or from every cell to them."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gridwalk._kernels.marks import Tree
from gridwalk.engine import engine_of
from gridwalk.model.arguments import Cell, CellLike, CellsLike, as_amount, as_cell, as_cells
from gridwalk.model.arrays import Cells, Floats, frozen
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid
from gridwalk.model.pickling import public
from gridwalk.model.words import amount, counted
from gridwalk.solvers.answer import Answer
from gridwalk.solvers.cheapest import NoRoute, Route
from gridwalk.solvers.questions import Spread, Trip

OutOfField = NoRoute  # Version 1 pickles look for this here, and for Spread.


@public
@dataclass(frozen=True, eq=False, repr=False)
class Field(Answer):
    """`cost` is a read-only float64 array, `inf` where a cell is unreachable or past `max_cost`."""

    cost: Floats
    question: Spread

    def route(self, cell: CellLike) -> Route | NoRoute:
        """From the nearest source to `cell`, or for `distances_to`, from it to the nearest goal."""
        cell = as_cell(cell, self.question.grid.shape, "the cell")
        if self.cost[cell] == math.inf:
            return self._no_route(cell)
        cells = self._tree.route_from_source(*cell)
        source = (int(cells[0, 0]), int(cells[0, 1]))
        if self.question.inward:
            cells = frozen(cells[::-1].copy())
        return Route(cells, float(self.cost[cell]), self._trip(source, cell))

    @cached_property
    def _tree(self) -> Tree:
        """A pickle leaves it out, since searching again gives moves that are as good."""
        grid, sources, limit, inward = self.question
        return engine_of(grid).fill(sources, limit, inward)[1]

    def _trip(self, source: Cell, cell: Cell) -> Trip:
        start, goal = (cell, source) if self.question.inward else (source, cell)
        return Trip(self.question.grid, start, goal, "least cost")

    def _no_route(self, cell: Cell) -> NoRoute:
        grid, sources, limit, inward = self.question
        squares = ((sources.astype(np.int64) - cell) ** 2).sum(axis=1)
        row, col = sources[squares.argmin()].tolist()
        way = f"from {cell} to a goal" if inward else f"from a source to {cell}"
        bound = "" if limit == math.inf else f" for {amount(limit)} or less"
        reason = f"no route leads {way}{bound}" if grid.passable[cell] else f"{cell} is a wall"
        return NoRoute(reason, self._trip((row, col), cell)._replace(spread=self.question))

    def __repr__(self) -> str:
        _, sources, _, inward = self.question
        ends = counted(len(sources), "goal" if inward else "source")
        reached = counted(int(np.isfinite(self.cost).sum()), "cell")
        rows, cols = self.cost.shape
        return f"<Field {rows}×{cols} {'to' if inward else 'from'} {ends}, {reached} reached>"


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
    name = "goal" if inward else "source"
    sources = frozen(as_cells(ends, engine_of(grid).shape, name))
    if not len(sources):
        raise InputError(f"a field needs at least one {name}")
    limit = math.inf if max_cost is None else as_amount(max_cost, "max_cost")
    return filled(Spread(grid, sources, limit, inward))


def filled(spread: Spread) -> Field:
    totals, tree = engine_of(spread.grid).fill(spread.sources, spread.limit, spread.inward)
    field = Field(frozen(totals), spread)
    object.__setattr__(field, "_tree", tree)
    return field


def arrivals_of(field: Field) -> Cells:
    """For each reached cell but a source, the offset of the search's move into it."""
    return field._tree.arrivals()  # noqa: SLF001
