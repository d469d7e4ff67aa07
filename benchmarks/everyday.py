"""Costs, other moves, new and small grids, and a game's tick, each beside its fastest peer."""

import math
from collections.abc import Iterator
from functools import partial

import dijkstra3d_rs
import maps
import nano_astar
import numpy as np
import pyastar2d
import semita
from measure import Table, Work, agree, interleaved
from races import HEADINGS, Race, raced, with_their_mean
from real_maps import REAL_MAPS, real_map, route_each, semita_each

import gridwalk as gw
from gridwalk.model.arrays import AnyArray, Mask

SIDE, HUGE = 1536, 4096
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)
_OFFSETS = gw.KING.offsets + gw.KNIGHT.offsets
SIXTEEN = gw.Moves(_OFFSETS, lengths=[math.hypot(*offset) for offset in _OFFSETS])
MEAN_EIGHT = {"moves": gw.EIGHT, "step_cost": "mean"}


def run() -> Iterator[Table]:
    yield Table("A game's tick", HEADINGS, [raced(race)[0] for race in _ticks()])
    rows = [raced(race)[0] for races in (_large, _berlin) for race in races()]
    yield Table("Costs and other moves", HEADINGS, rows)
    rows = with_their_mean(_new_real_grids(), "`EIGHT`, geometric mean of the eight", 3)
    rows += [raced(race)[0] for race in _small_grids()]
    yield Table("A new grid for each query", HEADINGS, rows)


def _large() -> Iterator[Race]:
    floor, rng = maps.open_floor(SIDE), np.random.default_rng(0)

    def across(**options: object) -> gw.Route:
        return gw.route(gw.Grid(floor, **options), START, GOAL)

    def field(**options: object) -> AnyArray:
        return gw.distances(gw.Grid(floor, **options), START).cost

    for name, target, costs in (
        ("float32 costs 1–9", 2.5, rng.uniform(1, 9, floor.shape).astype(np.float32)),
        ("costs 1–999", 2.5, rng.integers(1, 1000, floor.shape, np.uint16)),
    ):
        theirs = partial(
            dijkstra3d_rs.dijkstra, costs[None], (0, *START), (0, *GOAL), connectivity=6
        )
        ours, total = (
            partial(across, cost=costs),
            costs[None][tuple(theirs()[1:].T)].sum(dtype=float),
        )
        agree(math.isclose(ours().cost, total, rel_tol=1e-6), name)
        yield Race(f"`FOUR`, {name}", "dijkstra3d-rs", target, ours, theirs)

    smooth = maps.smooth_costs(SIDE)
    ours = partial(across, cost=smooth, **MEAN_EIGHT)
    theirs = partial(semita.cheapest_path, smooth, START, GOAL)
    agree(math.isclose(ours().cost, theirs().cost, rel_tol=1e-5), "smooth costs")
    yield Race("`EIGHT`, smooth costs 1–100", "semita", 3.5, ours, theirs)

    for name, cost, ground in (("smooth costs 1–100", smooth, smooth), ("no costs", None, floor)):
        ours = partial(field, cost=cost, **MEAN_EIGHT)
        theirs = partial(semita.cheapest_paths_from, ground, START)
        agree(np.allclose(ours(), theirs().costs, rtol=1e-5), f"field, {name}")
        yield Race(f"`EIGHT` field, {name}", "semita", 4, ours, theirs)

    theirs = partial(pyastar2d.astar_path, floor.astype(np.float32), START, GOAL, True)
    agree(across(moves=gw.KING).steps == len(theirs()) - 1, "KING")
    yield Race("`KING`, open", "pyastar2d", 2, partial(across, moves=gw.KING), theirs)

    even = gw.Grid(floor[:1024, :1024], cost=np.full((1024, 1024), 1.7), moves=SIXTEEN)
    ours, whole = partial(gw.route, even, START, (1023, 682)), partial(gw.distances, even, START)
    agree(math.isclose(ours().cost, whole().cost[1023, 682]), "one cost")
    yield Race("Sixteen moves at cost 1.7, 1024×1024, reused", "its field", 1, ours, whole)


def _berlin() -> Iterator[Race]:
    grid, queries = real_map("Berlin_0_1024", 20)
    passable = grid.passable
    speck = np.ones(grid.shape)
    speck[tuple(np.argwhere(passable)[0])] = 2
    for name, target, costs in (
        ("one cost everywhere", 4, 1.7),
        ("one cell of cost 2", 8, speck),
        ("40 patches of cost 3", 8, maps.patchy_costs(1024)),
        ("1 + 9·exp(−distance/4)", 3, maps.costs_near_walls(passable)),
        ("1 + 8·exp(−distance/3)", 3, maps.costs_near_walls(passable, 8, 3)),
    ):
        ground = np.where(passable, costs, np.inf)
        ours = partial(route_each, gw.Grid(passable, cost=ground, **MEAN_EIGHT), queries)
        theirs = partial(semita_each, ground, queries)
        agree(np.allclose(ours(), theirs(), rtol=1e-5), name)
        yield Race(f"Berlin, `EIGHT`, {name}", "semita", target, ours, theirs, len(queries))

    weights = np.where(passable, 1, np.inf).astype(np.float32)

    def theirs() -> list[int]:
        return [len(pyastar2d.astar_path(weights, q.start, q.goal, True)) - 1 for q in queries]

    king = partial(route_each, gw.Grid(passable, moves=gw.KING), queries)
    agree(king() == theirs(), "KING")
    yield Race("Berlin, `KING`", "pyastar2d", 10, king, theirs, len(queries))

    cutting = gw.Grid(passable, moves=gw.Moves.eight(cut_corners=True))
    gw.verify([gw.route(cutting, query.start, query.goal) for query in queries])
    ours = partial(route_each, cutting, queries)
    yield Race("Berlin, diagonals of √2 that cut corners", "`KING`", 0.8, ours, king, len(queries))


def _new_real_grids() -> Iterator[Race]:
    for name in REAL_MAPS:
        grid, queries = real_map(name)
        passable = grid.passable.copy()

        def ours(passable: Mask = passable, queries: list = queries) -> list[float]:
            return [
                gw.route(gw.Grid(passable, moves=gw.EIGHT), q.start, q.goal).cost for q in queries
            ]

        theirs = partial(semita_each, passable, queries)
        agree(np.allclose(ours(), theirs(), rtol=1e-5), name)
        yield Race(f"`EIGHT`, {name}", "semita", None, ours, theirs, len(queries))


def _small_grids() -> Iterator[Race]:
    yield _small_grid((8, 8), 0.25, 0.5)
    yield _small_grid((30, 30), 0.25, 1)
    yield from (_small_grid((50, 80), share, 1.5) for share in (0.25, 0.15))


def _small_grid(shape: tuple[int, int], wall_share: float, target: float) -> Race:
    """From corner to corner, on 200 maps."""
    rng, goal, masks = np.random.default_rng(0), (shape[0] - 1, shape[1] - 1), []
    while len(masks) < 200:
        if gw.route(gw.Grid(mask := rng.random(shape) >= wall_share), START, goal):
            masks.append(mask)
    walls = [(~mask).astype(np.uint8) for mask in masks]

    def ours() -> list[float]:
        return [gw.route(gw.Grid(mask, moves=gw.EIGHT), START, goal).cost for mask in masks]

    peers = {
        "semita": lambda: [semita.cheapest_path(mask, START, goal).cost for mask in masks],
        "nano-astar": lambda: [nano_astar.astar(each, START, goal)[1] for each in walls],
    }
    agree(all(np.allclose(ours(), peer(), rtol=1e-5) for peer in peers.values()), f"{shape}")
    _, best = min(zip(interleaved(*peers.values()), peers, strict=True))
    work = f"`EIGHT`, {shape[0]}×{shape[1]}, {wall_share:.0%} walls"
    return Race(work, best, target, ours, peers[best], len(masks))


def _ticks() -> Iterator[Race]:
    passable, middle = maps.random_walls(HUGE), HUGE // 2
    passable[middle - 12 : middle + 12, middle - 12 : middle + 12] = True
    grid = gw.Grid(passable, moves=gw.EIGHT)
    start, goal = (middle, middle - 8), (middle + 3, middle + 8)
    units = [(middle + down, middle + right) for down in range(-3, 4) for right in (-3, -1, 1, 3)]
    ring = [(start[0] + down, start[1] + right) for down, right in gw.KING.offsets]

    def edited_in_place(closed: list[tuple[int, int]]) -> float:
        at = tuple(np.transpose(closed))
        passable[at] = False
        path = semita.cheapest_path(passable, start, goal)
        passable[at] = True
        return path.cost if path else math.inf

    ours, theirs = (
        partial(gw.route, grid, start, goal, avoid=units),
        partial(edited_in_place, units),
    )
    agree(math.isclose(ours().cost, theirs(), rel_tol=1e-5), "avoid")
    yield _often("A short route, with 28 cells in `avoid`", "semita", 1, ours, theirs)

    shut_in = grid.with_cells(ring, passable=False)

    def door_opens_and_two_fail() -> list[object]:
        now = shut_in.with_cells((0, 0), passable=True)
        return [gw.route(now, start, goal), gw.route(now, start, (9, 9))]

    def twice() -> list[float]:
        return [edited_in_place(ring), edited_in_place(ring)]

    agree(not any(door_opens_and_two_fail()) and twice() == [math.inf] * 2, "shut in")
    work = "`with_cells`, then two routes from a start that is shut in"
    yield _often(work, "semita", None, door_opens_and_two_fail, twice)

    starts, goals = units[:8], [(row + 3, col + 2) for row, col in units[:8]]
    ours = partial(gw.routes, grid, starts, goals)

    def loop() -> list[object]:
        return [gw.route(grid, *ends) for ends in zip(starts, goals, strict=True)]

    agree(repr(ours()) == repr(loop()), "routes")
    yield _often("`routes` for 8 tiny queries", "a loop", 0.5, ours, loop)

    costs = np.ones(grid.shape, np.uint8)
    dear, costs[0, 0] = gw.Grid(passable, cost=costs), 0
    free = gw.Grid(passable | (costs == 0), cost=costs)
    ask = partial(gw.route, start=start, goal=(middle + 2, middle - 5), fewest_turns=True)
    agree(repr(ask(free)) == repr(ask(dear)), "fewest turns")
    work = "`fewest_turns` over 5 steps, with one free cell far away"
    yield _often(work, "with none", 0.5, partial(ask, free), partial(ask, dear))

    def reach(grid: gw.Grid) -> AnyArray:
        return gw.distances(grid, (grid.shape[0] // 2,) * 2, max_cost=6).reached

    near = slice(middle - 32, middle + 32)
    ours, small = (
        partial(reach, grid),
        partial(reach, gw.Grid(passable[near, near], moves=gw.EIGHT)),
    )
    agree(np.array_equal(ours() - near.start, small()), "reached")
    yield _often("`distances(max_cost=6).reached`", "64×64", 0.5, ours, small)

    fields = [gw.distances(grid, start, max_cost=3)]
    fields.append(gw.distances(gw.Grid(passable[near, near], moves=gw.EIGHT), (32, 24), max_cost=3))
    checks = (partial(gw.verify, field) for field in fields)
    yield _often("`verify` of a field with `max_cost=3`", "64×64", 0.5, *checks)


def _often(work: str, peer: str, target: float | None, ours: Work, theirs: Work) -> Race:
    def repeated(each: Work) -> None:
        for _ in range(20):
            each()

    return Race(work, peer, target, partial(repeated, ours), partial(repeated, theirs), 20)
