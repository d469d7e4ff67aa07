"""What the Knight, Coin, City and Pyramid tabs ask."""

from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field

from gridwalk.board import limits, wire
from gridwalk.model.arguments import Cell, as_cell
from gridwalk.model.arrows import Arrows
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid
from gridwalk.model.moves import RIGHT_DOWN
from gridwalk.solvers.changes import fewest_changes, tradeoff
from gridwalk.solvers.count import count_routes
from gridwalk.solvers.field import distances
from gridwalk.solvers.knight import knight_tour
from gridwalk.solvers.knight.rule import why_no_tour
from gridwalk.solvers.pyramid import pyramid


class KnightQuestion(BaseModel):
    rows: Annotated[int, Field(ge=1, le=limits.MAX_KNIGHT_SIDE)]
    cols: Annotated[int, Field(ge=1, le=limits.MAX_KNIGHT_SIDE)]
    start: Cell
    closed: bool = False
    tour: bool = True


class CoinQuestion(BaseModel):
    letters: Annotated[
        list[Annotated[str, Field(max_length=limits.MAX_COIN_SIDE)]],
        Field(max_length=limits.MAX_COIN_SIDE),
    ]
    deadline: Annotated[int, Field(ge=0)]


class CityQuestion(BaseModel):
    rows: Annotated[int, Field(ge=1, le=limits.MAX_CITY_SIDE)]
    cols: Annotated[int, Field(ge=1, le=limits.MAX_CITY_SIDE)]
    walls: str


class PyramidQuestion(BaseModel):
    rows: Annotated[int, Field(le=limits.MAX_PYRAMID_SIZE)]


def solve_knight(asked: KnightQuestion) -> dict[str, object]:
    shape = asked.rows, asked.cols
    reason = why_no_tour(shape, as_cell(asked.start, shape, "the start"), asked.closed)
    barren = [bool(why_no_tour(shape, (row, col), asked.closed)) for row, col in np.ndindex(shape)]
    reply: dict[str, object] = {"barren": wire.from_mask(np.array(barren)), "reason": reason}
    if asked.tour and (tour := knight_tour(shape, asked.start, closed=asked.closed)):
        reply["tour"] = {"cells": tour.cells.tolist(), "closed": tour.closed}
    return reply


def solve_coin(asked: CoinQuestion) -> dict[str, object]:
    board = Arrows(asked.letters)
    if board.goal is None:
        raise InputError("the board has no *")
    curve = [(len(plan.changes), plan.route.steps) for plan in tradeoff(board, (0, 0), board.goal)]
    plan = fewest_changes(board, (0, 0), board.goal, within=asked.deadline)
    if not plan:
        return {"curve": curve, "reason": plan.reason}
    return {"curve": curve, "plan": {"changes": plan.changes, "path": plan.route.cells.tolist()}}


def solve_city(asked: CityQuestion) -> dict[str, object]:
    grid = Grid(~wire.to_mask(asked.walls, (asked.rows, asked.cols), "walls"), moves=RIGHT_DOWN)
    field, goal = distances(grid, (0, 0)), (asked.rows - 1, asked.cols - 1)
    found = field.route(goal)
    return {
        "path": found.cells.tolist() if found else None,
        "reached": wire.from_mask(np.isfinite(field.cost)),
        # As text, since JavaScript's numbers would round it.
        "routes": str(count_routes(grid, (0, 0), goal)),
    }


def solve_pyramid(asked: PyramidQuestion) -> dict[str, object]:
    characters = np.frombuffer("".join(pyramid(asked.rows)).encode(), np.uint8)
    return {"stars": wire.from_mask(characters == ord("*"))}
