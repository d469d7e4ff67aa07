"""What an array of numbers means as a map: costs, or tiles that are wall or floor."""

import math
from functools import partial

import numpy as np

from gridwalk.formats.legend import Legend, check_distinct
from gridwalk.formats.map import Map
from gridwalk.formats.text.ends import is_walled_in, marked_ends, marked_map
from gridwalk.formats.text.table import NO_DATA, NUMBER
from gridwalk.formats.text.trials import census, tried_advice
from gridwalk.model.arguments import first_cell
from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.model.errors import InputError, warn
from gridwalk.model.grid import Grid, grid_of
from gridwalk.model.layers import checked_layers
from gridwalk.model.moves import Moves
from gridwalk.model.remedies import Option, Remedy
from gridwalk.model.source import naming, placed

# With more, they are taken for costs.
_MOST_KINDS = 6
IF_COSTS = Remedy("if the numbers are costs, add {}", Option("costs", True))
IS_LIST_OF_CELLS = "this looks like a list of cells, not a map"
# These stand for a legend's four kinds of sign. No cost is negative, and float32 holds them.
SIGNS = [-(2.0**power) for power in (127, 126, 125, 124)]


def numbers_in(legend: Legend) -> list[list[float]]:
    """Those that each field names. `255` is one number, and not three digits."""
    return [[float(each) for each in NUMBER.findall(signs)] for signs in legend.signs]


def meanings_of(field: str, values: AnyArray, given: Legend) -> list[Legend]:
    """A value that is no cost may be a wall, or if it is -1, an empty tile."""
    if field == "-1" and np.mean(values == 0) > 1 / 3 and values[values > 0].size:
        return [given._replace(floor="0")]  # A robot's map, where -1 is unknown space.
    walled = given._replace(wall=",".join(filter(None, [given.wall, field])))
    is_blank = NO_DATA.fullmatch(field) or (field[:1] == "-" and NUMBER.fullmatch(field))
    return [walled] * bool(is_blank) + [given._replace(floor=field)] * (field == "-1")


def as_map(values: AnyArray, name: str, moves: Moves, legend: Legend) -> Map:
    numbers = numbers_in(legend)
    with naming(name):
        check_distinct(*numbers)
    walls, floor, starts, goals = map(partial(_among, values, name), numbers, SIGNS, Legend._fields)
    ends, markers = marked_ends(starts, goals, legend, name), starts | goals
    has_cost = ~(walls | floor | markers)
    if legend.floor:
        if legend.wall and has_cost.any():
            cause = f"the number {values[has_cost][0]:g} is named as neither wall nor floor"
            remedy = Remedy("add it to one, or give {} alone", Option("floor"))
            raise InputError(placed(cause, name), remedy=remedy)
        return marked_map(Grid(floor | markers, moves=moves), *ends)
    del floor, starts, goals  # What follows is the peak of memory.
    # Walls and one value for floor make a plain map. Zero costs would make all routes equal.
    if numbers[0] and any(((values == each) | ~has_cost).all() for each in (0, 1)):
        return marked_map(Grid(~walls, moves=moves), *ends)
    read = partial(as_map, values, name, moves)
    if not legend.costs and not (values >= 0).all(where=has_cost):
        cell = first_cell(has_cost & ~(values >= 0))
        field = str(values[cell]).removesuffix(".0")
        remedy = tried_advice(read, meanings_of(field, values, legend), values.size)
        raise InputError(placed(f"cell {cell} is {field}, which is no cost", name), remedy=remedy)
    counts, is_bare = {} if legend.costs else _few_kinds(values, has_cost), not walls.any()
    is_binary = is_bare and counts and set(counts) <= {0, 1}
    if is_bare and not (is_binary or legend.costs) and _is_list_of_cells(values):
        raise InputError(placed(IS_LIST_OF_CELLS, name), remedy=IF_COSTS)
    if is_binary or _are_tiles(values, counts):
        remedy = tried_advice(read, _plausible(counts, legend), values.size)
        cause = f"the map has {census({str(kind): count for kind, count in counts.items()})}"
        if is_bare:
            cause += (
                ", and either 0 or 1 could be the floor"
                if is_binary
                else ", which may be walls and floor"
            )
            raise InputError(placed(cause, name), remedy=IF_COSTS.otherwise(remedy))
        warn(placed(f"{cause}, read as costs though they may be tiles", name), remedy)
    del has_cost
    with naming(name):
        costs = np.where(markers, 1, values) if markers.any() else values
        return marked_map(_costed_grid(~walls, costs, moves), *ends)


def _among(values: AnyArray, name: str, named: list[float], sign: float, field: str) -> Mask:
    found = values == np.float32(sign) if values.dtype.kind == "f" else np.zeros_like(values, bool)
    for number in named:
        equal = np.isnan(values) if math.isnan(number) else values == number
        if (number > 9 or field == "floor") and not equal.any():
            remedy = Remedy("to name several, write {}", Option(field, "1,2"))
            warn(placed(f"no cell is {number:g}", name), remedy)
        found |= equal
    return found


def _few_kinds(values: AnyArray, has_cost: Mask) -> dict[int, int]:
    """The count of each number, commonest first, or nothing if they cannot be tiles."""
    counts: dict[int, int] = {}
    uncounted = has_cost.copy()
    while uncounted.any():
        value = values[first_cell(uncounted)]
        if len(counts) == _MOST_KINDS or not 0 <= float(value) < 2**53 or value % 1:
            return {}
        equal = uncounted & (values == value)
        counts[int(value)] = int(np.count_nonzero(equal))
        uncounted &= ~equal
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))


def _are_tiles(values: AnyArray, counts: dict[int, int]) -> bool:
    """Most cells are 0 or one other number, or one number is drawn as a maze's walls are."""
    if len(counts) < 2:
        return False
    common = list(counts)[:2]
    if 0 in common and 4 * sum(map(counts.__getitem__, common)) > 3 * sum(counts.values()):
        return True
    walls = values == values[0, 0]
    has_inner_walls = min(values.shape) > 4 and 0.25 < walls[1:-1, 1:-1].mean() < 0.55
    has_two_kinds = sum(count > 1 for count in counts.values()) == 2
    is_floor = counts.get(0, 0) > 1 or (has_inner_walls and has_two_kinds)
    return is_floor and is_walled_in(walls, 0.85)


def _is_list_of_cells(values: AnyArray) -> bool:
    """Pairs of whole numbers that step to a neighbour each time, or many that never repeat."""
    if values.shape[1] != 2 or len(pairs := values[:1000].astype(float)) < 3:
        return False
    if np.isinf(pairs).any() or (pairs % 1).any():
        return False
    is_walk = bool((np.abs(np.diff(pairs, axis=0)).sum(axis=1) == 1).all())
    return is_walk or len(np.unique(pairs, axis=0)) == len(pairs) > 4


def _plausible(counts: dict[int, int], given: Legend) -> list[Legend]:
    """One of the two commonest numbers is floor, and the other is wall. Two lone ones are ends."""
    singles = sorted(kind for kind in list(counts)[2:] if counts[kind] == 1 and kind > 1)
    ends = list(map(str, singles)) if len(singles) <= 2 and not given.start + given.goal else []
    if ends:
        given = given._replace(start=ends[0] * (len(ends) > 1), goal=ends[-1])
    kinds = [str(kind) for kind in counts if str(kind) not in ends]
    low, high = sorted(kinds[:2], key=int) if len(kinds) > 1 else "01"
    legends = []
    for floor, wall in (low, high), (high, low):
        if floor in ("0", "1"):
            walls = ",".join(filter(None, [given.wall, wall, *kinds[2:]]))
            legends.append(given._replace(wall=walls))
        else:
            legends.append(given._replace(wall="", floor=floor))
        if kinds[2:]:
            legends.append(given._replace(wall="", floor=",".join([floor, *kinds[2:]])))
    return legends


def _costed_grid(mask: Mask, values: AnyArray, moves: Moves) -> Grid:
    """A wall's sign or number is no cost, so it is left with none. See `Layers`."""
    has_cost = mask & (values != np.inf)
    is_open = bool(has_cost.all())
    finite = values if is_open else np.where(has_cost, values, values.dtype.type(0))
    # Whole numbers get the guarantee of integers: exact, or refused.
    if finite.dtype.kind == "f" and 0 <= finite.min() <= (highest := float(finite.max())) < 2**63:
        whole = finite.astype(np.min_scalar_type(int(highest)))
        finite = whole if (whole == finite).all() else finite
    layers, _ = checked_layers(has_cost, moves, finite)
    if not is_open:
        assert layers.cost is not None
        costs = layers.cost.astype(np.result_type(layers.cost, np.float32))
        costs[~has_cost] = np.inf
        layers = layers._replace(mask=mask, cost=costs)
    return grid_of(layers)
