"""Pictures of mazes and obstacles, a pixel a cell."""

from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps

from gridwalk.formats.image import Pixels, read_pixels
from gridwalk.formats.ink import dark_pixels, evenly_lit
from gridwalk.formats.map import Map, Reading
from gridwalk.formats.maze_finding import Maze, find_maze
from gridwalk.formats.source import naming, placed
from gridwalk.model.arrays import Bytes, Mask
from gridwalk.model.errors import warn
from gridwalk.model.grid import Grid
from gridwalk.model.moves import Moves
from gridwalk.model.words import counted

_MOST_LISTED = 6


def read_maze_picture(
    file: BinaryIO, name: str, moves: Moves, invert: bool, most_cells: int
) -> Map:
    with naming(name):
        grey = _on_its_ground(read_pixels(file, most_cells, as_photo=True), 0 if invert else 255)
    walls, maze = _walls_and_maze(~grey if invert else grey)
    # A mask saved with the levels 0 and 1 would be drawn all black.
    grey = np.asarray(ImageOps.autocontrast(Image.fromarray(grey)))
    if maze is None or len(maze.openings) < 2:
        # With one way in or none, the outside is no short cut, and it may hold an end.
        may_be_inverted = not invert and not (maze and maze.openings)
        return Map(Grid(~walls, moves=moves), _reading=Reading(_found(maze), may_be_inverted, grey))
    if maze.is_framed:
        warn(placed("the outermost wall has no opening, so it is read as a page's frame", name))
    grid, margin = Grid(maze.inside & ~walls, moves=moves), ~maze.inside
    if len(maze.openings) > 2:
        return Map(grid, _reading=Reading(_found(maze), picture=grey, margin=margin))
    start, goal = maze.openings
    return Map(grid, start, goal, _reading=Reading(picture=grey, margin=margin))


def _on_its_ground(pixels: Pixels, ground: int) -> Bytes:
    if pixels.opacity is None:
        return pixels.grey
    ink = Image.fromarray(pixels.grey)
    return np.asarray(
        Image.composite(ink, Image.new("L", ink.size, ground), Image.fromarray(pixels.opacity))
    )


def _walls_and_maze(grey: Bytes) -> tuple[Mask, Maze | None]:
    walls = dark_pixels(grey)
    maze = find_maze(walls)
    if maze is None or len(maze.openings) != 2:
        # Only a second choice, since shading may be part of the drawing.
        lit_walls = dark_pixels(evenly_lit(grey))
        lit_maze = None if np.array_equal(lit_walls, walls) else find_maze(lit_walls)
        if lit_maze is not None and len(lit_maze.openings) == 2:
            return lit_walls, lit_maze
    return walls, maze


def _found(maze: Maze | None) -> str:
    if maze is None or not maze.openings:
        return (
            "found no wall round a maze" if maze is None else "found no opening in the outer wall"
        )
    listed = " ".join(f"{row},{col}" for row, col in maze.openings[:_MOST_LISTED])
    more = " …" * (len(maze.openings) > _MOST_LISTED)
    return f"found {counted(len(maze.openings), 'opening')} in the outer wall, at {listed}{more}"
