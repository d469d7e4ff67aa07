"""What a grid prepares once for all its queries, and the choice of method."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import cast

import numpy as np
from numpy.typing import NDArray

from gridwalk._kernels import bit_map
from gridwalk._kernels.best_first import BestFirstSearch
from gridwalk._kernels.hadlock import HadlockSearch
from gridwalk._kernels.jump_points import JumpPointSearch
from gridwalk._kernels.marks import MarkingSearch
from gridwalk._kernels.right_down import RightDownSearch
from gridwalk._kernels.search import Search
from gridwalk._kernels.terrain import Terrain
from gridwalk._kernels.waves import WaveSearch
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import AnyArray, Cells
from gridwalk.model.grid import Grid, check_grid
from gridwalk.model.moves import (
    EIGHT,
    FOUR,
    RIGHT_DOWN,
    Moves,
    has_unit_lengths,
    needs_open_sides,
)
from gridwalk.solvers.costs import Costs
from gridwalk.solvers.regions import label_regions

KernelMove = tuple[int, int, float, bool]


def kernel_moves(moves: Moves, way: int = 1) -> list[KernelMove]:
    """`way=-1` reverses each move, for searching back from a goal."""
    forward = [
        (down, right, length, needs_open_sides(moves, (down, right)))
        for (down, right), length in zip(moves.offsets, moves.lengths, strict=True)
    ]
    asked = [(way * down, way * right, length, sides) for down, right, length, sides in forward]
    # A set that is its own reverse keeps its order, which the fastest kernels rely on.
    return forward if set(asked) == set(forward) else asked


_SPECIALISED = {frozenset(kernel_moves(moves)): moves for moves in (FOUR, EIGHT, RIGHT_DOWN)}


class Engine:
    """Two threads may both work out a cached value. They get equal ones, so that is harmless."""

    def __init__(self, grid: Grid) -> None:
        # It keeps the grid's parts and not the grid, so that dropping a grid frees both at once.
        self.passable = grid._passable
        self.costs = None if grid._cost is None else Costs(grid._passable, grid._cost)
        # The special kernels expect a preset's order of moves.
        self.moves = _SPECIALISED.get(frozenset(kernel_moves(grid.moves)), grid.moves)
        self.idle: list[Search] = []
        self.regions: NDArray[np.int32] | None = None
        # False while the regions are missing, or are an earlier grid's and may be too coarse.
        self.has_own_regions = False
        self._failures = 0
        self._inherited_marks: list[AnyArray] = []

    def patched(self, grid: Grid, cells: Cells) -> "Engine":
        engine, at = Engine(grid), (cells[:, 0], cells[:, 1])
        if self.costs is not None and grid._cost is not None:
            engine.costs = self.costs.patched(grid._passable, grid._cost, cells)
        if "_bit_map" in vars(self) and engine.costs is None:
            engine._bit_map = self._bit_map.patch(grid._passable, cells)
        if self.regions is not None and (engine.passable[at] <= self.passable[at]).all():
            engine.regions = self.regions  # Closing cells cannot join what was separate.
        # The old grid is usually done with, and can make another workspace if it is not.
        with suppress(IndexError):
            if isinstance(self.idle[-1], MarkingSearch):
                spent = cast(MarkingSearch, self.idle.pop())
                engine._inherited_marks = [spent.hand_over_marks(grid._passable, cells)]
        return engine

    def borrow(self) -> Search:
        """A workspace for this thread alone. Append it to `idle` after use, unless it raised."""
        try:
            return self.idle.pop()
        except IndexError:
            pass  # Made below, so that a MemoryError is not reported as part of this.
        return self._new_search()

    def separates(self, start: Cell, goal: Cell) -> bool:
        return self.regions is not None and self.regions[start] != self.regions[goal]

    def note_failure(self, start: Cell, goal: Cell) -> None:
        """There was no route. Once searches have failed twice, label the regions to spare more."""
        if not self.has_own_regions and not self.separates(start, goal):
            self._failures += 1
            if self._failures >= 2:
                self.regions = label_regions(self.passable, self.moves)
                self.has_own_regions = True

    def terrain(self, way: int = 1) -> Terrain:
        cost: AnyArray | None = None
        if self.costs is not None:
            cost = self.costs.values if self.costs.small is None else self.costs.small
        return Terrain(self.passable, cost, kernel_moves(self.moves, way))

    @property
    def spreads_in_waves(self) -> bool:
        """Whether totals are small whole numbers, which need no heap."""
        return has_unit_lengths(self.moves) and (self.costs is None or self.costs.small is not None)

    @cached_property
    def by_steps(self) -> Grid:
        """The same map with every step costing 1."""
        moves = Moves(self.moves.offsets, cut_corners=self.moves.cut_corners)
        return Grid(self.passable, moves=moves)

    @cached_property
    def _bit_map(self) -> bit_map.BitMap:
        return bit_map.pack(self.passable)

    @cached_property
    def _new_search(self) -> Callable[[], Search]:
        terrain = self.terrain()
        terrain.spare_marks = self._inherited_marks
        if self.costs is None:
            if self.moves is FOUR:
                return partial(HadlockSearch, terrain)
            if self.moves is EIGHT:
                return partial(JumpPointSearch, terrain, self._bit_map)
            if self.moves is RIGHT_DOWN:
                return partial(RightDownSearch, terrain)
        if self.spreads_in_waves:
            return partial(WaveSearch, terrain)
        lowest = 1.0 if self.costs is None else self.costs.lowest
        return partial(BestFirstSearch, terrain, *_estimate_weights(self.moves, lowest))


def engine_of(grid: Grid) -> Engine:
    check_grid(grid)
    engine = grid._prepared
    if not isinstance(engine, Engine):
        engine = grid._prepared = Engine(grid)
    return engine


def _estimate_weights(moves: Moves, lowest_cost: float) -> tuple[float, float]:
    """Weights for the longer and shorter axis, such that no move covers more than it costs."""
    spans = [
        (max(abs(down), abs(right)), min(abs(down), abs(right)), length)
        for (down, right), length in zip(moves.offsets, moves.lengths, strict=True)
        if max(abs(down), abs(right)) < 2**31
    ]
    far = min((length / longer for longer, _, length in spans), default=0.0)
    spare = [(length - far * longer) / shorter for longer, shorter, length in spans if shorter]
    near = max(0.0, min([far, *spare]))
    # A large estimate's rounding error could reach a whole unit, so keep it just below the truth.
    scale = lowest_cost * (1 - 2**-48 if lowest_cost * far > 2**12 else 1)
    return far * scale, near * scale
