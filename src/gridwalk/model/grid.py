"""The immutable map that routes are found on."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike

from gridwalk._kernels.preparing.ground import Ground, plain_ground
from gridwalk.model.arguments import (
    Cell,
    CellLike,
    CellsLike,
    Offset,
    Shape,
    as_cells,
    as_paired_cells,
)
from gridwalk.model.arrays import AnyArray, Cells, Floats, Mask, apparent_shape, freeze, frozen
from gridwalk.model.errors import InputError
from gridwalk.model.layer_checks import listed
from gridwalk.model.layers import (
    ENTER,
    Layers,
    StepCost,
    checked_layers,
    checked_step_cost,
    layers_on,
)
from gridwalk.model.moves import FOUR, Moves
from gridwalk.model.overlay import Overlay, overlaid
from gridwalk.model.pickling import public, restored, stored
from gridwalk.model.tiles import Tiles
from gridwalk.model.words import counted, sides

# The keywords that hold a tuple of arrays. A pickle stores each as a table.
_COLUMNS = ("links", "slope_cost")
_RULE_WORDS = {"cost": "costs", "step_cost": "mean steps"}
# A grid's repr shows these in other ways.
_IMPLIED = ("slope_cost", "third axis", "long moves")


class Prepared(Protocol):
    """What the engine has worked out about one grid, and keeps on it."""

    def patched(self, layers: Layers, cells: Cells) -> Self:
        """The same for `layers`, which differ only at `cells`."""


@public
class Grid:
    """A rectangle of cells, each a wall or passable at some cost, and the moves between them.

    A step costs its move's length times the cost of the cell that it enters. A cost of `inf` is a
    wall. A grid copies what it is given, never changes, and is safe to share between threads.
    With 3-D arrays it is a volume. The moves are by default `FOUR`, or a volume's six faces.
    Without `passable`, every cell is open.

    `step_cost="mean"` takes the mean of a step's two cells instead. `exits` maps an offset to an
    array that rules that move out of each cell: False or `inf` forbids it, and another float
    multiplies its cost. Each of `links` is a one-way step: `(from_cell, to_cell, cost)`.
    Many can be given as three arrays. `slope_cost=(slopes, factors)` multiplies a step's cost by
    the factor at its rise in `heights` over its length, and forbids a step outside those slopes.
    `tiles` gives each cell a character or an integer, for a `Walker` to read.

    >>> Grid([[1, 1, 0], [0, 1, 1]])
    <Grid 2×3, 2 walls, FOUR>
    """

    __slots__ = (
        "__weakref__",
        "_float_cost",
        "_ground",
        "_is_new",
        "_made",
        "_moves",
        "_overlay",
        "_prepared",
        "_shape",
        "_step_cost",
    )
    # A grid starts with one of these three. The layers and the ground are made when first needed.
    _made: Layers | None
    _ground: Ground | None
    _overlay: "Overlay[Grid] | None"
    _shape: Shape
    _moves: Moves
    _step_cost: StepCost
    # Whether it has no rules but costs, and has not been asked for a route.
    _is_new: bool
    _float_cost: Floats | None
    _prepared: Prepared | None

    def __init__(
        self,
        passable: ArrayLike | None = None,
        *,
        cost: ArrayLike | None = None,
        moves: Moves | None = None,
        step_cost: StepCost = "enter",
        exits: Mapping[Any, ArrayLike] | None = None,
        links: Iterable[tuple[CellLike, CellLike, float]] | Sequence[ArrayLike] | None = None,
        tiles: ArrayLike | None = None,
        heights: ArrayLike | None = None,
        slope_cost: Sequence[ArrayLike] | None = None,
    ) -> None:
        flat_moves = FOUR if moves is None else moves
        is_plain = (
            exits is links is tiles is heights is slope_cost is None and type(flat_moves) is Moves
        )
        if is_plain and (ground := plain_ground(passable, cost, flat_moves)):
            self._step_cost = ENTER if step_cost is ENTER else checked_step_cost(step_cost)
            self._ground, self._shape, self._moves = ground, ground.shape, flat_moves
            self._is_new = True
            self._made = self._overlay = self._float_cost = self._prepared = None
        else:
            rules = exits, links, tiles, heights, slope_cost
            self._adopt(*checked_layers(passable, moves, cost, step_cost, *rules))

    def _adopt(self, layers: Layers, ground: Ground | None = None) -> None:
        for layer in layers:
            if type(layer) is np.ndarray:
                freeze(layer)
        self._made, self._ground = layers, ground
        self._moves, self._step_cost = layers.moves, layers.step_cost
        self._overlay = self._float_cost = self._prepared = None
        self._shape, self._is_new = layers.mask.shape, not layers.unhonoured(("cost", "step_cost"))

    @property
    def _layers(self) -> Layers:
        if (overlay := self._overlay) is not None:
            cells = np.array(list(overlay.changes), np.int32)
            whole = overlay.base._edited(cells, list(overlay.changes.values()), None)
            self._made, self._prepared = whole._made, whole._prepared
            self._overlay = None
        if self._made is None:
            assert self._ground is not None
            self._made = layers_on(self._ground, self._moves, self._step_cost)
        return self._made

    @property
    def passable(self) -> Mask:
        """True where a walker may stand. Read-only."""
        return self._layers.passable.view()

    @property
    def cost(self) -> Floats | None:
        """The cost of entering each cell, as read-only float64, or None if none was given."""
        if self._layers.cost is None:
            return None
        if self._float_cost is None:
            self._float_cost = frozen(self._layers.cost.astype(np.float64, copy=False))
        return self._float_cost.view()

    @property
    def moves(self) -> Moves:
        return self._moves

    @property
    def step_cost(self) -> StepCost:
        return self._step_cost

    @property
    def exits(self) -> dict[Offset, AnyArray] | None:
        """Read-only arrays of bool or float64, or None if there are none."""
        return None if self._layers.exits is None else dict(self._layers.exits)

    @property
    def links(self) -> tuple[tuple[Cell, Cell, float], ...] | None:
        return None if self._layers.links is None else self._layers.links.listed()

    @property
    def tiles(self) -> AnyArray | None:
        """A read-only array, which is made each time, or None if there are none."""
        return None if self._layers.tiles is None else self._layers.tiles.array()

    @property
    def heights(self) -> Floats | None:
        """As read-only float64, which may be made each time, or None if there are none."""
        heights = self._layers.heights
        return None if heights is None else frozen(heights.astype(np.float64, copy=False))

    @property
    def slope_cost(self) -> tuple[Floats, Floats] | None:
        given = self._layers.slope_cost
        return given and (given.slopes.view(), given.factors.view())

    @property
    def shape(self) -> Shape:
        return self._shape

    def with_cells(
        self, cells: CellsLike, *, passable: ArrayLike | None = None, cost: ArrayLike | None = None
    ) -> "Grid":
        """A grid with `cells` changed. Each value is one for all the cells, or one a cell.

        It copies the changed layer when it must, and carries over what was prepared.

        >>> Grid([[1, 1, 1]]).with_cells([(0, 1)], passable=False).passable
        array([[ True, False,  True]])
        """
        if passable is None and cost is None:
            raise InputError("with_cells needs passable= or cost=, to say what changes")
        passable, cost = listed(passable), listed(cost)
        if apparent_shape(cost) or apparent_shape(passable):
            changed = as_paired_cells(cells, self.shape, "cell", "a value for each")
        else:
            changed = as_cells(cells, self.shape, "cell", "passable" if cost is None else "cost")
        if not len(changed):
            return self
        overlay = self._overlay
        base, earlier = (self, {}) if overlay is None else (overlay.base, overlay.changes)
        # An overlay prepares its base, which pays only if the base is used again.
        is_new, self._is_new = self._is_new, False
        if passable is None or cost is not None or is_new:
            return self._edited(changed, passable, cost)
        if (changes := overlaid(base._layers, earlier, changed, passable)) is None:
            return self._edited(changed, passable, cost)
        grid = Grid.__new__(Grid)
        grid._overlay = Overlay(base, changes, math.prod(self._shape))
        grid._shape, grid._moves, grid._step_cost = self._shape, self._moves, self._step_cost
        grid._is_new = False
        grid._made = grid._ground = grid._float_cost = grid._prepared = None
        return grid

    def _edited(self, cells: Cells, passable: ArrayLike | None, cost: ArrayLike | None) -> "Grid":
        grid = grid_of(self._layers.edited(cells, passable, cost))
        if (prepared := self._prepared) is not None:
            grid._prepared, grid._is_new = prepared.patched(grid._layers, cells), False
        return grid

    def __getstate__(self) -> dict[str, Any]:
        layers = self._layers
        by_links = 0 if layers.links is None else layers.links.integer_total
        integers = {"are_integers": layers.are_integers, "integer_links": by_links}
        tiles = {} if layers.tiles is None else {"tiles": layers.tiles._asdict()}
        values = layers.keywords()
        columns = {name: dict(enumerate(values[name])) for name in _COLUMNS if values[name]}
        return stored({**values, **columns, **integers, **tiles})

    def __setstate__(self, state: dict[str, Any] | tuple[Any, ...]) -> None:
        if isinstance(state, tuple):  # Version 1.
            bits, shape, cost, moves, are_integers = state
            mask = np.unpackbits(bits, count=shape[0] * shape[1]).reshape(shape)
            values = {"passable": mask, "moves": moves, "cost": cost}
        else:
            values = restored(state)
            are_integers = values.pop("are_integers")
        by_links, tiles = values.pop("integer_links", 0), values.pop("tiles", None)
        for name in _COLUMNS:
            if isinstance(values.get(name), dict):
                values[name] = tuple(values[name].values())
        if not are_integers and values["cost"] is not None and values["cost"].dtype.kind != "f":
            values["cost"] = values["cost"].astype(np.float32)  # Whole floats are kept as integers.
        layers = checked_layers(**values)[0]._replace(tiles=tiles and Tiles(**tiles))
        links = layers.links and layers.links._replace(integer_total=by_links)
        self._adopt(layers._replace(are_integers=are_integers, links=links))

    def __repr__(self) -> str:
        passable = self._layers.passable
        walls = passable.size - int(np.count_nonzero(passable))
        rules = " and ".join(
            _RULE_WORDS.get(rule, rule) for rule in self._layers.unhonoured(_IMPLIED)
        )
        costs = rules and f", with {rules}"
        return f"<Grid {sides(self.shape)}, {counted(walls, 'wall')}{costs}, {self.moves!r}>"


def layers_of(grid: Grid) -> Layers:
    """What the package reads a grid through. It is also the check that `grid` is one."""
    if not isinstance(grid, Grid):
        hint = "its .grid" if hasattr(grid, "grid") else "gridwalk.Grid(passable)"
        raise InputError(f"expected a Grid, not {type(grid).__name__}: use {hint}")
    return grid._layers


def ground_of(grid: Grid) -> Ground:
    if grid._ground is None:
        grid._ground = Ground(grid._layers.passable, grid._layers.cost)
    return grid._ground


def readiest_form(grid: Grid) -> "Prepared | Overlay[Grid] | tuple[Ground, Moves, StepCost] | None":
    """For a route. The tuple is all of a grid with no rules but costs, and is given only once."""
    if not isinstance(grid, Grid):
        return None
    if grid._is_new:
        grid._is_new = False
        return grid._ground or ground_of(grid), grid._moves, grid._step_cost
    return grid._overlay or grid._prepared


def grid_of(layers: Layers) -> Grid:
    """The one way to derive a grid: change its `layers_of`, and pass them here."""
    grid = Grid.__new__(Grid)
    grid._adopt(layers)
    return grid


def refuse_other_rules(grid: Grid, honoured: Collection[str], call: str, advice: str = "") -> None:
    """So that a call which has its own kernel can never ignore a rule."""
    if rules := layers_of(grid).unhonoured(honoured):
        if rules[0] == "third axis":
            raise InputError(f"{call} is only for a 2-D grid, and this is a volume")
        cause = f"{call} cannot honour this grid's {rules[0]}"
        raise InputError(f"{cause}: {advice}" if advice else cause)
