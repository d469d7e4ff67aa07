"""The table of search methods. The first that suits a grid is used, or else the general one."""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from gridwalk._kernels.best_first import BestFirstSearch
from gridwalk._kernels.hadlock import HadlockSearch
from gridwalk._kernels.jump_points import JumpPointSearch
from gridwalk._kernels.right_down import RightDownSearch
from gridwalk._kernels.search import Search
from gridwalk._kernels.terrain import Terrain
from gridwalk._kernels.waves import WaveSearch
from gridwalk.engine.caches import Caches
from gridwalk.model.moves import EIGHT, FOUR, RIGHT_DOWN, Moves, has_unit_lengths
from gridwalk.model.rounding import rounding_bound

Task = Literal["route", "field"]
Maker = Callable[[Terrain, Caches], Search]


class Method(NamedTuple):
    tasks: Collection[Task]
    # The rules that it honours. A grid with any other passes it by.
    rules: Collection[str]
    suits: Callable[[Caches], bool]
    make: Maker


def _has_small_whole_prices(caches: Caches) -> bool:
    costs = caches.costs
    return has_unit_lengths(caches.moves) and (costs is None or costs.small is not None)


METHODS = (
    Method(
        tasks={"route"},
        rules=(),
        suits=lambda caches: caches.moves is FOUR,
        make=lambda terrain, _: HadlockSearch(terrain),
    ),
    Method(
        tasks={"route"},
        rules=(),
        suits=lambda caches: caches.moves is EIGHT,
        make=lambda terrain, caches: JumpPointSearch(terrain, caches.bit_map),
    ),
    Method(
        tasks={"route"},
        rules=(),
        suits=lambda caches: caches.moves is RIGHT_DOWN,
        make=lambda terrain, _: RightDownSearch(terrain),
    ),
    Method(
        tasks={"route", "field"},
        rules={"cost"},
        suits=_has_small_whole_prices,
        make=lambda terrain, _: WaveSearch(terrain),
    ),
)


def maker_for(caches: Caches, task: Task) -> Maker:
    for method in METHODS:
        honours_all = not caches.layers.unhonoured(method.rules)
        if task in method.tasks and honours_all and method.suits(caches):
            return method.make
    return _a_star if task == "route" else _dijkstra


def _dijkstra(terrain: Terrain, caches: Caches) -> Search:
    return BestFirstSearch(terrain)


def _a_star(terrain: Terrain, caches: Caches) -> Search:
    return BestFirstSearch(terrain, *_estimate_weights(caches.moves, caches.lowest_cost))


def _estimate_weights(moves: Moves, lowest_cost: float) -> tuple[float, float]:
    """Weights for the longer and shorter axis, such that no move covers more than it costs."""
    spans = [
        (max(abs(down), abs(right)), min(abs(down), abs(right)), length)
        for (down, right), length in zip(moves.offsets, moves.lengths, strict=True)
        if max(abs(down), abs(right)) < 2**31
    ]
    far = min((length / longer for longer, _, length in spans), default=0.0)
    spare = [(length - far * longer) / shorter for longer, shorter, length in spans if shorter]
    near = max(0.0, min([far, *spare]))
    # An estimate is four operations, over at most 2**28 cells. From weights of 2**12 up their
    # error could approach a whole unit, so the weights are kept that much below the truth.
    scale = lowest_cost - (rounding_bound(lowest_cost, 4) if lowest_cost * far > 2**12 else 0)
    return far * scale, near * scale
