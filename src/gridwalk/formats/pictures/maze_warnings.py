"""Warnings that tell the user how a maze's picture was read."""

from collections.abc import Iterable, Iterator

import numpy as np

from gridwalk.engine.regions import label_regions
from gridwalk.formats.masks import sizes_of
from gridwalk.formats.pictures.colour_patches import Patch
from gridwalk.formats.pictures.maze_search import Candidate, in_box, overlap
from gridwalk.formats.pictures.maze_views import View, is_in
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import Cells
from gridwalk.model.grid import Grid
from gridwalk.model.moves import KING
from gridwalk.model.remedies import Option, Remedy
from gridwalk.model.words import counted
from gridwalk.solvers.route import route

AS_IT_IS = Remedy("to take the picture as it is, use {}", Option("whole", True))
SQUEEZES = "squeezes through a narrow gap, perhaps a flaw: check"

# A patch that is wider than this share of a corridor could hide a wall.
_WIDEST_PATCH = 1.1


def listed_cells(cells: list[Cell], most: int = 3) -> str:
    return " ".join(f"{row},{col}" for row, col in cells[:most]) + " …" * (len(cells) > most)


def warnings_about(
    candidates: list[Candidate], patches: list[Patch]
) -> Iterator[tuple[str, Remedy | None]]:
    """About the first candidate, which is the one that is read. They hold for any ends."""
    best, *others = candidates
    view, (_, flaws, squeezes), corridor = best.view, best.view.gaps, best.view.measures.corridor

    def places(cells: list[Cell]) -> str:
        return listed_cells(best.in_picture(cells))

    if best.has_surroundings or view.maze.is_framed:
        yield "a frame, a table or other lines round the maze are left out", None
    if any(other.view.ends and not overlap(other.box, best.box) for other in others):
        yield "there may be several mazes, and the largest is read", None
    if view.takes_faint_lines:
        yield "faint lines are read as walls", None
    elif view.takes_faint_lines is False:
        yield (
            "faint lines leave no way through, so they are left out: check that none is a wall",
            None,
        )
    if flaws:
        closed = counted(len(flaws), "gap")
        yield f"closed {closed} far narrower than a corridor, at {places(flaws)}", AS_IT_IS
    if squeezes and view.ends:
        way = route(Grid(view.maze.inside & ~view.gaps.walls), *view.ends)
        squeezes = on_the_way(way.cells, squeezes, corridor) if way else []
    if squeezes and view.ends:
        yield f"the way between the maze's own ends {SQUEEZES} {places(squeezes)}", None
    elif squeezes:
        yield f"narrow gaps are left open, though they may be flaws: check {places(squeezes)}", None
    elif flaws and view.ends and view.is_joined and _has_loops(view):
        yield "the maze has loops, so a wall may have a wider flaw too: check the walls", None
    wide = [
        in_box(each.middle, best.box) for each in patches if each.width > _WIDEST_PATCH * corridor
    ]
    if wide := [cell for cell in wide if is_in(cell, view.maze.inside)]:
        yield f"a coloured spot or stroke may hide a wall: check {places(wide)}", None


def _has_loops(view: View) -> bool:
    """Without any, the way between two ends parts the walls into at most two pieces."""
    sizes = sizes_of(label_regions(view.gaps.walls & view.maze.inside, KING))
    return bool(np.count_nonzero(sizes > view.measures.corridor**2 / 4) > 2)


def on_the_way(way: Cells, gaps: Iterable[Cell], corridor: int) -> list[Cell]:
    return [gap for gap in gaps if np.hypot(*(way - gap).T).min() <= corridor / 3]
