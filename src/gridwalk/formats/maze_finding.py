"""Finds the maze among a picture's dark marks, which may also be captions, specks and frames."""

from typing import NamedTuple

import numpy as np

from gridwalk.engine.regions import label_regions
from gridwalk.formats.masks import filled, measures_of, weights_of
from gridwalk.formats.outline import openings_of, outline_of
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import Mask
from gridwalk.model.moves import KING

# A mark with less than this share of the heaviest one's weight may be a caption or a speck.
LEAST_WALL_SHARE = 0.15
# With more of its outline open than this, a picture shows obstacles and not a maze.
_MOST_OPEN_SHARE = 0.3
_SHARE_OF_A_DOOR = 0.04
# Lines across an enclosure meet more than one wall, and lines along a row of obstacles do not.
_LEAST_CROSSINGS = 1.15
_MOST_FRAMES = 2
_MOST_DOORS = 4


class Maze(NamedTuple):
    inside: Mask
    openings: list[Cell]
    is_framed: bool = False


def find_maze(walls: Mask) -> Maze | None:
    outermost = maze = _enclosure(walls)
    for _ in range(_MOST_FRAMES):
        if maze is None or maze.openings:
            break
        # A wall with no opening may be only a frame round the page.
        marks = label_regions(walls, KING)
        walls = walls & maze.inside & (marks != marks.flat[(walls & maze.inside).argmax()])
        maze = _enclosure(walls)
        if maze is not None and len(maze.openings) > 1:
            return maze._replace(is_framed=True)
    return outermost


def _enclosure(walls: Mask) -> Maze | None:
    if not walls.any():
        return None
    choices = _main_marks(walls)
    thickness, corridor, crossings = measures_of(choices[0])
    fills_picture = walls[[0, -1]].any(axis=1).all() and walls[:, [0, -1]].any(axis=0).all()
    if crossings < _LEAST_CROSSINGS and not fills_picture:
        return None
    # Short of the wall that faces an opening from within.
    slack = min((thickness + corridor) // 2, thickness + max(walls.shape) // 50)
    outlines = [outline_of(bounds, walls, slack) for bounds in choices]
    if not np.array_equal(choices[-1], walls):
        # A mark beyond the rest counts only if it closes them in, as a lone straight wall does.
        widest = outline_of(walls, walls, slack)
        if all(widest.open_share < each.open_share for each in outlines):
            outlines = [widest]
    best = min(each.open_share for each in outlines)
    if best > _MOST_OPEN_SHARE:
        return None
    mazes = [
        Maze(each.inside, openings_of(each, walls, slack**2))
        for each in outlines
        if each.open_share <= best + _SHARE_OF_A_DOOR
    ]
    # A light piece of the outer wall parts one gap into two, while a caption adds many.
    fewest = min(len(maze.openings) for maze in mazes)
    maze = [maze for maze in mazes if len(maze.openings) <= fewest + 1][-1]
    # Walls that run to the picture's edges, with many gaps between, have no outer wall round them.
    return None if fills_picture and len(maze.openings) > _MOST_DOORS else maze


def _main_marks(walls: Mask) -> list[Mask]:
    """The heavy marks, and then also the light ones within their box, if there are any."""
    marks = label_regions(walls, KING)
    weights = weights_of(marks, walls)
    is_heavy = weights >= weights.max() * LEAST_WALL_SHARE
    if is_heavy[1:].all():
        return [walls]
    heavy = is_heavy[marks]
    boxed = walls & np.outer(filled(heavy.any(axis=1)), filled(heavy.any(axis=0)))
    return [heavy] if np.array_equal(heavy, boxed) else [heavy, boxed]
