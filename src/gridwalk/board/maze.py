"""What the Maze tab asks: a route, a distance field, walls to break, or a new maze."""

from random import Random
from typing import Annotated, Literal

import numpy as np
from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from gridwalk.board import wire
from gridwalk.board.limits import MAX_BREAKS, MAX_MAZE_CELLS, MAX_MAZE_SIDE, MAX_SLOW_CELLS
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import corners
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid
from gridwalk.model.limits import check_size
from gridwalk.model.moves import EIGHT, FOUR, PRESETS
from gridwalk.problems.kit import patterns
from gridwalk.solvers.changes import fewest_changes, fewest_steps
from gridwalk.solvers.cheapest import NoRoute, Route
from gridwalk.solvers.field import distances
from gridwalk.solvers.route import route

router = APIRouter()

Side = Annotated[int, Field(ge=1, le=MAX_MAZE_SIDE)]

_PATTERNS = {
    "perfect": patterns.perfect_maze,
    "loops": patterns.braided_maze,
    "scattered": patterns.scattered,
}
_UNREACHED, _MOST_LABELLED_CELLS, _MOST_LISTED_STEPS = 255, 2500, 5000


class MazeQuestion(BaseModel):
    rows: Side
    cols: Side
    walls: str
    cost: str | None = None
    start: Cell
    goal: Cell
    moves: str = "four"
    breaks: Annotated[int, Field(ge=0, le=MAX_BREAKS)] = 0
    route: bool = True
    heat: bool = False


class MazeOrder(BaseModel):
    rows: Side
    cols: Side
    kind: Literal["perfect", "loops", "scattered"]
    seed: int


@router.post("/maze")
def solve_maze(asked: MazeQuestion) -> JSONResponse:
    shape = asked.rows, asked.cols
    check_size(*shape, "a maze", MAX_MAZE_CELLS)
    if asked.breaks:
        check_size(*shape, "for breaking walls, a maze", MAX_SLOW_CELLS)
    if asked.moves not in PRESETS:
        raise InputError(f"moves must be one of {', '.join(PRESETS)}")
    cost = None if asked.cost is None else wire.to_floats(asked.cost, shape, "cost")
    grid = Grid(~wire.to_mask(asked.walls, shape, "walls"), cost=cost, moves=PRESETS[asked.moves])
    reply: dict[str, object] = {}
    if asked.heat:
        reply["heat"] = _heat(grid, asked.start)
    if asked.route:
        reply["route"] = _way(grid, asked.start, asked.goal, asked.breaks)
    return JSONResponse(reply)


@router.post("/generate")
def generate_maze(order: MazeOrder) -> JSONResponse:
    check_size(order.rows, order.cols, "a generated maze", MAX_SLOW_CELLS)
    walls = _PATTERNS[order.kind](Random(order.seed), (order.rows, order.cols))
    return JSONResponse({"walls": wire.from_mask(patterns.with_open_corners(walls))})


def _way(grid: Grid, start: Cell, goal: Cell, breaks: int) -> dict[str, object]:
    if breaks and (plan := fewest_steps(grid, start, goal, breaks)):
        return _found(plan.route, [change.cell for change in plan.changes])
    found = route(grid, start, goal)
    return _found(found, []) if found else _not_found(grid, found)


def _found(way: Route, opened: list[Cell]) -> dict[str, object]:
    path = way.cells if way.steps <= _MOST_LISTED_STEPS else corners(way.cells)
    measures = {"steps": way.steps, "cost": way.cost, "turns": way.turns}
    return {"found": True, **measures, "path": path.tolist(), "opened": opened}


def _not_found(grid: Grid, none: NoRoute) -> dict[str, object]:
    in_the_way = []
    if grid.passable.size <= MAX_SLOW_CELLS:
        # Costs do not bear on what is joined, and EIGHT joins just what FOUR does.
        plain = Grid(grid.passable, moves=FOUR if grid.moves == EIGHT else grid.moves)
        if plan := fewest_changes(plain, none._trip.start, none._trip.goal):
            in_the_way = [change.cell for change in plan.changes]
    reached = wire.from_mask(none._reached())
    return {"found": False, "reason": none.reason, "reached": reached, "inTheWay": in_the_way}


def _heat(grid: Grid, start: Cell) -> dict[str, object]:
    """Each cell's total as a shade from 0 to 254, and in full where there is room to print it."""
    totals = distances(grid, start).cost
    reached = np.isfinite(totals)
    farthest = float(totals.max(where=reached, initial=0))
    shades = np.where(reached, np.ceil(totals / (farthest or 1) * 254), _UNREACHED).astype(np.uint8)
    labels = (
        np.where(reached, totals, -1).reshape(-1).tolist()
        if totals.size <= _MOST_LABELLED_CELLS
        else []
    )
    return {"shades": wire.from_numbers(shades), "farthest": farthest, "labels": labels}
