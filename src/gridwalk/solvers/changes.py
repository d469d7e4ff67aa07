"""The fewest arrows to turn or walls to open, and what more of them would buy."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gridwalk._kernels.preparing.ground import Ground
from gridwalk._kernels.puzzles.changes import BLOCKED_CELL, OPEN_CELL, ChangeSearch
from gridwalk._kernels.shared.terrain import Terrain
from gridwalk.engine.deadlines import best_within, quickest_first
from gridwalk.engine.kernel_moves import kernel_moves
from gridwalk.model.arguments import Cell, CellLike, as_cell, as_whole
from gridwalk.model.arrays import Cells, frozen
from gridwalk.model.arrows import LETTERS, Arrows, arrows_along, codes_of
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid, layers_of, refuse_other_rules
from gridwalk.model.limits import MAX_CELLS
from gridwalk.model.moves import FOUR, has_unit_lengths, is_guarded, without_wait
from gridwalk.model.pickling import public
from gridwalk.model.words import counted
from gridwalk.solvers.answer import Found, NoAnswer
from gridwalk.solvers.cheapest import Route
from gridwalk.solvers.questions import (
    ChangeQuestion,
    Trip,
    restored_with_questions,
    stored_with_questions,
)

_PIECE = 2**18


@public
class Change(NamedTuple):
    """A turned arrow, as two letters, or an opened wall, `#` to `.`."""

    cell: Cell
    old: str
    new: str


@public
@dataclass(frozen=True, eq=False, repr=False)
class Plan(Found):
    """The `changes` to make, in the order that the `route` meets them."""

    changes: tuple[Change, ...]
    route: Route
    question: ChangeQuestion

    def __repr__(self) -> str:
        return f"<Plan {counted(len(self.changes), 'change')}, {counted(self.route.steps, 'step')}>"


@public
@dataclass(frozen=True, eq=False, repr=False)
class NoPlan(NoAnswer):
    """Falsy. `reason` says why no changes would do."""

    question: ChangeQuestion


@public
class Plans(list[Plan]):
    """A list of plans that remembers its question. When it is empty, `reason` says why."""

    reason = ""

    def __init__(self, plans: Iterable[Plan], question: ChangeQuestion) -> None:
        super().__init__(plans)
        self.question = question

    def __getstate__(self) -> dict[str, Any]:
        return stored_with_questions(vars(self))

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "version" in state:
            vars(self).update(restored_with_questions(state))
            return
        board, start, goal = state["_trip"][:3]
        self.question = ChangeQuestion(board, start, goal, max_changes=state["_max_changes"])
        self.reason = state["reason"]


def fewest_changes(
    board: Grid | Arrows, start: CellLike, goal: CellLike, *, within: int | None = None
) -> Plan | NoPlan:
    """The fewest changes that lead to the goal in at most `within` steps, then the fewest steps.

    >>> fewest_changes(Arrows(["RD", "*L"]), (0, 0), (1, 0), within=1).changes
    (Change(cell=(0, 0), old='R', new='D'),)
    """
    asked = _checked_question(board, start, goal)
    deadline = None if within is None else as_whole(within, "within")
    asked = asked._replace(within=deadline)
    search = _search(asked)
    least = search.least_steps(*asked.start)
    if least < 0:
        return NoPlan(_out_of_reach(asked), asked)
    if deadline is not None and least > deadline:
        reason = (
            f"{asked.goal} is {counted(least, 'step')} from {asked.start} whatever is changed, "
            f"and the deadline is {deadline:,}"
        )
        return NoPlan(reason, asked)
    rows, cols = board.shape
    return _plan(asked, best_within(search, asked.start, _bound(deadline), rows * cols))


def tradeoff(
    board: Grid | Arrows, start: CellLike, goal: CellLike, *, max_changes: int | None = None
) -> Plans:
    """Every plan that no other beats on both counts: changes rising, steps strictly falling.

    >>> tradeoff(Arrows(["RD", "*L"]), (0, 0), (1, 0))
    [<Plan 0 changes, 3 steps>, <Plan 1 change, 1 step>]
    """
    asked = _checked_question(board, start, goal)
    budget = None if max_changes is None else as_whole(max_changes, "max_changes")
    search = _search(asked)
    plans = Plans(
        reversed(list(_quickest_first(search, asked, budget))), asked._replace(max_changes=budget)
    )
    if search.least_steps(*asked.start) < 0:
        plans.reason = _out_of_reach(asked)
    elif not plans:
        plans.reason = f"every way to {asked.goal} needs more than {counted(budget or 0, 'change')}"
    return plans


def fewest_steps(board: Grid | Arrows, start: Cell, goal: Cell, max_changes: int) -> Plan | None:
    """The last plan of the trade-off, found without the others."""
    asked = _checked_question(board, start, goal)
    return next(_quickest_first(_search(asked), asked, max_changes), None)


def count_fewest_steps(board: Grid, start: Cell, goal: Cell, max_changes: int) -> int | None:
    """The steps of `fewest_steps`, without the memory that finding its route takes."""
    budget = _bound(max_changes) - (not board.passable[start])
    steps = _search(_checked_question(board, start, goal)).fewest_steps(start[0], start[1], budget)
    return None if steps < 0 else steps


def _quickest_first(
    search: ChangeSearch, asked: ChangeQuestion, max_changes: int | None
) -> Iterator[Plan]:
    starts_in_wall = isinstance(asked.board, Grid) and not asked.board.passable[asked.start]
    most = _bound(max_changes) - starts_in_wall
    routes = quickest_first(search, asked.start, most, math.prod(asked.board.shape))
    return (_plan(asked._replace(within=len(cells) - 1), cells) for cells in routes)


def _bound(limit: int | None) -> int:
    """No plan enters a cell twice, so a larger limit is the same as none."""
    return MAX_CELLS if limit is None else min(limit, MAX_CELLS)


def _out_of_reach(asked: ChangeQuestion) -> str:
    if isinstance(asked.board, Arrows):
        return f"every way from {asked.start} to {asked.goal} meets the *, which cannot be left"
    return f"these moves cannot lead from {asked.start} to {asked.goal}, even with every wall open"


def _checked_question(board: Grid | Arrows, start: CellLike, goal: CellLike) -> ChangeQuestion:
    if isinstance(board, Grid):
        moves = without_wait(board.moves)
        costed = {"cost", "step_cost", "long moves"}  # These get the advice below.
        refuse_other_rules(board, costed, "a search for changes to walls")
        if layers_of(board).cost is not None:
            raise InputError(
                "changes are traded against steps, so the grid can have no costs: "
                "use Grid(grid.passable, moves=grid.moves), or route() for the cheapest way"
            )
        if not has_unit_lengths(moves) or any(is_guarded(moves, to) for to in moves.offsets):
            raise InputError(
                "changes are traded against steps, so every move must have length 1 and may cut "
                "corners: use FOUR, or KING for diagonals"
            )
    elif not isinstance(board, Arrows):
        raise InputError(f"the board must be a Grid or Arrows, not {type(board).__name__}")
    ends = as_cell(start, board.shape, "the start"), as_cell(goal, board.shape, "the goal")
    return ChangeQuestion(board, *ends)


def _search(asked: ChangeQuestion) -> ChangeSearch:
    board = asked.board
    if isinstance(board, Arrows):
        kinds, moves = codes_of(board), FOUR
    else:
        kinds = np.where(board.passable, np.uint8(OPEN_CELL), np.uint8(BLOCKED_CELL))
        moves = without_wait(board.moves)
    return ChangeSearch(Terrain(Ground(kinds), kernel_moves(moves)), *asked.goal)


def _plan(asked: ChangeQuestion, cells: Cells) -> Plan:
    board = asked.board
    changes: list[Change] = []
    # In pieces, since Ctrl-C cannot stop one NumPy call over a very long route.
    for first in range(0, len(cells), _PIECE):
        if isinstance(board, Arrows):
            changes += _turned_arrows(board, cells[first : first + _PIECE + 1])
        else:
            piece = cells[first : first + _PIECE]
            walls = piece[~board.passable[piece[:, 0], piece[:, 1]]]
            changes += [Change((row, col), "#", ".") for row, col in walls.tolist()]
    trip = Trip(board, asked.start, asked.goal, "fewest changes")
    return Plan(tuple(changes), Route(frozen(cells), float(len(cells) - 1), trip), asked)


def _turned_arrows(board: Arrows, cells: Cells) -> list[Change]:
    needed = arrows_along(cells)
    present = codes_of(board)[cells[:-1, 0], cells[:-1, 1]]
    turned = np.flatnonzero(needed != present)
    rows = np.column_stack((cells[turned], present[turned], needed[turned])).tolist()
    return [Change((row, col), LETTERS[old], LETTERS[new]) for row, col, old, new in rows]
