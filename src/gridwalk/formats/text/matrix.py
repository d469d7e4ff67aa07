"""Matrices of numbers, as text."""

import math
from functools import partial
from itertools import chain

import numpy as np

from gridwalk.formats.legend import WALLS, Legend
from gridwalk.formats.map import Map
from gridwalk.formats.text.number_map import SIGNS, as_map, meanings_of, numbers_in
from gridwalk.formats.text.symbols import among, as_codes, check_widths
from gridwalk.formats.text.table import NUMBER, Table, split_table
from gridwalk.formats.text.trials import tried_advice
from gridwalk.model.arguments import first_cell
from gridwalk.model.arrays import AnyArray
from gridwalk.model.moves import Moves
from gridwalk.model.remedies import Remedy
from gridwalk.model.source import Lines, Source
from gridwalk.model.words import quoted

_MOST_KEPT = 2**16
_USUAL_WALLS = Remedy("use a number from 0 up, or inf, # or X for a wall")


def read_matrix(source: Source, moves: Moves, legend: Legend, blank: str = "") -> Map:
    """`blank` is a number or a word that stands for no data, and so for a wall."""
    # A word names a whole field, and so does each of its letters.
    words = [NUMBER.sub("", each).replace(",", " ").split() for each in legend.signs]
    signs = [{*each, *"".join(each)} for each in words]
    signs[0] |= set(WALLS).difference(*signs)
    table = split_table(source, {"∞"}.union(*signs))
    if table.separator is None:
        values = _digits(source, table.lines, signs)
        digits = (",".join(each.replace(",", "")) for each in legend.signs)
        legend = Legend._make([*digits, legend.costs])
    else:
        values = _fields(source, table, _Costs(signs, numbers_in(legend)[0], blank))
        if values.shape[1] > 2 and (values[0] == np.arange(values.shape[1])).all():
            top = table.lines[0].number
            source.warn("this row looks like column numbers, but is read as costs", top)
    wrong = np.isnan(values) if legend.floor else ~(values >= 0)
    wrong[wrong] = ~np.isin(values[wrong], [*SIGNS, *chain(*numbers_in(legend))])
    if wrong.any():
        row, col = first_cell(wrong)
        field = table[row][col]
        legends = [] if legend.costs else _plausible(source, values, field, legend)
        read, remedy = partial(read_matrix, source, moves, blank=blank), _USUAL_WALLS
        remedy = tried_advice(read, legends, values.size) if legends else remedy
        cause = f"{quoted(field) if field else 'an empty cell'} is not a cost"
        raise source.error(cause, table.lines[row].number, table.skipped + col + 1, remedy)
    return as_map(values, source.name, moves, legend)


def _plausible(source: Source, values: AnyArray, field: str, given: Legend) -> list[Legend]:
    """In text, a field that is no cost may be a marker too."""
    start, goal = (
        "".join(each for each in signs if source.text.count(each) == 1)[:1] for signs in ("S", "GE")
    )
    if field and field in start + goal:
        return [given._replace(start=given.start or start, goal=given.goal or goal)]
    return meanings_of(field, values, given)


def _fields(source: Source, table: Table, known: "_Costs") -> AnyArray:
    """In float32 for as long as that loses nothing."""
    rows, cols = len(table), check_widths(source, table.lines, table)
    values: AnyArray = np.empty((rows, cols), np.float32)
    costs, step = (
        map(known.__getitem__, chain.from_iterable(table)),
        1 + _MOST_KEPT // (cols or 1),
    )
    for index in range(0, rows, step):
        block = np.fromiter(costs, float, cols * min(step, rows - index))
        if known.needs_doubles and values.itemsize < 8:
            wider = np.empty(values.shape)
            wider[:index], values = values[:index], wider
        values[index : index + step].flat[:] = block
    return values


def _digits(source: Source, lines: Lines, signs: list[set[str]]) -> AnyArray:
    """NaN for a character that is no cell."""
    rows = list(map(str.strip, lines.texts))
    if source.name.lower().endswith((".csv", ".tsv")) and len(rows[0]) > 1:
        source.warn("no separator was found, so each digit is read as a cell")
    check_widths(source, lines, rows)
    codes = as_codes(rows)
    costs: AnyArray = (codes - ord("0")).astype(np.uint8)
    if (others := (codes < ord("0")) | (codes > ord("9"))).any():
        costs = np.where(others, np.float32("nan"), costs)
        for characters, value in zip([*signs, "∞"], [*SIGNS, math.inf], strict=True):
            costs[among(codes, (each for each in characters if len(each) == 1))] = value
    return costs


class _Costs(dict[str, float]):
    """Each field's number, or NaN. Most maps repeat a few fields, so they are kept."""

    def __init__(self, signs: list[set[str]], walls: list[float], blank: str) -> None:
        pairs = zip([*signs, blank.split()], [*SIGNS, SIGNS[0]], strict=True)
        super().__init__({sign: value for each, value in pairs for sign in each} | {"∞": math.inf})
        self._blank = float(blank) if NUMBER.fullmatch(blank) else math.nan
        self._nan_is_wall = bool(blank) or any(map(math.isnan, walls))
        self.needs_doubles = False

    def __missing__(self, field: str) -> float:
        cost = float(field) if NUMBER.fullmatch(field) else None
        # The least float32 is often written with fewer digits in the cells than in the header.
        if cost is not None and (
            math.isclose(cost, self._blank, rel_tol=1e-6 * (abs(self._blank) > 1e30))
            or (math.isnan(cost) and self._nan_is_wall)
        ):
            cost = SIGNS[0]
        # 1e999 is a slip, and no wall.
        elif cost is None or not cost > -1e37 or (cost == math.inf and field[-1].isdigit()):
            return math.nan
        if not self.needs_doubles and cost != math.inf:
            # float32 holds 24 bits: here 16 before the point and 8 after.
            self.needs_doubles = cost not in SIGNS and (abs(cost) > 2**16 or cost * 256 % 1 != 0)
        if len(self) < _MOST_KEPT:
            self[field] = cost
        return cost
