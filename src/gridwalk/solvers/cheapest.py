"""The cheapest route between two cells, and the answers `Route` and `NoRoute`."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gridwalk._kernels.preparing.regions import Flood
from gridwalk._kernels.shared.queries import RouteMaker, as_ends, lent_route
from gridwalk.engine import Engine, Outcome, engine_of
from gridwalk.engine.first_query import POOLS_BY_ID, pools_for
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import Cells, Floats, Mask, corners, without_repeats
from gridwalk.model.grid import Grid, layers_of, readiest_form
from gridwalk.model.layers import ALL_RULES, ENTER, Layers
from gridwalk.model.overlay import Overlay
from gridwalk.model.pickling import public
from gridwalk.model.words import amount, counted
from gridwalk.solvers.answer import Found, NoAnswer
from gridwalk.solvers.closest import closest_cells
from gridwalk.solvers.questions import Spread, Trip
from gridwalk.solvers.spreading import owners_of, searched, totals_of


@public
@dataclass(frozen=True, eq=False, repr=False)
class Route(Found):
    """`cells` is a read-only N×2 or N×3 int32 array of every cell, both ends included.

    `states` has the walker's state at each cell, or is None if there was no walker.
    """

    cells: Cells
    cost: float
    question: Trip
    states: tuple[Any, ...] | None = None

    @property
    def steps(self) -> int:
        return len(self.cells) - 1

    @cached_property
    def turns(self) -> int:
        """How often a step differs from the one before it. A wait is no step here."""
        cells = self.cells if self.states is None else without_repeats(self.cells)
        return max(len(corners(cells)) - 2, 0)

    def __repr__(self) -> str:
        ends = f"{self.question.start} to {self.question.goal}"
        return f"<Route {ends}, {counted(self.steps, 'step')}, cost {amount(self.cost)}>"


@public
@dataclass(frozen=True, eq=False, repr=False)
class NoRoute(NoAnswer):
    """Falsy. `reason` says why there is no route."""

    question: Trip

    @cached_property
    def nearest(self) -> Cell | None:
        """The reachable cell closest to the goal in a straight line. None from a wall.

        Of several as close, it is the cheapest to reach. With a walker, only the cells where a
        route may end count.
        """
        within_reach, trip = reachable(self.question), self.question
        if (trip.spread is not None or trip.limit < math.inf) and trip.start != trip.goal:
            # Its starting total, or an earlier release's rounding, put it past the cap.
            within_reach[trip.goal] = False
        tied = closest_cells(within_reach, trip.goal)
        if len(tied) < 2:
            return next(iter(tied), None)
        return min(tied, key=_totals(trip).__getitem__)


plain_route = RouteMaker(Route, Trip, ("least cost", *Trip._field_defaults.values())).make


def cheapest_route(grid: Grid, start: Any, goal: Any) -> Route | NoRoute:
    found: Outcome = False
    form = readiest_form(grid)
    if type(form) is tuple:
        ground, moves, step_cost = form
        start, goal = as_ends(start, goal, ground.shape)
        pools = POOLS_BY_ID.get(id(moves)) or pools_for(moves)
        found = lent_route(pools, ground, step_cost is not ENTER, start, goal)
    elif type(form) is Overlay:
        start, goal = as_ends(start, goal, grid.shape)
        found = engine_of(form.base).route_under(form, start, goal)
        if found is None:  # Its ends are as the base has them.
            return no_route(layers_of(form.base), Trip(grid, start, goal, "least cost"))
    if found is False:
        engine = form if type(form) is Engine else engine_of(grid)
        start, goal = as_ends(start, goal, engine.shape)
        if engine.regions.labels is None or not engine.regions.separate(start, goal):
            search = engine.routes.borrow()
            if not (found := search.route(start, goal)):
                engine.regions.note_failure(search.last_work)
            engine.routes.give_back(search)
    if found:
        return plain_route(grid, start, goal, found)
    return no_route(layers_of(grid), Trip(grid, start, goal, "least cost"))


def no_route(layers: Layers, trip: Trip) -> NoRoute:
    if not layers.passable[trip.start]:
        return NoRoute(f"the start {trip.start} is a wall", trip)
    if trip.goals is None and not layers.passable[trip.goal]:
        return NoRoute(f"the goal {trip.goal} is a wall", trip)
    if trip.goals is not None and not layers.passable[tuple(trip.goals.T)].any():
        return NoRoute("every goal is a wall", trip)
    way = "line" if trip.aim == "any angle" else "sequence of moves"
    leads = "leads" if trip.walker is None else "takes the walker"
    reason = (
        f"no {way} {leads} from {trip.start} to {trip.goal if trip.goals is None else 'a goal'}"
    )
    if trip.walker is not None and not trip.walker.may_end.all():
        reason += " in a state that is done"
    reason += "" if trip.avoid is None else " past the avoided cells"
    reason += "" if trip.limit == math.inf else f" for {amount(trip.limit)} or less"
    return NoRoute(reason, trip)


def reachable(trip: Trip) -> Mask:
    """Where a route on this trip could end."""
    grid = trip.grid
    is_plain = trip.spread is None and trip.walker is None and trip.limit == math.inf
    if not is_plain or layers_of(grid).unhonoured(ALL_RULES - {"links"}):
        return np.isfinite(_totals(trip))
    if not grid.passable[trip.start]:
        return np.zeros(grid.shape, bool)
    return Flood(engine_of(grid).caches.terrain()).reachable(trip.start)


def _totals(trip: Trip) -> Floats:
    spread, start = trip.spread, np.array([trip.start], np.int32)
    if spread is not None and not spread.inward:
        return totals_of(spread, search := searched(spread), lambda: owners_of(spread, search))
    limit = trip.limit if spread is None else spread.limit
    if spread is not None and spread.initial is not None and limit < math.inf:
        limit = max(limit - float(spread.initial.min()), 0)
    return searched(Spread(trip.grid, start, limit, False, walker=trip.walker)).distances()
