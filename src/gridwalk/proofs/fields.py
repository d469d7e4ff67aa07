"""The proof of a field, whose own `next` is its certificate."""

from typing import NamedTuple

import numpy as np

from gridwalk.model.arrays import AnyArray, Cells, Floats, Integers
from gridwalk.model.rounding import ERROR_A_STEP, SPARE_STEPS, sums_are_exact
from gridwalk.proofs import require
from gridwalk.proofs.world import World


class Claim(NamedTuple):
    labels: Floats
    parents: Integers
    owners: Integers


def check_field(
    world: World, sources: Cells, initial: Floats, limit: float, inward: bool, claim: Claim
) -> None:
    """No label can be improved, and each is the total along `parents` back to its owner."""
    labels, shape = claim.labels, world.passable.shape
    require(labels.shape == shape, "the field has the wrong shape")
    reached = labels != np.inf
    require(not (reached & ~world.passable).any(), "a wall has a total")
    require((labels >= initial.min()).all(), "a total is out of range")
    at = sources[:, 0], sources[:, 1]
    counts = world.passable[at] & (initial <= limit)
    require((labels[at] <= initial)[counts].all(), "a source's total is above its starting one")
    world.check_no_move_improves(np.minimum(labels, np.nextafter(limit, np.inf)), inward)

    cells, parents, totals = np.argwhere(reached), claim.parents[reached], labels[reached]
    require(((parents >= 0) & (parents < shape)).all(), "no route has a cell's total")
    is_root, above = (parents == cells).all(axis=1), (parents[:, 0], parents[:, 1])
    prices = world.prices(*((cells, parents) if inward else (parents, cells)))
    require((labels[above] + prices == totals)[~is_root].all(), "no route has a cell's total")
    owners = claim.owners[reached]
    require(((owners >= 0) & (owners < len(sources))).all(), "a cell's source is out of range")
    require((claim.owners[above] == owners).all(), "a cell's source is not its next cell's")
    is_own = (sources[owners] == cells).all(axis=1) & (initial[owners] == totals)
    require(is_own[is_root].all(), "no route has a cell's total")
    is_blank = (claim.parents[~reached] == -1).all() and (claim.owners[~reached] == -1).all()
    require(is_blank, "a cell that is not reached has a next cell or a source")

    places = np.searchsorted(np.flatnonzero(reached), np.ravel_multi_index(above, shape))
    depths = _depths(places, is_root)
    if (past_cap := totals > limit).any():
        starts, excess = initial[owners[past_cap]], totals[past_cap] - limit
        scales = np.maximum(abs(limit), np.maximum(limit - starts, np.abs(starts)))
        is_rounding = excess <= scales * ERROR_A_STEP * (depths[past_cap] + SPARE_STEPS)
        is_whole = sums_are_exact(world.layers, scales.max() + 1) and not (starts % 1).any()
        require(is_rounding.all() and not is_whole, "a total is out of range")


def _depths(parents: AnyArray, is_root: AnyArray) -> AnyArray:
    """Free cells could vouch for each other in a ring, so every chain is followed to its root."""
    depths = (~is_root).astype(np.int64)
    for _ in range(len(parents).bit_length()):
        depths += depths[parents]
        parents = parents[parents]
    require(is_root[parents].all(), "no route has a cell's total")
    return depths
