"""Finds the places in a picture where a maze may be, among a table, a page's edge and text."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwalk.engine.regions import label_regions
from gridwalk.formats.masks import border_of, box_of, chosen, dilated, edges_of, filled, pooled
from gridwalk.formats.pictures.measures import Measures, measures_of
from gridwalk.model.arguments import Cell, first_cell
from gridwalk.model.arrays import Mask
from gridwalk.model.layers import Box
from gridwalk.model.moves import KING

_MOST_SEEDS = 4
# A site with corridors so narrow, or so many times smaller than the picture, is a detail.
_GRAIN, _SMALLEST = 2, 10
# A component with less than this share of the heaviest one's weight may be a caption or a speck.
_LEAST_WALL_SHARE = 0.15


class Site(NamedTuple):
    box: Box
    # Within the box, the part that is this site's.
    area: Mask
    measures: Measures
    # Whether heavy components, or ink on all sides, lie beyond it.
    has_surroundings: bool


class Sites:
    """Each is a heavy component, with the long ones that are within a corridor or two of it."""

    def __init__(self, ink: Mask) -> None:
        components = label_regions(ink, KING)
        self._ink, self._components = ink, components
        edges = edges_of(components, ink) if ink.any() else np.zeros((2, 1), int)
        self._weights, self._lengths = edges.min(axis=0), edges.sum(axis=0)
        self._is_cut_off = np.zeros(len(self._weights), bool)
        self._is_cut_off[border_of(components)] = True

    def likeliest_first(self, solved: list[Box]) -> Iterator[Site]:
        """What runs off the picture's edge is likely to be the table, so it comes last.

        The caller adds boxes to `solved` as it goes. A component that is in one is skipped.
        """
        inner = np.where(self._is_cut_off, 0, self._weights)
        heaviest = inner.argsort()[::-1][:_MOST_SEEDS]
        heaviest = heaviest[inner[heaviest] > inner.max() / 4].tolist()
        seeds = [(label, ~self._is_cut_off) for label in heaviest]
        if self._is_cut_off[1:].any():
            seeds.append((int(self._weights.argmax()), np.ones(len(inner), bool)))
        for label, may_join in seeds:
            seed = self._components == label
            first = first_cell(seed)
            if any(seed[box].any() or may_join.all() for box in solved):
                continue
            corridor = measures_of(seed).corridor
            is_long = self._lengths >= min(3 * corridor, self._lengths[label])
            box, area = _cluster(chosen(self._components, may_join & is_long), first, corridor)
            if not self._is_cut_off[label]:
                area &= ~dilated(chosen(self._components[box], self._is_cut_off), 2)
            measures = measures_of(own := self._ink[box] & area)
            is_small = _SMALLEST * max(area.shape) < min(seed.shape)
            if measures.may_be_a_maze and measures.corridor > _GRAIN and not is_small:
                yield Site(box, area, measures, self._has_surroundings(box, own, first))

    def _has_surroundings(self, box: Box, own: Mask, cell: Cell) -> bool:
        (down, across), (row, col), ink = box, cell, self._ink
        is_other = np.bincount(self._components[box][own], minlength=len(self._weights)) == 0
        is_heavy = self._weights >= _LEAST_WALL_SHARE * self._weights.max()
        sides = ink[row, : across.start], ink[row, across.stop :], ink[: down.start, col]
        return bool((is_heavy & is_other)[1:].any() or all(map(np.any, sides)))


def _cluster(ink: Mask, cell: Cell, corridor: int) -> tuple[Box, Mask]:
    """The box of the ink that is joined to the cell across corridors, and its area within that."""
    block = max(3 * corridor // 4, 1)
    blobs = label_regions(dilated(pooled(ink, block), 1), KING)
    blob = blobs == blobs[cell[0] // block, cell[1] // block]
    blob = filled(blob, 0) | filled(blob, 1)
    rows, cols = box_of(blob)
    down, across = (slice(at.start * block, at.stop * block) for at in (rows, cols))
    area = blob[rows, cols].repeat(block, 0).repeat(block, 1)
    return (down, across), area[: len(ink) - down.start, : ink.shape[1] - across.start]
