"""Maps typed as text, one character a cell."""

import re

import numpy as np

from gridwalk.formats.map import Map, between_corners
from gridwalk.formats.source import Line, Source, naming
from gridwalk.formats.symbols import Symbols
from gridwalk.formats.table import split_fields
from gridwalk.model.grid import Grid
from gridwalk.model.limits import check_size
from gridwalk.model.moves import Moves
from gridwalk.model.remedies import Option, Remedy

WALLS = "#Xx"
_STARTS, _GOALS = "SAsa", "GEBgeb"
_SPACED = re.compile(r"\S(?:\s+\S)*+")


def read_text_map(source: Source, moves: Moves, wall: str) -> Map:
    digits = "01" if "0" in wall or "1" in wall else ""
    floor_is_typed = any(floor in source.text and floor not in wall for floor in "." + digits)
    source = _without_separators(source, wall)
    if " " in source.text and " " not in wall and not floor_is_typed:
        lines, rows = _rows_with_space_for_floor(source, wall)
    else:
        lines, rows = _rows(source, wall, quiet=bool(digits))
    alphabet = f". {digits}{WALLS}{_STARTS}{_GOALS}{wall}"
    advice = Remedy(
        "use . or a space, # or X for a wall, S and G for the ends, or name walls with {}",
        Option("wall"),
    )
    symbols = Symbols(source, lines, rows, alphabet, advice)
    start = symbols.only("".join(set(_STARTS) - set(wall)), "start")
    marked = symbols.among("".join(set(_GOALS) - set(wall)))
    goals = [(row, col) for row, col in np.argwhere(marked).tolist()]
    if len(goals) > 1:
        letters = " and ".join(sorted({rows[row][col] for row, col in goals}))
        source.warn(f"the {len(goals)} cells marked {letters} are all read as goals")
    return between_corners(Grid(~symbols.among(WALLS + wall), moves=moves), start, goals)


def _without_separators(source: Source, wall: str) -> Source:
    """A map drawn in a spreadsheet becomes a plain one, with a space for each empty cell."""
    separator = next((mark for mark in ",;\t" if mark in source.text and mark not in wall), None)
    if separator is None:
        return source
    rows = []
    for line in source.all_lines():
        fields = split_fields(source, line, separator) if line.text.strip(" ") else []
        if any(len(field) > 1 for field in fields):
            return source
        rows.append("".join(field or " " for field in fields))
    return Source("\n".join(rows), source.name)


def _rows(source: Source, wall: str, quiet: bool) -> tuple[list[Line], list[str]]:
    """Where the floor is typed, blank lines and blanks round the whole map are only layout."""
    lines = source.lines()
    rows = [line.text.strip() for line in lines]
    if " " not in wall and all(map(_SPACED.fullmatch, rows)):
        packed = ["".join(row.split()) for row in rows]
        if len(set(map(len, packed))) == 1 or len(set(map(len, rows))) > 1:
            if " " in rows[0] and not quiet:
                source.warn("spaces stand between all the cells, so they are read as separators")
            return lines, packed
    if len(set(map(len, rows))) == 1 and " " not in wall:
        spans = {(len(line.text) - len(line.text.lstrip()), len(line.text)) for line in lines}
        if len({length for _, length in spans}) > 1 or len(spans) == 1:
            return lines, rows
    # Some row begins or ends with a space that is a cell.
    indent = 0 if " " in wall else min(len(line.text) - len(line.text.lstrip()) for line in lines)
    width = max(len(line.text if " " in wall else line.text.rstrip()) for line in lines)
    return lines, [line.text[indent:width] for line in lines]


def _rows_with_space_for_floor(source: Source, wall: str) -> tuple[list[Line], list[str]]:
    """Here an editor's trimming or padding changes the map, so each repair is announced."""
    lines, filled = source.all_lines(), source.lines()
    with naming(source.name):  # Padding could make a few long lines into a huge map.
        check_size(len(filled), max(len(line.text) for line in filled), "a map")
    indent = min(len(line.text) - len(line.text.lstrip()) for line in filled)
    width = max(len(line.text.rstrip()) for line in filled)
    if _is_walled_in([line.text[indent:width].ljust(width - indent) for line in filled], wall):
        # The spaces round an outer wall are layout. As cells they would be a way round it.
        lines = lines[filled[0].number - 1 : filled[-1].number]
    else:
        indent = 0
        if len({len(line.text) for line in filled}) == 1:
            width = len(filled[0].text)
        numbers = [line.number for line in lines if len(line.text) == width or line.text.strip()]
        lines = lines[numbers[0] - 1 : numbers[-1]]
    if len(lines) > 2 and not any(line.text for line in lines[1::2]):
        lines = lines[::2]
    for line in lines:
        if not line.text:
            cause = "an empty line could be a row of spaces or no row: write open cells as ."
            raise source.error(cause, line.number)
    if short := next((line for line in lines if len(line.text) < width), None):
        if not any(" " in line.text[indent:].rstrip() for line in lines):
            return filled, [line.text[indent:].rstrip() for line in filled]
        source.warn("the row is short, so it is read as ending in open spaces", short.number)
    rows = [line.text[indent:width].ljust(width - indent) for line in lines]
    if any(all(row[side].isspace() for row in rows) for side in (0, -1)):
        source.warn("the spaces at the side of every row are read as open cells")
    return lines, rows


def _is_walled_in(rows: list[str], wall: str) -> bool:
    """Whether each side is mostly wall, with room between the sides."""
    sides = rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows]
    return min(map(len, sides)) > 2 and all(
        2 * sum(cell in WALLS + wall for cell in side) > len(side) for side in sides
    )
