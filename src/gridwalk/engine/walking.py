"""Runs a walker's searches: its table as the kernel's arcs, and the kernel's nodes as cells.

This module and its kernel are imported on first use, so that other programs start no slower.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridwalk._kernels.shared.search import Search
from gridwalk._kernels.walkers.states import PAGE_SIZE, StateSearch, least_by_cell
from gridwalk.engine import Engine
from gridwalk.engine.caches import Caches
from gridwalk.engine.walker_arcs import rule_for
from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.arrays import AnyArray, Cells, Floats, Integers, Mask, frozen, unpadded
from gridwalk.model.errors import InputError
from gridwalk.model.layer_checks import PAST_EXACT
from gridwalk.model.limits import MAX_EXACT_TOTAL
from gridwalk.model.rounding import ERROR_A_STEP, rounding_bound
from gridwalk.model.walker_table import Table

# A search expands one node for so many cells in about the time of a field with no walker.
_CELLS_A_NODE = 16
# A heuristic that gains less than this is not worth a new start.
_MUCH_BETTER = 1.1


class Layout(NamedTuple):
    """How the kernel numbers its nodes."""

    group_bits: int
    cell_bits: int
    origin: int
    strides: tuple[int, ...]
    shape: Shape
    states: int

    def split(self, nodes: AnyArray) -> tuple[AnyArray, Cells]:
        """Their states, as the table numbers them, and their cells."""
        groups, padded = np.divmod(nodes >> self.group_bits, 2**self.cell_bits)
        states = ((groups << self.group_bits) + nodes % 2**self.group_bits + 1) % self.states
        cells, rest = np.empty((len(nodes), len(self.shape)), np.int32), padded - self.origin
        for axis, stride in enumerate(self.strides):
            cells[:, axis], rest = np.divmod(rest, stride)
        return states, frozen(cells)

    def unpadded(self, values: AnyArray) -> AnyArray:
        return unpadded(values, self.origin, self.strides, self.shape).copy()


class Tree:
    """All that a search reached. A place is an index into `labels` and `parents`, or 0 for none.

    It answers for whole cells as `AllCells` does, by each cell's least node.
    """

    def __init__(self, layout: Layout, counted: Mask, firsts: AnyArray, records: AnyArray) -> None:
        self._layout, self._counted = layout, counted
        self.firsts, self._records = firsts, records
        self.labels, self.parents = records["label"], records["parent"]

    @cached_property
    def least(self) -> tuple[Floats, AnyArray]:
        """Each cell's distance, and the place of the node that has it."""
        layout = self._layout
        cells = layout.origin + layout.shape[0] * layout.strides[0]
        bits = layout.group_bits, layout.cell_bits
        labels, places = least_by_cell(self.firsts, self._records, self._counted, *bits, cells)
        return layout.unpadded(labels), layout.unpadded(places)

    def distances(self) -> Floats:
        return self.least[0]

    def distance_at(self, cell: Cell) -> float:
        return float(self.least[0][cell])

    def reached(self) -> Cells:
        return np.argwhere(self.least[1]).astype(np.int32, order="C")

    def are_roots(self, sources: Cells) -> Mask:
        """Any may be, since walks can begin at a cell whose least node is in another state."""
        return np.ones(len(sources), bool)

    def roots(self, sources: Integers, indices: Integers) -> Integers:
        """Each round doubles the steps that every node has gone back."""
        places, has_parent = self.least[1], self.parents != 0
        reached = places[places != 0]
        above = np.where(has_parent, self.parents, np.arange(len(has_parent), dtype=np.uint32))
        while has_parent[tops := above[reached]].any():
            above = above[above]
        by_source, roots = (np.full(places.shape, -1, np.int32) for _ in range(2))
        by_source.flat[sources] = indices
        roots[places != 0] = by_source[tuple(self.nodes_at(tops)[1].T)]
        return roots

    def nodes_at(self, places: AnyArray) -> tuple[AnyArray, Cells]:
        return self._layout.split(self.firsts[places // PAGE_SIZE] + places % PAGE_SIZE)

    def chain_to(self, cell: Cell) -> AnyArray:
        """The places from this cell's least node back to its source."""
        places = [self.least[1].item(cell)]
        while place := self.parents.item(places[-1]):
            places.append(place)
        return np.array(places)

    def meeting(self, other: "Tree", most: float) -> Cells:
        """The cell of each node whose labels in the two trees add up to `most` or less."""
        firsts = self.firsts[1:], other.firsts[1:]
        _, mine, theirs = np.intersect1d(*firsts, assume_unique=True, return_indices=True)
        sums = self.labels.reshape(-1, PAGE_SIZE)[mine + 1]
        sums += other.labels.reshape(-1, PAGE_SIZE)[theirs + 1]
        pages, within = np.nonzero((sums <= most) & (sums < math.inf))
        return self.nodes_at((mine[pages] + 1) * PAGE_SIZE + within)[1]


def cheapest_walk(
    engine: Engine, search: Search, table: Table, start: Cell, goals: Cells, limit: float
) -> tuple[AnyArray, Cells, float] | None:
    """Its states, its cells and its cost.

    A search that proves long begins again, with the distances of the bare grid as its heuristic.
    """
    assert isinstance(search, StateSearch)
    layout = _prepared(engine, search, table, inward=False)
    error = 0 if limit == math.inf else _error_a_step(engine.caches, table)
    patience = engine.layers.passable.size // _CELLS_A_NODE + 1000

    def better_guide(direct: float) -> Floats | None:
        bare = engine.fill(goals, None, math.inf, inward=True).distances()
        return np.ascontiguousarray(bare) if bare[start] > _MUCH_BETTER * direct else None

    found = search.walk(start, goals, limit, error, patience, better_guide)
    if not found:
        return None
    _check_exact(engine.caches, table, found[1])
    if found[1] - limit > rounding_bound(limit, len(found[0]) - 1):
        return None
    return *layout.split(np.array(found[0][::-1], np.int64)), found[1]


def tree_from(
    engine: Engine, table: Table, sources: Cells, initial: Floats | None, limit: float, inward: bool
) -> Tree:
    """Inward, it searches back from every state that may end a route, to the start state."""
    pool = engine.pool("walker", inward)
    initial = np.zeros(len(sources)) if initial is None else initial
    search = pool.borrow()
    assert isinstance(search, StateSearch)
    layout = _prepared(engine, search, table, inward)
    # The kernel has the start state last.
    is_start, may_end = np.arange(layout.states) == layout.states - 1, np.roll(table.may_end, -1)
    seeds, counted = (may_end, is_start) if inward else (is_start, may_end)
    is_whole = not (initial[initial < math.inf] % 1).any()
    error = _error_a_step(engine.caches, table) if is_whole else ERROR_A_STEP
    pages = search.fill(sources, initial, np.flatnonzero(seeds).astype(np.int64), limit, error)
    pool.give_back(search)
    tree = Tree(layout, counted, *pages)
    _check_exact(engine.caches, table, tree.labels.max(where=tree.labels < math.inf, initial=0))
    return tree


def has_whole_steps(caches: Caches, table: Table) -> bool:
    return caches.has_whole_step_costs and not (table.extra_costs % 1).any()


def _error_a_step(caches: Caches, table: Table) -> float:
    return 0 if has_whole_steps(caches, table) else ERROR_A_STEP


def _check_exact(caches: Caches, table: Table, total: float) -> None:
    """A walker may enter a cell many times, so the grid's own check does not cover it."""
    most = MAX_EXACT_TOTAL / (2 if "step_cost" in caches.layers.rules else 1)
    if total >= most and caches.layers.are_integers and has_whole_steps(caches, table):
        raise InputError(f"with this walker, {PAST_EXACT}")


def _prepared(engine: Engine, search: StateSearch, table: Table, inward: bool) -> Layout:
    if search.table is not table:
        search.load(table, rule_for(engine.caches, table, search.offsets, inward))
    return Layout(*search.layout, engine.shape, len(table.states))
