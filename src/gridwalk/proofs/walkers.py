"""Proofs about a walker, from its table and a certificate that lists (state, cell) nodes."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import AnyArray, Cells, Floats, Integers
from gridwalk.model.rounding import ERROR_A_STEP, SPARE_STEPS, rounding_bound, sums_are_exact
from gridwalk.model.walker_table import Table
from gridwalk.proofs import require
from gridwalk.proofs.fields import depths_of
from gridwalk.proofs.world import World


class Labels(NamedTuple):
    """A node is state * the grid's size + the cell's place in reading order. They are sorted."""

    nodes: AnyArray
    labels: Floats
    # The node that each was reached from. A source has itself.
    parents: AnyArray

    def at(self, nodes: AnyArray) -> Floats:
        found = np.full(len(nodes), np.inf)
        asked, places = _matches(nodes, self.nodes)
        found[asked] = self.labels[places]
        return found


class Graph:
    """The steps between nodes: those of the world that the table allows."""

    def __init__(self, world: World, table: Table, inward: bool = False) -> None:
        self.world, self.table, self.inward, self.size = world, table, inward, world.passable.size
        self._places = np.arange(self.size, dtype=np.int64).reshape(world.passable.shape)

    def nodes(self, states: AnyArray, cells: AnyArray) -> AnyArray:
        nodes: AnyArray = states.astype(np.int64) * self.size + self._places[tuple(cells.T)]
        return nodes

    def is_exact(self, total: float) -> bool:
        return sums_are_exact(self.world.layers, total) and not (self.table.extra_costs % 1).any()

    def edges(self, nodes: AnyArray) -> Iterator[tuple[AnyArray, AnyArray, Floats]]:
        """For each step out of `nodes`: its node's index, the node it reaches, and its cost."""
        count, (states, places) = len(self.table.states), np.divmod(nodes, self.size)
        before, columns = np.nonzero(self.table.next_states >= 0)
        after = self.table.next_states[before, columns].astype(np.int64)
        extras = self.table.extra_costs[before, columns]
        near, far = (after, before) if self.inward else (before, after)
        order = np.argsort(keys := columns * count + near)
        keys, far, extras = keys[order], far[order], extras[order]
        for here, there, costs, step_columns in self._steps():
            here, there = (there, here) if self.inward else (here, there)
            order = np.argsort(here, kind="stable")
            tails, steps = _matches(places, here[order])
            steps = order[steps]
            kept, arcs = _matches(step_columns[steps] * count + states[tails], keys)
            steps = steps[kept]
            yield tails[kept], far[arcs] * self.size + there[steps], costs[steps] + extras[arcs]

    def _steps(self) -> Iterator[tuple[AnyArray, AnyArray, Floats, AnyArray]]:
        """Each move, and then the links: the cells left and entered, the costs and the columns."""
        tiles, kinds = self.world.layers.tiles, self.table.kinds
        kind_at = np.zeros(self._places.shape, np.int64)
        if tiles is not None:
            numbers = {kind: number for number, kind in enumerate(kinds)}
            kind_at += np.array([numbers.get(kind, -1) for kind in tiles.kinds])[tiles.codes]
        require((kind_at >= 0)[self.world.passable].all(), "the walker's table lacks a tile")
        for group in self.world.steps(), self.world.links():
            for offset, here, there, allowed, cost in group:
                columns = self.table.link_columns
                if offset is not None:
                    columns = self.world.moves.offsets.index(offset) * len(kinds) + kind_at[there]
                costs = np.broadcast_to(cost, allowed.shape)[allowed]
                ends = self._places[here][allowed], self._places[there][allowed]
                yield *ends, costs, columns[allowed]


def replay(graph: Graph, start: Cell, goal: Cell, cells: AnyArray, states: object) -> AnyArray:
    """Checks a walk's ends and states, and returns its nodes."""
    graph.world.check_walk(cells, start, goal)
    numbers = {state: number for number, state in enumerate(graph.table.states)}
    try:
        taken = np.array([numbers[state] for state in states])  # type: ignore[attr-defined]
    except (KeyError, TypeError):
        taken = np.empty(0, np.int64)
    require(len(taken) == len(cells), "the route lacks one of the walker's states for each cell")
    require(taken[0] == 0, "the route does not begin in the walker's start state")
    require(graph.table.may_end[taken[-1]], "the route ends in a state that is not done")
    return graph.nodes(taken, cells)


def check_route(graph: Graph, walk: AnyArray, cost: float, goals: Cells, found: Labels) -> None:
    """A legal walk of that cost, and the labels show that none to a goal is cheaper."""
    step_costs = np.full(len(walk) - 1, np.inf)
    for tails, heads, costs in graph.edges(walk[:-1]):
        is_taken = heads == walk[tails + 1]
        np.minimum.at(step_costs, tails[is_taken], costs[is_taken])
    illegal = np.flatnonzero(step_costs == np.inf) + 1
    require(not len(illegal), f"step {illegal[:1].sum()} is not one that the walker may take")
    total = float(step_costs.sum())
    slack = 0 if graph.is_exact(total) else rounding_bound(total, len(walk))
    require(abs(total - cost) <= slack, f"the route's steps cost {total}, not {cost}")
    met = _are_ends(graph, walk, goals)
    require(met[-1] and not met[:-1].any(), "the route does not end at the first goal it meets")
    least = _least_to(graph, walk[:1], goals, total, found)
    require(least >= total - slack, f"a route costs {least}, less than {total}")


def check_no_route(graph: Graph, start: Cell, goals: Cells, limit: float, found: Labels) -> None:
    if graph.world.passable[start]:
        first = graph.nodes(np.zeros(1), np.array([start]))
        least = _least_to(graph, first, goals, math.nextafter(limit, math.inf), found)
        require(least > limit or least == math.inf, "the goal can be reached from the start")


def check_field(
    graph: Graph,
    sources: Cells,
    initial: Floats,
    limit: float,
    totals: Floats,
    owners: Integers,
    found: Labels,
) -> None:
    """No step improves a label, and each is the sum along its parents from a source."""
    table, (nodes, labels, parents) = graph.table, found
    is_start = np.arange(len(table.states)) == 0
    seeded, counted = (table.may_end, is_start) if graph.inward else (is_start, table.may_end)
    listed = np.flatnonzero((initial <= limit) & graph.world.passable[tuple(sources.T)])
    listed, states = np.repeat(listed, seeded.sum()), np.tile(np.flatnonzero(seeded), len(listed))
    seeds = graph.nodes(states, sources[listed])
    require(
        (found.at(seeds) <= initial[listed]).all(), "a source's total is above its starting one"
    )
    _check_no_step_improves(graph, found, math.nextafter(limit, math.inf))

    is_root, is_explained = parents == nodes, np.zeros(len(nodes), bool)
    seed, place = _matches(seeds, nodes)
    is_explained[place[is_root[place] & (labels[place] == initial[listed[seed]])]] = True
    for tails, heads, costs in graph.edges(nodes):
        edge, place = _matches(heads, nodes)
        is_sum = labels[tails[edge]] + costs[edge] == labels[place]
        is_explained[place[is_sum & (parents[place] == nodes[tails[edge]]) & ~is_root[place]]] = 1
    require(is_explained.all(), "no route has a cell's total")
    depths, roots = depths_of(nodes.searchsorted(parents), is_root)
    if (past := labels > limit).any():
        lowest = float(initial.min())
        scale = max(abs(limit), abs(lowest), limit - lowest)
        is_whole = graph.is_exact(scale + 1) and not (initial[listed] % 1).any()
        allowed = scale * ERROR_A_STEP * (depths[past] + SPARE_STEPS)
        require((labels[past] - limit <= allowed).all() and not is_whole, "a total is out of range")

    states, places = np.divmod(nodes, graph.size)
    least, counts = np.full(graph.size, np.inf), counted[states]
    np.minimum.at(least, places[counts], labels[counts])
    require(np.array_equal(least, totals.reshape(-1)), "a cell's total is not its least")
    owner, is_owned = owners.reshape(-1), np.zeros(graph.size, bool)
    require(((owner >= -1) & (owner < len(sources))).all(), "a cell's source is out of range")
    is_own = graph.nodes(np.zeros(1), sources)[owner[places]] == places[roots]
    is_own &= (initial[owner[places]] == labels[roots]) & (owner[places] >= 0)
    is_owned[places[counts & is_own & (labels == least[places])]] = True
    require(np.where(least < np.inf, is_owned, owner == -1).all(), "a cell has the wrong source")


def _least_to(graph: Graph, start: AnyArray, goals: Cells, cap: float, found: Labels) -> float:
    """A lower bound on any route to a goal, up to `cap`."""
    require(found.at(start)[0] == 0, "the certificate does not begin at the route's end")
    _check_no_step_improves(graph, found, cap)
    return float(found.labels.min(where=_are_ends(graph, found.nodes, goals), initial=cap))


def _are_ends(graph: Graph, nodes: AnyArray, goals: Cells) -> AnyArray:
    states, places = np.divmod(nodes, graph.size)
    ends: AnyArray = graph.table.may_end[states] & np.isin(places, graph.nodes(np.zeros(1), goals))
    return ends


def _check_no_step_improves(graph: Graph, found: Labels, cap: float) -> None:
    require((np.diff(found.nodes) > 0).all(), "the certificate is out of order")
    for tails, heads, costs in graph.edges(found.nodes):
        improves = found.labels[tails] + costs < np.minimum(found.at(heads), cap)
        require(not improves.any(), "a step of the walker improves a total")


def _matches(asked: AnyArray, ordered: AnyArray) -> tuple[AnyArray, AnyArray]:
    """Every pair of indices at which the two arrays are equal."""
    firsts = ordered.searchsorted(asked)
    counts = ordered.searchsorted(asked, "right") - firsts
    which = np.repeat(np.arange(len(asked)), counts)
    return which, np.arange(len(which)) + (firsts + counts - counts.cumsum())[which]
