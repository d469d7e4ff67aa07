"""A*'s heuristic, where every cell costs 1. The kernels scale it by the lowest cost."""

import math
from functools import lru_cache

from gridwalk.engine.caches import Caches
from gridwalk.model.arguments import Offset

# For the longest axis to the goal, the next, and in a volume the shortest.
Weights = tuple[float, float, float]


def heuristic_weights(caches: Caches) -> Weights:
    """Such that no move covers more than it costs."""
    return _weights_of_lengths(caches.moves.offsets, caches.least_lengths)


@lru_cache(maxsize=64)
def _weights_of_lengths(offsets: tuple[Offset, ...], lengths: tuple[float, ...]) -> Weights:
    """Each is as large as those before it leave room for, and no larger than they are."""
    spare = [
        (sorted(map(abs, offset), reverse=True), length)
        for offset, length in zip(offsets, lengths, strict=True)
        if max(map(abs, offset)) < 2**31 and length < math.inf
    ]
    weights, weight = [0.0] * 3, math.inf if spare else 0
    for axis in range(len(offsets[0])):
        rooms = [length / spans[axis] for spans, length in spare if spans[axis]]
        weights[axis] = weight = max(0.0, min([weight, *rooms]))
        spare = [(spans, length - weight * spans[axis]) for spans, length in spare]
    return weights[0], weights[1], weights[2]
