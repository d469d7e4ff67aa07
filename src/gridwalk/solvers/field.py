"""The distance from some cells to every cell, or from every cell to them."""

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from gridwalk.engine import engine_of
from gridwalk.engine.fields import FewCells, Filled
from gridwalk.model.arguments import (
    Cell,
    CellLike,
    CellsLike,
    as_amount,
    as_cell,
    as_cells,
    as_paired_cells,
)
from gridwalk.model.arrays import Cells, Floats, Integers, apparent_shape, frozen
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid, layers_of
from gridwalk.model.layer_checks import as_numbers, listed
from gridwalk.model.pickling import public
from gridwalk.model.rounding import FARTHEST_FROM_ZERO
from gridwalk.model.walker import Walker
from gridwalk.model.walker_table import Table
from gridwalk.model.words import amount, counted, sides
from gridwalk.solvers.answer import Answer
from gridwalk.solvers.cheapest import NoRoute, Route, cheapest_route
from gridwalk.solvers.closest import closest_listed
from gridwalk.solvers.questions import Spread, Trip
from gridwalk.solvers.spreading import may_count_from_0, owners_of, searched, totals_of, zero_for
from gridwalk.solvers.trips import avoided, table_on, travel, walker_route

if TYPE_CHECKING:
    from gridwalk.engine.walking import Tree

# Leaves room below 2**53, past which a step of 1 would be lost in the total.
_LARGEST_INITIAL = 1e15

OutOfField = NoRoute  # Version 1 pickles look for this here, and for Spread.


@public
@dataclass(frozen=True, eq=False, repr=False)
class Field(Answer):
    """`cost` is a read-only float64 array, `inf` where a cell is unreachable or past `max_cost`.

    Each of its arrays is made when it is first asked for.
    """

    cost: Floats
    question: Spread

    @cached_property
    def next(self) -> Integers:
        """For each cell, the cell one step nearer the source or goal, itself on one, or -1."""
        if not isinstance(self._filled, Filled):
            raise InputError(
                "a field with a walker has no next, since the way on from a cell depends on the "
                "state: use field.route(cell)"
            )
        return frozen(self._filled.parents())

    @cached_property
    def source(self) -> Integers:
        """For each cell, the index of the source or goal that `next` leads to, or -1."""
        return frozen(owners_of(self.question, self._filled))

    @cached_property
    def reached(self) -> Cells:
        """Every cell that has a distance, in reading order."""
        return frozen(self._filled.reached())

    def route(self, cell: CellLike) -> Route | NoRoute:
        """From the nearest source to `cell`, or for `distances_to`, from it to the nearest goal.

        Its cost is that of its steps, without the source's `initial`.
        """
        cell = as_cell(cell, self.question.grid.shape, "the cell")
        total = self._filled.distance_at(cell)
        if total == math.inf:
            return self._no_route(cell)
        if not isinstance(self._filled, Filled):
            return self._walk_to(cell, self._filled)
        cells, cost = self._filled.route_from_source(cell)
        source = tuple(cells[0].tolist())
        cells = frozen(cells[::-1].copy() if self.question.inward else cells)
        found = Route(cells, cost, self._trip(source, cell))
        if self.question.initial is not None and abs(total - cost) > cost:
            # Beside so large a starting total, rounding may have hidden a cheaper way.
            direct = cheapest_route(self.question.grid, found.question.start, found.question.goal)
            if isinstance(direct, Route) and direct.cost < cost:
                return direct
        return found

    def _walk_to(self, cell: Cell, tree: "Tree") -> Route | NoRoute:
        spread, places = self.question, tree.chain_to(cell)
        states, cells = tree.nodes_at(places if spread.inward else places[::-1])
        trip = self._trip(tuple(cells[-1 if spread.inward else 0].tolist()), cell)
        if tree.labels[places[-1]]:  # Taking the starting total away again could round the cost.
            return travel(spread.grid, trip)
        return walker_route(states, cells, tree.distance_at(cell), trip)

    @cached_property
    def _filled(self) -> "Filled | Tree":
        """A `Tree` with a walker. A pickle leaves it out, since a new search is as good."""
        spread, stored = self.question, vars(self).get("cost")
        search = searched(spread)
        is_capped = spread.limit < math.inf and spread.zero == 0 and spread.walker is None
        if stored is None or not is_capped or np.array_equal(stored, search.distances()):
            return search
        return _as_stored(spread, stored)

    if not TYPE_CHECKING:  # A type checker would take every misspelt name for an attribute.

        def __getattr__(self, name: str) -> Floats:
            if name != "cost":
                raise AttributeError(f"'Field' object has no attribute {name!r}")
            totals = totals_of(self.question, self._filled, lambda: self.source)
            return vars(self).setdefault("cost", frozen(totals))

    def _trip(self, source: Cell, cell: Cell) -> Trip:
        start, goal = (cell, source) if self.question.inward else (source, cell)
        return Trip(self.question.grid, start, goal, "least cost", walker=self.question.walker)

    def _no_route(self, cell: Cell) -> NoRoute:
        grid, sources, limit, inward = self.question[:4]
        trip = self._trip(closest_listed(sources, cell), cell)
        way = f"from {cell} to a goal" if inward else f"from a source to {cell}"
        bound = "" if limit == math.inf else f" for {amount(limit)} or less"
        reason = f"no route leads {way}{bound}" if grid.passable[cell] else f"{cell} is a wall"
        return NoRoute(reason, trip._replace(spread=self.question))

    def __repr__(self) -> str:
        grid, sources, _, inward = self.question[:4]
        ends = counted(len(sources), "goal" if inward else "source")
        count = np.isfinite(self.cost).sum() if "cost" in vars(self) else len(self.reached)
        size, way = sides(grid.shape), "to" if inward else "from"
        return f"<Field {size} {way} {ends}, {counted(int(count), 'cell')} reached>"


def _as_stored(spread: Spread, stored: Floats) -> Filled:
    """Releases differ on totals that pass the cap by rounding alone. The stored ones decide."""
    highest = float(stored.max(where=stored != np.inf, initial=spread.limit))
    search = engine_of(spread.grid).fill(spread.sources, spread.initial, highest, spread.inward)
    totals = search.distances()
    is_left_out = (stored == np.inf) & (totals > spread.limit)
    return search.below(float(totals.min(where=is_left_out, initial=np.inf)))


def distances(
    grid: Grid,
    sources: CellsLike,
    *,
    max_cost: float | None = None,
    initial: ArrayLike | None = None,
    avoid: CellsLike | None = None,
    walker: Walker | None = None,
) -> Field:
    """The distance from the nearest of `sources`, one cell or many, to every cell.

    `initial` gives each source its starting distance, which may be negative, or a timestamp.
    `avoid` makes walls of cells that are not sources. With a `walker`, a cell has its least
    distance over the states in which a route may end.

    >>> distances(Grid([[1, 1, 1]], cost=[[5, 2, 3]]), (0, 0)).cost
    array([[0., 2., 5.]])
    """
    return _field(grid, sources, max_cost, initial, avoid, walker, inward=False)


def distances_to(
    grid: Grid,
    goals: CellsLike,
    *,
    max_cost: float | None = None,
    initial: ArrayLike | None = None,
    avoid: CellsLike | None = None,
    walker: Walker | None = None,
) -> Field:
    """The distance from every cell to the nearest of `goals`, one cell or many.

    A `walker` sets out from each cell in its start state.

    >>> distances_to(Grid([[1, 1, 1]], cost=[[5, 2, 3]]), (0, 0)).cost
    array([[0., 5., 7.]])
    """
    return _field(grid, goals, max_cost, initial, avoid, walker, inward=True)


def _field(
    grid: Grid,
    ends: CellsLike,
    max_cost: float | None,
    initial: ArrayLike | None,
    avoid: CellsLike | None,
    walker: Walker | None,
    inward: bool,
) -> Field:
    name, shape = "goal" if inward else "source", engine_of(grid).shape
    initial = listed(initial)
    if initial is not None and len(apparent_shape(initial)) == 1:
        sources = frozen(as_paired_cells(ends, shape, name, "initial"))
    else:
        sources = frozen(as_cells(ends, shape, name, values_go="initial"))
    if not len(sources):
        raise InputError(f"a field needs at least one {name}")
    totals = None if initial is None else _starting_totals(initial, sources, grid, name)
    if totals is not None and isinstance(max_cost, Real) and max_cost < 0:
        limit = -as_amount(-max_cost, "max_cost")
    else:
        limit = math.inf if max_cost is None else as_amount(max_cost, "max_cost")
    table = table_on(grid, walker)
    if (closed := avoided(avoid, shape, sources)) is not None:
        grid = grid.with_cells(closed, passable=False)
    if table is not None and totals is not None:
        _refuse_rounded_steps(grid, table, totals)
    zero = 0.0 if totals is None or table is not None else zero_for(grid, totals)
    return filled(Spread(grid, sources, limit, inward, totals, zero, table))


def _refuse_rounded_steps(grid: Grid, table: Table, initial: Floats) -> None:
    """A walker's search always counts from 0."""
    is_far = np.abs(initial).max(where=initial < math.inf, initial=0) > FARTHEST_FROM_ZERO
    if not may_count_from_0(grid, initial) or (is_far and (table.extra_costs % 1).any()):
        raise InputError(
            "with a walker, so large an initial would round the fractional steps: "
            "subtract the lowest from each, and add it to the field's cost afterwards"
        )


def _starting_totals(initial: ArrayLike, sources: Cells, grid: Grid, name: str) -> Floats:
    """One number for all, one a source, or an array of the grid's shape. inf leaves one out."""
    shape = grid.shape
    given = as_numbers(initial, "initial", math.inf, most=max(math.prod(shape), len(sources)))
    if given.shape == shape:
        given = given[tuple(sources.T)]
    if given.shape not in ((), (len(sources),)):
        count = counted(len(sources), name)
        raise InputError(f"initial has the shape {given.shape}, but it needs a total for {count}")
    totals = np.zeros(len(sources))
    totals += given  # Which also makes 0.0 of -0.0.
    if np.count_nonzero(invalid := ~(np.abs(totals) <= _LARGEST_INITIAL) & (totals != np.inf)):
        index = int(invalid.argmax())
        raise InputError(
            f"initial is {totals[index]:g} for the {name} {tuple(sources[index].tolist())}: "
            f"a starting total is a number within ±{_LARGEST_INITIAL:g}, or inf to leave it out"
        )
    if given.dtype.kind != "f":
        layers_of(grid).check_exact(max(int(totals.item(totals.argmax())), 0))
    return frozen(totals)


def filled(spread: Spread) -> Field:
    """Its `cost` is left unset until it is read, unless the search has made it anyway."""
    field, search = Field.__new__(Field), searched(spread)
    vars(field).update(question=spread, _filled=search)
    if not isinstance(search, FewCells) and spread.zero == 0:
        vars(field)["cost"] = frozen(search.distances())
    return field


def sums_in(field: Field) -> Floats:
    """Its totals as the search added them up, from the question's `zero`."""
    return field.cost if field.question.zero == 0 else field._filled.distances()  # noqa: SLF001
