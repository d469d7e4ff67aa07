"""A walker's table as the kernel takes it, with what can be worked out from the table alone.

The kernel numbers the start state last. Many walkers never return to it, and the others then fill
whole groups.
"""

from typing import NamedTuple

import numpy as np

from gridwalk._kernels.walkers.states import ARC
from gridwalk.engine.caches import Caches
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import AnyArray, Bytes, Floats, Mask
from gridwalk.model.layer_checks import check_ceiling
from gridwalk.model.limits import MAX_TILE_KINDS
from gridwalk.model.walker_table import Table

# Under this, no route's bucket can overflow, since a search holds fewer than 2**31 nodes.
_MOST_BUCKETS_A_STEP = 2**30


class Rule(NamedTuple):
    """`states.pyx` describes these."""

    arcs: AnyArray
    first_arcs: AnyArray
    moves: Bytes
    may_end: Mask
    kind_count: int
    tiles: Bytes | None
    kinds: Bytes
    link_columns: AnyArray
    group_bits: int
    handicaps: Floats | None
    ways_in: AnyArray
    buckets_a_unit: int
    has_free_steps: bool


def rule_for(caches: Caches, table: Table, offsets: list[Cell], inward: bool) -> Rule:
    layers, count, kind_count = caches.layers, len(table.states), len(table.kinds)
    # The kernel has its own order of moves and of links.
    moves = np.array([layers.moves.offsets.index(offset) for offset in offsets], np.int64)
    by_moves = (moves[:, None] * kind_count + np.arange(kind_count)).reshape(-1)
    by_links, link_columns = np.unique(table.link_columns, return_inverse=True)
    if layers.links is not None:
        tails_of_links = layers.links.ends if inward else layers.links.starts
        link_columns = link_columns[np.lexsort(tails_of_links.T[::-1])]
    order = np.concatenate((by_moves, by_links))
    renumbered = np.arange(1, count + 1) % count
    nexts = table.next_states[renumbered][:, order]
    extra_costs = table.extra_costs[renumbered][:, order]
    nexts, may_end = np.where(nexts < 0, -1, (nexts - 1) % count), table.may_end[renumbered]
    tails, columns = np.nonzero(nexts >= 0)
    heads, extras = nexts[tails, columns].astype(np.intp), extra_costs[tails, columns]
    tails, heads = (heads, tails) if inward else (tails, heads)

    is_move, move_of = columns < len(by_moves), columns // kind_count
    is_unused = np.ones((count, len(moves) + 1), bool)
    is_unused[tails[is_move], move_of[is_move]] = False
    rows = np.sort(np.where(is_unused, len(moves), np.arange(len(moves) + 1)), axis=1)

    has_free_steps = not caches.cheapest_step and not extras.all()
    # Some way into each state. Arcs that differ only in their tile are the same way.
    ways, way_in = tails * (len(moves) + 1) + move_of, np.zeros(count, np.int64)
    way_in[heads] = ways
    has_one_way = np.full(count, not has_free_steps)
    has_one_way[heads[(way_in[heads] != ways) | ~is_move]] = False
    has_one_way[may_end if inward else -1] = False

    slots, arcs = tails * len(order) + columns, np.empty(len(heads), ARC)
    arcs["extra"], arcs["state"], arcs["is_only_way_in"] = extras, heads, has_one_way[heads]
    first_arcs = np.bincount(slots + 1, minlength=count * len(order) + 1).cumsum(dtype=np.int64)
    group_bits, handicaps = 0, None
    if 2 < count <= 9:  # Such states, but for the start, make one group of 4 or 8.
        group_bits = 2 if count <= 5 else 3
        handicaps = None if inward else _handicaps(nexts, extra_costs, may_end, 2**group_bits)
    kinds = np.zeros(MAX_TILE_KINDS, np.uint8)
    if layers.tiles is not None:
        kinds[list(map(layers.tiles.kinds.index, table.kinds))] = np.arange(kind_count)
    return Rule(
        arcs[slots.argsort(kind="stable")],
        first_arcs,
        rows.astype(np.uint8),
        may_end,
        kind_count,
        layers.tiles and layers.tiles.codes,
        kinds,
        link_columns.astype(np.int64) + len(by_moves),
        group_bits,
        handicaps,
        np.column_stack(np.divmod(way_in, len(moves) + 1)),
        _buckets_a_unit(caches, extras, count),
        has_free_steps,
    )


def _buckets_a_unit(caches: Caches, extras: Floats, states: int) -> int:
    """The least that makes every step a whole number of buckets, or 0."""
    layers = caches.layers
    dearest = max(layers.moves.lengths) * caches.ground.highest
    dearest *= layers.greatest_factor
    dearest += 0 if layers.links is None else float(layers.links.costs.max())
    dearest += float(extras.max(initial=0))
    check_ceiling(dearest * states * layers.passable.size)
    for scale in (2, 4, 8) if "step_cost" in layers.rules else (1, 2, 4, 8):
        if dearest * scale < _MOST_BUCKETS_A_STEP and not (extras * scale % 1).any():
            return scale if caches.has_whole_step_costs else 0
    return 0


def _handicaps(nexts: AnyArray, extras: Floats, may_end: Mask, size: int) -> Floats | None:
    """For states b and a, the most that a pays above b on any walk that b can go on with.

    It is inf if a cannot follow, or cannot end where b does. So a node in b is useless once a
    has that much less at the same cell. Only states of one group are compared.
    """
    count, is_allowed = len(nexts), nexts >= 0
    excess = np.where(is_allowed, extras - extras[:, None], np.inf)
    most = np.where(may_end[:, None] & ~may_end, np.inf, 0)
    for _ in range(count + 2):
        onward = excess + most[nexts[:, None], nexts]
        longer = np.maximum(most, onward.max(axis=2, where=is_allowed[:, None], initial=0))
        is_settled, most = (longer == most).all(), longer
        if is_settled:
            padded = np.hstack((most, np.full((count, size), np.inf)))
            groups = np.arange(count)[:, None] // size * size + np.arange(size)
            return np.take_along_axis(padded, groups, axis=1)
    return None
