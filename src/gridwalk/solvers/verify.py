"""Hands each kind of answer, with a certificate where it needs one, to its checker."""

import math
from collections.abc import Sequence

from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid
from gridwalk.proofs import plans, require, routes, tours
from gridwalk.proofs.world import World
from gridwalk.solvers.answer import Answer
from gridwalk.solvers.changes import NoPlan, Plan, Plans
from gridwalk.solvers.cheapest import NoRoute, Route
from gridwalk.solvers.field import Field, OutOfField, distances
from gridwalk.solvers.knight import NoTour, Tour


def verify(answer: Answer | Sequence[Answer]) -> None:
    """Returns None if the answer, or each in a list, is right, and raises `WrongAnswer` if not.

    >>> from gridwalk import knight_tour
    >>> verify(knight_tour((5, 5)))
    """
    match answer:
        case Route():
            _verify_route(answer)
        case OutOfField(_field=field, _trip=trip):
            verify(field)
            cell = trip.start if field._spread.inward else trip.goal
            require(field.cost[cell] == math.inf, f"the field has a route for {cell}")
        case NoRoute(_trip=(Grid() as grid, start, goal, _)):
            routes.check_no_route(_world(grid), start, goal, answer._reached())
        case Field(_spread=spread):
            question = _world(spread.grid), spread.sources, spread.limit, spread.inward
            routes.check_field(*question, answer.cost, spread.arrivals())
        case Plan():
            claim = _replay(answer)
            found = list(plans.best_arrivals(*answer.route._trip[:3], answer._within, claim[0]))
            require(found, "the plan misses its deadline")
            require(found[-1] == claim, f"(changes, steps) can be {found[-1]}, not {claim}")
        case NoPlan(_trip=trip):
            arrival = next(plans.best_arrivals(*trip[:3], answer._within, None), None)
            require(arrival is None, f"there is a plan with (changes, steps) of {arrival}")
        case Plans(_trip=trip):
            found = list(plans.best_arrivals(*trip[:3], None, answer._max_changes))[::-1]
            require(found == [_replay(plan) for plan in answer], f"the trade-off is {found}")
        case Tour():
            question_asked = answer._shape, answer._start, answer._must_close
            tours.check_tour(*question_asked, answer.cells, answer.closed)
        case NoTour():
            tours.check_no_tour(answer._shape, answer._start, answer._must_close)
        case list() | tuple():
            for each in answer:
                verify(each)
        case _:
            raise InputError(f"verify takes one of gridwalk's answers, not {type(answer).__name__}")


def _world(grid: Grid) -> World:
    return World(grid.passable, grid.cost, grid.moves)


def _verify_route(route: Route) -> None:
    grid, start, goal, aim = route._trip
    if aim == "fewest changes" or not isinstance(grid, Grid):
        plans.check_walk(grid, start, goal, route.cells, route.cost)
        return
    require(0 <= route.cost < math.inf, f"the route's cost is {route.cost}")
    world = _world(grid)
    labels = distances(grid, start, max_cost=route.cost * (1 + 1e-6)).cost
    turns = route.turns if aim == "fewest turns" else None
    routes.check_route(world, start, goal, route.cells, route.cost, turns, labels)


def _replay(plan: Plan) -> tuple[int, int]:
    board, start, goal, _ = plan.route._trip
    plans.check_walk(board, start, goal, plan.route.cells, plan.route.cost)
    plans.check_changes(board, plan.changes, plan.route.cells)
    return len(plan.changes), plan.route.steps
