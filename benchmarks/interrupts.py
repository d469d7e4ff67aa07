"""The longest that Ctrl-C would wait at any moment of a call, at the limit of size."""

import signal
import time
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from measure import Row, Table, duration

import gridwalk as gw

SIDE = 2**14
SHAPES = [(SIDE, SIDE), (1, SIDE**2), (SIDE**2, 1)]

Call = Callable[[tuple[int, int]], object]


def run() -> Iterator[Table]:
    headings = ["At 2**28 cells", "Square", "One row", "One column", "Target"]
    yield Table("Ctrl-C", headings, [_row(*each) for each in _CALLS.items()])


def _across(ask: Callable[..., object], cost: float | None = None, **options: object) -> Call:
    def call(shape: tuple[int, int]) -> object:
        costs = None if cost is None else np.broadcast_to(cost, shape)
        grid = gw.Grid(np.broadcast_to(True, shape), cost=costs, **options)
        return ask(grid, (0, 0), (shape[0] - 1, shape[1] - 1))

    return call


_CALLS: dict[str, Call] = {
    "`route`, `FOUR`": _across(gw.route),
    "`route`, `EIGHT`": _across(gw.route, moves=gw.EIGHT),
    "`route`, `RIGHT_DOWN`": _across(gw.route, moves=gw.RIGHT_DOWN),
    "`route`, float costs": _across(gw.route, cost=0.5),
    "`distances`": _across(lambda grid, start, _: gw.distances(grid, start)),
    "`with_clearance`": _across(lambda grid, *_: gw.with_clearance(grid, 9)),
    "`fewest_changes`": _across(gw.fewest_changes),
    "`knight_tour`": gw.knight_tour,
}


def _row(work: str, call: Call) -> Row:
    waits = [longest_wait(call, shape) for shape in SHAPES]
    return Row([work, *map(duration, waits), "1 s"], max(waits) < 1)


def longest_wait(call: Call, shape: tuple[int, int]) -> float:
    """A timer's signal is handled exactly when Ctrl-C's would be."""
    handled = [time.perf_counter()]
    signal.signal(signal.SIGALRM, lambda *_: handled.append(time.perf_counter()))
    signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
    try:
        call(shape)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    handled.append(time.perf_counter())
    return max(later - earlier for earlier, later in pairwise(handled))
