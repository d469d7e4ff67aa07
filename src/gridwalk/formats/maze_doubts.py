"""What a reader should be told about how a maze's picture was seen."""

from collections.abc import Iterator

import numpy as np

from gridwalk.engine.regions import label_regions
from gridwalk.formats.colour_marks import Mark
from gridwalk.formats.maze_views import View, is_in
from gridwalk.model.arguments import Cell
from gridwalk.model.grid import Grid
from gridwalk.model.layers import Box
from gridwalk.model.moves import KING
from gridwalk.model.words import counted
from gridwalk.solvers.route import route

_MOST_LISTED = 3
# As a share of a corridor, a mark that could hide a wall.
_WIDEST_MARK = 1.1


def listed_cells(cells: list[Cell], most: int) -> str:
    return " ".join(f"{row},{col}" for row, col in cells[:most]) + " …" * (len(cells) > most)


def doubts_about(
    view: View, box: Box, marks: list[Mark], is_photograph: bool
) -> Iterator[tuple[str, bool]]:
    """Each, and whether taking the picture whole would undo it."""

    def places(cells: list[Cell]) -> str:
        return listed_cells(
            [(row + box[0].start, col + box[1].start) for row, col in cells], _MOST_LISTED
        )

    flaws, squeezes = view.gaps.flaws, view.gaps.squeezes
    if view.takes_faint_lines:
        yield "faint lines are read as walls", True
    elif view.takes_faint_lines is False:
        yield "faint lines leave no way through, so they are left out: check the route", False
    if flaws and view.is_sealed:
        yield (
            f"closed {counted(len(flaws), 'gap')} far narrower than a corridor, at {places(flaws)}",
            True,
        )
    if doubtful := _on_the_way(view, squeezes + flaws * (not view.is_sealed)):
        verb = "squeezes" if view.ends else "may squeeze"
        yield (
            f"the route {verb} through a narrow gap, perhaps a flaw: check {places(doubtful)}",
            False,
        )
    if view.ends and view.is_sealed and not doubtful and _has_loops(view):
        yield "the maze has loops, so a wall may have a wider flaw too: check the route", False
    if view.ends and not view.is_joined and is_photograph:
        yield "no way joins the ends, though a stain or a stroke may be what blocks it", False
    for mark in marks:
        row, col = mark.middle[0] - box[0].start, mark.middle[1] - box[1].start
        if is_in((row, col), view.maze.inside) and mark.width > _WIDEST_MARK * view.corridor:
            yield (
                f"a coloured mark may hide a wall: check {places([(row, col)])}",
                False,
            )


def _has_loops(view: View) -> bool:
    """Without any, the way between two ends parts the walls into at most two pieces."""
    walls = view.walls & view.maze.inside
    sizes = np.bincount(label_regions(walls, KING)[walls])
    return bool(np.count_nonzero(sizes > view.corridor**2 / 4) > 2)


def _on_the_way(view: View, gaps: list[Cell]) -> list[Cell]:
    """Those that the route passes through, or all of them while it has no ends."""
    if not (gaps and view.ends):
        return gaps
    found = route(Grid(view.maze.inside & ~view.walls), *view.ends)
    if not found:
        return []
    reach = view.corridor / 3
    return [gap for gap in gaps if np.hypot(*(found.cells - gap).T).min() <= reach]
