"""Finds the maze among a picture's dark components, which include captions, specks and frames."""

from math import dist
from typing import NamedTuple

from gridwalk.engine.regions import label_regions
from gridwalk.formats.masks import box_of, chosen, edges_of
from gridwalk.formats.pictures.measures import measures_of
from gridwalk.formats.pictures.outline import openings_of, outline_of, without_pockets
from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.model.moves import KING

# With more of its outline open than this, a picture shows obstacles and not a maze.
_MOST_OPEN_SHARE = 0.3
# Walls that run to the picture's edges, with many gaps and this share open, have no outer wall.
_UNWALLED_SHARE = 0.12
_MOST_FRAMES, _TWO_OPENINGS = 2, 3
_MOST_COMPONENTS, _LEAST_WITHIN = 6, 0.2


class Maze(NamedTuple):
    inside: Mask
    openings: list[Cell]
    # The openings' widths, added up.
    gap: int
    is_framed: bool = False

    def own(self, cells: list[Cell], reach: int) -> list[Cell]:
        """Those that are inside, or within reach of an opening."""
        return [
            at
            for at in cells
            if self.inside[at] or any(dist(at, gap) <= reach for gap in self.openings)
        ]


def find_maze(walls: Mask) -> Maze | None:
    if not walls.any():
        return None
    components = label_regions(walls, KING)
    outermost = maze = _enclosure(walls, components)
    for _ in range(_MOST_FRAMES):
        if maze is None or maze.openings:
            break
        # A wall with no opening, and none that branch from it, may be a frame round the page.
        walls = walls & maze.inside
        frame = components == components.flat[walls.argmax()]
        walls &= ~frame
        if not walls.any() or measures_of(frame).may_be_a_maze:
            break
        components = label_regions(walls, KING)
        maze = _enclosure(walls, components)
        if maze is not None and len(maze.openings) > 1:
            return maze._replace(is_framed=True)
    return outermost


def _enclosure(walls: Mask, components: AnyArray) -> Maze | None:
    """`components` labels each joined piece of the walls."""
    edges = edges_of(components, walls)
    weights = edges.min(axis=0)
    core = chosen(components, weights >= weights.max() / 2)
    thickness, corridor, _ = measures = measures_of(core)
    # Short of the wall that faces an opening from within.
    slack = min((thickness + corridor) // 2, thickness + max(walls.shape) // 50)
    fills_picture = walls[[0, -1]].any(axis=1).all() and walls[:, [0, -1]].any(axis=0).all()
    if not (measures.may_enclose or fills_picture):
        return None
    lengths, best = edges.sum(axis=0), outline_of(core, walls, slack)
    tried, box = core.copy(), box_of(core)
    # Another component is a wall if it reaches well into the hull, or leaves the gaps shorter.
    # Otherwise it is a caption. The longest are tried one by one, and then the rest together.
    for left in reversed(range(_MOST_COMPONENTS)):
        beyond = components[walls & ~(best.inside | tried)]
        if not len(beyond):
            break
        more = components == beyond[lengths[beyond].argmax()] if left else walls & ~tried
        tried |= more
        is_in_box = more[box].any()
        if not is_in_box and best.gap < _TWO_OPENINGS * corridor:
            continue
        wider = outline_of(core | more, walls, slack)
        # A corner of the outer wall may part one gap into two, which are a little longer in all.
        is_tighter = wider.gap <= best.gap + (thickness if is_in_box else -1)
        if is_tighter or (left and best.inside[more].mean() > _LEAST_WITHIN):
            core, best = core | more, wider
    is_unwalled = (
        fills_picture or not measures.may_be_a_maze
    ) and best.open_share > _UNWALLED_SHARE
    best = without_pockets(best, walls) if measures.may_be_a_maze else best
    openings = openings_of(best)
    if best.open_share > _MOST_OPEN_SHARE or (is_unwalled and len(openings) > 2):
        return None
    return Maze(best.inside, openings, best.gap)
