from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

from gridwalk._kernels.preparing.ground import Ground
from gridwalk._kernels.shared.search import Search
from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.arrays import Cells
from gridwalk.model.grid import Grid

_Route = TypeVar("_Route")

def as_ends(start: object, goal: object, shape: Shape) -> tuple[Cell, Cell]: ...
def lent_route(
    pools: list[tuple[Callable[[Ground], bool], Callable[[Ground], Search], list[Search]]],
    ground: Ground,
    takes_mean: bool,
    start: Cell,
    goal: Cell,
) -> tuple[Cells, float] | Literal[False] | None: ...

class RouteMaker(Generic[_Route]):
    def __init__(
        self, route_type: type[_Route], question_type: type[Any], rest: tuple[Any, ...]
    ) -> None: ...
    def make(self, grid: Grid, start: Cell, goal: Cell, found: tuple[Cells, float]) -> _Route: ...
