"""Finds the places in a picture where a maze may be, among a table, a page's edge and text."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwalk.engine.regions import label_regions
from gridwalk.formats.masks import Measures, filled, measures_of, pooled, spread, weights_of
from gridwalk.formats.maze_finding import LEAST_WALL_SHARE
from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.model.layers import Box
from gridwalk.model.moves import KING

_MOST_SITES = 4
# A line across a maze meets at least this many walls, and across a frame or a room it meets two.
LEAST_CROSSINGS = 2.5


class Site(NamedTuple):
    box: Box
    # Within the box, the part that is this site's.
    area: Mask
    measures: Measures
    # Whether heavy marks, or marks on all sides, lie beyond it.
    has_surroundings: bool


def sites_in(ink: Mask) -> Iterator[Site]:
    """Each is a heavy mark with all that is within a corridor or two of it, the heaviest first.

    What runs off the picture's edge is likely to be the table, so it comes last.
    """
    if not ink.any():
        return
    marks = label_regions(ink, KING)
    weights = weights_of(marks, ink)
    is_cut_off = np.zeros(len(weights), bool)
    is_cut_off[np.concatenate([marks[0], marks[-1], marks[:, 0], marks[:, -1]])] = True
    is_heavy = weights >= LEAST_WALL_SHARE * weights.max()
    inner = np.where(is_cut_off, 0, weights)
    heaviest = [
        label for label in inner.argsort()[::-1][:_MOST_SITES] if inner[label] > inner.max() / 4
    ]
    if is_cut_off[1:].any() and heaviest:
        inner_ink = ink.copy()
        inner_ink[ink] = ~is_cut_off[marks[ink]]
        yield from _sites_round(heaviest, inner_ink, marks, is_heavy)
        heaviest = []
    yield from _sites_round(heaviest or [int(weights.argmax())], ink, marks, is_heavy)


def _sites_round(labels: list[int], ink: Mask, marks: AnyArray, is_heavy: Mask) -> Iterator[Site]:
    seen: set[int] = set()
    for label in labels:
        if label in seen:
            continue
        seed = marks == label
        block = max(3 * measures_of(seed).corridor // 4, 1)
        blobs = label_regions(spread(pooled(ink, block), 1), KING)
        row, col = divmod(int(seed.argmax()), ink.shape[1])
        blob = blobs == blobs[row // block, col // block]
        blob = filled(blob, 0) & filled(blob, 1)
        rows, cols = (np.flatnonzero(blob.any(axis=axis)) for axis in (1, 0))
        box = tuple(slice(int(at[0]) * block, int(at[-1] + 1) * block) for at in (rows, cols))
        height, width = ink[box].shape
        area = (
            blob[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1].repeat(block, 0).repeat(block, 1)
        )
        area = area[:height, :width]
        own = ink[box] & area
        is_own = np.bincount(marks[box][own], minlength=len(is_heavy)) > 0
        seen.update(each for each in labels if is_own[each])
        sides = marks[row, : box[1].start], marks[row, box[1].stop :], marks[: box[0].start, col]
        is_surrounded = all(side.any() for side in sides)
        has_surroundings = is_surrounded or bool((is_heavy & ~is_own)[1:].any())
        if (measures := measures_of(own)).crossings >= LEAST_CROSSINGS:
            yield Site((box[0], box[1]), area, measures, has_surroundings)
