"""Every solver at ten times the cells, and a short query on a small map and a huge one."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import maps
import numpy as np
from measure import Row, Table, Work, duration, interleaved, peak_bytes

import gridwalk as gw
from gridwalk.model.arrays import Mask

SMALL, LARGE = 1024, 3238


def run() -> Iterator[Table]:
    headings = ["Work", f"{SMALL}×{SMALL}", f"{LARGE}×{LARGE}", "Growth", "Bytes a cell", "Target"]
    yield Table("Ten times the cells", headings, [_growth(*each) for each in _WORKS])
    headings = ["A route of 5 steps", "64×64", "8192×8192", "Target"]
    kinds = [(gw.FOUR, None), (gw.EIGHT, None), (gw.KING, None), (gw.FOUR, 3), (gw.EIGHT, 3)]
    yield Table("Short queries", headings, [_short_query(*kind) for kind in kinds])


def _on(
    make_map: Callable[[int], Mask], ask: Callable[..., object], **options: object
) -> Callable[[int], Work]:
    def prepare(side: int) -> Work:
        passable = make_map(side)
        return lambda: ask(gw.Grid(passable, **options), (0, 0), (side - 1, side - 1))

    return prepare


def _costed(scale: float) -> Callable[[int], Work]:
    return lambda side: _on(maps.open_floor, gw.route, cost=maps.small_costs(side) * scale)(side)


def _arrows(ask: Callable[..., object], slack: float | None = None) -> Callable[[int], Work]:
    def prepare(side: int) -> Work:
        board = gw.Arrows(maps.random_arrows(side))
        deadline = {} if slack is None else {"within": int(2 * side * slack)}
        return partial(ask, board, (0, 0), board.goal, **deadline)

    return prepare


def _snake(side: int) -> Work:
    """Every other row is a wall, with a gap at alternate ends."""
    passable = maps.open_floor(side)
    passable[1:-1:4, :-1] = passable[3:-1:4, 1:] = False
    return _on(lambda _: passable, partial(gw.fewest_changes, within=side**2 // 4))(side)


_walls = partial(_on, maps.random_walls)
# The work, how to prepare it, the most growth allowed, and the most bytes a cell.
_WORKS: list[tuple[str, Callable[[int], Work], float | None, float | None]] = [
    ("`FOUR`, open", _on(maps.open_floor, gw.route), 15, 8),
    ("`FOUR`, 25% walls", _walls(gw.route), 15, 8),
    ("`FOUR`, perfect maze", _on(maps.maze, gw.route), 15, 8),
    ("`EIGHT`, 25% walls", _walls(gw.route, moves=gw.EIGHT), 15, None),
    ("`KNIGHT`, 25% walls", _walls(gw.route, moves=gw.KNIGHT), 15, None),
    ("`RIGHT_DOWN`, open", _on(maps.open_floor, gw.route, moves=gw.RIGHT_DOWN), 15, None),
    ("`distances`, 25% walls", _walls(lambda grid, start, _: gw.distances(grid, start)), 15, None),
    ("`any_angle_route`, 25% walls", _walls(gw.any_angle_route), 15, None),
    ("`any_angle_route`, rooms", _on(maps.rooms, gw.any_angle_route), 15, None),
    ("`any_angle_route`, perfect maze", _on(maps.maze, gw.any_angle_route), 15, None),
    ("`FOUR`, costs 1–9", _costed(1), None, None),
    ("`FOUR`, float costs", _costed(0.37), None, None),
    ("`fewest_turns`, 25% walls", _walls(partial(gw.route, fewest_turns=True)), None, None),
    ("`count_routes`, modulo", _walls(partial(gw.count_routes, modulo=10**9 + 7)), None, None),
    ("`count_routes`, exact", _walls(gw.count_routes), None, None),
    ("`with_clearance`", _walls(lambda grid, *_: gw.with_clearance(grid, 9)), None, None),
    ("`fewest_changes`, no deadline", _arrows(gw.fewest_changes), None, None),
    ("`fewest_changes`, 5% to spare", _arrows(gw.fewest_changes, 1.05), 20, None),
    ("`fewest_changes`, a snake", _snake, 20, None),
    ("`tradeoff`", _arrows(gw.tradeoff), None, None),
    ("`knight_tour`", lambda side: partial(gw.knight_tour, (side, side)), None, None),
]


def _growth(
    work: str, prepare: Callable[[int], Work], most_growth: float | None, most_bytes: float | None
) -> Row:
    small, large = prepare(SMALL), prepare(LARGE)
    began = time.perf_counter()
    per_cell = peak_bytes(large) / LARGE**2
    after = time.perf_counter() - began
    # One run is enough for the slowest.
    before, after = (
        interleaved(small, large) if after < 2 else (*interleaved(small, rounds=1), after)
    )
    cells = [work, duration(before), duration(after), f"{after / before:.1f}×", f"{per_cell:.1f}"]
    if most_growth is None:
        return Row([*cells, ""])
    target = f"{most_growth}×" + (f", {most_bytes} bytes" if most_bytes else "")
    return Row(
        [*cells, target], after / before <= most_growth and per_cell <= (most_bytes or per_cell)
    )


def _short_query(moves: gw.Moves, cost: int | None) -> Row:
    def ask_often(side: int) -> Work:
        costs = None if cost is None else np.full((side, side), cost, np.uint8)
        grid, middle = gw.Grid(maps.open_floor(side), cost=costs, moves=moves), side // 2
        goal = (middle + 3, middle + 2) if moves == gw.FOUR else (middle + 5, middle + 2)
        return lambda: [gw.route(grid, (middle, middle), goal).steps for _ in range(1000)]

    small, huge = interleaved(ask_often(64), ask_often(8192))
    work = f"`{moves}`{'' if cost is None else ', costs'}"
    return Row([work, duration(small / 1000), duration(huge / 1000), "1.5×"], huge <= 1.5 * small)
