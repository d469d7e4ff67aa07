"""What a map file holds."""

import math
from dataclasses import dataclass, field
from numbers import Real
from pathlib import Path

from gridwalk.model.arguments import Cell, CellLike, Shape, as_cell
from gridwalk.model.arrays import Bytes, Mask
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid
from gridwalk.model.words import quoted


@dataclass(frozen=True)
class Frame:
    """Where a robot map's cells are in the world, in metres. `origin` is (x, y, yaw)."""

    resolution: float
    origin: tuple[float, float, float]
    _shape: Shape = field(repr=False)

    def to_cell(self, x: float, y: float) -> Cell:
        """The cell that holds a point. A point off the map is an `InputError`."""
        if not (isinstance(x, Real) and isinstance(y, Real)):
            raise InputError(f"x and y must be numbers, not {quoted((x, y))}")
        left, bottom, yaw = self.origin
        along, up = _turned(float(x) - left, float(y) - bottom, -yaw)
        # Rounded, so that a point typed on a cell's edge is not lost to binary fractions.
        col, height = round(along / self.resolution, 9), round(up / self.resolution, 9)
        rows, cols = self._shape
        if not (0 <= col < cols and 0 <= height < rows):
            raise InputError(
                f"the point {x}, {y} is outside the map, which is {cols * self.resolution:g} by "
                f"{rows * self.resolution:g} m from its corner at {left:g}, {bottom:g}"
            )
        return rows - 1 - int(height), int(col)

    def to_xy(self, cell: CellLike) -> tuple[float, float]:
        """The centre of a cell."""
        row, col = as_cell(cell, self._shape, "the cell")
        left, bottom, yaw = self.origin
        x, y = _turned(col + 0.5, self._shape[0] - row - 0.5, yaw)
        return left + x * self.resolution, bottom + y * self.resolution


@dataclass(frozen=True, eq=False)
class Map:
    """A grid, with the ends and the frame that its file gives, or None where it has none."""

    grid: Grid
    start: Cell | None = None
    goal: Cell | None = None
    frame: Frame | None = None
    _why_no_ends: str = field(default="this format marks no ends", repr=False)
    # The grey picture that the map came from, its file if that is another, and a maze's margin.
    _picture: Bytes | None = field(default=None, repr=False)
    _picture_file: Path | None = field(default=None, repr=False)
    _margin: Mask | None = field(default=None, repr=False)
    # A robot map's unexplored cells.
    _unknown: Mask | None = field(default=None, repr=False)


def between_corners(grid: Grid, start: Cell | None = None, goal: Cell | None = None) -> Map:
    rows, cols = grid.shape
    return Map(grid, start or (0, 0), goal or (rows - 1, cols - 1))


def _turned(x: float, y: float, angle: float) -> tuple[float, float]:
    return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)
