"""The outline of some walls: their convex hull, drawn tight onto them, and the gaps along it."""

from typing import NamedTuple

import numpy as np

from gridwalk.engine.regions import label_regions
from gridwalk.formats.masks import sizes_of
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.model.moves import FOUR, KING

# An opening leads to at least this share of the maze, and further in than it is wide.
_LEAST_ROOM = 0.03


class Outline(NamedTuple):
    inside: Mask
    # The outermost pixels that are not walls, their count, and their share of all the outermost.
    gaps: Mask
    gap: int
    open_share: float


def outline_of(bounds: Mask, walls: Mask, slack: int) -> Outline:
    """The hull of `bounds`, drawn in to every wall that is within `slack` pixels of it.

    Soft, slanted or bowed walls leave slivers along a hull, which would be a way round the outside.
    """
    hull = _hull(bounds)
    inside, depths = hull.copy(), np.arange(slack + 1)
    for quarter in range(4):
        turned_hull, turned_walls = np.rot90(hull, quarter), np.rot90(walls, quarter)
        places = (turned_hull.argmax(axis=1)[:, None] + depths).clip(max=turned_hull.shape[1] - 1)
        at = np.arange(len(places))[:, None], places
        is_before = depths < (turned_walls[*at] & turned_hull[*at]).argmax(axis=1)[:, None]
        np.rot90(inside, quarter)[is_before.nonzero()[0], places[is_before]] = False
    return _with_gaps(inside, walls)


def without_pockets(outline: Outline, walls: Mask) -> Outline:
    """A bay, or the space between two strokes that stick out, is in the hull but not the maze."""
    regions = label_regions(outline.inside & ~walls, FOUR)
    rooms = sizes_of(regions)
    mouths = np.bincount(regions[outline.gaps], minlength=len(rooms))
    is_small = rooms < np.maximum(mouths**2, _LEAST_ROOM * rooms.sum())
    is_pocket = (mouths > 0) & is_small & (rooms < rooms.max())
    return _with_gaps(outline.inside & ~is_pocket[regions], walls) if is_pocket.any() else outline


def _with_gaps(inside: Mask, walls: Mask) -> Outline:
    padded = np.pad(inside, 1)
    rim = inside & ~(padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])
    gap = int(np.count_nonzero(gaps := rim & ~walls))
    return Outline(inside, gaps, gap, gap / np.count_nonzero(rim))


def openings_of(outline: Outline) -> list[Cell]:
    """The middle of each gap, in reading order."""
    pixels = np.column_stack(np.divmod(np.flatnonzero(outline.gaps), outline.gaps.shape[1]))
    gap = label_regions(outline.gaps, KING)[outline.gaps]
    centres = np.column_stack([np.bincount(gap, axis)[gap] for axis in pixels.T])
    off_centre = np.hypot(*(pixels - centres / np.bincount(gap)[gap, None]).T)
    order = np.argsort(off_centre, kind="stable")
    middles = order[np.unique(gap[order], return_index=True)[1]]
    return [(row, col) for row, col in pixels[np.sort(middles)].tolist()]


def _hull(points: Mask) -> Mask:
    rows, width = np.flatnonzero(points.any(axis=1)), points.shape[1]
    left, right = (
        _lower_hull(rows, each.argmax(axis=1)[rows]) for each in (points, points[:, ::-1])
    )
    hull = np.zeros(points.shape, bool)
    for line, first, after in zip(hull[rows[0] :], left, width - right, strict=False):
        line[first:after] = True
    return hull


def _lower_hull(rows: AnyArray, cols: AnyArray) -> AnyArray:
    """For every row from the first to the last, the least column inside the points' hull."""
    hull: list[Cell] = []
    for row, col in np.column_stack([rows, cols]).tolist():
        while len(hull) > 1:
            (row_a, col_a), (row_b, col_b) = hull[-2:]
            if (col_b - col_a) * (row - row_a) < (col - col_a) * (row_b - row_a):
                break
            hull.pop()
        hull.append((row, col))
    edge = np.interp(np.arange(rows[0], rows[-1] + 1), *np.transpose(hull))
    least: AnyArray = np.ceil(edge - 1e-9).astype(np.int32)
    return least
