"""Runs a grid's searches: which method, in which workspace, with what already worked out."""

import math
from functools import cached_property
from typing import Literal

import numpy as np

from gridwalk._kernels.general.best_first import BestFirstSearch
from gridwalk._kernels.shared.marks import MarkingSearch
from gridwalk.engine.caches import Caches
from gridwalk.engine.edits import patched_ground
from gridwalk.engine.fields import AllCells, FewCells, Filled
from gridwalk.engine.methods import Task, maker_for
from gridwalk.engine.regions import Regions
from gridwalk.engine.workspaces import Workspaces
from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.arrays import Cells, Floats
from gridwalk.model.grid import Grid, ground_of, layers_of
from gridwalk.model.layers import Layers
from gridwalk.model.moves import EIGHT, FOUR
from gridwalk.model.overlay import Overlay

# A route's cells and cost, None if there is none, or False if it must be sought in another way.
Outcome = tuple[Cells, float] | Literal[False] | None

# The kernels list what they touch up to about this share of the map.
_FEW = 1 / 64


class Engine:
    """It keeps a grid's layers and not the grid, so that dropping a grid frees both at once."""

    def __init__(self, caches: Caches, regions: Regions) -> None:
        self.layers, self.caches, self.regions = caches.layers, caches, regions
        self.shape: Shape = caches.layers.passable.shape
        self.routes = Workspaces(caches, "route")
        self._pools: dict[tuple[Task, bool], Workspaces] = {}

    def patched(self, layers: Layers, cells: Cells) -> "Engine":
        caches = Caches(layers, patched_ground(self.caches.ground, layers, cells))
        engine = Engine(caches, self.regions.patched(layers, cells))
        engine.routes.inherit(self.routes, cells)
        return engine

    def route_under(self, overlay: Overlay[Grid], start: Cell, goal: Cell) -> Outcome:
        """On this engine's map with an overlay's changes. False if it cannot, or no longer pays."""
        changes = overlay.changes
        overlay.patience -= 16 + len(changes)
        if overlay.patience < 0 or start in changes or goal in changes:
            return False
        if self.pool("avoid") is not self.routes:  # The route must be the one that a copy gives.
            return False
        if self.regions.separate(start, goal) and not any(changes.values()):
            return None
        search = self.routes.borrow()
        if not (found := search.route_with(changes, start, goal)):
            overlay.patience -= search.last_work // 16  # A copy learns which cells are separate.
        self.routes.give_back(search)
        return found

    @cached_property
    def regions_by_sides(self) -> Regions:
        """What a line at any angle can join."""
        is_same = self.caches.moves is FOUR or self.caches.moves is EIGHT
        return self.regions if is_same else Regions(self.layers._replace(moves=FOUR))

    def pool(self, task: Task, inward: bool = False) -> Workspaces:
        """Searches for a route share their workspaces wherever their method is the same."""
        if (task, inward) not in self._pools:
            is_route = task in ("avoid", "nearest")
            shares = is_route and maker_for(self.caches, task) is maker_for(self.caches, "route")
            self._pools[task, inward] = (
                self.routes if shares else Workspaces(self.caches, task, inward)
            )
        return self._pools[task, inward]

    def fill(self, sources: Cells, initial: Floats | None, limit: float, inward: bool) -> Filled:
        budget = limit
        if initial is not None and limit < math.inf:
            budget -= initial.item(initial.argmin())
        small: Task | None = "small field" if self.may_reach_few(sources, budget) else None
        whole: Task = "field" if initial is None else "uneven field"
        return self._filled(small, whole, sources, initial, limit, inward)

    def fill_staggered(self, sources: Cells, initial: Floats, caps: Floats, inward: bool) -> Filled:
        """Its distances, and the `caps` on them, leave out their own source's `initial`."""
        is_small = self.may_reach_few(sources, float(caps.max()))
        small: Task | None = "small staggered field" if is_small else None
        starts = np.column_stack((initial, caps))
        return self._filled(small, "staggered field", sources, starts, math.inf, inward)

    def _filled(
        self,
        small: Task | None,
        whole: Task,
        sources: Cells,
        initial: Floats | None,
        limit: float,
        inward: bool,
    ) -> Filled:
        if small is not None:
            pool = self.pool(small, inward)
            search = pool.borrow()
            assert isinstance(search, BestFirstSearch)
            few = search.fill_few(sources, initial, limit)
            pool.give_back(search)
            if few is not None:
                return FewCells(self.shape, *few)
        pool = self.pool(whole, inward)
        search = pool.borrow()
        assert isinstance(search, MarkingSearch)
        filled = AllCells(*search.fill(sources, initial, limit))
        pool.give_back(search)
        return filled

    def may_reach_few(self, sources: Cells, budget: float) -> bool:
        """A guess from the ground at the first source. A wrong one costs only time."""
        room = self.layers.passable.size * _FEW + 256
        if budget == math.inf or len(sources) > room:
            return False
        cost = self.layers.cost
        cell_cost = 1 if cost is None else float(cost[tuple(sources[0])])
        step_cost = max(self.layers.moves.lengths) * cell_cost
        return not (step_cost and budget / step_cost > room ** (1 / len(self.shape)))


def engine_of(grid: Grid) -> Engine:
    engine = grid._prepared if isinstance(grid, Grid) else None  # noqa: SLF001
    return engine if isinstance(engine, Engine) else _first_engine(grid)


def _first_engine(grid: Grid) -> Engine:
    layers = layers_of(grid)  # An overlay's base may hand one on.
    if not isinstance(engine := grid._prepared, Engine):  # noqa: SLF001
        engine = Engine(Caches(layers, ground_of(grid)), Regions(layers))
        grid._prepared = engine  # noqa: SLF001
    return engine
