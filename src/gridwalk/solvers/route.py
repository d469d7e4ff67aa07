"""`route`: the cheapest, or of those the straightest."""

from gridwalk.model.arguments import CellLike, CellsLike
from gridwalk.model.grid import Grid, refuse_other_rules
from gridwalk.solvers.cheapest import NoRoute, Route, cheapest_route, route_avoiding
from gridwalk.solvers.turns import straightened


def route(
    grid: Grid,
    start: CellLike,
    goal: CellLike,
    *,
    fewest_turns: bool = False,
    avoid: CellsLike | None = None,
) -> Route | NoRoute:
    """The cheapest route, or a falsy `NoRoute` that says why there is none.

    `fewest_turns` picks, among the cheapest routes, one with the fewest changes of direction.
    `avoid` closes cells for this query alone, but never its own ends.

    >>> route(Grid([[1, 1], [0, 1]]), (0, 0), (1, 1)).cells.tolist()
    [[0, 0], [0, 1], [1, 1]]
    >>> route(Grid([[0, 1]]), (0, 0), (0, 1))
    <NoRoute: the start (0, 0) is a wall>
    """
    if fewest_turns:
        refuse_other_rules(grid, {"cost", "step_cost", "exits"}, "fewest_turns")
    if avoid is None:
        found = cheapest_route(grid, start, goal)
    else:
        found = route_avoiding(grid, start, goal, avoid)
    return straightened(found) if fewest_turns and found else found
