"""The cheapest route from one cell to any of many.

A search that spreads until it meets a goal always works. Where single routes are far quicker than
spreading, the goals are first tried one by one, closest first, while that looks like less work.
"""

import math

import numpy as np

from gridwalk._kernels.shared.marks import MarkingSearch
from gridwalk.engine import Engine
from gridwalk.engine.heuristics import heuristic_weights
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import Cells
from gridwalk.model.moves import EIGHT, FOUR
from gridwalk.model.rounding import rounding_bound

Found = tuple[Cells, float]

# In the kernels' units of work, as measured: spreading over one cell, and the calls for one route.
_SPREADING_WORK = {FOUR: 1, EIGHT: 12}
_WORK_A_ROUTE = 1500
# A jumping search meets about the square of the walls that its straight line does.
_WORK_A_CORNER = 32
_FAR, _LIKELY_DETOUR = 100, 1.1


def nearest_route(engine: Engine, start: Cell, goals: Cells, avoid: Cells | None) -> Found | None:
    """The start and the goals are open, and `avoid` holds none of them."""
    if engine.caches.moves in _SPREADING_WORK and not engine.layers.rules:
        is_settled, found = _one_by_one(engine, start, goals, avoid)
        if is_settled:
            return found
    with engine.pool("nearest").borrowed_without(avoid) as search:
        assert isinstance(search, MarkingSearch)
        return search.nearest(start, goals)


def _one_by_one(
    engine: Engine, start: Cell, goals: Cells, avoid: Cells | None
) -> tuple[bool, Found | None]:
    """Every step costs something here, so no cheapest route passes another goal."""
    far, near, _ = heuristic_weights(engine.caches)
    down, right = np.abs(goals - start).T
    bounds = far * np.maximum(down, right) + near * np.minimum(down, right)
    order = bounds.argsort(kind="stable")
    bounds, best, to_beat = bounds[order], None, math.inf
    if engine.caches.moves is EIGHT and bounds[0] > _FAR:
        # Among many walls one route is a fifth of the spreading, which is too much for a trial.
        rivals = int(bounds.searchsorted(bounds[0] * _LIKELY_DETOUR)) - 1
        corners = _walls_between(engine, start, goals[order[0]]) ** 2
        if _is_spreading_less_work(engine, rivals * corners * _WORK_A_CORNER, bounds[0]):
            return False, None
    with engine.pool("avoid").borrowed_without(avoid) as search:
        work_before = search.work
        for tried, index in enumerate(order, 1):
            found = search.route(start, tuple(goals[index].tolist()))
            if found and found[1] < to_beat:
                best, to_beat = found, found[1] - rounding_bound(found[1], len(found[0]))
            rivals = int(bounds.searchsorted(to_beat)) - tried
            if rivals <= 0:
                break
            work_each = (search.work - work_before) / tried + _WORK_A_ROUTE
            if _is_spreading_less_work(engine, rivals * work_each, to_beat):
                return False, None
    return True, best


def _is_spreading_less_work(engine: Engine, work: float, distance: float) -> bool:
    cells = min(engine.caches.open_cells, 2 * distance**2)
    return work > cells * _SPREADING_WORK[engine.caches.moves]


def _walls_between(engine: Engine, start: Cell, goal: Cells) -> int:
    """A thick one counts once."""
    way = goal - start
    along = np.arange(steps := int(np.abs(way).max())) / steps
    rows, cols = ((along * by).astype(int) + at for by, at in zip(way, start, strict=True))
    is_open = engine.layers.passable[rows, cols]
    return int(np.count_nonzero(is_open[1:] < is_open[:-1]))
