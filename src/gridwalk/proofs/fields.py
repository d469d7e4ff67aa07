"""The proof of a field, whose own `next` is its certificate."""

import math
from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np

from gridwalk.model.arguments import Shape
from gridwalk.model.arrays import AnyArray, Cells, Floats, Integers, Mask
from gridwalk.model.rounding import (
    ERROR_A_STEP,
    FARTHEST_FROM_ZERO,
    SPARE_STEPS,
    cap_from,
    own_caps,
    sums_are_exact,
)
from gridwalk.proofs import is_array, require
from gridwalk.proofs.world import World


class Claim(NamedTuple):
    totals: Floats
    # The totals less their zero, as the steps were added up.
    labels: Floats
    parents: Integers
    owners: Integers


def check_arrays(made: Mapping[str, object], shape: Shape) -> None:
    """Those of a field's arrays that have been made are of the right shape and type."""
    forms = {
        "cost": (shape, "f"),
        "next": ((*shape, len(shape)), "i"),
        "source": (shape, "i"),
        "reached": ((None, len(shape)), "i"),
    }
    for name, (sides, kinds) in forms.items():
        is_right = name not in made or is_array(made[name], sides, kinds)
        require(is_right, f"the field's {name} has the wrong shape or type")


def check_field(
    world: World,
    sources: Cells,
    initial: Floats,
    zero: float | None,
    limit: float,
    inward: bool,
    claim: Claim,
) -> None:
    """No label can be improved, and each is the sum along `parents` back to its owner.

    Labels count from `zero`, or with None, from their own source's starting total.
    """
    labels, shape = claim.labels, world.passable.shape
    reached = labels != np.inf
    require(np.array_equal(reached, claim.totals != np.inf), "the wrong cells have totals")
    require(not (reached & ~world.passable).any(), "a wall has a total")
    require((claim.totals >= initial.min()).all(), "a total is out of range")
    at = tuple(sources.T)
    is_in = (initial <= limit) & (initial != np.inf)
    zeros = np.where(is_in, initial, 0) if zero is None else np.full(len(sources), zero)
    starts = np.where(is_in, initial - zeros, np.inf)
    _check_precision(world, starts[is_in])
    if zero is None:
        caps = own_caps(initial, limit)
        _check_owners(claim.owners[reached], len(sources))
        own_zeros = zeros[claim.owners * reached]
        _check_no_move_improves(world, own_zeros, labels, caps[claim.owners * reached], inward)
        is_above = _is_less(zeros, np.zeros(len(zeros)), own_zeros[at], labels[at])
    else:
        cap = cap_from(zero, limit, initial[is_in].tolist()) if zero else limit
        caps, is_above = np.full(len(sources), cap), ~(labels[at] <= starts)
        world.check_no_move_improves(np.minimum(labels, math.nextafter(cap, math.inf)), inward)
    is_above &= is_in & world.passable[at]
    require(not is_above.any(), "a source's total is above its starting one")

    cells, parents, sums = np.argwhere(reached), claim.parents[reached], labels[reached]
    require(((parents >= 0) & (parents < shape)).all(), "no route has a cell's total")
    is_root, above = (parents == cells).all(axis=1), tuple(parents.T)
    step_costs = world.step_costs(*((cells, parents) if inward else (parents, cells)))
    require((labels[above] + step_costs == sums)[~is_root].all(), "no route has a cell's total")
    owners = claim.owners[reached]
    _check_owners(owners, len(sources))
    require((claim.owners[above] == owners).all(), "a cell's source is not its next cell's")
    is_own = (sources[owners] == cells).all(axis=1) & (starts[owners] == sums)
    require(is_own[is_root].all(), "no route has a cell's total")
    require((zeros[owners] + sums == claim.totals[reached]).all(), "no route has a cell's total")
    is_blank = (claim.parents[~reached] == -1).all() and (claim.owners[~reached] == -1).all()
    require(is_blank, "a cell that is not reached has a next cell or a source")

    places = np.searchsorted(np.flatnonzero(reached), np.ravel_multi_index(above, shape))
    depths, _ = depths_of(places, is_root)
    if (past_cap := sums > caps[owners]).any():
        starts, caps = starts[owners[past_cap]], caps[owners[past_cap]]
        scales = np.maximum(np.abs(caps), np.maximum(caps - starts, np.abs(starts)))
        allowed = scales * ERROR_A_STEP * (depths[past_cap] + SPARE_STEPS)
        is_whole = sums_are_exact(world.layers, scales.max() + 1) and not (starts % 1).any()
        require(
            (sums[past_cap] - caps <= allowed).all() and not is_whole, "a total is out of range"
        )


def _check_owners(owners: Integers, count: int) -> None:
    require(((owners >= 0) & (owners < count)).all(), "a cell's source is out of range")


def _check_precision(world: World, starts: Floats) -> None:
    """Adding steps to these starting labels loses nothing that matters."""
    if (farthest := float(np.abs(starts).max(initial=0))) > FARTHEST_FROM_ZERO:
        is_whole = sums_are_exact(world.layers, farthest) and not (starts % 1).any()
        require(is_whole, "the steps were rounded to the precision of a starting total")


def _check_no_move_improves(
    world: World, zeros: Floats, labels: Floats, caps: Floats, inward: bool
) -> None:
    """For labels that each count from a zero of their own."""
    for steps in chain(world.steps(), world.links()):
        child, parent = (steps.here, steps.there) if inward else (steps.there, steps.here)
        through = labels[parent] + steps.step_cost
        improves = _is_less(zeros[parent], through, zeros[child], labels[child])
        require(
            not (steps.allowed & (through <= caps[parent]) & improves).any(),
            "a step improves a total",
        )


def _is_less(zeros: Floats, labels: Floats, other_zeros: Floats, others: Floats) -> Mask:
    """Compares two sums exactly: as they round, and then by what rounding took from each."""

    def parts(first: Floats, second: Floats) -> tuple[Floats, Floats]:
        is_first = np.abs(first) > np.abs(second)
        large, small = np.where(is_first, first, second), np.where(is_first, second, first)
        with np.errstate(invalid="ignore"):
            return large + small, small - ((large + small) - large)

    (total, lost), (other_total, other_lost) = parts(zeros, labels), parts(other_zeros, others)
    is_less: Mask = (total < other_total) | ((total == other_total) & (lost < other_lost))
    return is_less


def depths_of(parents: AnyArray, is_root: AnyArray) -> tuple[AnyArray, AnyArray]:
    """And the roots. Free cells could vouch for each other in a ring, so each chain is followed."""
    depths = (~is_root).astype(np.int64)
    for _ in range(len(parents).bit_length()):
        depths += depths[parents]
        parents = parents[parents]
    require(is_root[parents].all(), "no route has a cell's total")
    return depths, parents
