"""The immutable map that routes are found on."""

import math
import warnings
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike

from gridwalk.model import layers
from gridwalk.model.arguments import Cell, CellsLike, Shape, as_cells
from gridwalk.model.arrays import AnyArray, Cells, Floats, Mask, frozen
from gridwalk.model.errors import InputError, InputWarning
from gridwalk.model.limits import MAX_EXACT_TOTAL, check_size
from gridwalk.model.moves import FOUR, Moves
from gridwalk.model.words import counted, quoted


class Prepared(Protocol):
    """What the solvers have worked out about one grid, and keep on it."""

    def patched(self, grid: "Grid", cells: Cells) -> Self:
        """The same for `grid`, which differs only at `cells`."""


class Grid:
    """A rectangle of cells, each a wall or passable at some cost, and the moves between them.

    A step costs its move's length times the cost of the cell that it enters. A cost of `inf` is a
    wall. A grid copies what it is given, never changes, and is safe to share between threads.

    >>> Grid([[1, 1, 0], [0, 1, 1]])
    <Grid 2×3, 2 walls, FOUR>
    """

    __slots__ = (
        "__weakref__",
        "_ceiling",
        "_cost",
        "_float_cost",
        "_integers",
        "_mask",
        "_moves",
        "_passable",
        "_prepared",
        "_shape",
    )

    def __init__(
        self, passable: ArrayLike, *, cost: ArrayLike | None = None, moves: Moves = FOUR
    ) -> None:
        if not isinstance(moves, Moves):
            raise InputError(f"moves must be a Moves, such as gridwalk.EIGHT, not {quoted(moves)}")
        given = layers.as_numbers(passable, "passable", masked_as=0)
        if given.ndim != 2:
            raise InputError(f"passable must have rows and columns, but its shape is {given.shape}")
        check_size(*given.shape)

        def locate(position: int) -> Cell:
            return divmod(position, int(given.shape[1]))

        mask = open_cells = layers.copy_mask(given, locate)
        costs = stored = None
        if cost is not None:
            costs = layers.as_numbers(cost, "cost", masked_as=0)
            if costs.shape != mask.shape:
                raise InputError(f"cost has the shape {costs.shape}, but passable {mask.shape}")
            if (gaps := layers.gaps_in(cost)) is not None:
                mask &= ~gaps
            stored = layers.copy_cost(costs)
            open_cells = layers.open_cells(mask, stored, locate)
        self._adopt(mask, open_cells, stored, moves, layers.cost_ceiling(open_cells, stored))
        self._integers = costs is None or costs.dtype.kind != "f"
        if costs is not None and self._integers:
            layers.check_exact(open_cells, costs, self._ceiling, max(moves.lengths))

    def _adopt(
        self, mask: Mask, passable: Mask, cost: AnyArray | None, moves: Moves, ceiling: float
    ) -> None:
        layers.check_ceiling(ceiling, max(moves.lengths))
        # The mask as given is kept, so that a finite cost can reopen a wall made by `inf`.
        self._mask = frozen(mask)
        self._passable = self._mask if passable is mask else frozen(passable)
        self._cost = None if cost is None else frozen(cost)
        self._float_cost: Floats | None = None
        self._ceiling = ceiling
        self._moves = moves
        self._shape: Shape = (mask.shape[0], mask.shape[1])
        self._prepared: Prepared | None = None

    @property
    def passable(self) -> Mask:
        """True where a walker may stand. Read-only."""
        return self._passable.view()

    @property
    def cost(self) -> Floats | None:
        """The cost of entering each cell, as read-only float64, or None if none was given."""
        if self._cost is None:
            return None
        if self._float_cost is None:
            self._float_cost = frozen(self._cost.astype(np.float64, copy=False))
        return self._float_cost.view()

    @property
    def moves(self) -> Moves:
        return self._moves

    @property
    def shape(self) -> Shape:
        return self._shape

    def with_cells(
        self, cells: CellsLike, *, passable: ArrayLike | None = None, cost: ArrayLike | None = None
    ) -> "Grid":
        """A grid with `cells` changed. Each value is one for all the cells, or one a cell.

        It copies the changed layer, and carries over what was prepared.

        >>> Grid([[1, 1, 1]]).with_cells([(0, 1)], passable=False).passable
        array([[ True, False,  True]])
        """
        if passable is None and cost is None:
            raise InputError("with_cells needs passable= or cost=, to say what changes")
        changed = as_cells(cells, self._shape, "cell")
        if not len(changed):
            return self
        at = (changed[:, 0], changed[:, 1])

        def locate(position: int) -> Cell:
            return int(changed[position, 0]), int(changed[position, 1])

        mask, stored, integers = self._mask, self._cost, self._integers
        if passable is not None:
            mask = mask.copy()
            mask[at] = layers.copy_mask(_per_cell(passable, len(changed), "passable", 0), locate)
        if cost is not None:
            costs = _per_cell(cost, len(changed), "cost", math.inf)
            if costs.dtype.kind == "f":
                integers = integers and bool(np.isinf(costs).all())
            elif costs.max() > MAX_EXACT_TOTAL:  # Storing it as a float could hide the excess.
                raise InputError(layers.PAST_EXACT)
            new_costs = layers.copy_cost(costs)
            old_costs = np.ones(self._shape, np.uint8) if stored is None else stored
            stored = old_costs.astype(np.result_type(old_costs, new_costs))
            stored[at] = new_costs

        open_cells, ceiling = mask, self._ceiling
        if stored is not None:
            now_open = layers.open_cells(mask[at], stored[at], locate)
            open_cells = self._passable.copy()
            open_cells[at] = now_open
            ceiling += layers.cost_ceiling(now_open, stored[at])
            longest = max(self._moves.lengths)
            if ceiling * longest >= MAX_EXACT_TOTAL / 2:
                ceiling = layers.cost_ceiling(open_cells, stored)
                if integers:
                    layers.check_exact(open_cells, stored, ceiling, longest)
            if cost is None and (shut := mask[at] & ~now_open).any():
                message = f"cell {locate(int(shut.argmax()))} costs inf, so it stays a wall"
                warnings.warn(f"{message}: give it a cost too", InputWarning, stacklevel=2)

        grid = Grid.__new__(Grid)
        grid._adopt(mask, open_cells, stored, self._moves, ceiling)
        grid._integers = integers
        if self._prepared is not None:
            grid._prepared = self._prepared.patched(grid, changed)
        return grid

    def __getstate__(self) -> tuple[Any, ...]:
        return np.packbits(self._mask), self._shape, self._cost, self._moves, self._integers

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        bits, shape, cost, moves, integers = state
        mask = np.unpackbits(bits, count=shape[0] * shape[1]).reshape(shape)
        Grid.__init__(self, mask, cost=cost, moves=moves)
        self._integers = integers

    def __repr__(self) -> str:
        walls = self._passable.size - int(np.count_nonzero(self._passable))
        costs = "" if self._cost is None else ", with costs"
        rows, cols = self._shape
        return f"<Grid {rows}×{cols}, {counted(walls, 'wall')}{costs}, {self._moves!r}>"


def check_grid(value: object) -> None:
    if not isinstance(value, Grid):
        hint = "its .grid" if hasattr(value, "grid") else "gridwalk.Grid(passable)"
        raise InputError(f"expected a Grid, not {type(value).__name__}: use {hint}")


def _per_cell(values: ArrayLike, count: int, name: str, masked_as: float) -> AnyArray:
    array = layers.as_numbers(values, name, masked_as)
    if array.shape not in ((), (count,)):
        raise InputError(f"{name} must be one value, or one for each of the {count} cells")
    return array.reshape(-1)
