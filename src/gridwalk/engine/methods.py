"""The table of search methods. The first that suits a grid is used, or else the general one."""

from collections.abc import Callable, Collection
from functools import lru_cache
from operator import attrgetter
from typing import Literal, NamedTuple

import numpy as np

from gridwalk._kernels.any_angle.any_angle import AnyAngleSearch
from gridwalk._kernels.general.bfs import BreadthFirstSearch
from gridwalk._kernels.general.buckets import BucketSearch
from gridwalk._kernels.general.staggered import StaggeredSearch
from gridwalk._kernels.jump_points.jump_points import JumpPointSearch
from gridwalk._kernels.preparing.ground import Ground
from gridwalk._kernels.shared.search import Search
from gridwalk._kernels.shared.terrain import Terrain
from gridwalk._kernels.side_moves.hadlock import HadlockSearch
from gridwalk._kernels.side_moves.right_down import RightDownSearch
from gridwalk.engine.caches import Caches
from gridwalk.engine.heuristics import heuristic_weights
from gridwalk.model.layers import ALL_RULES
from gridwalk.model.moves import (
    COMPASS,
    EIGHT,
    FOUR,
    KING,
    RIGHT_DOWN,
    Moves,
    has_unit_lengths,
    spacing_of,
)

# A route to one goal, with cells to avoid, or to any of many goals. A field whose sources all start
# from 0, one where they differ, and one that is expected to reach few cells.
# A field whose sources each count from their own distance, and such a one that is small.
# A line at any angle. Any search with a walker.
Task = Literal[
    "route",
    "avoid",
    "nearest",
    "field",
    "uneven field",
    "small field",
    "staggered field",
    "small staggered field",
    "any angle",
    "walker",
]
Maker = Callable[[Terrain, Caches], Search]

# Jumps count in a unit that is a power of two, which must not overflow for any cost within this.
_WIDEST_RANGE = 1e50
# A jumping search takes several times as long as the general one over a cell that is not calm.
_CALM_ENOUGH = 0.7


class Method(NamedTuple):
    tasks: Collection[Task]
    # The rules that it honours. A grid with any other passes it by.
    rules: Collection[str]
    make: Maker
    # The moves and the costs for which it is exact, and likely to be the quickest.
    takes_moves: Callable[[Moves], bool] = lambda _: True
    takes_ground: Callable[[Ground], bool] = bool


def _can_jump(moves: Moves) -> bool:
    if moves is EIGHT or moves is KING:
        return True
    if moves.offsets != COMPASS:
        return False
    up, down, left, right, diagonal, *others = moves.lengths
    is_even = up == down and left == right and others == [diagonal] * 3
    is_in_range = min(up, left) > 1 / _WIDEST_RANGE and diagonal < _WIDEST_RANGE
    return is_even and is_in_range and max(up, left) <= diagonal < up + left


def _is_four(moves: Moves) -> bool:
    return moves is FOUR


def _suits_dial(ground: Ground) -> bool:
    return not ground.is_near_lowest and ground.has_whole_costs()


def _suits_hadlock(ground: Ground) -> bool:
    return ground.is_near_lowest and ground.highest <= 255 and ground.has_whole_costs()


def _is_calm(ground: Ground) -> bool:
    """A cell that is as good as free needs the general search's way of not wandering."""
    is_calm = ground.calm_share >= _CALM_ENOUGH
    return is_calm and ground.lowest > max(1 / _WIDEST_RANGE, ground.highest / 2**40)


def _jumps_or_else(fallback: Maker) -> Maker:
    return lambda terrain, caches: JumpPointSearch(
        terrain, caches.ground.bit_map(), fallback(terrain, caches)
    )


def _dial(terrain: Terrain, caches: Caches) -> Search:
    return BreadthFirstSearch(terrain, caches.layers.cost is not None)


def _over_states(terrain: Terrain, caches: Caches) -> Search:
    from gridwalk._kernels.walkers.states import StateSearch

    return StateSearch(terrain, heuristic_weights(caches))


def _dijkstra(terrain: Terrain, caches: Caches) -> Search:
    return BucketSearch(terrain, None, _shortest_step(caches))


def _a_star(terrain: Terrain, caches: Caches) -> Search:
    settings = heuristic_weights(caches), _shortest_step(caches)
    if not _gains_from_both_ends(caches):
        return BucketSearch(terrain, *settings)
    return BucketSearch(
        terrain, *settings, lambda: BucketSearch(caches.terrain(inward=True), *settings)
    )


def _shortest_step(caches: Caches) -> float:
    """For each unit of cost. A slope's factors may be in any unit, such as hours a metre."""
    slope_cost = caches.layers.slope_cost
    level = 1 if slope_cost is None else float(np.interp(0, *slope_cost))
    return min(caches.moves.lengths) * (level or 1)


def _gains_from_both_ends(caches: Caches) -> bool:
    layers = caches.layers
    if layers.passable.ndim == 2 or caches.ground.is_near_lowest:
        return False
    # Even the cheapest step must raise the sum of the longest route, of 2**28 steps.
    dearest = caches.ground.highest * max(caches.moves.lengths) * layers.greatest_factor
    loses_no_step = caches.cheapest_step > max(1 / _WIDEST_RANGE, dearest / 2**22)
    return loses_no_step and not layers.unhonoured({*_COSTS, "exits", "third axis"})


_HAS_ONE_COST = attrgetter("has_one_cost")
_ROUTES: set[Task] = {"route", "avoid"}
_COSTS = {"cost", "step_cost"}
# An exit that multiplies a step's cost counts as one more rule.
_EVERY_RULE = ALL_RULES | {"exit factors"}

METHODS = (
    Method({"walker"}, _EVERY_RULE, _over_states),
    Method(
        {"staggered field", "small staggered field"},
        _EVERY_RULE,
        lambda terrain, _: StaggeredSearch(terrain),
    ),
    Method(
        tasks={"any angle"},
        rules=set(),
        make=lambda terrain, caches: AnyAngleSearch(
            terrain, caches.ground.bit_map(), *spacing_of(caches.moves)
        ),
    ),
    Method(_ROUTES, _COSTS, lambda terrain, _: HadlockSearch(terrain), _is_four, _HAS_ONE_COST),
    Method(
        _ROUTES,
        _COSTS,
        lambda terrain, caches: JumpPointSearch(terrain, caches.ground.bit_map()),
        _can_jump,
        _HAS_ONE_COST,
    ),
    Method(
        {"route"},
        _COSTS,
        lambda terrain, _: RightDownSearch(terrain),
        lambda moves: moves is RIGHT_DOWN,
        _HAS_ONE_COST,
    ),
    Method(
        {*_ROUTES, "nearest"},
        {*_COSTS, "exits", "third axis"},
        lambda terrain, _: BreadthFirstSearch(terrain, False),
        has_unit_lengths,
        _HAS_ONE_COST,
    ),
    # It runs along a maze's corridors.
    Method(
        _ROUTES,
        _COSTS,
        _a_star,
        lambda moves: moves is FOUR or moves.offsets == COMPASS,
        attrgetter("has_corridors"),
    ),
    Method(
        {"nearest", "field"},
        {"cost", "exits", "third axis"},
        _dial,
        has_unit_lengths,
        Ground.has_whole_costs,
    ),
    # Dial and Hadlock may ignore the mean. Between given cells it adds the same to every route of
    # steps of length 1: half the start's cost less half the goal's.
    Method(
        _ROUTES,
        _COSTS,
        _jumps_or_else(_dial),
        lambda moves: _can_jump(moves) and has_unit_lengths(moves),
        lambda ground: _is_calm(ground) and _suits_dial(ground),
    ),
    Method(_ROUTES, _COSTS, _jumps_or_else(_a_star), _can_jump, _is_calm),
    Method(_ROUTES, _COSTS, lambda terrain, _: HadlockSearch(terrain), _is_four, _suits_hadlock),
    Method(_ROUTES, {*_COSTS, "exits", "third axis"}, _dial, has_unit_lengths, _suits_dial),
)


def maker_for(caches: Caches, task: Task) -> Maker:
    rules, exits = caches.layers.rules, caches.layers.exits
    if exits is not None and exits.has_factors:
        rules = [*rules, "exit factors"]
    methods = methods_for(task, caches.moves, *rules)
    return next(each.make for each in methods if each.takes_ground(caches.ground))


@lru_cache(maxsize=256)
def methods_for(task: Task, moves: Moves, *rules: str) -> list[Method]:
    """They end with the general one. `moves` are in the kernels' order."""
    suited = [
        each
        for each in METHODS
        if task in each.tasks and set(rules).issubset(each.rules) and each.takes_moves(moves)
    ]
    return [*suited, Method({task}, rules, _dijkstra if task.endswith("field") else _a_star)]
