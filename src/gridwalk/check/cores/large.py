"""The cores' large cases: the longest answers, the most work and the edges of the judge's limits.

Sizes rise in steps where a wrong method blows up, so that it is met on a readable board.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

import numpy as np

from gridwalk.maps import patterns
from gridwalk.maps.patterns import Pattern, noise, with_open_corners
from gridwalk.model.arguments import Shape
from gridwalk.model.arrays import Mask
from gridwalk.problems import coin, grid_paths
from gridwalk.problems.case import Case, spelled
from gridwalk.problems.coin import CoinCase
from gridwalk.problems.knight_moves import KnightMovesCase
from gridwalk.problems.wall_break import WallBreakCase

_BLOW_UP_SIDES = (8, 12, 16, 20, 24, 40)


def _specks(share: float) -> Pattern:
    return lambda rng, shape: with_open_corners(noise(rng, shape) < 256 * share)


def _corridor(thickness: int) -> Pattern:
    """It winds from corner to corner, between walls that are too thick to be worth breaking."""

    def pattern(rng: Random, shape: Shape) -> Mask:
        walls, period = np.ones(shape, bool), thickness + 1
        last = (shape[0] - 1) // (2 * period) * 2 * period
        walls[: last + 1 : period] = walls[last:, -1] = False
        for top in range(0, last, period):
            walls[top : top + period, 0 if top // period % 2 else -1] = False
        return walls

    return pattern


def _snake(rows: int, cols: int) -> CoinCase:
    """Arrows through every cell, and just the time to follow them."""
    lines = [
        "R" * (cols - 1) + "D" if row % 2 == 0 else "D" + "L" * (cols - 1) for row in range(rows)
    ]
    case = CoinCase(tuple(lines), min(rows * cols - 1, coin.LATEST))
    return case.with_cell((rows - 1, cols - 1 if rows % 2 else 0), "*")


def _coin(rng: Random) -> Iterator[Case]:
    for shape in (5, 5), (7, 8), (11, 11), (19, 20), (25, 40), (51, 19), (19, 51):
        yield (snake := _snake(*shape))
        yield replace(snake, deadline=snake.deadline - 1)
    # 1001 cells, so that the last tick which the judge allows is the one that matters.
    yield _snake(29, 35).with_cell((28, 34), "R").with_cell((28, 20), "*")
    yield _snake(51, 51)
    for shape, deadline in ((1, 51), 50), ((51, 1), 50), ((51, 51), 100), ((51, 51), 99):
        backwards = CoinCase(("L" * shape[1],) * shape[0], deadline)
        yield backwards.with_cell(backwards.last_cell, "*")
    yield CoinCase(("U" * 51,) * 51, coin.LATEST).with_cell((50, 50), "*")
    for side, deadline in (12, 60), (24, 50), (51, 104), (51, 130), (51, coin.LATEST):
        arrows = CoinCase(spelled(noise(rng, (side, side)) % 4, "UDLR"), deadline)
        yield arrows.with_cell(arrows.last_cell, "*")


def _city(rng: Random) -> Iterator[Case]:
    boards = [patterns.sealed(rng, (side, side)) for side in (*_BLOW_UP_SIDES, 300)]
    boards += [patterns.clear(rng, shape) for shape in ((1, 300), (300, 1), (40, 40), (300, 300))]
    for shape in (300, 300), (299, 300), (300, 150), (120, 300):
        boards += [_specks(0.15)(rng, shape), _specks(0.4)(rng, shape)]
    boards.append(_corridor(1)(rng, (300, 300)))
    along_the_edges = np.ones((300, 300), bool)
    along_the_edges[0] = along_the_edges[:, -1] = False
    boards += [along_the_edges, along_the_edges.T]
    return (Case(spelled(walls, "10")) for walls in boards)


def _counting(routes: int) -> Mask:
    """Traps that leave exactly so many routes.

    A chain of 2×2 blocks doubles the count at each, and a row leads from the block of each 1 in
    the binary number to the last column.
    """
    side = 2 * routes.bit_length() + 2
    traps = np.ones((side, side), bool)
    traps[:, -1] = False
    for bit in range(routes.bit_length()):
        at = 2 * bit
        traps[at : at + 2, at : at + 2] = traps[at + 2, at + 1] = False
        traps[at, at:] &= not routes >> bit & 1
    return traps


def _grid_paths(rng: Random) -> Iterator[Case]:
    modulo = grid_paths.MODULO
    boards = [patterns.clear(rng, (side, side)) for side in (17, 18, 19, 24, 35, 100, 1000)]
    boards += [_counting(routes) for routes in (modulo - 1, modulo, modulo + 1, 2 * modulo)]
    boards += [patterns.sealed(rng, (side, side)) for side in (20, 1000)]
    boards += [_specks(0.1)(rng, (side, side)) for side in (60, 999, 1000)]
    return (Case(spelled(traps, ".*")) for traps in boards)


def _large_boards(rng: Random) -> Iterator[Mask]:
    yield from (patterns.sealed(rng, (side, side)) for side in (*_BLOW_UP_SIDES, 100, 1000))
    yield from (patterns.clear(rng, shape) for shape in ((1, 1000), (1000, 1), (1000, 1000)))
    yield from (_corridor(1)(rng, shape) for shape in ((61, 61), (301, 300), (1000, 1000)))
    yield patterns.quick_maze(rng, (999, 1000))
    yield _specks(0.3)(rng, (1000, 999))


def _labyrinth(rng: Random) -> Iterator[Case]:
    for walls in _large_boards(rng):
        case = Case(spelled(walls, ".#"))
        yield case.with_cell((0, 0), "A").with_cell(case.last_cell, "B")
    backwards = Case(spelled(_corridor(1)(rng, (500, 1000)).T, ".#"))
    yield backwards.with_cell((0, 0), "B").with_cell(backwards.last_cell, "A")


def _rooms(rng: Random) -> Iterator[Case]:
    chequers = np.indices((1000, 1000)).sum(axis=0) % 2 == 1
    boards = [*_large_boards(rng), chequers, np.ones((1000, 1000), bool)]
    return (Case(spelled(walls, ".#")) for walls in [*boards, _specks(0.42)(rng, (1000, 1000))])


def _monsters(rng: Random) -> Iterator[Case]:
    for side in (*_BLOW_UP_SIDES[:4], 100, 1000):
        for inner in (patterns.clear, _corridor(1)):
            walls = np.pad(inner(rng, (side - 2, side - 2)), 1, constant_values=True)
            shut = Case(spelled(walls, ".#")).with_cell((1, 2), "A")
            yield shut.with_cell((1, 1), "M").with_cell((side - 1, side - 2), ".")
            if inner is patterns.clear:
                yield shut
    # A crowd, which a search from each monster in turn is too slow for.
    for side in (100, 1000):
        codes = (noise(rng, (side, side)) < 8).astype(np.uint8)
        yield Case(spelled(codes, ".M")).with_cell((side // 2, side // 2), "A")
        codes[: side // 3] = 0
        yield Case(spelled(codes, ".M")).with_cell((side // 8, side // 2), "A")
    yield Case(("A" + "M" * 999,))
    yield Case(("M",) * 999 + ("A",))


def _late_detour() -> Mask:
    """The only route saves all 10 breaks for the end, and a walk that spent them gets ahead of it.

    In an array with 10 places a cell, that walk's state is stored as the next cell's with no
    breaks, which shuts the route.
    """
    walls = np.ones((16, 8), bool)
    walls[0:5:2] = walls[1, -1] = walls[3, 0] = walls[-1] = False
    return walls


def _wall_break(rng: Random) -> Iterator[Case]:
    boards = [(patterns.clear(rng, shape), 1) for shape in ((1, 1000), (1000, 1))]
    for side in (*_BLOW_UP_SIDES, 100):
        shut = patterns.clear(rng, (side, side))
        shut[-3:, -3:], shut[-1, -1] = True, False
        boards.append((shut, 1))
    row = np.arange(1000)[None] % 100 == 50
    boards += [(row, 10), (row, 9), (row.T, 10)]
    boards += [(_late_detour(), 10), (_late_detour().T, 10)]
    boards += [(_corridor(2)(rng, (side, side)), 1) for side in (31, 200)]
    boards += [(_corridor(11)(rng, (300, 300)), 10), (_corridor(1)(rng, (1000, 1000)), 1)]
    # The most states: every cell is reached with every number of breaks, and the goal never.
    shut = _specks(0.05)(rng, (1000, 1000))
    shut[-12:, -12:], shut[-1, -1] = True, False
    boards += [
        (shut, 10),
        (_specks(0.3)(rng, (1000, 1000)), 10),
        (_specks(0.41)(rng, (400, 999)), 9),
    ]
    return (WallBreakCase(spelled(walls, "01"), breaks) for walls, breaks in boards)


def _knight_moves(rng: Random) -> Iterator[Case]:
    sides = (*range(4, 21), 33, 64, 100, 200, 401, 999, 1000)
    return (KnightMovesCase(side=side) for side in sides)


LARGE_CASES: dict[str, Callable[[Random], Iterator[Case]]] = {
    "coin": _coin,
    "maze": lambda rng: iter(()),
    "city": _city,
    "labyrinth": _labyrinth,
    "grid-paths": _grid_paths,
    "wall-break": _wall_break,
    "rooms": _rooms,
    "monsters": _monsters,
    "knight-moves": _knight_moves,
}
