"""Rectangles with one character a cell, as arrays of their codes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Sized

import numpy as np

from gridwalk.formats.legend import NAME_THEM
from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.model.grid import Grid, grid_of
from gridwalk.model.layers import checked_layers
from gridwalk.model.limits import check_size
from gridwalk.model.moves import Moves
from gridwalk.model.source import Lines, Source, naming
from gridwalk.model.tiles import text_tiles
from gridwalk.model.words import counted


def checked_codes(source: Source, lines: Lines, rows: list[str], known: str) -> AnyArray:
    """`rows` hold the cells alone, and `lines` the text that they came from, for messages."""
    unknown = re.compile(f"[^{re.escape(known)}]")
    if found := next(filter(None, map(unknown.search, dict.fromkeys(rows))), None):
        line = lines[rows.index(found.string)]
        place = line.number, line.text.find(found[0], found.start()) + 1
        raise source.error(f"{found[0]!r} is not a cell", *place, NAME_THEM)
    check_widths(source, lines, rows)
    return as_codes(rows)


def among(codes: AnyArray, characters: Iterable[str]) -> Mask:
    found = np.zeros(codes.shape, bool)
    for character in set(characters):
        found |= codes == ord(character)
    return found


def as_codes(rows: Sequence[str]) -> AnyArray:
    """Short rows are filled with spaces."""
    widths = set(map(len, rows))
    check_size(len(rows), width := max(widths), "a map")
    text = "".join(rows if len(widths) == 1 else [row.ljust(width) for row in rows])
    encoding, dtype = ("ascii", "u1") if text.isascii() else ("utf-32-le", "<u4")
    return np.frombuffer(text.encode(encoding, "surrogatepass"), dtype).reshape(len(rows), -1)


def tiled_grid(codes: AnyArray, passable: Mask, moves: Moves) -> Grid:
    """With the characters as its tiles, unless they are of too many kinds."""
    return grid_of(checked_layers(passable, moves)[0]._replace(tiles=text_tiles(codes)))


def check_widths(source: Source, lines: Lines, rows: Iterable[Sized]) -> int:
    """Blames the first row that differs from most of the others."""
    usual = (widths := list(map(len, rows)))[0]
    if widths.count(usual) < len(widths):
        [(usual, _)] = Counter(widths).most_common(1)
        at = next(index for index, width in enumerate(widths) if width != usual)
        other = f"line {lines[widths.index(usual)].number} has {usual}"
        cause = f"rows differ in length: this one has {counted(widths[at], 'cell')}, but {other}"
        raise source.error(cause, lines[at].number)
    with naming(source.name):
        check_size(len(widths), usual, "a map")
    return usual
