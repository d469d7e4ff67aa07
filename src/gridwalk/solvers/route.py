"""`route`: the cheapest, or of those the straightest."""

from gridwalk.model.arguments import CellLike
from gridwalk.model.grid import Grid
from gridwalk.solvers.cheapest import NoRoute, Route, cheapest_route
from gridwalk.solvers.turns import straightened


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
    return straightened(found) if fewest_turns and found else found
