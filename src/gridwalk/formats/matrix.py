"""Matrices of costs, as text or as NumPy's .npy."""

import io
import math
import re
import warnings
from typing import BinaryIO

import numpy as np

from gridwalk.formats.map import Map, between_corners
from gridwalk.formats.source import Line, Source, naming, placed
from gridwalk.formats.symbols import Symbols, check_widths
from gridwalk.formats.table import NUMBER, split_table
from gridwalk.formats.text_map import WALLS
from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.model.errors import InputError, warn
from gridwalk.model.grid import Grid, grid_of
from gridwalk.model.layers import checked_layers
from gridwalk.model.limits import check_size
from gridwalk.model.moves import Moves
from gridwalk.model.remedies import Option, Remedy
from gridwalk.model.words import quoted

NPY_MAGIC = b"\x93NUMPY"
_MOST_KEPT = 2**16
# Stands for a wall that is drawn, as # is, and so has no cost. One typed as inf has that cost.
_DRAWN_WALL = -math.inf


def ambiguity(name: str) -> InputError:
    cause = placed("only 0 and 1 appear, and either could mean a wall", name)
    choices = Option("wall", "0"), Option("wall", "1")
    return InputError(cause, remedy=Remedy("say which with {} or {}", *choices))


def read_matrix(source: Source, moves: Moves, wall: str) -> Map:
    signs = set(WALLS + "∞" + NUMBER.sub("", wall))
    lines, rows, skipped_columns = split_table(source, signs)
    if isinstance(rows[0], str):
        values = _digits(source, lines, list(map(str, rows)), "".join(signs))
        numbers = [float(digit) for digit in re.findall("[0-9]", wall)]
        return _as_map(values, source.name, moves, numbers, values == _DRAWN_WALL)
    check_widths(source, lines, [len(row) for row in rows])
    numbers = _wall_numbers(wall)
    values = np.empty((len(rows), len(rows[0])))
    known = _Costs(signs, numbers)
    for index, (line, fields) in enumerate(zip(lines, rows, strict=True)):
        values[index] = [known[field] for field in fields]
        if np.isnan(values[index]).any():
            column = int(np.isnan(values[index]).argmax())
            found = quoted(fields[column]) if fields[column] else "an empty cell"
            cause = f"{found} is not a cost: use a number from 0 up, or inf, # or X for a wall"
            raise source.error(cause, line.number, skipped_columns + column + 1)
    if values.shape[1] > 2 and (values[0] == np.arange(values.shape[1])).all():
        source.warn("this row looks like column numbers, but is read as costs", lines[0].number)
    return _as_map(values, source.name, moves, numbers, values == _DRAWN_WALL)


def read_npy(file: BinaryIO, name: str, moves: Moves, wall: str) -> Map:
    """Reads the header first, so that nothing is allocated on its word and nothing unpickled."""
    with naming(name):
        try:
            version = np.lib.format.read_magic(file)
            read_header = np.lib.format.read_array_header_2_0
            if version == (1, 0):
                read_header = np.lib.format.read_array_header_1_0
            with warnings.catch_warnings(action="ignore"):
                sides, by_columns, dtype = read_header(file)
            shape = tuple(map(int, sides))  # NumPy's check lets True through.
        except Exception:  # NumPy evaluates the header, and lets many kinds of error through.
            raise InputError("the .npy header is damaged") from None
        if dtype.kind not in "biuf" or len(shape) != 2:
            raise InputError(f"a map is a 2-D array of numbers, not {dtype} of shape {shape}")
        check_size(shape[0], shape[1], "a map")
        size, position = math.prod(shape) * dtype.itemsize, file.tell()
        if file.seek(0, io.SEEK_END) - position < size:
            raise InputError(f"the file is cut short: its header promises {size:,} bytes of data")
        file.seek(position)
    values = np.frombuffer(file.read(size), dtype).reshape(shape, order="F" if by_columns else "C")
    return _as_map(values, name, moves, _wall_numbers(wall or ("0" if dtype.kind == "b" else "")))


def _wall_numbers(wall: str) -> list[float]:
    """Among whole fields, `255` names one number and not three digits."""
    return [float(number) for number in NUMBER.findall(wall)]


# A signalling NaN or a small type would make NumPy warn, ahead of the error that names the cell.
@np.errstate(all="ignore")
def _as_map(
    values: AnyArray, name: str, moves: Moves, walls: list[float], drawn: Mask | bool = False
) -> Map:
    unnamed = np.ones(values.shape, bool)
    for number in walls:
        named = np.isnan(values) if math.isnan(number) else values == number
        if number > 9 and not named.any():
            remedy = Remedy("to name several walls, write {}", Option("wall", "1,2"))
            warn(placed(f"no cell is {number:g}", name), remedy)
        unnamed &= ~named
    if unnamed.all() and not {0, 1} & set(walls) and ((values == 0) | (values == 1)).all():
        raise ambiguity(name)
    with naming(name):
        # Walls and one value for floor make a plain map. Zero costs would make all routes equal.
        if walls and any(((values == floor) | ~unnamed).all() for floor in (0, 1)):
            return between_corners(Grid(unnamed, moves=moves))
        return between_corners(_costed_grid(unnamed & ~np.asarray(drawn), values, moves))


def _costed_grid(mask: Mask, values: AnyArray, moves: Moves) -> Grid:
    """A wall's sign or number is no cost, so it is left with none. See `Layers`."""
    is_priced = mask & (values != np.inf)
    prices = np.where(is_priced, values, 0)
    # Whole numbers get the guarantee of integers: exact, or refused.
    if prices.dtype.kind == "f" and (prices == np.floor(prices)).all():
        prices = prices.astype(np.int64) if float(np.abs(prices).max()) < 2**63 else prices
    layers = checked_layers(is_priced, moves, prices)
    if not is_priced.all():
        costs = np.where(is_priced, np.asarray(layers.cost, np.float64), np.inf)
        layers = layers._replace(mask=mask, cost=np.ascontiguousarray(costs))
    return grid_of(layers)


def _digits(source: Source, lines: list[Line], rows: list[str], signs: str) -> AnyArray:
    if source.name.lower().endswith((".csv", ".tsv")) and len(rows[0]) > 1:
        source.warn("no separator was found, so each digit is read as a cell")
    advice = Remedy("use digits for costs, and # or X for walls")
    symbols = Symbols(source, lines, rows, "0123456789" + signs, advice)
    digits, is_wall = (symbols.codes - ord("0")).astype(np.uint8), symbols.among(signs)
    costs: AnyArray = digits
    if is_wall.any():
        costs = np.where(is_wall, np.float32(_DRAWN_WALL), digits)
        costs[symbols.among("∞")] = np.inf
    return costs


class _Costs(dict[str, float]):
    """Each field's cost, or NaN if it is none. Most maps repeat a few fields, so they are kept."""

    def __init__(self, signs: set[str], walls: list[float]) -> None:
        super().__init__(dict.fromkeys(signs, _DRAWN_WALL) | {"∞": math.inf})
        self._walls = walls
        self._nan_is_wall = any(map(math.isnan, walls))

    def __missing__(self, field: str) -> float:
        if not NUMBER.fullmatch(field):
            return math.nan
        cost = float(field)
        if math.isnan(cost) and self._nan_is_wall:
            cost = _DRAWN_WALL
        # 1e999 is a slip, and no wall.
        elif (cost < 0 and cost not in self._walls) or (cost == math.inf and field[-1].isdigit()):
            return math.nan
        if len(self) < _MOST_KEPT:
            self[field] = cost
        return cost
