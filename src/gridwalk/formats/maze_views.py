"""The ways of seeing a maze in some ink, from the most cautious, and the choice among them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwalk.engine.regions import label_regions
from gridwalk.formats.flaws import Gaps, gaps_in
from gridwalk.formats.ink import Ink
from gridwalk.formats.masks import measures_of
from gridwalk.formats.maze_finding import Maze, find_maze
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import Mask
from gridwalk.model.moves import FOUR

# With no ends to join, a maze's corridors should be mostly in one piece.
_LEAST_JOINED_SHARE = 0.6


class View(NamedTuple):
    walls: Mask
    maze: Maze
    corridor: int
    gaps: Gaps
    is_sealed: bool
    # None if there are no faint lines.
    takes_faint_lines: bool | None
    ends: list[Cell]
    is_joined: bool


def best_view(ink: Ink, area: Mask | bool, marks: list[Cell]) -> View | None:
    """The first that has a way through, or else the first of all."""
    first = None
    for view in _views(ink, area, marks):
        # Doors may be far narrower than the corridors.
        has_lost_doors = (
            view.is_sealed and view.gaps.flaws and not (view.ends or view.maze.openings)
        )
        if first is not None and first.is_joined:
            return view if view.is_joined and view.ends else first
        if view.is_joined and not has_lost_doors:
            return view
        first = view if first is None or view.is_joined else first
    return first


def _views(ink: Ink, area: Mask | bool, marks: list[Cell]) -> Iterator[View]:
    for takes_faint_lines in [None] if ink.faint is None else [True, False]:
        walls = ink.bold | ink.faint if takes_faint_lines and ink.faint is not None else ink.bold
        corridor = measures_of(walls & area).corridor
        gaps = gaps_in(walls & area, corridor)
        for is_sealed in (True, False) if gaps.flaws else (True,):
            seen = walls.copy()
            seen[gaps.seals] |= is_sealed
            if maze := find_maze(seen & area):
                own = [cell for cell in marks if _is_in(cell, maze.inside) and not seen[cell]]
                ends = maze.openings if len(maze.openings) == 2 else own
                ends = own + maze.openings if len(ends) < 2 else ends
                ends = ends if len(ends) == 2 else []
                joined = _is_joined(maze.inside & ~seen, ends)
                yield View(seen, maze, corridor, gaps, is_sealed, takes_faint_lines, ends, joined)


def _is_in(cell: Cell, mask: Mask) -> bool:
    return 0 <= cell[0] < mask.shape[0] and 0 <= cell[1] < mask.shape[1] and bool(mask[cell])


def _is_joined(passable: Mask, ends: list[Cell]) -> bool:
    regions = label_regions(passable, FOUR)
    if ends:
        return bool(regions[ends[0]] == regions[ends[1]])
    sizes = np.bincount(regions[passable], minlength=1)
    return bool(sizes.max() >= _LEAST_JOINED_SHARE * sizes.sum())
