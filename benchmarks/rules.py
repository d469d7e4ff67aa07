"""Exits, links, mean steps and the queries of a game's tick, beside tcod and plainer calls."""

from collections.abc import Iterator
from functools import partial

import maps
import numpy as np
import semita
import tcod.path
from measure import Table, agree, interleaved
from races import HEADINGS, Race, raced
from skimage.graph import MCP_Geometric

import gridwalk as gw
from gridwalk.model.arrays import AnyArray, Cells

SIDE = 512
PASSABLE = maps.random_walls(SIDE)
COSTS = np.where(PASSABLE, maps.small_costs(SIDE), 0).astype(np.uint8)
FLOATS = np.where(PASSABLE, np.random.default_rng(0).uniform(1, 9, PASSABLE.shape), np.inf)
JOINED = gw.distances(gw.Grid(PASSABLE), (0, 0)).reached


def run() -> Iterator[Table]:
    races = [*_crowds(), *_one_way_tiles(), *_teleporters(), *_sources(), *_nearest(), *_means()]
    yield Table("Rules and crowds", HEADINGS, [raced(race)[0] for race in races])


def _cells(count: int, seed: int) -> Cells:
    return np.random.default_rng(seed).permutation(JOINED)[:count]


def _pairs() -> list[tuple[tuple[int, int], ...]]:
    return [tuple(map(tuple, pair)) for pair in _cells(40, 1).reshape(20, 2, 2).tolist()]


def _terrains() -> Iterator[tuple[str, AnyArray | None, AnyArray]]:
    """Our costs, and tcod's, where 0 is a wall."""
    yield "no costs", None, PASSABLE.astype(np.uint8)
    yield "costs 1–9", COSTS, COSTS


def _crowds() -> Iterator[Race]:
    units, player = _cells(1000, 2), tuple(_cells(1, 3)[0].tolist())
    around = (units[:, None] + gw.FOUR.offsets).clip(0, SIDE - 1)

    def ours(grid: gw.Grid) -> AnyArray:
        return gw.distances(grid, player).next[units[:, 0], units[:, 1]]

    def field(cost: AnyArray) -> AnyArray:
        totals = tcod.path.maxarray(cost.shape)
        totals[player] = 0
        return tcod.path.dijkstra2d(totals, cost, 1, None, out=totals)

    def theirs(cost: AnyArray) -> AnyArray:
        return around[range(len(units)), field(cost)[around[..., 0], around[..., 1]].argmin(axis=1)]

    for name, cost, given in _terrains():
        works = partial(ours, gw.Grid(PASSABLE, cost=cost)), partial(theirs, given)
        agree(np.array_equal(*(field(given)[tuple(work().T)] for work in works)), "next")
        yield Race(f"A field and `next` for 1,000 units, {name}", "tcod", 3, *works)


def _against_tcod(work: str, grid: gw.Grid, graph: tcod.path.CustomGraph) -> Race:
    pairs = _pairs()

    def ours() -> list[float]:
        return [found.cost if (found := gw.route(grid, *pair)) else np.inf for pair in pairs]

    def theirs() -> list[float]:
        totals = []
        for start, goal in pairs:
            finder = tcod.path.Pathfinder(graph)
            finder.add_root(start)
            totals.append(finder.distance[goal] if len(finder.path_to(goal)) > 1 else np.inf)
        return totals

    agree(ours() == theirs(), work)
    return Race(work, "tcod", 3, ours, theirs, len(pairs))


def _one_way_tiles() -> Iterator[Race]:
    ways = np.random.default_rng(4).integers(0, 40, PASSABLE.shape)
    exits = {offset: (ways >= 4) | (ways == way) for way, offset in enumerate(gw.FOUR.offsets)}
    for name, cost, given in _terrains():
        graph = tcod.path.CustomGraph(PASSABLE.shape)
        for offset, allowed in exits.items():
            graph.add_edge(offset, cost=given, condition=allowed)
        graph.set_heuristic(cardinal=1)
        grid = gw.Grid(PASSABLE, cost=cost, exits=exits)
        yield _against_tcod(f"One-way tiles, {name}", grid, graph)


def _teleporters() -> Iterator[Race]:
    ends = _cells(40, 5).reshape(20, 2, 2)
    for name, cost, given in _terrains():
        graph = tcod.path.CustomGraph(PASSABLE.shape)
        for offset in gw.FOUR.offsets:
            graph.add_edge(offset, cost=given)
        for start, end in ends:
            pad = np.zeros(PASSABLE.shape, bool)
            pad[tuple(start)] = True
            graph.add_edge(tuple((end - start).tolist()), cost=PASSABLE, condition=pad)
        grid = gw.Grid(PASSABLE, cost=cost, links=[(start, end, 1) for start, end in ends])
        yield _against_tcod(f"Teleporters, {name}", grid, graph)


def _sources() -> Iterator[Race]:
    def read(grid: gw.Grid, member: str) -> object:
        return getattr(gw.distances(grid, sources), member)

    sources = _cells(50, 6)
    for name, cost in (("no costs", None), ("costs 1–9", COSTS), ("float costs", FLOATS)):
        grid = gw.Grid(PASSABLE, cost=cost)
        works = partial(read, grid, "source"), partial(read, grid, "cost")
        yield Race(f"A field and `source` for 50 sources, {name}", "the field", 0.667, *works)


def _nearest() -> Iterator[Race]:
    yield from _nearest_among(_cells(10, 7).tolist(), _cells(50, 8), "")
    rim = np.random.default_rng(9).permutation(JOINED[JOINED.max(axis=1) >= SIDE - 6])
    yield from _nearest_among([[0, 0]], rim[:50], " on the far edges")


def _nearest_among(starts: list[list[int]], goals: Cells, where: str) -> Iterator[Race]:
    def ours(grid: gw.Grid) -> list[float]:
        return [gw.route_to_nearest(grid, start, goals).cost for start in starts]

    def by_field(grid: gw.Grid) -> list[float]:
        return [gw.distances(grid, start).cost[tuple(goals.T)].min() for start in starts]

    def by_routes(grid: gw.Grid) -> list[float]:
        return [min(gw.route(grid, start, goal).cost for goal in goals) for start in starts]

    for name, grid in (
        ("`FOUR`", gw.Grid(PASSABLE)),
        ("`EIGHT`", gw.Grid(PASSABLE, moves=gw.EIGHT)),
        ("`EIGHT`, no walls", gw.Grid(np.ones(PASSABLE.shape, bool), moves=gw.EIGHT)),
        ("costs 1–9", gw.Grid(PASSABLE, cost=COSTS)),
    ):
        others = {"a field": partial(by_field, grid), "50 routes": partial(by_routes, grid)}
        agree(all(np.allclose(ours(grid), other()) for other in others.values()), "nearest")
        times = dict(zip(others, interleaved(*others.values(), rounds=1), strict=True))
        best = min(others, key=times.__getitem__)
        work = f"The nearest of 50 goals{where}, {name}"
        yield Race(work, best, 1, partial(ours, grid), others[best], len(starts))


def _means() -> Iterator[Race]:
    pairs = _pairs()

    def route_each(grid: gw.Grid) -> list[float]:
        return [gw.route(grid, *pair).cost for pair in pairs]

    def by_semita() -> list[float]:
        return [semita.cheapest_path(FLOATS, *pair).cost for pair in pairs]

    mean = gw.Grid(PASSABLE, cost=FLOATS, moves=gw.EIGHT, step_cost="mean")
    ours, enter = partial(route_each, mean), gw.Grid(PASSABLE, cost=FLOATS, moves=gw.EIGHT)
    work = "Mean steps, `EIGHT`, float costs"
    yield Race(work, '`"enter"`', 0.833, ours, partial(route_each, enter), len(pairs))
    agree(np.allclose(ours(), by_semita(), rtol=1e-5), "semita's costs")
    yield Race(work, "semita", None, ours, by_semita, len(pairs))

    moves = gw.Moves.eight(spacing=(30, 10), cut_corners=True)

    def field() -> AnyArray:
        grid = gw.Grid(PASSABLE, cost=FLOATS, moves=moves, step_cost="mean")
        return gw.distances(grid, (0, 0)).cost

    def by_scikit_image() -> AnyArray:
        return MCP_Geometric(FLOATS, sampling=(30, 10)).find_costs([(0, 0)])[0]

    agree(np.allclose(field(), by_scikit_image(), rtol=1e-12), "MCP_Geometric")
    work = "A field of mean steps on 30×10 cells, with making the `Grid`"
    yield Race(work, "scikit-image", None, field, by_scikit_image)
