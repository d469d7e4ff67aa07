"""Maps typed as text, one character a cell."""

import re

from gridwalk.formats.map import Map, between_corners
from gridwalk.formats.source import Line, Source
from gridwalk.formats.symbols import Symbols
from gridwalk.model.grid import Grid
from gridwalk.model.moves import Moves

WALLS = "#Xx"
_STARTS, _GOALS = "SAsa", "GEBgeb"
_SEPARATED = re.compile(r"[^\s,;](?:(?: +|\s*[\t,;]\s*)[^\s,;])*[,;]?")


def read_text_map(source: Source, moves: Moves, wall: str) -> Map:
    digits = "01" if "0" in wall or "1" in wall else ""
    floor_is_typed = any(floor in source.text and floor not in wall for floor in "." + digits)
    if " " in source.text and " " not in wall and not floor_is_typed:
        lines, rows = _rows_with_space_for_floor(source)
    else:
        lines, rows = _rows(source, wall, quiet=bool(digits))
    symbols = Symbols(source, lines, rows)
    symbols.refuse_others(
        f". {digits}{WALLS}{_STARTS}{_GOALS}{wall}",
        "use . or a space, # or X for a wall, S and G for the ends, or name walls with --wall",
    )
    start = symbols.only("".join(set(_STARTS) - set(wall)), "start")
    goal = symbols.only("".join(set(_GOALS) - set(wall)), "goal")
    return between_corners(Grid(~symbols.among(WALLS + wall), moves=moves), start, goal)


def _rows(source: Source, wall: str, quiet: bool) -> tuple[list[Line], list[str]]:
    """Where the floor is typed, blank lines and blanks round the whole map are only layout."""
    lines = source.lines()
    rows = [line.text.strip() for line in lines]
    if not set(wall) & set(" \t,;") and all(map(_SEPARATED.fullmatch, rows)):
        packed = [re.sub(r"[\s,;]", "", row) for row in rows]
        if len(set(map(len, packed))) == 1 or len(set(map(len, rows))) > 1:
            if " " in rows[0] and not quiet and not re.search("[\t,;]", rows[0]):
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


def _rows_with_space_for_floor(source: Source) -> tuple[list[Line], list[str]]:
    """Here an editor's trimming or padding changes the map, so each repair is announced."""
    lines = source.all_lines()
    filled = source.lines()
    width = max(len(line.text.rstrip()) for line in filled)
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
        if not any(" " in line.text.rstrip() for line in lines):
            return filled, [line.text.rstrip() for line in filled]
        source.warn("the row is short, so it is read as ending in open spaces", short.number)
    rows = [line.text[:width].ljust(width) for line in lines]
    if any(all(row[side].isspace() for row in rows) for side in (0, -1)):
        source.warn("the spaces at the side of every row are read as open cells")
    return lines, rows
