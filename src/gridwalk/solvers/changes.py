"""The fewest arrows to turn or walls to open, and what more of them would buy."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gridwalk._kernels.changes import BLOCKED_CELL, OPEN_CELL, ChangeSearch
from gridwalk._kernels.terrain import Terrain
from gridwalk.model.arguments import Cell, CellLike, as_cell, as_whole
from gridwalk.model.arrays import Cells, frozen
from gridwalk.model.arrows import LETTERS, Arrows, arrows_along
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid
from gridwalk.model.limits import MAX_CELLS
from gridwalk.model.moves import FOUR, has_unit_lengths, needs_open_sides
from gridwalk.model.words import counted
from gridwalk.solvers.answer import Found, NoAnswer, Trip
from gridwalk.solvers.cheapest import Route
from gridwalk.solvers.engine import kernel_moves

_PIECE = 2**18


class Change(NamedTuple):
    """A turned arrow, as two letters, or an opened wall, `#` to `.`."""

    cell: Cell
    old: str
    new: str


@dataclass(frozen=True, eq=False, repr=False)
class Plan(Found):
    """The `changes` to make, in the order that the `route` meets them."""

    changes: tuple[Change, ...]
    route: Route
    _within: int | None

    def __repr__(self) -> str:
        return f"<Plan {counted(len(self.changes), 'change')}, {counted(self.route.steps, 'step')}>"


@dataclass(frozen=True, eq=False, repr=False)
class NoPlan(NoAnswer):
    """Falsy. `reason` says why no changes would do."""

    _trip: Trip
    _within: int | None


class Plans(list[Plan]):
    """A list of plans that remembers its question. When it is empty, `reason` says why."""

    def __init__(self, plans: Iterable[Plan], trip: Trip, max_changes: int | None) -> None:
        super().__init__(plans)
        self.reason = ""
        self._trip, self._max_changes = trip, max_changes


def fewest_changes(
    board: Grid | Arrows, start: CellLike, goal: CellLike, *, within: int | None = None
) -> Plan | NoPlan:
    """The fewest changes that lead to the goal in at most `within` steps, then the fewest steps.

    >>> fewest_changes(Arrows(["RD", "*L"]), (0, 0), (1, 0), within=1).changes
    (Change(cell=(0, 0), old='R', new='D'),)
    """
    trip = _checked_trip(board, start, goal)
    deadline = None if within is None else as_whole(within, "within")
    search = _search(trip)
    least = search.least_steps(*trip.start)
    if least < 0:
        return NoPlan(_out_of_reach(trip), trip, deadline)
    if deadline is not None and least > deadline:
        reason = (
            f"{trip.goal} is {counted(least, 'step')} from {trip.start} whatever is changed, "
            f"and the deadline is {deadline:,}"
        )
        return NoPlan(reason, trip, deadline)
    cells = next(search.plans(*trip.start, MAX_CELLS, _bound(deadline), steps_first=False))
    return _plan(trip, cells, deadline)


def tradeoff(
    board: Grid | Arrows, start: CellLike, goal: CellLike, *, max_changes: int | None = None
) -> Plans:
    """Every plan that no other beats on both counts: changes rising, steps strictly falling.

    >>> tradeoff(Arrows(["RD", "*L"]), (0, 0), (1, 0))
    [<Plan 0 changes, 3 steps>, <Plan 1 change, 1 step>]
    """
    trip = _checked_trip(board, start, goal)
    budget = None if max_changes is None else as_whole(max_changes, "max_changes")
    search = _search(trip)
    plans = Plans(reversed(list(_quickest_first(search, trip, budget))), trip, budget)
    if search.least_steps(*trip.start) < 0:
        plans.reason = _out_of_reach(trip)
    elif not plans:
        plans.reason = f"every way to {trip.goal} needs more than {counted(budget or 0, 'change')}"
    return plans


def fewest_steps(board: Grid | Arrows, start: Cell, goal: Cell, max_changes: int) -> Plan | None:
    """The last plan of the trade-off, found without the others."""
    trip = _checked_trip(board, start, goal)
    return next(_quickest_first(_search(trip), trip, max_changes), None)


def _quickest_first(search: ChangeSearch, trip: Trip, max_changes: int | None) -> Iterator[Plan]:
    starts_in_wall = isinstance(trip.board, Grid) and not trip.board._passable[trip.start]
    routes = search.plans(
        *trip.start, _bound(max_changes) - starts_in_wall, MAX_CELLS, steps_first=True
    )
    return (_plan(trip, cells, len(cells) - 1) for cells in routes)


def _bound(limit: int | None) -> int:
    """No plan enters a cell twice, so a larger limit is the same as none."""
    return MAX_CELLS if limit is None else min(limit, MAX_CELLS)


def _out_of_reach(trip: Trip) -> str:
    if isinstance(trip.board, Arrows):
        return f"every way from {trip.start} to {trip.goal} meets the *, which cannot be left"
    return f"these moves cannot lead from {trip.start} to {trip.goal}, even with every wall open"


def _checked_trip(board: Grid | Arrows, start: CellLike, goal: CellLike) -> Trip:
    if isinstance(board, Grid):
        moves = board.moves
        if board._cost is not None:
            raise InputError(
                "changes are traded against steps, so the grid can have no costs: "
                "use Grid(grid.passable, moves=grid.moves), or route() for the cheapest way"
            )
        if not has_unit_lengths(moves) or any(needs_open_sides(moves, to) for to in moves.offsets):
            raise InputError(
                "changes are traded against steps, so every move must have length 1 and may cut "
                "corners: use FOUR, or KING for diagonals"
            )
    elif not isinstance(board, Arrows):
        raise InputError(f"the board must be a Grid or Arrows, not {type(board).__name__}")
    ends = as_cell(start, board.shape, "the start"), as_cell(goal, board.shape, "the goal")
    return Trip(board, *ends, "fewest changes")


def _search(trip: Trip) -> ChangeSearch:
    board = trip.board
    if isinstance(board, Arrows):
        kinds, moves = board._codes, FOUR
    else:
        kinds = np.where(board._passable, np.uint8(OPEN_CELL), np.uint8(BLOCKED_CELL))
        moves = board.moves
    return ChangeSearch(Terrain(kinds, None, kernel_moves(moves)), *trip.goal)


def _plan(trip: Trip, cells: Cells, within: int | None) -> Plan:
    board = trip.board
    changes: list[Change] = []
    # In pieces, since Ctrl-C cannot stop one NumPy call over a very long route.
    for first in range(0, len(cells), _PIECE):
        if isinstance(board, Arrows):
            changes += _turned_arrows(board, cells[first : first + _PIECE + 1])
        else:
            piece = cells[first : first + _PIECE]
            walls = piece[~board._passable[piece[:, 0], piece[:, 1]]]
            changes += [Change((row, col), "#", ".") for row, col in walls.tolist()]
    return Plan(tuple(changes), Route(frozen(cells), float(len(cells) - 1), trip), within)


def _turned_arrows(board: Arrows, cells: Cells) -> list[Change]:
    needed = arrows_along(cells)
    present = board._codes[cells[:-1, 0], cells[:-1, 1]]
    turned = np.flatnonzero(needed != present)
    rows = np.column_stack((cells[turned], present[turned], needed[turned])).tolist()
    return [Change((row, col), LETTERS[old], LETTERS[new]) for row, col, old, new in rows]
