"""Routes and fields beside the fastest peer for each, with that peer's fastest dtype."""

import math
import statistics
from collections.abc import Iterator
from functools import partial
from itertools import cycle

import dijkstra3d
import dijkstra3d_rs
import maps
import numpy as np
import pyastar2d
import semita
from measure import (
    Row,
    Skipped,
    Table,
    agree,
    data_folder,
)
from races import HEADINGS, Race, raced

import gridwalk as gw
from gridwalk.formats.moving_ai import Query, read_scenarios
from gridwalk.formats.source import Source
from gridwalk.model.arrays import Bytes, Mask

SIDE = 2048
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)
REAL_MAPS = ("den520d", "brc202d", "Aftershock", "Berlin_0_1024", "random512-10-0", "maze512-16-0")


def run() -> Iterator[Table]:
    rows = []
    try:
        results = [raced(race) for race in _real_map_races()]
        rows += [row for row, _ in results]
        mean = statistics.geometric_mean(ratio for _, ratio in results)
        work = "`EIGHT`, geometric mean of the six"
        rows.append(Row([work, "", "semita", "", f"{mean:.1f}×", "4×", "", ""], mean >= 4))
        rows.append(raced(_door_race())[0])
        rows.append(raced(_thread_race())[0])
    except Skipped as reason:
        print(f"Skipped the real maps: {reason}")
    rows += [raced(race)[0] for race in _large_races()]
    yield Table("Routing", HEADINGS, rows)
    yield Table(
        "Where the lead is small or lost", HEADINGS, [raced(race)[0] for race in _hard_races()]
    )


def _real_map(name: str, count: int = 100) -> tuple[gw.Grid, list[Query]]:
    folder = data_folder() / "movingai"
    queries = read_scenarios(Source((folder / f"{name}.map.scen").read_text()))
    spread = np.linspace(0, len(queries) - 1, count).astype(int)
    return gw.load(folder / f"{name}.map").grid, [queries[index] for index in spread]


def _route_each(grid: gw.Grid, queries: list[Query]) -> list[float]:
    return [gw.route(grid, query.start, query.goal).cost for query in queries]


def _semita_each(passable: Mask, queries: list[Query]) -> list[float]:
    return [semita.cheapest_path(passable, query.start, query.goal).cost for query in queries]


def _real_map_races() -> Iterator[Race]:
    for name in REAL_MAPS:
        grid, queries = _real_map(name)
        ours = partial(_route_each, grid, queries)
        theirs = partial(_semita_each, grid.passable.copy(), queries)
        agree(np.allclose(ours(), theirs(), rtol=1e-5), name)
        yield Race(f"`EIGHT`, {name}", "semita", 1, ours, theirs, len(queries))


def _door_race() -> Race:
    grid, queries = _real_map("Berlin_0_1024")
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

    def theirs() -> list[float]:
        lengths = []
        for query, door in pairs:
            passable[door] = False
            path = semita.cheapest_path(passable, query.start, query.goal)
            lengths.append(path.distance if path else math.inf)
            passable[door] = True
        return lengths

    agree(np.allclose(ours(), theirs(), rtol=1e-5), "with_cells")
    return Race("`with_cells`, then a route, Berlin_0_1024", "semita", 1, ours, theirs, len(pairs))


def _thread_race() -> Race:
    grid, queries = _real_map("random512-10-0", 1000)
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


def _hard_races() -> Iterator[Race]:
    """Work that has no specialised method, or where making the `Grid` is most of the time."""
    side, ends = 1536, ((0, 0), (1535, 1535))
    floor, costs = maps.open_floor(side), np.random.default_rng(0).integers(1, 1000, (side, side))

    def across(**options: object) -> gw.Route:
        return gw.route(gw.Grid(floor, **options), *ends)

    layered = costs.astype(np.uint16)[None]
    theirs = partial(dijkstra3d_rs.dijkstra, layered, (0, *ends[0]), (0, *ends[1]), connectivity=6)
    ours = partial(across, cost=layered[0])
    agree(ours().cost == layered[tuple(theirs()[1:].T)].sum(), "costs 1–999")
    yield Race("`FOUR`, 1536×1536, costs 1–999", "dijkstra3d-rs", None, ours, theirs)

    theirs = partial(pyastar2d.astar_path, floor.astype(np.float32), *ends, allow_diagonal=True)
    ours = partial(across, moves=gw.KING)
    agree(ours().steps == len(theirs()) - 1, "KING")
    yield Race("`KING`, 1536×1536, open", "pyastar2d", None, ours, theirs)

    for small in (8, 30):
        passable, last = maps.random_walls(small), (small - 1, small - 1)
        queries = [Query(0, "", passable.shape, (0, 0), last, 0, 0)] * 200
        yield _fresh_race(f"`EIGHT`, {small}×{small}, 25% walls", passable, queries)

    grid, queries = _real_map("Berlin_0_1024", 20)
    yield _fresh_race("`EIGHT`, Berlin_0_1024", grid.passable.copy(), queries)
    for work, is_even in (("every cost 2", True), ("one cell of cost 2", False)):
        cost = np.where(grid.passable, 1.0 + is_even, np.inf)
        cost[tuple(np.argwhere(grid.passable)[0])] = 2
        costed = gw.Grid(grid.passable, cost=cost, moves=gw.EIGHT, step_cost="mean")
        ours, theirs = partial(_route_each, costed, queries), partial(_semita_each, cost, queries)
        agree(np.allclose(ours(), theirs(), rtol=1e-5), work)
        yield Race(f"`EIGHT`, Berlin_0_1024, {work}, reused", "semita", None, ours, theirs, 20)


def _fresh_race(work: str, passable: Mask, queries: list[Query]) -> Race:
    def ours() -> list[float]:
        grids = (gw.Grid(passable, moves=gw.EIGHT) for _ in queries)
        return [
            gw.route(grid, q.start, q.goal).cost for grid, q in zip(grids, queries, strict=True)
        ]

    theirs = partial(_semita_each, passable, queries)
    agree(np.allclose(ours(), theirs(), rtol=1e-5), work)
    return Race(work, "semita", None, ours, theirs, len(queries))
