"""A maze's outline: the convex hull of its walls, and the gaps in the wall along it."""

from typing import NamedTuple

import numpy as np

from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.arrays import AnyArray, Mask


class Opening(NamedTuple):
    middle: Cell
    width: int


class Outline(NamedTuple):
    """A convex shape. Row `top + i` covers the columns from `left[i]` to `right[i]`."""

    top: int
    left: AnyArray
    right: AnyArray

    def shrunk(self, depth: int) -> "Outline":
        """What is left after peeling `depth` pixels off all round."""
        kept = max(len(self.left) - 2 * depth, 0)
        left = np.maximum(self.left[:kept], self.left[2 * depth :]) + depth
        right = np.minimum(self.right[:kept], self.right[2 * depth :]) - depth
        return Outline(self.top + depth, left, right)

    def mask(self, shape: Shape) -> Mask:
        inside = np.zeros(shape, bool)
        for row, (left, right) in enumerate(zip(self.left, self.right, strict=True), self.top):
            inside[row, left : max(right + 1, 0)] = True
        return inside

    def rim(self, shape: Shape) -> AnyArray:
        """The outermost pixels, in order round the middle."""
        ring = np.flatnonzero(self.mask(shape) ^ self.shrunk(1).mask(shape))
        pixels = np.column_stack(np.divmod(ring, shape[1]))
        if not len(pixels):
            return pixels
        down, right = (pixels - pixels.mean(axis=0)).T
        return pixels[np.argsort(np.arctan2(down, right), kind="stable")]


def outline_of(walls: Mask) -> Outline:
    rows = np.flatnonzero(walls.any(axis=1))
    first = walls.argmax(axis=1)[rows]
    last = walls.shape[1] - 1 - walls[:, ::-1].argmax(axis=1)[rows]
    return Outline(int(rows[0]), _lower_hull(rows, first), -_lower_hull(rows, -last))


def openings_along(rim: AnyArray, walls: Mask) -> list[Opening]:
    """Each run of open pixels on the rim, in reading order."""
    is_open = ~walls[rim[:, 0], rim[:, 1]]
    if not len(rim) or is_open.all():
        return []
    first_wall = int(is_open.argmin())
    rim, is_open = np.roll(rim, -first_wall, axis=0), np.roll(is_open, -first_wall)
    runs = np.flatnonzero(np.diff(is_open, append=False)).reshape(-1, 2) + 1
    middles = rim[(runs[:, 0] + runs[:, 1] - 1) // 2].tolist()
    widths = (runs[:, 1] - runs[:, 0]).tolist()
    return sorted(
        Opening((row, col), width) for (row, col), width in zip(middles, widths, strict=True)
    )


def _lower_hull(rows: AnyArray, cols: AnyArray) -> AnyArray:
    """For every row from the first to the last, the least column inside the points' hull."""
    hull: list[Cell] = []
    for row, col in zip(rows.tolist(), cols.tolist(), strict=True):
        while len(hull) > 1:
            (row_a, col_a), (row_b, col_b) = hull[-2:]
            if (col_b - col_a) * (row - row_a) < (col - col_a) * (row_b - row_a):
                break
            hull.pop()
        hull.append((row, col))
    edge = np.interp(np.arange(rows[0], rows[-1] + 1), *np.transpose(hull))
    least: AnyArray = np.ceil(edge - 1e-9).astype(np.int64)
    return least
