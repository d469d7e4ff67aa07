"""Pictures of mazes: which pixels are walls, where the maze ends, and where its openings are."""

from typing import BinaryIO, NamedTuple

import numpy as np
from PIL import Image

from gridwalk.formats.image import Pixels, read_pixels
from gridwalk.formats.map import Map
from gridwalk.formats.outline import Opening, Outline, openings_along, outline_of
from gridwalk.formats.source import naming
from gridwalk.model.arrays import Bytes, Mask
from gridwalk.model.grid import Grid
from gridwalk.model.moves import FOUR, KING, Moves
from gridwalk.model.words import counted
from gridwalk.solvers.regions import label_regions

# With less contrast than this, a picture is one shade with noise on it.
_LEAST_CONTRAST = 24
# A mark smaller than this share of the largest wall is a caption or a speck, if it lies outside.
_LEAST_WALL_SHARE = 0.1
# With more of its outline open than this, a picture shows obstacles and not a maze.
_MOST_OPEN_SHARE = 0.3


class _Maze(NamedTuple):
    outline: Outline
    openings: list[Opening]


def read_maze_picture(
    file: BinaryIO, name: str, moves: Moves, invert: bool, most_cells: int
) -> Map:
    with naming(name):
        grey = _on_its_ground(read_pixels(file, most_cells, as_photo=True), 0 if invert else 255)
    light = grey > _threshold(grey)
    walls = light if invert else ~light
    maze = _find_maze(walls)
    if maze is not None and not maze.openings:
        framed = _find_maze(walls & _within_frame(walls))
        maze = framed if framed and len(framed.openings) == 2 else maze

    ends = [opening.middle for opening in maze.openings] if maze else []
    margin = ~maze.outline.mask(walls.shape) if maze and len(ends) > 1 else None
    grid = Grid(~walls if margin is None else ~(walls | margin), moves=moves)
    if len(ends) == 2:
        return Map(grid, ends[0], ends[1], _picture=grey, _margin=margin)
    found = "found no wall round a maze"
    if maze:
        listed = ", ".join(f"{row},{col}" for row, col in ends[:6]) + ", …" * (len(ends) > 6)
        found = (
            f"found {counted(len(ends), 'opening')} in the outer wall{' at ' * bool(ends)}{listed}"
        )
    if not invert and walls[[0, -1]].all() and walls.mean() > 0.6:
        found += " (for light walls on a dark ground, use --invert)"
    return Map(grid, _why_no_ends=found, _picture=grey, _margin=margin)


def _on_its_ground(pixels: Pixels, ground: int) -> Bytes:
    if pixels.opacity is None:
        return pixels.grey
    ink = Image.fromarray(pixels.grey)
    return np.asarray(
        Image.composite(ink, Image.new("L", ink.size, ground), Image.fromarray(pixels.opacity))
    )


def _threshold(grey: Bytes) -> float:
    """Midway between the two classes of Otsu's method."""
    counts = np.array(Image.fromarray(grey).histogram(), float)
    dark, dark_sum = counts.cumsum(), (counts * np.arange(256)).cumsum()
    light, light_sum = dark[-1] - dark, dark_sum[-1] - dark_sum
    dark_mean, light_mean = dark_sum / np.maximum(dark, 1), light_sum / np.maximum(light, 1)
    separation = dark * light * (light_mean - dark_mean) ** 2
    best = separation.argmax()
    # A mask saved with the levels 0 and 1 has two exact shades, however close.
    is_noise = light_mean[best] - dark_mean[best] < _LEAST_CONTRAST and np.count_nonzero(counts) > 2
    return (
        127.5 if is_noise or not separation[best] else float(dark_mean[best] + light_mean[best]) / 2
    )


def _find_maze(walls: Mask) -> _Maze | None:
    if not walls.any():
        return None
    outline = outline_of(_without_captions(walls))
    # Soft or slanted edges leave slivers along the hull, but not half a wall further in.
    deeper = outline.shrunk(_wall_thickness(walls) // 2)
    rim = deeper.rim(walls.shape)
    openings = openings_along(rim, walls)
    if len(openings) > 2:
        regions = label_regions(~walls & deeper.mask(walls.shape), FOUR)
        reaches_in = np.zeros(regions.max() + 1, bool)
        reaches_in[regions[deeper.shrunk(2).mask(walls.shape)]] = True
        leading_in = [opening for opening in openings if reaches_in[regions[opening.middle]]]
        openings = leading_in if len(leading_in) >= 2 else openings
    open_width = sum(opening.width for opening in openings)
    if not len(rim) or np.mean(~walls[rim[:, 0], rim[:, 1]]) > _MOST_OPEN_SHARE:
        return None
    if deeper.top != outline.top:
        outer = openings_along(outline.rim(walls.shape), walls)
        if (
            len(outer) == len(openings)
            and sum(each.width for each in outer) <= 1.3 * open_width + 2
        ):
            return _Maze(outline, outer)
    return _Maze(deeper, openings)


def _without_captions(walls: Mask) -> Mask:
    """The walls inside the box of the large ones."""
    pieces = label_regions(walls, KING)
    sizes = np.bincount(pieces.reshape(-1))
    sizes[0] = 0
    large = (sizes >= sizes.max() * _LEAST_WALL_SHARE)[pieces]
    boxed: Mask = walls & np.outer(_filled(large.any(axis=1)), _filled(large.any(axis=0)))
    return boxed


def _filled(line: Mask) -> Mask:
    """True from the first true value to the last."""
    return np.logical_or.accumulate(line) & np.logical_or.accumulate(line[::-1])[::-1]


def _wall_thickness(walls: Mask) -> int:
    """Most lines cross walls rather than run along them, so the short runs give their thickness."""
    runs = []
    for lines in (walls, walls.T):
        sample = lines[:: max(1, len(lines) // 64)]
        edges = np.flatnonzero(np.diff(sample, prepend=False, append=False))
        runs.append(edges[1::2] - edges[::2])
    lengths = np.concatenate(runs)
    return int(np.percentile(lengths, 25)) if len(lengths) else 1


def _within_frame(walls: Mask) -> Mask:
    """All but the outermost piece of wall, in case that is only a frame round the page."""
    pieces = label_regions(walls, KING)
    inside: Mask = pieces != pieces.flat[walls.argmax()]
    return inside
