"""`route`, and its choice of the fewest turns among the cheapest routes."""

import math

import numpy as np

from gridwalk._kernels.turns import TurnSearch
from gridwalk.model.arguments import CellLike
from gridwalk.model.arrays import frozen
from gridwalk.model.grid import Grid
from gridwalk.solvers.answer import Trip
from gridwalk.solvers.cheapest import NoRoute, Route, cheapest_route
from gridwalk.solvers.engine import engine_of
from gridwalk.solvers.field import distances_to
from gridwalk.solvers.window import window


def route(
    grid: Grid, start: CellLike, goal: CellLike, *, fewest_turns: bool = False
) -> Route | NoRoute:
    """The cheapest route, or a falsy `NoRoute` that says why there is none.

    `fewest_turns` picks, among the cheapest routes, one with the fewest changes of direction.

    >>> route(Grid([[1, 1], [0, 1]]), (0, 0), (1, 1)).cells.tolist()
    [[0, 0], [0, 1], [1, 1]]
    >>> route(Grid([[0, 1]]), (0, 0), (0, 1))
    <NoRoute: the start (0, 0) is a wall>
    """
    found = cheapest_route(grid, start, goal)
    return _straightened(grid, found) if fewest_turns and found else found


def _rounding(grid: Grid, found: Route) -> float:
    """How far apart rounding can put two totals of the same steps. Whole numbers are exact."""
    costs = np.ones(1) if grid._cost is None else grid._cost[grid._passable]
    is_whole = not (costs % 1).any() and not (np.array(grid.moves.lengths) % 1).any()
    return 0.0 if is_whole and found.cost <= 2**53 else found.cost * (found.steps + 4) * 2**-51


def _straightened(grid: Grid, found: Route) -> Route:
    _, start, goal, _ = found._trip
    costs = engine_of(grid).costs
    cheapest_step = min(grid.moves.lengths) * (1 if costs is None else costs.lowest)
    most_steps = found.cost / cheapest_step if cheapest_step else math.inf
    near = window(grid, start, goal, int(min(most_steps, grid._passable.size)) + 1)
    left = distances_to(near.grid, near.goal, max_cost=found.cost * (1 + 1e-6)).cost
    search = TurnSearch(engine_of(near.grid).terrain(), left, _rounding(near.grid, found))
    straightest = search.route(*near.start, *near.goal)
    assert straightest is not None
    cells = frozen(straightest[0] + np.array(near.corner, np.int32))
    return Route(cells, straightest[1], Trip(grid, start, goal, "fewest turns"))
