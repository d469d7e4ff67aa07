"""What a map file holds."""

import math
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, NamedTuple

from gridwalk.model.arguments import Cell, CellLike, Shape, as_cell
from gridwalk.model.arrays import Bytes, Mask
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid
from gridwalk.model.pickling import public, restored, stored
from gridwalk.model.words import quoted


@public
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


class Reading(NamedTuple):
    """What else a reader saw in the file, for messages and pictures."""

    why_no_ends: str = "this format marks no ends"
    may_be_inverted: bool = False
    # The grey picture that the map came from, its file if that is another, and a maze's margin.
    picture: Bytes | None = None
    picture_file: str | None = None
    margin: Mask | None = None
    # A robot map's unexplored cells.
    unknown: Mask | None = None


@public
@dataclass(frozen=True, eq=False)
class Map:
    """A grid, with the ends and the frame that its file gives, or None where it has none."""

    grid: Grid
    start: Cell | None = None
    goal: Cell | None = None
    frame: Frame | None = None
    _reading: Reading = field(default=Reading(), repr=False)

    def __getstate__(self) -> dict[str, Any]:
        values = {name: value for name, value in vars(self).items() if name != "_reading"}
        return stored({**values, **self._reading._asdict()})

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "version" in state:
            values = restored(state)
        else:
            values = {name.lstrip("_"): value for name, value in state.items()}
            values["picture_file"] = values["picture_file"] and str(values["picture_file"])
        reading = Reading(**{name: values.pop(name) for name in Reading._fields if name in values})
        vars(self).update(values, _reading=reading)


def reading_of(found: Map) -> Reading:
    return found._reading  # noqa: SLF001


def between_corners(grid: Grid, start: Cell | None = None, goal: Cell | None = None) -> Map:
    rows, cols = grid.shape
    return Map(grid, start or (0, 0), goal or (rows - 1, cols - 1))


def _turned(x: float, y: float, angle: float) -> tuple[float, float]:
    return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)
