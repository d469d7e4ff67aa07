"""Workspaces that belong to no grid, for the first route on one that has no rules but costs.

Many programs make a grid for each query, and on a small one, preparing an `Engine` would take
several times as long as the search. The method is the one that an engine would choose.
"""

from collections.abc import Callable
from functools import lru_cache, partial

from gridwalk._kernels.preparing.ground import Ground
from gridwalk._kernels.shared.search import Search
from gridwalk.engine.caches import Caches
from gridwalk.engine.kernel_moves import in_kernel_order
from gridwalk.engine.methods import Maker, methods_for
from gridwalk.model.layers import layers_on
from gridwalk.model.moves import COMPASS, EIGHT, FOUR, KING, Moves

Pool = tuple[Callable[[Ground], bool], Callable[[Ground], Search], list[Search]]


@lru_cache(maxsize=4)
def pools_for(moves: Moves) -> list[Pool]:
    """For `lent_route`. A terrain drops long moves that do not fit its map, so they have none."""
    if not set(moves.offsets) <= set(COMPASS):
        return []
    methods = methods_for("route", in_kernel_order(moves), "cost", "step_cost")
    return [(each.takes_ground, partial(_new_search, each.make, moves), []) for each in methods]


def _new_search(make: Maker, moves: Moves, ground: Ground) -> Search:
    caches = Caches(layers_on(ground, moves), ground)
    return make(caches.terrain(), caches)


# Hashing a move set would take a good share of a small query's time.
POOLS_BY_ID = {id(moves): pools_for(moves) for moves in (FOUR, EIGHT, KING)}
