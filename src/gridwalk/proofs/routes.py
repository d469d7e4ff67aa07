"""Proofs about routes and fields, from certificates that the engine offers."""

from collections.abc import Iterator

import numpy as np

from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import AnyArray, Cells, Floats, Mask
from gridwalk.proofs import require
from gridwalk.proofs.world import World


def check_route(
    world: World,
    start: Cell,
    goal: Cell,
    cells: AnyArray,
    cost: float,
    fewest_turns: int | None,
    labels: Floats,
) -> None:
    """A legal walk of that cost, and `labels` show that none is cheaper."""
    prices = world.replay(cells, start, goal)
    total = float(prices.sum())
    slack = world.rounding(total, len(cells))
    require(abs(total - cost) <= slack, f"the route's steps cost {total}, not {cost}")
    # Capped labels are still labels that no move improves, so a partial field will do.
    floors = np.minimum(labels, total)
    require(floors[start] == 0, "the certificate does not begin at the start")
    _check_no_move_improves(world, floors, inward=False)
    if fewest_turns is not None:
        slack *= len(cells)  # Any step may have been taken for a tie.
    require(floors[goal] >= total - slack, f"a route costs {floors[goal]}, less than {total}")
    if fewest_turns is not None:
        tie = total * 2**-52 if (prices % 1).any() else 0
        _check_fewest_turns(world, start, goal, fewest_turns, labels, tie)


def _check_fewest_turns(
    world: World, start: Cell, goal: Cell, turns: int, labels: Floats, tie: float
) -> None:
    """No route that keeps to the checked `labels` has fewer turns."""
    width = labels.shape[1]
    tight = []
    for steps in world.steps():
        keeps = np.zeros(labels.shape, bool)
        through = labels[steps.here] + steps.price
        keeps[steps.here] = steps.allowed & (through <= labels[steps.there] + tie)
        keeps &= np.isfinite(labels)
        tight.append((steps.offset[0] * width + steps.offset[1], keeps.reshape(-1)))
    front: AnyArray = np.array([start[0] * width + start[1]])
    reached = np.zeros(labels.size, bool)
    reached[front] = True

    def run_straight(rays: AnyArray, offset: int, keeps: AnyArray) -> Iterator[AnyArray]:
        while len(rays):
            onward = rays[keeps[rays]] + offset
            yield (rays := onward[~reached[onward]])

    for _ in range(turns):  # Each round adds one straight run.
        found = [rays for move in tight for rays in run_straight(front, *move)]
        front = np.unique(np.concatenate([front[:0], *found]))
        reached[front] = True
    require(not turns or not reached[goal[0] * width + goal[1]], "a route as cheap has fewer turns")


def check_no_route(world: World, start: Cell, goal: Cell, region: Mask) -> None:
    """An end is a wall, or `region` holds the start, lacks the goal and has no exit."""
    if not world.passable[start] or not world.passable[goal]:
        return
    require(region[start] and not region[goal], "the goal can be reached from the start")
    for steps in world.steps():
        exits = steps.allowed & region[steps.here] & ~region[steps.there]
        require(not exits.any(), "the region around the start has an exit")


def check_field(
    world: World, sources: Cells, limit: float, inward: bool, labels: Floats, arrivals: Cells
) -> None:
    """No label can be improved, and each is the total along `arrivals` back to a source."""
    require(labels.shape == world.passable.shape, "the field has the wrong shape")
    reached = labels != np.inf
    require(not (reached & ~world.passable).any(), "a wall has a total")
    require(((labels >= 0) & (labels <= limit))[reached].all(), "a total is out of range")
    is_source = np.zeros(labels.shape, bool)
    is_source[sources[:, 0], sources[:, 1]] = True
    is_source &= world.passable
    require(not labels[is_source].any(), "a source's total is not 0")
    _check_no_move_improves(world, np.minimum(labels, np.nextafter(limit, np.inf)), inward)

    index = np.arange(labels.size).reshape(labels.shape)
    parents = index.copy()
    for steps in world.steps():
        child, parent = (steps.here, steps.there) if inward else (steps.there, steps.here)
        offset = np.negative(steps.offset) if inward else steps.offset
        linked = steps.allowed & (arrivals[child] == offset).all(axis=2) & ~is_source[child]
        linked &= labels[parent] + steps.price == labels[child]
        parents[child][linked] = index[parent][linked]
    # Free cells could vouch for each other in a ring, so follow every chain to its root.
    roots = parents.reshape(-1)
    for _ in range(labels.size.bit_length()):
        roots = roots[roots]
    require(is_source.reshape(-1)[roots][reached.reshape(-1)].all(), "no route has a cell's total")


def _check_no_move_improves(world: World, labels: Floats, inward: bool) -> None:
    for steps in world.steps():
        child, parent = (steps.here, steps.there) if inward else (steps.there, steps.here)
        improves = steps.allowed & (labels[parent] + steps.price < labels[child])
        require(not improves.any(), f"the move {steps.offset} improves a total")
