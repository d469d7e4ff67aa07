"""What the Maze tab asks: a route, a distance field, walls to break, or a new maze."""

from dataclasses import replace
from random import Random
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, Field, NonNegativeInt

from gridwalk.board import wire
from gridwalk.board.limits import (
    MAX_BREAKS,
    MAX_MAZE_CELLS,
    MAX_MAZE_SIDE,
    MAX_SLOW_CELLS,
    MAX_TURN_COST,
)
from gridwalk.board.words import as_control, collected_warnings
from gridwalk.formats.map import Map, Reading, reading_of
from gridwalk.maps import patterns
from gridwalk.maps.checking import Barrier, thinnest_barrier
from gridwalk.maps.journey import Journey, ground_at, length_in_metres
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import Floats, Mask, corners
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid
from gridwalk.model.limits import check_shape, check_size
from gridwalk.model.moves import EIGHT, FOUR, PRESETS
from gridwalk.model.walker import Walker
from gridwalk.model.words import counted
from gridwalk.solvers.cheapest import reachable
from gridwalk.solvers.field import distances
from gridwalk.solvers.questions import Trip

Side = Annotated[int, Field(ge=1, le=MAX_MAZE_SIDE)]

# A line at any angle joins just what steps to the sides do.
_ANY_ANGLE = "any-angle"
_MOVES = {**PRESETS, _ANY_ANGLE: FOUR}
_PATTERNS = {
    "perfect": patterns.perfect_maze,
    "loops": patterns.braided_maze,
    "scattered": patterns.scattered,
}
# A shade is a byte.
_FARTHEST_SHADE, _UNREACHED = 254, 255
# More than any screen has room to print totals in.
_MOST_LABELLED_CELLS = 2**18
# A longer route is sent as its corners, which draw the same line.
_MOST_LISTED_STEPS = 5000
# All at once would take twice the field's memory again.
_ROWS_SHADED_AT_ONCE = 128


class Window(BaseModel):
    top: NonNegativeInt = 0
    left: NonNegativeInt = 0
    bottom: NonNegativeInt = 0
    right: NonNegativeInt = 0


class MazeQuestion(BaseModel):
    rows: Side
    cols: Side
    walls: str
    cost: str | None = None
    start: Cell
    goal: Cell
    moves: str = "four"
    breaks: Annotated[int, Field(ge=0, le=MAX_BREAKS)] = 0
    turn_cost: Annotated[float, Field(ge=0, le=MAX_TURN_COST, alias="turnCost")] = 0
    # A cell's side, on a robot's map.
    metres: Annotated[float, Field(ge=0, le=1e12)] = 0
    # What a file said of its cells, as in `Reading`. The gaps are a row and then a column for each.
    other_goals: Annotated[str | None, Field(alias="otherGoals")] = None
    zone: str | None = None
    zone_kind: Annotated[Literal["", "water", "unknown", "margin"], Field(alias="zoneKind")] = ""
    is_picture: Annotated[bool, Field(alias="isPicture")] = False
    corridor: Annotated[int, Field(ge=0, le=MAX_MAZE_SIDE)] = 0
    outside: str | None = None
    narrow_gaps: Annotated[list[NonNegativeInt] | None, Field(alias="narrowGaps")] = None
    route: bool = True
    heat: bool = False
    labelled: Window = Window()


class MazeOrder(BaseModel):
    rows: Side
    cols: Side
    kind: Literal["perfect", "loops", "scattered"]
    seed: int


def solve_maze(asked: MazeQuestion) -> dict[str, object]:
    shape = asked.rows, asked.cols
    check_size(*shape, "a maze", MAX_MAZE_CELLS)
    if asked.breaks:
        check_size(*shape, "for breaking walls, a maze", MAX_SLOW_CELLS)
    if asked.turn_cost:
        check_size(*shape, "with a turn cost, a maze", MAX_SLOW_CELLS)
    if asked.moves not in _MOVES:
        raise InputError(f"moves must be one of {', '.join(_MOVES)}")
    if asked.heat and asked.moves == _ANY_ANGLE:
        raise InputError("a distance field counts steps, so there is none at any angle")
    found = _as_map(asked)
    # An end in a picture's margin is moved to the opening beside it, or else refused.
    with collected_warnings() as moved:
        start, [goal] = Journey(found, as_control).ends(asked.start, asked.goal, None, None)
    found, asked = replace(found, goal=goal), asked.model_copy(update={"start": start})
    reply: dict[str, object] = {}
    if asked.route:
        way = _way(found, asked)
        reply["route"] = {**way, "warnings": moved + way["warnings"]}
    if asked.heat:
        reply["heat"] = {**_heat(_field(found, asked), asked.labelled), "breaks": asked.breaks}
    return reply


def generate_maze(order: MazeOrder) -> dict[str, object]:
    check_size(order.rows, order.cols, "a generated maze", MAX_SLOW_CELLS)
    walls = _PATTERNS[order.kind](Random(order.seed), (order.rows, order.cols))
    return {"walls": wire.from_mask(patterns.with_open_corners(walls))}


def _as_map(asked: MazeQuestion) -> Map:
    """The board, with what its file said of it. `Journey` then answers as for the command."""
    shape = asked.rows, asked.cols

    def mask(text: str | None, name: str) -> Mask | None:
        return None if text is None else wire.to_mask(text, shape, name)

    cost = None if asked.cost is None else wire.to_floats(asked.cost, shape, "cost")
    grid = Grid(~wire.to_mask(asked.walls, shape, "walls"), cost=cost, moves=_MOVES[asked.moves])
    others, gaps = mask(asked.other_goals, "otherGoals"), asked.narrow_gaps or []
    goals = [] if others is None else np.argwhere(others).tolist()
    zone: dict[str, Any] = {asked.zone_kind: mask(asked.zone, "zone")} if asked.zone_kind else {}
    reading = Reading(
        other_goals=tuple((row, col) for row, col in goals),
        # Its cells stand in for the picture, which the page does not keep.
        photo=grid.passable.view(np.uint8) if asked.is_picture else None,
        corridor=asked.corridor,
        outside=mask(asked.outside, "outside"),
        narrow_gaps=tuple(zip(gaps[::2], gaps[1::2], strict=False)),
        **zone,
    )
    return Map(grid, goal=asked.goal, _reading=reading)


def _way(found: Map, asked: MazeQuestion) -> dict[str, Any]:
    journey = Journey(found, as_control)
    with collected_warnings() as warnings:
        answer = journey.travel(
            asked.start,
            found.goals,
            breaks=asked.breaks or None,
            any_angle=asked.moves == _ANY_ANGLE,
            turn_cost=asked.turn_cost or None,
        )
    places = [cell for cell in journey.places if cell != asked.start]
    facts = {**journey.facts(answer), "warnings": warnings, "places": places}
    if not answer:
        return {**facts, **_what_blocks(found, asked, journey.barrier)}
    points = facts.pop("points" if "points" in facts else "cells")
    path = points if facts.get("steps", 0) <= _MOST_LISTED_STEPS else corners(points)
    if asked.metres:
        facts["metres"] = length_in_metres(points, asked.metres)
    return {"opened": [], **facts, "path": path.tolist()}


def _what_blocks(found: Map, asked: MazeQuestion, barrier: Barrier | None) -> dict[str, object]:
    """The cells that can be reached, and the fewest walls that are in the way."""
    grid, start, goal = found.grid, asked.start, found.goals[0]
    if asked.breaks:
        reached = grid.passable & (_walls_on_the_way(grid, start) <= asked.breaks)
    else:
        reached = reachable(Trip(ground_at(found, start), start, goal, "least cost"))
    # No wall is to blame for an end in water or in unknown space.
    zone = reading_of(found).water if asked.zone_kind == "water" else reading_of(found).unknown
    is_in_zone = zone is not None and (zone[start] or zone[goal])
    if not (barrier or is_in_zone) and grid.passable.size <= MAX_SLOW_CELLS:
        if len(found.goals) > 1:
            goal = min(found.goals, key=_walls_on_the_way(grid, start).__getitem__)
        barrier = thinnest_barrier(grid, start, goal)
    return {
        "reached": wire.from_mask(reached),
        "inTheWay": barrier.cells if barrier else [],
        "places": barrier.places if barrier and asked.is_picture else [],
    }


def _walls_on_the_way(grid: Grid, start: Cell) -> Floats:
    """The fewest that a route to each cell must break."""
    moves = FOUR if grid.moves == EIGHT else grid.moves
    walls = (~grid.passable).view(np.uint8)
    counts: Floats = distances(Grid(np.ones(grid.shape, bool), cost=walls, moves=moves), start).cost
    return counts + int(walls[start])


def _field(found: Map, asked: MazeQuestion) -> Floats:
    grid, start, breaks = found.grid, asked.start, asked.breaks
    if not breaks:
        walker = Walker.turning(asked.turn_cost) if asked.turn_cost else None
        return distances(ground_at(found, start), start, walker=walker).cost
    what = f"for a distance field with {counted(breaks, 'wall')} to break, a maze"
    check_shape(grid.shape, what, MAX_MAZE_CELLS // (breaks + 1))
    walls = (~grid.passable).view(np.uint8)
    breaker = Walker(
        int(walls[start]),
        lambda broken, _, wall: (broken + wall, 0) if broken + wall <= breaks else None,
    )
    anywhere = Grid(np.ones(grid.shape, bool), tiles=walls, moves=grid.moves)
    return np.where(walls, np.inf, distances(anywhere, start, walker=breaker).cost)


def _heat(totals: Floats, labelled: Window) -> dict[str, object]:
    """Each cell's total as a shade, and in full where the page has room to print it."""
    reached = np.isfinite(totals)
    farthest = float(totals.max(where=reached, initial=0))
    shades = np.empty(totals.shape, np.uint8)
    for first in range(0, len(totals), _ROWS_SHADED_AT_ONCE):
        rows = slice(first, first + _ROWS_SHADED_AT_ONCE)
        shares = totals[rows] / (farthest or 1)
        shades[rows] = np.minimum(np.ceil(shares * _FARTHEST_SHADE), _UNREACHED)
    part = np.s_[labelled.top : labelled.bottom, labelled.left : labelled.right]
    if totals[part].size > _MOST_LABELLED_CELLS:
        raise InputError(f"at most {_MOST_LABELLED_CELLS:,} cells can be labelled")
    return {
        "shades": wire.from_numbers(shades),
        "farthest": farthest,
        "labels": np.where(reached[part], totals[part], -1).tolist(),
        "corner": (labelled.top, labelled.left),
    }
