"""Routes and fields beside the fastest peer for each, with that peer's fastest dtype."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import cycle

import dijkstra3d
import dijkstra3d_rs
import maps
import numpy as np
import pyastar2d
import semita
from measure import Skipped, Table, agree
from races import HEADINGS, Race, raced, with_their_mean
from real_maps import REAL_MAPS, real_map, route_each, semita_each

import gridwalk as gw
from gridwalk.model.arrays import Bytes, Mask

SIDE = 2048
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)


def run() -> Iterator[Table]:
    rows = []
    try:
        rows += with_their_mean(_real_map_races(), "`EIGHT`, geometric mean of the eight", 4)
        rows += [raced(race)[0] for race in _door_races()]
        rows.append(raced(_thread_race())[0])
    except Skipped as reason:
        print(f"Skipped the real maps: {reason}")
    rows += [raced(race)[0] for race in _large_races()]
    yield Table("Routing", HEADINGS, rows)


def _real_map_races() -> Iterator[Race]:
    for name in REAL_MAPS:
        grid, queries = real_map(name)
        ours = partial(route_each, grid, queries)
        theirs = partial(semita_each, grid.passable.copy(), queries)
        agree(np.allclose(ours(), theirs(), rtol=1e-5), name)
        yield Race(f"`EIGHT`, {name}", "semita", 1, ours, theirs, len(queries))


def _door_races() -> Iterator[Race]:
    grid, queries = real_map("Berlin_0_1024")
    passable, open_cells = grid.passable.copy(), np.argwhere(grid.passable)
    doors = [tuple(cell) for cell in open_cells[:: len(open_cells) // len(queries)].tolist()]
    pairs = list(zip(queries, cycle(doors)))
    gw.route(grid, queries[0].start, queries[0].goal)

    def ours() -> list[float]:
        found = (
            gw.route(grid.with_cells(door, passable=False), each.start, each.goal)
            for each, door in pairs
        )
        return [route.cost if route else math.inf for route in found]

    def kept() -> list[gw.Route | gw.NoRoute]:
        unasked = gw.Grid(passable, moves=gw.EIGHT)
        return [
            gw.route(unasked.with_cells(door, passable=False), each.start, each.goal)
            for each, door in pairs
        ]

    def theirs() -> list[float]:
        lengths = []
        for query, door in pairs:
            passable[door] = False
            path = semita.cheapest_path(passable, query.start, query.goal)
            lengths.append(path.distance if path else math.inf)
            passable[door] = True
        return lengths

    agree(np.allclose(ours(), theirs(), rtol=1e-5), "with_cells")
    agree([each.cost if each else math.inf for each in kept()] == ours(), "kept answers")
    yield Race("`with_cells`, then a route, Berlin_0_1024", "semita", 2, ours, theirs, len(pairs))
    work = "The same from a grid that was never asked, keeping the answers"
    yield Race(work, "semita", 2, kept, theirs, len(pairs))


def _thread_race() -> Race:
    grid, queries = real_map("random512-10-0", 1000)
    ends = [query.start for query in queries], [query.goal for query in queries]
    two, one = (partial(gw.routes, grid, *ends, workers=workers) for workers in (2, 1))
    agree([each.cost for each in two()] == [each.cost for each in one()], "workers")
    return Race("`routes`, 2 workers, random512-10-0", "1 worker", 1.7, two, one, len(queries))


def _route(passable: Mask, cost: Bytes | None = None) -> gw.Route:
    return gw.route(gw.Grid(passable, cost=cost), START, GOAL)


def _field(passable: Mask, cost: Bytes | None = None) -> gw.Field:
    return gw.distances(gw.Grid(passable, cost=cost), START)


def _large_races() -> Iterator[Race]:
    floor, walls, maze = maps.open_floor(SIDE), maps.random_walls(SIDE), maps.maze(SIDE)
    ones, costs = floor.astype(np.uint8), maps.small_costs(SIDE)
    weights = np.where(walls, 1, np.inf).astype(np.float32)

    theirs = partial(dijkstra3d.dijkstra, ones, START, GOAL, connectivity=4, compass=True)
    agree(_route(floor).steps == len(theirs()) - 1, "open")
    yield Race("`FOUR`, open", "dijkstra3d", 8, partial(_route, floor), theirs)

    theirs = partial(pyastar2d.astar_path, weights, START, GOAL)
    agree(_route(walls).steps == len(theirs()) - 1, "25% walls")
    yield Race("`FOUR`, 25% walls", "pyastar2d", 8, partial(_route, walls), theirs)

    # Corridors one cell wide allow no diagonal, so semita's EIGHT is FOUR here.
    theirs = partial(semita.cheapest_path, maze, START, GOAL)
    agree(math.isclose(_route(maze).cost, theirs().distance), "maze")
    yield Race("`FOUR`, perfect maze", "semita", 1.5, partial(_route, maze), theirs)

    theirs = partial(dijkstra3d_rs.dijkstra, costs[None], (0, *START), (0, *GOAL), connectivity=6)
    agree(_route(floor, costs).cost == costs[None][tuple(theirs()[1:].T)].sum(), "costs")
    yield Race("`FOUR`, costs 1–9", "dijkstra3d-rs", 2.5, partial(_route, floor, costs), theirs)

    for work, cost, given, target in (("open", None, ones, 3), ("costs 1–9", costs, costs, 2.5)):
        theirs = partial(dijkstra3d_rs.distance_field, given[None], (0, *START), connectivity=6)
        agree((_field(floor, cost).cost == theirs()[0]).all(), f"field, {work}")
        ours = partial(_field, floor, cost)
        yield Race(f"`distances`, {work}", "dijkstra3d-rs", target, ours, theirs)

    theirs = partial(dijkstra3d.distance_field, weights, START, connectivity=4)
    agree((_field(walls).cost == theirs()).all(), "field, 25% walls")
    yield Race("`distances`, 25% walls", "dijkstra3d", 8, partial(_field, walls), theirs)
