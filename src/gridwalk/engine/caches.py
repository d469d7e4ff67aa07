"""What is worked out from a grid's layers on demand."""

from functools import cached_property
from typing import Any

import numpy as np

from gridwalk._kernels.preparing.ground import Ground
from gridwalk._kernels.shared.terrain import Terrain
from gridwalk.engine.kernel_moves import in_kernel_order, kernel_moves
from gridwalk.model.grid import Grid, grid_of
from gridwalk.model.layers import Layers
from gridwalk.model.rounding import sums_are_exact
from gridwalk.model.walker_table import open_kinds


class Caches:
    """Two threads may both work out a value. They get equal ones, so that is harmless."""

    def __init__(self, layers: Layers, ground: Ground) -> None:
        self.layers, self.ground, self.moves = layers, ground, in_kernel_order(layers.moves)

    @property
    def least_lengths(self) -> tuple[float, ...]:
        """Each move's length, times the least factors that an exit and a slope give it."""
        exits, slope_cost = self.layers.exits, self.layers.slope_cost
        if exits is None and slope_cost is None:
            return self.moves.lengths
        factors = {} if exits is None else exits.least_factors
        by_slope = 1 if slope_cost is None else float(slope_cost.factors.min())
        pairs = zip(self.moves.offsets, self.moves.lengths, strict=True)
        return tuple(length * factors.get(offset, 1) * by_slope for offset, length in pairs)

    @property
    def cheapest_step(self) -> float:
        """No step costs less, though none may cost so little."""
        by_move = self.ground.lowest and min(self.least_lengths) * self.ground.lowest
        return by_move if self.layers.links is None else min(by_move, self.layers.links.costs.min())

    @cached_property
    def open_kinds(self) -> tuple[Any, ...]:
        return open_kinds(self.layers)

    @cached_property
    def open_cells(self) -> int:
        return int(np.count_nonzero(self.layers.passable))

    @cached_property
    def has_whole_step_costs(self) -> bool:
        return sums_are_exact(self.layers, 0)

    @cached_property
    def by_steps(self) -> Grid:
        return grid_of(self.layers.by_steps())

    def terrain(self, inward: bool = False, may_wait: bool = False) -> Terrain:
        """The layers as the kernels see them."""
        layers, way = self.layers, -1 if inward else 1
        exits, links, slopes = None, None, None
        if (given := layers.exits) is not None:
            exits = {
                tuple(way * by for by in at): (given.allowed(at), given.factors(at)) for at in given
            }
        if layers.links is not None:
            starts, ends, costs, _ = layers.links
            links = (ends, starts, costs) if inward else (starts, ends, costs)
        if layers.heights is not None and layers.slope_cost is not None:
            slopes = layers.heights, layers.slope_cost.knots()
        moves = kernel_moves(layers.moves if may_wait else self.moves, inward)
        return Terrain(self.ground, moves, inward, layers.rules, exits, links, slopes)
