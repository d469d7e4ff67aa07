"""Lines at any angle, beside the fastest eight-move search and beside Python's exact peer."""

import csv
from collections.abc import Iterator
from functools import partial

import numpy as np
import semita
from extremitypathfinder import PolygonEnvironment
from measure import Skipped, Table, agree, data_folder
from races import HEADINGS, Race, raced, with_their_mean
from real_maps import REAL_MAPS, real_map

import gridwalk as gw
from gridwalk.model.arguments import Cell

_SMALL = 64


def run() -> Iterator[Table]:
    rows = []
    try:
        rows += with_their_mean(_real_map_races(), "Geometric mean of the eight", 0.5)
    except Skipped as reason:
        print(f"Skipped the real maps: {reason}")
    rows += [raced(race)[0] for race in (*_detour_races(), *_small_map_races())]
    yield Table("Any angle", HEADINGS, rows)


def _lengths(grid: gw.Grid, trips: list[tuple[Cell, Cell]]) -> list[float]:
    return [gw.any_angle_route(grid, *trip).length for trip in trips]


def _beside_semita(
    work: str, grid: gw.Grid, trips: list[tuple[Cell, Cell]], target: float | None = None
) -> Race:
    ground = grid.passable.copy()

    def theirs() -> list[float]:
        return [semita.cheapest_path(ground, *trip).cost for trip in trips]

    agree((np.array(_lengths(grid, trips)) <= np.array(theirs()) * (1 + 1e-5)).all(), work)
    return Race(work, "semita", target, partial(_lengths, grid, trips), theirs, len(trips))


def _real_map_races() -> Iterator[Race]:
    with (data_folder() / "movingai" / "any-angle.csv").open() as file:
        published = list(csv.reader(file))
    for name in REAL_MAPS:
        grid, rows = real_map(name)[0], [row[1:] for row in published if row[0] == name]
        trips = [((int(a), int(b)), (int(c), int(d))) for a, b, c, d, _ in rows]
        agree(np.allclose(_lengths(grid, trips), [float(row[-1]) for row in rows], 0, 1e-5), name)
        yield _beside_semita(name, grid, trips)


def _detour_races() -> Iterator[Race]:
    """The worst that are known: corners see far, and the straight line is no guide."""
    rows, cols = np.indices((1024, 1024))
    rocks = np.random.default_rng(0).random(rows.shape) < 0.002
    for work, walls in ("Scattered rocks", rocks), ("Pillars a cell apart", rows & cols & 1):
        passable = (walls == 0) & ((rows != 512) | (cols >= 960))
        trips = [((200, 48), (800, 48))]
        yield _beside_semita(f"{work} and a long detour, 1024×1024", gw.Grid(passable), trips, 0.15)


def _small_map_races() -> Iterator[Race]:
    """Its walls are rectangles that touch nothing, since the peer's polygons must not."""
    rng, passable, holes = np.random.default_rng(0), np.ones((_SMALL, _SMALL), bool), []
    while len(holes) < 40:
        top, left = rng.integers(1, _SMALL - 6, 2).tolist()
        bottom, right = (rng.integers(1, 6, 2) + np.array([top, left])).tolist()
        if passable[top - 1 : bottom + 1, left - 1 : right + 1].all():
            passable[top:bottom, left:right] = False
            holes.append([(top, left), (top, right), (bottom, right), (bottom, left)])
    trips = [(tuple(a), tuple(b)) for a, b in rng.choice(np.argwhere(passable), (10, 2)).tolist()]

    def prepared() -> PolygonEnvironment:
        environment = PolygonEnvironment()
        environment.store([(0, 0), (_SMALL, 0), (_SMALL, _SMALL), (0, _SMALL)], holes)
        return environment

    def theirs(environment: PolygonEnvironment, some: list[tuple[Cell, Cell]]) -> list[float]:
        return [environment.find_shortest_path(*(np.array(trip) + 0.5))[1] for trip in some]

    grid, environment, peer = gw.Grid(passable), prepared(), "extremitypathfinder"
    agree(np.allclose(_lengths(grid, trips), theirs(environment, trips)), peer)
    work, ours = f"40 blocks, {_SMALL}×{_SMALL}", partial(_lengths, grid, trips)
    yield Race(f"{work}, reused", peer, None, ours, partial(theirs, environment, trips), len(trips))
    yield Race(
        f"{work}, new",
        peer,
        None,
        lambda: _lengths(gw.Grid(passable), trips[:1]),
        lambda: theirs(prepared(), trips[:1]),
    )
