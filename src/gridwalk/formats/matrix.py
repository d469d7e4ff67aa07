"""Matrices of costs, as text or as NumPy's .npy."""

import io
import math
from typing import BinaryIO

import numpy as np

from gridwalk.formats.map import Map, between_corners
from gridwalk.formats.source import Line, Source, naming
from gridwalk.formats.symbols import Symbols, check_widths
from gridwalk.formats.table import NUMBER, split_table
from gridwalk.formats.text_map import WALLS
from gridwalk.model.arrays import AnyArray, Floats
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid
from gridwalk.model.limits import check_size
from gridwalk.model.moves import Moves
from gridwalk.model.words import quoted

NPY_MAGIC = b"\x93NUMPY"
AMBIGUOUS = "only 0 and 1 appear, and either could mean a wall: say which with --wall 0 or --wall 1"


def read_matrix(source: Source, moves: Moves, wall: str) -> Map:
    walls = {*WALLS, "∞", *([wall] if NUMBER.fullmatch(wall) and wall[0] == "-" else wall)}
    lines, rows = split_table(source, walls)
    if not rows:
        raise source.error("the table has no cells")
    if isinstance(rows[0], str):
        values = _digits(source, lines, list(map(str, rows)), "".join(walls - set("0123456789")))
    else:
        check_widths(source, lines, [len(row) for row in rows])
        pairs = zip(lines, rows, strict=True)
        values = np.array([_numbers(source, line, list(row), walls) for line, row in pairs])
        if values.shape[1] > 2 and (values[0] == np.arange(values.shape[1])).all():
            source.warn("this row looks like column numbers, but is read as costs", lines[0].number)
    with naming(source.name):
        return _as_map(values, moves, wall)


def read_npy(file: BinaryIO, name: str, moves: Moves, wall: str) -> Map:
    """Reads the header first, so that nothing is allocated on its word and nothing unpickled."""
    with naming(name):
        try:
            version = np.lib.format.read_magic(file)
            read_header = np.lib.format.read_array_header_2_0
            if version == (1, 0):
                read_header = np.lib.format.read_array_header_1_0
            shape, by_columns, dtype = read_header(file)
        except Exception:  # NumPy evaluates the header, and lets many kinds of error through.
            raise InputError("the .npy header is damaged") from None
        if dtype.kind not in "biuf" or len(shape) != 2:
            raise InputError(f"a map is a 2-D array of numbers, not {dtype} of shape {shape}")
        check_size(shape[0], shape[1], "a map")
        size, position = math.prod(shape) * dtype.itemsize, file.tell()
        if file.seek(0, io.SEEK_END) - position < size:
            raise InputError(f"the file is cut short: its header promises {size:,} bytes of data")
        file.seek(position)
        values = np.frombuffer(file.read(size), dtype).reshape(
            shape, order="F" if by_columns else "C"
        )
        return _as_map(values, moves, wall or ("0" if dtype.kind == "b" else ""))


def _as_map(values: AnyArray, moves: Moves, wall: str) -> Map:
    named = [wall] if NUMBER.fullmatch(wall) and wall[0] == "-" else wall
    passable = ~np.isin(values, [float(each) for each in named if NUMBER.fullmatch(each)])
    if ((values == 0) | (values == 1)).all():
        if "0" not in wall and "1" not in wall:
            raise InputError(AMBIGUOUS)
        return between_corners(Grid(passable, moves=moves))
    if values.dtype.kind == "f" and (values == np.floor(values)).all():
        # Whole numbers get the guarantee of integers: exact, or refused.
        passable &= values != np.inf
        whole = np.where(passable, values, 0)
        if np.abs(whole).max() < 2**63:
            values = whole.astype(np.int64)
    return between_corners(Grid(passable, cost=values, moves=moves))


def _digits(source: Source, lines: list[Line], rows: list[str], walls: str) -> AnyArray:
    if source.name.lower().endswith((".csv", ".tsv")) and len(rows[0]) > 1:
        source.warn("no separator was found, so each digit is read as a cell")
    symbols = Symbols(source, lines, rows)
    symbols.refuse_others("0123456789" + walls, "use digits for costs, and # or X for walls")
    digits, is_wall = (symbols.codes - ord("0")).astype(np.uint8), symbols.among(walls)
    return np.where(is_wall, np.float32(np.inf), digits) if is_wall.any() else digits


def _numbers(source: Source, line: Line, fields: list[str], walls: set[str]) -> Floats:
    # Python's float() also takes underscores and other scripts' digits.
    if line.text.isascii() and "_" not in line.text:
        try:
            row = np.array(fields, float)
        except ValueError:
            pass
        else:
            if (row >= 0).all():
                return row
    row = np.empty(len(fields))
    for index, field in enumerate(fields):
        is_number = NUMBER.fullmatch(field)
        row[index] = float(field) if is_number else math.inf
        if field not in walls and not (is_number and row[index] >= 0):
            found = quoted(field) if field else "an empty cell"
            cause = f"{found} is not a cost: use a number from 0 up, or inf, # or X for a wall"
            raise source.error(cause, line.number, index + 1)
    return row
