"""The shortest line at any angle, and whether a straight one is clear."""

from dataclasses import dataclass

from gridwalk._kernels.any_angle import AnyAngleSearch, can_see
from gridwalk.engine import engine_of
from gridwalk.model.arguments import CellLike, as_cell
from gridwalk.model.arrays import Floats, frozen
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid, layers_of
from gridwalk.model.layers import Layers
from gridwalk.model.pickling import public
from gridwalk.model.words import amount, counted
from gridwalk.solvers.answer import Found
from gridwalk.solvers.cheapest import NoRoute, no_route
from gridwalk.solvers.questions import Trip


@public
@dataclass(frozen=True, eq=False, repr=False)
class Polyline(Found):
    """`points` is a read-only N×2 float64 array of (row, col): the ends, and each bend between."""

    points: Floats
    length: float
    question: Trip

    def __repr__(self) -> str:
        ends = f"{self.question.start} to {self.question.goal}"
        return f"<Polyline {ends}, {measures_of_line(self)}>"


def measures_of_line(line: Polyline) -> str:
    return f"length {amount(line.length)}, {counted(max(len(line.points) - 2, 0), 'bend')}"


def any_angle_route(grid: Grid, start: CellLike, goal: CellLike) -> Polyline | NoRoute:
    """The shortest line between two cells' centres, or a falsy `NoRoute`.

    Cell (r, c) is the unit square round the point (r, c). The line may touch a wall, but not pass
    between two that meet, nor between one and the map's edge. The grid's moves play no part.

    >>> any_angle_route(Grid([[1, 0, 1], [1, 1, 1]]), (0, 0), (0, 2)).points.tolist()
    [[0.0, 0.0], [0.5, 0.5], [0.5, 1.5], [0.0, 2.0]]
    """
    engine = engine_of(grid)
    passable = _without_rules(engine.layers, "any_angle_route").passable
    start = as_cell(start, engine.shape, "the start")
    goal = as_cell(goal, engine.shape, "the goal")
    trip, regions = Trip(grid, start, goal, "any angle"), engine.regions_by_sides
    if passable[start] and passable[goal] and not regions.separate(start, goal):
        pool = engine.pool("any angle")
        search = pool.borrow()
        assert isinstance(search, AnyAngleSearch)
        found, work = search.line(*start, *goal), search.last_work
        pool.give_back(search)
        if found:
            return Polyline(frozen(found[0]), found[1], trip)
        regions.note_failure(work)
    return no_route(engine.layers, trip)


def visible(grid: Grid, a: CellLike, b: CellLike) -> bool:
    """Whether `any_angle_route` may take the straight line between two cells. From a wall, no.

    >>> visible(Grid([[1, 0], [1, 1]]), (0, 0), (1, 1))
    True
    >>> visible(Grid([[1, 0], [0, 1]]), (0, 0), (1, 1))
    False
    """
    passable = _without_rules(layers_of(grid), "visible").passable
    first = as_cell(a, passable.shape, "the first cell")
    return can_see(passable, *first, *as_cell(b, passable.shape, "the second cell"))


def _without_rules(layers: Layers, call: str) -> Layers:
    if rules := layers.rules:
        cause = f"{call} cannot honour this grid's {rules[0]}"
        raise InputError(f"{cause}: to go by its walls alone, use Grid(grid.passable)")
    return layers
