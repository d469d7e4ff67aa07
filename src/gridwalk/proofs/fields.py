"""The proof of a field, from the moves that the engine says reached each cell."""

import numpy as np

from gridwalk.model.arrays import Cells, Floats
from gridwalk.model.rounding import ERROR_A_STEP, SPARE_STEPS, sums_are_exact
from gridwalk.proofs import require
from gridwalk.proofs.world import World


def check_field(
    world: World, sources: Cells, limit: float, inward: bool, labels: Floats, arrivals: Cells
) -> None:
    """No label can be improved, and each is the total along `arrivals` back to a source."""
    require(labels.shape == world.passable.shape, "the field has the wrong shape")
    reached = labels != np.inf
    require(not (reached & ~world.passable).any(), "a wall has a total")
    require((labels >= 0).all(), "a total is out of range")
    is_source = np.zeros(labels.shape, bool)
    is_source[sources[:, 0], sources[:, 1]] = True
    is_source &= world.passable
    require(not labels[is_source].any(), "a source's total is not 0")
    world.check_no_move_improves(np.minimum(labels, np.nextafter(limit, np.inf)), inward)

    index = np.arange(labels.size).reshape(labels.shape)
    parents = index.copy()
    for steps in world.steps():
        child, parent = (steps.here, steps.there) if inward else (steps.there, steps.here)
        offset = np.negative(steps.offset) if inward else steps.offset
        linked = steps.allowed & (arrivals[child] == offset).all(axis=2) & ~is_source[child]
        linked &= labels[parent] + steps.price == labels[child]
        parents[child][linked] = index[parent][linked]
    # Free cells could vouch for each other in a ring, so follow every chain to its root.
    roots, past_cap = parents.reshape(-1), (reached & (labels > limit)).reshape(-1)
    depths = (parents != index).reshape(-1).astype(np.int64) if past_cap.any() else None
    for _ in range(labels.size.bit_length()):
        if depths is not None:
            depths += depths[roots]
        roots = roots[roots]
    require(is_source.reshape(-1)[roots][reached.reshape(-1)].all(), "no route has a cell's total")
    if depths is not None:
        excess = labels.reshape(-1)[past_cap] - limit
        is_rounding = excess <= limit * ERROR_A_STEP * (depths[past_cap] + SPARE_STEPS)
        is_whole = sums_are_exact(world.layers, limit + excess.max())
        require(is_rounding.all() and not is_whole, "a total is out of range")
