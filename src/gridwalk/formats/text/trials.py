"""Tries each plausible legend on a map, and advises the one that makes a maze of it, or two."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from gridwalk.engine.regions import label_regions
from gridwalk.formats.legend import NAME_THEM, Legend
from gridwalk.formats.map import Map
from gridwalk.formats.masks import sizes_of
from gridwalk.formats.text.ends import gaps_of, is_walled_in, with_ends
from gridwalk.model.arrays import Cells
from gridwalk.model.errors import InputError
from gridwalk.model.moves import FOUR
from gridwalk.model.remedies import Remedy
from gridwalk.model.words import counted
from gridwalk.solvers.nearest import route_to_nearest

_LONGEST_CENSUS = 16
# Two legends are always tried, and more while all of them together read so many cells.
_MOST_TRIED = 2**23
# With no more cells than this, a wrong reading may look like a maze by chance.
_FEW_CELLS = 25
# A maze's floor covers this share of the inside of its outer wall.
_LEAST_FLOOR = 0.35
_SKETCH = np.array([12, 40])


class _Trial(NamedTuple):
    legend: Legend
    score: float
    # Orders those of one score.
    likeness: tuple[bool, ...]
    route: bytes
    sketch: tuple[str, ...]


def census(counts: Mapping[str, int]) -> str:
    """`counts` are by the sign as it should be shown."""
    listed = sorted(counts, key=lambda sign: -counts[sign])
    more = ", …" * (len(listed) > _LONGEST_CENSUS)
    return ", ".join(f"{counts[sign]:,} × {sign}" for sign in listed[:_LONGEST_CENSUS]) + more


def tried_advice(read: Callable[[Legend], Map], legends: Sequence[Legend], cells: int) -> Remedy:
    """`legends` are likeliest first. Each is read with `costs`, which ends all doubts."""
    trials = []
    for legend in legends[: max(2, _MOST_TRIED // cells)]:
        with warnings.catch_warnings(action="ignore"), suppress(InputError):
            trials.append(_trial(legend, with_ends(read(legend._replace(costs=True)), "")))
    if not trials:
        return NAME_THEM
    best, *others = sorted(trials, key=lambda each: (each.score, each.likeness), reverse=True)
    rivals = [each for each in others if not each.route or each.route != best.route]
    rivals = [each for each in rivals if each.score == best.score or cells <= _FEW_CELLS]
    if not rivals and best.score > 1:
        return Remedy("if this guess is right, try {}", best.legend.as_retry())
    sentence = "choose the reading that is right" if rivals else "if this reading is right, try it"
    return Remedy(sentence, *(each.legend.as_retry(each.sketch) for each in [best, *rivals[:1]]))


def _trial(legend: Legend, found: Map) -> _Trial:
    """A point for an outer wall, and one for joined ends. With no ends, half for a whole floor."""
    passable, has_ends = found.grid.passable, bool(found.start and found.goal)
    route = found.start and found.goal and route_to_nearest(found.grid, found.start, found.goals)
    sizes = sizes_of(label_regions(passable, FOUR))
    is_whole = bool(sizes.max() > 0.9 * sizes.sum())
    gaps, is_evidence = gaps_of(passable), has_ends or passable.size > _FEW_CELLS
    has_border = is_evidence and is_walled_in(~passable) and len(gaps) < 3
    is_closed = has_border and passable[1:-1, 1:-1].mean() >= _LEAST_FLOOR
    score = bool(route) + is_closed * (1.5 if is_whole and not has_ends else 1)
    likeness = has_border and not gaps and (has_ends or is_closed), bool(route), is_whole
    caption = counted(route.steps, "step") if route else "no route" if has_ends else "no ends"
    cells = route.cells if route else np.zeros((0, 2), np.int32)
    return _Trial(legend, score, likeness, cells.tobytes(), _sketch(found, cells, caption))


def _sketch(found: Map, route: Cells, caption: str) -> tuple[str, ...]:
    """Of a large map, the part round the start, since a maze that is shrunk shows nothing."""
    shape = np.array(found.grid.shape)
    corner = np.maximum(0, np.minimum((found.start or (0, 0)) - _SKETCH // 2, shape - _SKETCH))
    shown = found.grid.passable[tuple(map(slice, corner, corner + _SKETCH))]
    drawn = np.full(shown.shape, ".")
    for sign, cells in ("*", route), ("G", found.goals), ("S", found.start or ()):
        at = np.array(cells, int).reshape(-1, 2) - corner
        drawn[tuple(at[((at >= 0) & (at < shown.shape)).all(axis=1)].T)] = sign
    drawn[~shown] = "#"
    return caption + " (a part is shown)" * bool((shape > _SKETCH).any()), *map("".join, drawn)
