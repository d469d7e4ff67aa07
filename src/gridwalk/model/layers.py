"""Everything that a grid holds, and the only ways to make one such set from another."""

import math
from collections.abc import Collection
from functools import partial
from itertools import compress
from operator import is_not
from typing import Any, Final, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gridwalk._kernels.preparing.ground import Ground, copied_ground
from gridwalk.model import layer_checks as checks
from gridwalk.model.arguments import Cell, cell_at
from gridwalk.model.arrays import AnyArray, Cells, Mask, gaps_in
from gridwalk.model.errors import InputError
from gridwalk.model.exits import Exits, checked_exits
from gridwalk.model.limits import MAX_EXACT_TOTAL, check_shape
from gridwalk.model.links import Links, checked_links
from gridwalk.model.moves import (
    FOUR,
    SIX,
    Moves,
    axes_of,
    has_integer_lengths,
    long_moves_pay,
    with_unit_lengths,
)
from gridwalk.model.slopes import SlopeCost, check_heights, checked_slope_cost, copy_heights
from gridwalk.model.tiles import Tiles, checked_tiles
from gridwalk.model.words import quoted, sides

Box = tuple[slice, ...]
StepCost = Literal["enter", "mean"]

# The very string that `Layers` has as its default, since `rules` compares by identity.
ENTER: Final = "enter"
# What a call honours if it takes each step from `steps.pxd`, and has no window for a link to leave.
LOCAL_RULES = frozenset({"cost", "step_cost", "exits", "heights", "slope_cost", "long moves"})
ALL_RULES = LOCAL_RULES | {"links", "third axis"}


class Layers(NamedTuple):
    """Each field with a default is a rule, named as `Grid`'s keyword for it is.
    A volume's "third axis" and the "long moves" of sixteen neighbours count as rules too.

    A cell is a wall if `mask` closes it, or its cost is inf, or both. Each must be undone by its
    own edit, so a wall that has no cost of its own is kept as both.
    """

    mask: Mask
    passable: Mask
    moves: Moves
    # Whether every cost came as an integer, so that totals must stay exact.
    are_integers: bool
    # At least the sum of the passable cells' costs.
    ceiling: float
    tiles: Tiles | None
    # In the narrowest of the kernels' types that was known to lose nothing.
    cost: AnyArray | None = None
    step_cost: StepCost = ENTER
    exits: Exits | None = None
    links: Links | None = None
    # These two come together. A height is float32 or float64, and finite on every open cell.
    heights: AnyArray | None = None
    slope_cost: SlopeCost | None = None

    @property
    def rules(self) -> list[str]:
        """The names of those that bear on a step. With no costs, those that mix them do not."""
        given = list(compress(self._field_defaults, map(is_not, self[_FIRST_RULE:], _NO_RULES)))
        if self.mask.ndim == 3:
            given.insert(0, "third axis")
        if self.cost is None:
            return [name for name in given if name != "step_cost"]
        return [*given, "long moves"] if long_moves_pay(self.moves) else given

    @property
    def greatest_factor(self) -> float:
        """The most that a step's length and its cells' cost are multiplied by."""
        factor = 1 if self.exits is None else self.exits.greatest_factor
        return factor if self.slope_cost is None else factor * float(self.slope_cost.factors.max())

    def keywords(self) -> dict[str, Any]:
        """Those of a `Grid` like this one, but for its tiles."""
        rules = {name: getattr(self, name) for name in self._field_defaults}
        plain = {
            "exits": self.exits and dict(self.exits),
            "links": self.links and self.links[:3],
        }
        return {"passable": self.mask, "moves": self.moves, **rules, **plain}

    def check_overflow(self) -> None:
        # Long moves may pay for a cell several times.
        factor = max(self.greatest_factor, 1) * (4 if long_moves_pay(self.moves) else 1)
        by_links = 0 if self.links is None else sum(self.links.costs.tolist())
        checks.check_ceiling(self.ceiling * max(self.moves.lengths) * factor + by_links)

    def check_exact(self, initial: int = 0) -> None:
        """Refuse integers whose sum along a route, from so large a starting total, could round."""
        most = self.ceiling * max(self.moves.lengths) + initial
        if most < MAX_EXACT_TOTAL / 4 and self.links is None:
            return
        room = MAX_EXACT_TOTAL - initial - (0 if self.links is None else self.links.integer_total)
        if self.cost is not None and self.step_cost == "mean":
            room -= MAX_EXACT_TOTAL // 2  # A mean of whole numbers is a whole number of halves.
        has_integers = self.cost is not None or has_integer_lengths(self.moves)
        if self.are_integers and (has_integers or room < MAX_EXACT_TOTAL):
            checks.check_exact(
                self.passable, self.cost, self.ceiling, max(self.moves.lengths), room
            )

    def unhonoured(self, honoured: Collection[str]) -> list[str]:
        return [rule for rule in self.rules if rule not in honoured]

    def narrowed(self, kept: Mask) -> "Layers":
        """With only the `kept` passable cells open. What was a wall stays one of the same kind."""
        mask = kept if self.mask is self.passable else kept | (self.mask & ~self.passable)
        return self._replace(mask=mask, passable=kept)

    def cropped(self, box: Box) -> "Layers":
        assert not self.unhonoured(ALL_RULES - {"links"}), "a link could leave the box"
        exits = (whole := self.exits) and whole.mapped(lambda offset: whole[offset][box].copy())
        arrays = {name: each for name, each in self._asdict().items() if type(each) is np.ndarray}
        # One array may serve as two layers.
        distinct = {id(each): each for each in arrays.values()}
        parts: dict[int, Any] = {key: each[box].copy() for key, each in distinct.items()}
        cropped = {name: parts[id(each)] for name, each in arrays.items()}
        tiles = self.tiles and self.tiles._replace(codes=self.tiles.codes[box].copy())
        return self._replace(**cropped, exits=exits or None, tiles=tiles)

    def allowed_exits(self) -> Exits | None:
        """Bools that forbid just the moves that the exits and the slopes do."""
        exits = self.exits or Exits({})
        allowed = {offset: exits.allowed(offset) for offset in exits}
        if self.heights is not None and self.slope_cost is not None:
            for offset, length in zip(self.moves.offsets, self.moves.lengths, strict=True):
                is_gentle = self.slope_cost.allows(self.heights, offset, length)
                allowed[offset] = is_gentle & allowed.get(offset, True)
        return Exits(allowed) or None

    def by_steps(self) -> "Layers":
        """The same steps, each costing 1."""
        moves = with_unit_lengths(self.moves)
        size = float(self.passable.size)
        links = self.links and self.links._replace(
            costs=np.ones(len(self.links.costs)), integer_total=0
        )
        return self._replace(
            mask=self.passable,
            moves=moves,
            cost=None,
            ceiling=size,
            exits=self.allowed_exits(),
            links=links,
            heights=None,
            slope_cost=None,
        )

    def edited(self, cells: Cells, passable: ArrayLike | None, cost: ArrayLike | None) -> "Layers":
        at = tuple(cells.T)

        def locate(position: int) -> Cell:
            return tuple(cells[position].tolist())

        mask, costs, are_integers = self.mask, self.cost, self.are_integers
        if passable is not None:
            mask = mask.copy()
            mask[at] = open_values(passable, cells)
        if self.heights is not None and (bare := mask[at] & ~np.isfinite(self.heights[at])).any():
            cell = locate(int(bare.argmax()))
            raise InputError(f"cell {cell} has no height, so it cannot be opened")
        if cost is not None:
            given = _per_cell(cost, len(cells), "cost", math.inf)
            if given.dtype.kind == "f":
                are_integers = are_integers and bool(np.isinf(given).all())
            elif given.max() > MAX_EXACT_TOTAL:  # Storing it as a float could hide the excess.
                raise InputError(checks.PAST_EXACT)
            new_costs = copied_ground(np.zeros(given.shape, bool), given).arrays()[2]
            assert new_costs is not None
            old_costs = np.ones(mask.shape, np.uint8) if costs is None else costs
            costs = old_costs.astype(np.result_type(old_costs, new_costs))
            costs[at] = new_costs
        if costs is None:
            edited = self._replace(mask=mask, passable=mask)
            edited.check_exact()
            return edited

        changed_costs = costs[at]
        now_open = checks.open_cells(mask[at], changed_costs, locate)
        open_cells = self.passable.copy()
        open_cells[at] = now_open
        ceiling = self.ceiling + checks.cost_ceiling(now_open, changed_costs)
        if ceiling * max(self.moves.lengths) >= MAX_EXACT_TOTAL / 2:
            ceiling = checks.cost_ceiling(open_cells, costs)
        if cost is None and (shut := mask[at] & ~now_open).any():
            cell = locate(int(shut.argmax()))
            raise InputError(f"cell {cell} costs inf: to open it, give a finite cost= too")
        edited = self._replace(
            mask=mask, passable=open_cells, cost=costs, are_integers=are_integers, ceiling=ceiling
        )
        edited.check_exact()
        edited.check_overflow()
        return edited


_NO_RULES = tuple(Layers._field_defaults.values())
_FIRST_RULE = -len(_NO_RULES)


def layers_on(ground: Ground, moves: Moves, step_cost: StepCost = ENTER) -> Layers:
    mask, passable, cost = ground.arrays()
    return Layers(mask, passable, moves, ground.are_integers, ground.ceiling, None, cost, step_cost)


def checked_layers(
    passable: ArrayLike | None,
    moves: Moves | None,
    cost: ArrayLike | None = None,
    step_cost: object = "enter",
    exits: object = None,
    links: object = None,
    tiles: object = None,
    heights: ArrayLike | None = None,
    slope_cost: object = None,
) -> tuple[Layers, Ground | None]:
    """Copies of a caller's arrays, and their `Ground` if it still holds."""
    layers, ground = _checked_ground(_checked_mask(passable, cost, heights), moves, cost)
    shape, moves = layers.mask.shape, layers.moves
    if heights is not None or slope_cost is not None:
        layers = _with_slopes(layers, heights, slope_cost)
    if tiles is not None:
        layers = layers._replace(tiles=checked_tiles(tiles, shape))
    if step_cost is not layers.step_cost or exits is not None or links is not None:
        layers = layers._replace(
            step_cost=checked_step_cost(step_cost),
            exits=checked_exits(exits, shape, moves),
            links=checked_links(links, shape),
        )
    layers.check_exact()
    layers.check_overflow()
    return layers, ground if heights is None else None


def checked_step_cost(value: object) -> StepCost:
    if isinstance(value, str) and value in (ENTER, "mean"):
        return "mean" if value == "mean" else ENTER
    raise InputError(f"step_cost must be 'enter' or 'mean', not {quoted(value)}")


def _checked_mask(passable: ArrayLike | None, cost: object, heights: object) -> Mask:
    """Without `passable`, every cell of the costs or the heights is open."""
    arrays = {"passable": passable, "cost": cost, "heights": heights}
    name = next((name for name, array in arrays.items() if array is not None), None)
    if name is None:
        raise InputError("a Grid needs passable, cost= or heights=, to give it a shape")
    given = checks.as_numbers(arrays[name], name, masked_as=0)
    if given.ndim not in (2, 3):
        raise InputError(
            f"{name} must have rows and columns, or layers of them, but its shape is {given.shape}"
        )
    check_shape(given.shape)
    if passable is None:
        return np.ones(given.shape, bool)
    return checks.as_mask(given, partial(cell_at, shape=given.shape))


def _checked_ground(
    mask: Mask, moves: Moves | None, cost: ArrayLike | None
) -> tuple[Layers, Ground]:
    moves = (FOUR, SIX)[mask.ndim - 2] if moves is None else moves
    if not isinstance(moves, Moves):
        raise InputError(f"moves must be a Moves, such as gridwalk.EIGHT, not {quoted(moves)}")
    if axes_of(moves) != mask.ndim:
        kind, counts = ("a volume", "6, 18 or 26") if mask.ndim == 3 else ("2-D", "4, 8 or 16")
        raise InputError(
            f"this {sides(mask.shape)} grid is {kind}, but its moves have {axes_of(moves)} parts: "
            f"choose {counts} neighbours"
        )
    if cost is None:
        return layers_on(ground := copied_ground(mask, None), moves), ground
    given = checks.as_numbers(cost, "cost", masked_as=0, most=mask.size)
    if given.shape != mask.shape:
        raise InputError(f"cost has the shape {given.shape}, but passable {mask.shape}")
    if (gaps := gaps_in(cost)) is not None and gaps.any():
        ground = copied_ground(mask & ~gaps, np.where(gaps, np.float64(np.inf), given))
    else:
        ground = copied_ground(mask, given)
    layers = layers_on(ground, moves)._replace(are_integers=given.dtype.kind != "f")
    assert layers.cost is not None
    if not ground.lowest >= 0:
        checks.open_cells(layers.mask, layers.cost, partial(cell_at, shape=mask.shape))
    if layers.ceiling * max(moves.lengths) >= MAX_EXACT_TOTAL / 16:  # Too rough for the limits.
        ceiling = min(layers.ceiling, checks.cost_ceiling(layers.passable, layers.cost))
        layers = layers._replace(ceiling=ceiling)
    if layers.are_integers:
        checks.check_exact(layers.passable, given, layers.ceiling, max(moves.lengths))
    return layers, ground


def _with_slopes(layers: Layers, heights: ArrayLike | None, slope_cost: object) -> Layers:
    if heights is None or slope_cost is None:
        raise InputError("heights and slope_cost=(slopes, factors) go together: give both")
    if layers.mask.ndim == 3:
        raise InputError("heights are for a 2-D grid, and this is a volume")
    kept, gaps = copy_heights(heights, layers.mask.shape), gaps_in(heights)
    has_height = np.isfinite(kept)
    check_heights(kept, layers.passable if gaps is None else layers.passable & ~gaps)
    # A wall with no height is closed in the mask too, so that no new cost can open it.
    mask = layers.mask & has_height
    passable = mask if layers.passable is layers.mask else layers.passable & has_height
    return layers._replace(
        mask=mask, passable=passable, heights=kept, slope_cost=checked_slope_cost(slope_cost)
    )


def open_values(passable: ArrayLike, cells: Cells) -> Mask | bool:
    """One for all the cells of an edit, or one for each."""
    if type(passable) is bool:
        return passable
    given = _per_cell(passable, len(cells), "passable", 0)
    values = checks.as_mask(given, lambda position: tuple(cells[position].tolist()))
    return values.view(np.uint8).astype(bool)  # Pillow's booleans hold the byte 255.


def _per_cell(values: ArrayLike, count: int, name: str, masked_as: float) -> AnyArray:
    array = checks.as_numbers(values, name, masked_as, most=count)
    if array.shape not in ((), (count,)):
        raise InputError(f"{name} must be one value, or one for each of the {count} cells")
    return array.reshape(-1)
