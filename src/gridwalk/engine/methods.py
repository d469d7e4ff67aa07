"""The table of search methods. The first that suits a grid is used, or else the general one."""

import math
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
from gridwalk.model.moves import EIGHT, FOUR, RIGHT_DOWN, has_unit_lengths
from gridwalk.model.rounding import rounding_bound

# A route to one goal, with cells to avoid, or to any of many goals. A field whose sources all start
# from 0, one where they differ, and one that is expected to reach few cells.
Task = Literal["route", "avoid", "nearest", "field", "uneven field", "small field"]
Maker = Callable[[Terrain, Caches], Search]


class Method(NamedTuple):
    tasks: Collection[Task]
    # The rules that it honours. A grid with any other passes it by.
    rules: Collection[str]
    suits: Callable[[Caches], bool]
    make: Maker


def _has_small_whole_prices(caches: Caches) -> bool:
    costs, exits = caches.costs, caches.layers.exits
    if not has_unit_lengths(caches.moves) or (exits is not None and exits.has_factors):
        return False
    return costs is None or costs.small is not None


def _waves(terrain: Terrain, caches: Caches) -> Search:
    return WaveSearch(terrain)


METHODS = (
    Method(
        tasks={"route", "avoid"},
        rules={"cost", "step_cost"},
        suits=lambda caches: caches.moves is FOUR and caches.has_one_cost,
        make=lambda terrain, _: HadlockSearch(terrain),
    ),
    Method(
        tasks={"route", "avoid"},
        rules={"cost", "step_cost"},
        suits=lambda caches: caches.moves is EIGHT and caches.has_one_cost,
        make=lambda terrain, caches: JumpPointSearch(terrain, caches.bit_map),
    ),
    Method(
        tasks={"route"},
        rules={"cost", "step_cost"},
        suits=lambda caches: caches.moves is RIGHT_DOWN and caches.has_one_cost,
        make=lambda terrain, _: RightDownSearch(terrain),
    ),
    Method(
        tasks={"route", "avoid", "nearest", "field"},
        rules={"cost", "exits"},
        suits=_has_small_whole_prices,
        make=_waves,
    ),
    # Between two given cells, the mean adds the same to every route: half the start's cost less
    # half the goal's.
    Method(
        tasks={"route", "avoid"},
        rules={"cost", "exits", "step_cost"},
        suits=_has_small_whole_prices,
        make=_waves,
    ),
)


def maker_for(caches: Caches, task: Task) -> Maker:
    for method in METHODS:
        honours_all = not caches.layers.unhonoured(method.rules)
        if task in method.tasks and honours_all and method.suits(caches):
            return method.make
    return _dijkstra if task.endswith("field") else _a_star


def _dijkstra(terrain: Terrain, caches: Caches) -> Search:
    return BestFirstSearch(terrain)


def _a_star(terrain: Terrain, caches: Caches) -> Search:
    return BestFirstSearch(terrain, *estimate_weights(caches))


def estimate_weights(caches: Caches) -> tuple[float, float]:
    """Weights for the longer and shorter axis, such that no move covers more than it costs."""
    lowest_cost = caches.lowest_cost
    spans = [
        (max(abs(down), abs(right)), min(abs(down), abs(right)), length)
        for (down, right), length in zip(caches.moves.offsets, caches.least_lengths, strict=True)
        if max(abs(down), abs(right)) < 2**31 and length < math.inf
    ]
    far = min((length / longer for longer, _, length in spans), default=0.0)
    spare = [(length - far * longer) / shorter for longer, shorter, length in spans if shorter]
    near = max(0.0, min([far, *spare]))
    # An estimate is four operations, over at most 2**28 cells. From weights of 2**12 up their
    # error could approach a whole unit, so the weights are kept that much below the truth.
    scale = lowest_cost - (rounding_bound(lowest_cost, 4) if lowest_cost * far > 2**12 else 0)
    return far * scale, near * scale
