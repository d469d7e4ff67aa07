"""The ways of seeing a maze in some ink, from the most cautious, and the choice among them."""

from collections.abc import Iterator
from typing import NamedTuple

from gridwalk.engine.regions import label_regions
from gridwalk.formats.masks import dilated, sizes_of
from gridwalk.formats.pictures.flaws import Gaps, narrow_gaps
from gridwalk.formats.pictures.ink import Ink
from gridwalk.formats.pictures.maze_finding import Maze, find_maze
from gridwalk.formats.pictures.measures import Measures, measures_of
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import Mask
from gridwalk.model.grid import Grid
from gridwalk.model.moves import FOUR
from gridwalk.solvers.route import route

# With no ends to join, the corridors should be mostly in one piece.
_LEAST_JOINED_SHARE = 0.6
# True ends lead to this share of the corridors, by a way that is this share of the maze's side.
_LEAST_REACHED, _SHORTEST_WAY = 0.25, 0.5
# True openings are together no wider than so many corridors.
_WIDEST_OPENINGS = 10
# Of more than two spots, one that is so many times smaller than the largest is a speck.
_SPECK = 4
# Each spot's middle, and how many pixels it has.
Spots = dict[Cell, int]


class View(NamedTuple):
    maze: Maze
    measures: Measures
    # The flaws are closed, and the squeezes are left open.
    gaps: Gaps
    # None if there are no faint lines.
    takes_faint_lines: bool | None
    ends: list[Cell]
    is_joined: bool


def best_view(ink: Ink, area: Mask | bool, spots: Spots) -> View | None:
    """The first that has a way through, or else the first of all."""
    first = None
    for view in _views(ink, area, spots):
        # Openings may be far narrower than the corridors.
        has_lost_openings = view.gaps.flaws and not (view.ends or view.maze.openings)
        if first is not None and first.is_joined:
            return view if view.is_joined and view.ends else first
        if view.is_joined and not has_lost_openings:
            return view
        first = view if first is None or view.is_joined else first
    # Faint lines that leave no way, round bold shapes that are no maze, are graph paper.
    is_a_grid = first is not None and first.takes_faint_lines and not first.is_joined
    return None if is_a_grid and view.takes_faint_lines else first


def _views(ink: Ink, area: Mask | bool, spots: Spots) -> Iterator[View]:
    for takes_faint_lines in [None] if ink.faint is False else [True, False]:
        walls = (ink.bold | ink.faint if takes_faint_lines else ink.bold) & area
        as_drawn = find_maze(walls)
        own = walls if as_drawn is None else walls & dilated(as_drawn.inside, 2)
        thickness, corridor, _ = measures = measures_of(own)
        # A floor plan's doors are far narrower than its rooms, but wider than its walls.
        widest = corridor if measures.is_surely_a_maze else thickness + 1
        gaps = narrow_gaps(own, corridor, widest)
        if as_drawn:  # Those that are neither in it nor in its outline are in a caption.
            gaps = Gaps(gaps.walls, *(as_drawn.own(cells, thickness + 1) for cells in gaps[1:]))
        choices = [(as_drawn, Gaps(walls, [], gaps.squeezes + gaps.flaws))]
        if gaps.flaws:
            choices.insert(0, (find_maze(gaps.walls), gaps))
        for maze, told in choices:
            if maze is None:
                continue
            ends, is_joined = _ends(
                maze, told.walls, spots, corridor, bool(gaps.flaws or gaps.squeezes)
            )
            # Flaws are left open only if that lets a way join two ends.
            if told.flaws or not gaps.flaws or (ends and is_joined):
                faint = takes_faint_lines if (ink.clear_of_bold & maze.inside).any() else None
                told = told if ends or measures.is_surely_a_maze else told._replace(squeezes=[])
                yield View(maze, measures, told, faint, ends, is_joined)


def _ends(
    maze: Maze, walls: Mask, spots: Spots, corridor: int, is_damaged: bool
) -> tuple[list[Cell], bool]:
    """The openings, or else spots, or one of each, if they make a puzzle, and whether they join."""
    passable = maze.inside & ~walls
    regions = label_regions(passable, FOUR)
    sizes = sizes_of(regions)
    inner = [cell for cell in spots if is_in(cell, passable)]
    if len(inner) > 2:
        inner = [cell for cell in inner if regions[cell] == sizes.argmax()]
        inner = [
            cell for cell in inner if _SPECK * spots[cell] >= max(map(spots.__getitem__, inner))
        ]
    openings = [] if is_damaged and maze.gap > _WIDEST_OPENINGS * corridor else maze.openings
    apart: list[Cell] = []
    for ends in openings, inner, (inner + openings) * (len(spots) == 1):
        reached = list({regions[end] for end in ends})
        if len(ends) != 2 or sizes[reached].sum() < _LEAST_REACHED * sizes.sum():
            continue
        if len(reached) == 2:
            apart = ends if ends in (openings, inner) else apart
            continue
        way = route(Grid(passable), *ends) if is_damaged and ends is not inner else None
        if not way or way.steps >= _SHORTEST_WAY * sizes.sum() ** 0.5:
            return ends, True
    return apart, not apart and bool(sizes.max() >= _LEAST_JOINED_SHARE * sizes.sum())


def is_in(cell: Cell, mask: Mask) -> bool:
    return 0 <= cell[0] < mask.shape[0] and 0 <= cell[1] < mask.shape[1] and bool(mask[cell])
