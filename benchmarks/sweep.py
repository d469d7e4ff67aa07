"""Moves × costs × maps × sizes, on a new grid and a reused one, beside the best peer for each."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

import dijkstra3d_rs
import maps
import nano_astar
import numpy as np
import pyastar2d
import semita
from measure import Row, Table, agree, duration, factor, interleaved
from skimage.graph import MCP_Geometric

import gridwalk as gw
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import AnyArray, Mask

# Each has the `step_cost` that its peers use.
MOVES = {
    "`FOUR`": {"moves": gw.FOUR},
    "`EIGHT`": {"moves": gw.EIGHT, "step_cost": "mean"},
    "`KING`": {"moves": gw.KING},
    "cut corners": {"moves": gw.Moves.eight(cut_corners=True), "step_cost": "mean"},
}
COSTS: dict[str, Callable[[Mask], AnyArray | None]] = {
    "no costs": lambda _: None,
    "one cost": lambda mask: np.full(mask.shape, 1.7),
    "patches": lambda mask: maps.patchy_costs(len(mask)),
    "roads": lambda mask: maps.road_costs(len(mask)),
    "near walls": lambda mask: np.nan_to_num(maps.costs_near_walls(mask)),
    "bytes": lambda mask: maps.small_costs(len(mask)),
    "1–999": lambda mask: np.random.default_rng(0).integers(1, 1000, mask.shape),
    "smooth": lambda mask: maps.smooth_costs(len(mask)),
}
MAPS = {"open": maps.open_floor, "noise": maps.random_walls, "rooms": maps.rooms, "maze": maps.maze}
# A side, and the rounds of timing at that size.
SIZES = {15: 15, 127: 5, 767: 1}
_QUERIES, _WORST = 6, 12
# The worst and the mean on a new grid of the smallest size. Every other row must not be lost.
_TARGETS = {(15, "new"): (0.5, 1)}
_MAZE_TARGETS = {127: 1.3, 767: 2}
_FLOAT_MAZES = ("patches, maze", "near walls, maze", "smooth, maze")

# From a start and a goal to the peer's cells, or its total.
Peer = Callable[[Cell, Cell], object]


class Result(NamedTuple):
    ratio: float
    side: int
    use: str
    work: str
    peer: str
    seconds: float


def run() -> Iterator[Table]:
    results = sorted(
        result for each in product(SIZES, MAPS, COSTS, MOVES) for result in _results(*each)
    )
    rows = []
    for side, use in product(SIZES, ("new", "reused")):
        ratios = [each.ratio for each in results if (each.side, each.use) == (side, use)]
        figures = [factor(figure(ratios)) for figure in (min, statistics.geometric_mean, max)]
        lost = f"{sum(ratio < 1 for ratio in ratios)} of {len(ratios)}"
        worst, mean = _TARGETS.get((side, use), (1, 1))
        is_met = min(ratios) >= worst and statistics.geometric_mean(ratios) >= mean
        rows.append(Row([f"{side}×{side}", use, *figures, lost, f"{worst}×; {mean}×"], is_met))
    headings = ["Size", "Grid", "Worst", "Geometric mean", "Best", "Lost", "Target"]
    yield Table("The sweep", headings, rows)
    rows = []
    for side in SIZES:
        worst = [each for each in results if each.side == side]
        rows += [_row(each, None) for each in worst[: _WORST // len(SIZES)]]
    headings = ["Work", "gridwalk", "Peer", "Faster", "Target"]
    yield Table("The sweep's worst at each size", headings, rows)
    mazes = [each for each in results if each.use == "new" and each.work.endswith(_FLOAT_MAZES)]
    rows = [
        _row(next(each for each in mazes if each.side == side), target)
        for side, target in _MAZE_TARGETS.items()
    ]
    yield Table("The sweep's worst maze with float costs", headings, rows)


def _row(result: Result, target: float | None) -> Row:
    work = f"{result.work}, {result.side}×{result.side}, {result.use}"
    cells = [work, duration(result.seconds), result.peer, factor(result.ratio)]
    return Row([*cells, f"{target}×" if target else ""], target and result.ratio >= target)


def _results(side: int, ground: str, costs: str, moves: str) -> Iterator[Result]:
    passable = MAPS[ground](side)
    cost, work = COSTS[costs](passable), f"{moves}, {costs}, {ground}"
    new_grid = partial(gw.Grid, passable, cost=cost, **MOVES[moves])
    grid, pairs = new_grid(), _joined_pairs(passable)
    peers, totals = _peers(moves, passable, cost), [gw.route(grid, *pair).cost for pair in pairs]
    for name, peer in peers.items():
        found = [peer(*pair) for pair in pairs]
        theirs = [each if np.isscalar(each) else _entered(cost, each) for each in found]
        agree(np.allclose(totals, theirs, rtol=1e-4), f"{work}, {side}, {name}")

    def each_pair(ask: Peer) -> None:
        for start, goal in pairs:
            ask(start, goal)

    ours = [lambda start, goal: gw.route(new_grid(), start, goal), partial(gw.route, grid)]
    works = (partial(each_pair, ask) for ask in (*ours, *peers.values()))
    # These have targets of their own, and the worst of many single runs is mostly noise.
    rounds = max(SIZES[side], 5 if work.endswith(_FLOAT_MAZES) else 1)
    new, reused, *times = interleaved(*works, rounds=rounds)
    best, name = min(zip(times, peers, strict=True))
    for use, seconds in (("new", new), ("reused", reused)):
        yield Result(best / seconds, side, use, work, name, seconds / len(pairs))


def _joined_pairs(passable: Mask) -> list[tuple[Cell, ...]]:
    labels = gw.regions(gw.Grid(passable))
    cells = np.argwhere(labels == 1 + np.bincount(labels.ravel())[1:].argmax())
    chosen = np.random.default_rng(1).choice(cells, (_QUERIES, 2), replace=False)
    return [tuple(map(tuple, pair)) for pair in chosen.tolist()]


def _entered(cost: AnyArray | None, cells: AnyArray) -> float:
    return len(cells) - 1 if cost is None else cost[tuple(cells[1:, -2:].T)].sum(dtype=float)


def _peers(moves: str, passable: Mask, cost: AnyArray | None) -> dict[str, Peer]:
    """Each has its input ready, in its own fastest form."""
    ground = np.where(passable, 1.0 if cost is None else cost, np.inf)
    narrow, walls = ground.astype(np.float32), (~passable).astype(np.uint8)
    peers: dict[str, Peer] = {}
    if moves in ("`FOUR`", "`KING`"):
        peers["pyastar2d"] = partial(pyastar2d.astar_path, narrow, allow_diagonal=moves == "`KING`")
        is_whole = cost is not None and cost.dtype.kind != "f" and passable.all()
        field = cost.astype(np.min_scalar_type(cost.max())) if is_whole else narrow
        peers["dijkstra3d-rs"] = lambda start, goal: dijkstra3d_rs.dijkstra(
            field[None], (0, *start), (0, *goal), connectivity=6 if moves == "`FOUR`" else 26
        )
    if moves in ("`FOUR`", "`EIGHT`") and cost is None:
        options = {} if moves == "`EIGHT`" else {"heuristic": "manhattan", "diagonal": False}
        peers["nano-astar"] = lambda *ends: nano_astar.astar(walls, *ends, **options)[1]
    if moves == "`EIGHT`":
        given = passable if cost is None else ground
        peers["semita"] = lambda *ends: semita.cheapest_path(given, *ends).cost
    if moves == "cut corners":
        finder = MCP_Geometric(ground)
        peers["scikit-image"] = lambda start, goal: finder.find_costs([start], [goal])[0][goal]
    return peers
