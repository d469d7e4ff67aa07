"""The outline of some walls: their convex hull, drawn tight onto them, and the gaps along it."""

from typing import NamedTuple

import numpy as np

from gridwalk.engine.regions import label_regions
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.model.moves import FOUR, KING


class Outline(NamedTuple):
    inside: Mask
    # The outermost pixels that are not walls, and their share of all the outermost pixels.
    gaps: Mask
    open_share: float


def outline_of(bounds: Mask, walls: Mask, slack: int) -> Outline:
    """The hull of `bounds`, drawn in to every wall that is within `slack` pixels of it.

    Soft, slanted or bowed walls leave slivers along a hull, which would be a way round the outside.
    """
    hull = _hull(bounds)
    inside, enclosed = hull.copy(), walls & hull
    for quarter in range(4):
        entry = np.rot90(hull, quarter).argmax(axis=1)
        first_wall = np.rot90(enclosed, quarter).argmax(axis=1)
        depths = np.where(first_wall - entry <= slack, first_wall - entry, 0)
        for depth in range(depths.max()):
            lines = np.flatnonzero(depths > depth)
            np.rot90(inside, quarter)[lines, entry[lines] + depth] = False
    padded = np.pad(inside, 1)
    rim = inside & ~(padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])
    gaps = rim & ~walls
    return Outline(inside, gaps, np.count_nonzero(gaps) / np.count_nonzero(rim))


def openings_of(outline: Outline, walls: Mask, least_room: int) -> list[Cell]:
    """The middle of each gap, in reading order. One with less room behind it is only a dent."""
    pixels = np.column_stack(np.divmod(np.flatnonzero(outline.gaps), walls.shape[1]))
    gap = label_regions(outline.gaps, KING)[outline.gaps]
    if len(np.unique(gap)) > 2:
        regions = label_regions(outline.inside & ~walls, FOUR)
        leads_in = np.bincount(regions.reshape(-1))[regions[outline.gaps]] >= least_room
        pixels, gap = pixels[leads_in], gap[leads_in]
    centres = np.column_stack([np.bincount(gap, axis)[gap] for axis in pixels.T])
    off_centre = np.hypot(*(pixels - centres / np.bincount(gap)[gap, None]).T)
    order = np.argsort(off_centre, kind="stable")
    middles = order[np.unique(gap[order], return_index=True)[1]]
    return [(row, col) for row, col in pixels[np.sort(middles)].tolist()]


def _hull(points: Mask) -> Mask:
    rows = np.flatnonzero(points.any(axis=1))
    first = points.argmax(axis=1)[rows]
    last = points.shape[1] - 1 - points[:, ::-1].argmax(axis=1)[rows]
    left, right = _lower_hull(rows, first), -_lower_hull(rows, -last)
    hull, cols = np.zeros(points.shape, bool), np.arange(points.shape[1], dtype=np.int32)
    hull[rows[0] : rows[-1] + 1] = (left[:, None] <= cols) & (cols <= right[:, None])
    return hull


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
    least: AnyArray = np.ceil(edge - 1e-9).astype(np.int32)
    return least
