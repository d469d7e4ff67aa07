"""Judge input and map files, in and out. A request carries a file's bytes, and never a path."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field

from gridwalk.board import limits, wire
from gridwalk.board.words import as_control
from gridwalk.formats.legend import Legend
from gridwalk.formats.loading import read_map
from gridwalk.formats.map import Map
from gridwalk.formats.source import Source, read_source
from gridwalk.model.arguments import Cell
from gridwalk.model.errors import InputError, InputWarning, worded
from gridwalk.model.limits import check_size
from gridwalk.model.moves import PRESETS
from gridwalk.problems import problem_named
from gridwalk.problems.problem import Problem
from gridwalk.solvers.nearest import route_to_nearest

# The longest side or largest size of each tab's problem, and how many numbers its case has.
_TABS = {
    "maze": (limits.MAX_MAZE_SIDE, 0),
    "knight": (limits.MAX_KNIGHT_SIDE, 2),
    "coin": (limits.MAX_COIN_SIDE, 1),
    "city": (limits.MAX_CITY_SIDE, 0),
    "pyramid": (limits.MAX_PYRAMID_SIZE, 1),
}
# Python's warning filters belong to the whole process.
_warnings_lock = threading.Lock()


class JudgeCase(BaseModel):
    rows: list[Annotated[str, Field(pattern=r"^[!-~]+$")]] = []
    numbers: list[Annotated[int, Field(ge=0, le=2**53)]] = []


class MapOptions(BaseModel):
    # It appears in messages, and its suffix hints at the format.
    label: Annotated[str, Field(max_length=255)] = ""
    wall: Annotated[str, Field(max_length=64)] = ""
    invert: bool = False


def read_judge_input(tab: str, data: bytes) -> dict[str, object]:
    with _collected_warnings() as oddities:
        case = _problem(tab).read(read_source(io.BytesIO(data), ""))
    largest = _TABS[tab][0]
    if max(case.shape if case.rows else case.numbers) > largest:
        raise InputError(f"the {tab} tab shows sizes up to {largest}; `gridwalk solve` takes more")
    if case.rows:
        check_size(case.shape[0], case.shape[1], "a board", limits.MAX_MAZE_CELLS)
    # No plan has more steps than this, and JavaScript holds no larger whole number.
    numbers = [min(number, 2**53 - 1) for number in case.numbers]
    return {"rows": case.rows, "numbers": numbers, "warnings": oddities}


def write_judge_input(tab: str, case: JudgeCase) -> dict[str, object]:
    problem = _problem(tab)
    if len(case.numbers) != _TABS[tab][1]:
        raise InputError(f"a {tab} case has {_TABS[tab][1]} numbers")
    text = problem.input_text(problem.case_type(tuple(case.rows), *case.numbers))
    problem.read(Source(text))  # The judge's own reader refuses what is not a case.
    return {"text": text}


def read_map_file(data: bytes, options: MapOptions) -> dict[str, object]:
    file, most, legend = io.BytesIO(data), limits.MAX_MAZE_CELLS, Legend(options.wall)
    with _collected_warnings() as oddities:
        found = read_map(file, options.label, None, None, legend, most, invert=options.invert)
    return {**describe_map(found), "warnings": oddities}


def describe_map(found: Map) -> dict[str, object]:
    grid = found.grid
    check_size(*grid.shape, "for the board, a map", limits.MAX_MAZE_CELLS)
    if max(grid.shape) > limits.MAX_MAZE_SIDE:
        raise InputError(f"the board shows maps of up to {limits.MAX_MAZE_SIDE} cells a side")
    if grid.cost is not None:
        check_size(*grid.shape, "for the board, a map with costs", limits.MAX_COSTED_CELLS)
    open_cells = np.flatnonzero(grid.passable)[[0, -1]] if grid.passable.any() else (0, 0)
    first, last = (divmod(int(index), grid.shape[1]) for index in open_cells)
    return {
        "rows": grid.shape[0],
        "cols": grid.shape[1],
        "walls": wire.from_mask(~grid.passable),
        "cost": None
        if grid.cost is None
        else wire.from_numbers(np.where(grid.passable, grid.cost, 1)),
        "start": found.start or first,
        "goal": _nearest_goal(found) or last,
        "hasEnds": found.start is not None and found.goal is not None,
        "moves": next(name for name, moves in PRESETS.items() if moves == grid.moves),
        "metres": found.frame.resolution if found.frame else 0,
    }


def _nearest_goal(found: Map) -> Cell | None:
    """The tab has one goal, so it takes the one that `gridwalk route` would."""
    if found.start is None or len(found.goals) < 2:
        return found.goal
    return route_to_nearest(found.grid, found.start, found.goals).question.goal


def _problem(tab: str) -> Problem[Any]:
    if tab not in _TABS:
        raise InputError(f"the tabs are {', '.join(_TABS)}")
    return problem_named(tab)


@contextmanager
def _collected_warnings() -> Iterator[list[str]]:
    oddities: list[str] = []
    with _warnings_lock, warnings.catch_warnings(record=True, action="always") as caught:
        yield oddities
    oddities += [
        worded(each.message, as_control) for each in caught if each.category is InputWarning
    ]
