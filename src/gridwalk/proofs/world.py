"""The rules of movement, restated over whole arrays."""

from collections.abc import Iterator, Mapping
from itertools import chain, combinations, product
from typing import Any, NamedTuple

import numpy as np

from gridwalk.model.arguments import Cell, Offset, Shape
from gridwalk.model.arrays import AnyArray, Floats, Mask
from gridwalk.model.errors import WrongAnswer
from gridwalk.model.layers import Box, Layers
from gridwalk.model.moves import is_guarded, long_moves_pay
from gridwalk.proofs import is_array, require

Place = Box | tuple[AnyArray, ...]
_STATED = {
    "cost",
    "step_cost",
    "exits",
    "links",
    "heights",
    "slope_cost",
    "third axis",
    "long moves",
}


class Steps(NamedTuple):
    """One move from every cell at once: from `here` to `there`, where `allowed`."""

    offset: Offset | None
    here: Place
    there: Place
    allowed: Mask
    step_cost: Floats | float


class World:
    def __init__(self, layers: Layers) -> None:
        unknown = layers.unhonoured(_STATED)
        assert not unknown, f"the proofs do not state the rule {unknown[0]}"
        self.layers, self.passable, self.moves = layers, layers.passable, layers.moves
        self.cost = None if layers.cost is None else layers.cost.astype(np.float64, copy=False)
        self._exits: Mapping[Cell, AnyArray] = layers.exits or {}

    def steps(self) -> Iterator[Steps]:
        """Every move. Links are apart, in `links`."""
        shape = self.passable.shape
        for offset, length in self._moves_that_fit():
            here = tuple(map(_span, shape, (-by for by in offset)))
            there = tuple(map(_span, shape, offset))
            yield Steps(offset, here, there, *self._rule(offset, length, here, there))

    def links(self) -> Iterator[Steps]:
        """All of them as one move, if there are any. Its cells are lists and not boxes."""
        if (links := self.layers.links) is not None:
            here, there = (tuple(cells.T) for cells in (links.starts, links.ends))
            yield Steps(None, here, there, self.passable[here] & self.passable[there], links.costs)

    def step_costs(self, starts: AnyArray, ends: AnyArray) -> Floats:
        """The least that one step between each pair of cells costs, or inf if none is legal."""
        step_costs, spans = np.full(len(starts), np.inf), (ends - starts).T.copy()
        for offset, length in self._moves_that_fit():
            made = np.flatnonzero((spans == np.array(offset)[:, None]).all(axis=0))
            here, there = (tuple(cells[made].T) for cells in (starts, ends))
            allowed, step_cost = self._rule(offset, length, here, there)
            step_costs[made] = np.where(allowed, step_cost, np.inf)
        for steps in self.links():
            cheapest: dict[int, float] = {}
            asked = self._keys(tuple(starts.T), tuple(ends.T))
            keys = self._keys(steps.here, steps.there)[steps.allowed].tolist()
            costs = np.asarray(steps.step_cost)[steps.allowed].tolist()
            for key, cost in zip(keys, costs, strict=True):
                cheapest[key] = min(cost, cheapest.get(key, cost))
            for step in np.flatnonzero(np.isin(asked, list(cheapest))).tolist():
                step_costs[step] = min(step_costs[step], cheapest[asked[step]])
        return step_costs

    def check_walk(self, cells: AnyArray, start: Cell, goal: Cell) -> None:
        """Its cells are open, and run between the ends. Its steps are not checked."""
        _check_cells(cells, self.passable.shape)
        check_ends(cells, start, goal)
        require(self.passable[tuple(cells.T)].all(), "the route crosses a wall")

    def replay(self, cells: AnyArray, start: Cell, goal: Cell) -> Floats:
        """Checks that `cells` is a legal walk between the ends, and returns each step's cost."""
        self.check_walk(cells, start, goal)
        step_costs = self.step_costs(cells[:-1], cells[1:])
        for step in np.flatnonzero(step_costs == np.inf)[:1].tolist():
            here, there = cells[step : step + 2].tolist()
            raise WrongAnswer(f"step {step + 1} {self._why_illegal(here, there)}")
        return step_costs

    def check_no_move_improves(self, labels: Floats, inward: bool) -> None:
        for steps in chain(self.steps(), self.links()):
            child, parent = (steps.here, steps.there) if inward else (steps.there, steps.here)
            improves = steps.allowed & (labels[parent] + steps.step_cost < labels[child])
            name = f"the move {steps.offset}" if steps.offset else "a link"
            require(not improves.any(), f"{name} improves a total")

    def _moves_that_fit(self) -> Iterator[tuple[Offset, float]]:
        for offset, length in zip(self.moves.offsets, self.moves.lengths, strict=True):
            if all(abs(by) < side for by, side in zip(offset, self.passable.shape, strict=True)):
                yield offset, length

    def _rule(
        self, offset: Cell, length: float, here: Any, there: Any
    ) -> tuple[Mask, Floats | float]:
        """Where a move is allowed, and its cost there."""
        allowed = self.passable[here] & self.passable[there]
        met = _cells_met(offset) if is_guarded(self.moves, offset) else ()
        between = [tuple(map(_shifted, here, by)) for by in met]
        for crossed in between:
            allowed &= self.passable[crossed]
        exits = self._exits.get(offset)
        if exits is not None:
            allowed &= exits[here] if exits.dtype == bool else exits[here] != np.inf
        step_cost: Floats | float = length
        if self.cost is not None:
            cost, takes_mean = (
                np.where(allowed, self.cost[there], 0),
                self.layers.step_cost == "mean",
            )
            if takes_mean:
                cost = 0.5 * (cost + np.where(allowed, self.cost[here], 0))
            if long_moves_pay(self.moves) and max(map(abs, offset)) > 1:
                first, second = (np.where(allowed, self.cost[each], 0) for each in between)
                both = first + second
                cost = 0.5 * (cost + 0.5 * both) if takes_mean else (cost + both) / 3
            step_cost = length * cost
        if exits is not None and exits.dtype != bool:
            step_cost = step_cost * np.where(allowed, exits[here], 0)
        if self.layers.slope_cost is not None:
            is_gentle, factor = self._slope_rule(length, here, there)
            allowed &= is_gentle
            step_cost = step_cost * np.where(allowed, factor, 0)
        return allowed, step_cost

    def _slope_rule(self, length: float, here: Any, there: Any) -> tuple[Mask, Floats]:
        """Where a move's slope is within those given, and its factor there."""
        heights, given = self.layers.heights, self.layers.slope_cost
        assert heights is not None and given is not None
        slopes, factors = given
        gradients = np.append(np.diff(factors) / np.diff(slopes), 0)
        with np.errstate(all="ignore"):
            slope = (heights[there].astype(np.float64) - heights[here]) / length
            below = slopes.searchsorted(slope, "right") - 1
            factor = factors[below] + gradients[below] * (slope - slopes[below])
        return (slope >= slopes[0]) & (slope <= slopes[-1]), np.maximum(factor, factors.min())

    def _why_illegal(self, here: list[int], there: list[int]) -> str:
        offset = tuple(np.subtract(there, here).tolist())
        if offset not in self.moves.offsets:
            return "is not a move" + " or a link" * (self.layers.links is not None)
        exits = self._exits.get(offset)
        if exits is not None and exits[*here] == (0 if exits.dtype == bool else np.inf):
            return "leaves by an exit that is forbidden"
        length = self.moves.lengths[self.moves.offsets.index(offset)]
        if self.layers.slope_cost and not self._slope_rule(length, tuple(here), tuple(there))[0]:
            return "is too steep"
        return "cuts a corner" if max(map(abs, offset)) == 1 else "passes over a wall"

    def _keys(self, here: Any, there: Any) -> AnyArray:
        """One number for each pair of cells."""
        shape = self.passable.shape
        first, second = (
            np.ravel_multi_index(cells, shape).astype(np.int64) for cells in (here, there)
        )
        keys: AnyArray = first * self.passable.size + second
        return keys


def _check_cells(cells: AnyArray, shape: Shape) -> None:
    is_listed = is_array(cells, (None, len(shape)), "i") and len(cells)
    require(is_listed, f"the cells are not an N×{len(shape)} array")
    require(((cells >= 0) & (cells < shape)).all(), "a cell is outside the board")


def check_ends(cells: AnyArray, start: Cell, goal: Cell) -> None:
    require(tuple(cells[0]) == start, f"the route does not begin at {start}")
    require(tuple(cells[-1]) == goal, f"the route does not end at {goal}")


def moves_along(cells: AnyArray, shape: Shape, offsets: tuple[Offset, ...]) -> AnyArray:
    """Which of `offsets` each step of a walk inside the board takes."""
    _check_cells(cells, shape)
    down, right = np.diff(cells, axis=0).T
    which = np.full(len(cells) - 1, -1, np.int8)
    for index, offset in enumerate(offsets):
        if abs(offset[0]) < shape[0] and abs(offset[1]) < shape[1]:
            which[(down == offset[0]) & (right == offset[1])] = index
    strays = np.flatnonzero(which < 0) + 1
    require(not len(strays), f"step {strays[:1].sum()} is not a move")
    return which


def _cells_met(offset: Offset) -> list[Cell]:
    """Between a move's ends. Its line meets a cube if it meets that square along every axis."""
    if len(offset) == 2:
        met: list[Cell] = list(_squares_met(offset))
    else:
        top, side, front = (set(_squares_met(pair)) for pair in combinations(offset, 2))
        met = [(*one, col) for one, (layer, col) in product(top, side) if layer == one[0]]
        met = [cell for cell in met if cell[1:] in front]
    return [cell for cell in met if any(cell) and cell != offset]


def _squares_met(offset: Offset) -> Iterator[Cell]:
    """Those whose corners are not all on one side of a move's line, its ends included."""
    down, right = abs(offset[0]), abs(offset[1])
    for row in range(down + 1):
        # The line is within half a cell of this row from the first column to the last.
        first = -((down - (2 * row - 1) * right) // (2 * down)) if down else 0
        last = ((2 * row + 1) * right + down) // (2 * down) if down else right
        for col in range(max(first, 0), min(last, right) + 1):
            yield row if offset[0] > 0 else -row, col if offset[1] > 0 else -col


def _shifted(lines: slice | AnyArray, by: int) -> slice | AnyArray:
    return slice(lines.start + by, lines.stop + by) if isinstance(lines, slice) else lines + by


def _span(size: int, shift: int) -> slice:
    return slice(max(shift, 0), size + min(shift, 0))
