"""Works out what kind of map a text is, and hands it to that reader."""

import re

from gridwalk.formats import moving_ai
from gridwalk.formats.legend import Legend
from gridwalk.formats.map import Map
from gridwalk.formats.text.ends import with_ends
from gridwalk.formats.text.esri import esri_table, is_esri
from gridwalk.formats.text.lists import without_lists
from gridwalk.formats.text.matrix import read_matrix
from gridwalk.formats.text.number_map import IF_COSTS, IS_LIST_OF_CELLS
from gridwalk.formats.text.size_header import without_size
from gridwalk.formats.text.text_map import read_text_map
from gridwalk.formats.text.wrappers import without_fence, without_titles
from gridwalk.model.grid import layers_of
from gridwalk.model.moves import EIGHT, FOUR, Moves
from gridwalk.model.remedies import Option, Remedy
from gridwalk.model.source import Source

_MOVING_AI = re.compile(r"\s*+type\s+(octile|\w+\s+(height|width)\b)", re.I)
_QUERIES = re.compile(r"\s*+(version\s+[0-9.]+\s+)?[0-9]+\s+\S+\.map\s", re.I)
_PAIRS = re.compile(r"(?:\w++ *= *)?[\s\[({]*?(?:\(\s*+\d++\s*+,\s*+\d++\s*+\)[\s,]*+){3}")
# As in `"start": [1, 0]` or `goal = {x: 2, y: 3}`, above the rows or below them.
_COORDINATE = r"""\s*+(?:["']?[a-z_]{1,12}["']?\s*+[:=]\s*+)?\d{1,9}\s*+"""
_STATED_END = re.compile(
    r"""(?i)\b(?:start|goal|end|exit|entr[ya]|source|target|dest|finish)\w{0,9}["']?\s*+[:=]"""
    rf"\s*+[\[({{]?{_COORDINATE},{_COORDINATE}[\])}}]?"
)
_NEAR_AN_END = 2**14
_COLUMN_NAMES = re.compile(r"\A\s*+(?:[a-rt-z] ?[,;\t] ?)++[a-rt-z] *\n", re.I)
_OF_A_MATRIX = re.compile(
    r'(?i)inf(inity)?|nan|none|null|[0-9.]e[+-]?[0-9]|[-+][0-9]|[\s\d,;.#X∞"]'
)
# With few digits, and characters that no matrix has, the digits are characters too.
_FEW_DIGITS = 3


def read_text(source: Source, moves: Moves | None, legend: Legend) -> Map:
    said = _STATED_END.search(source.text[:_NEAR_AN_END] + source.text[-_NEAR_AN_END:])
    stated = " ".join(said[0].replace('"', "").split()) if said else ""
    source = without_fence(source)
    if _MOVING_AI.match(source.text):
        return moving_ai.read_map(source, moves or EIGHT, legend)
    if _QUERIES.match(source.text):
        raise source.error("this is a list of queries, not a map: run it with `gridwalk scenarios`")
    if _PAIRS.match(source.text) and not legend.costs:
        raise source.error(IS_LIST_OF_CELLS, remedy=IF_COSTS)
    if is_esri(source):
        table, blank = esri_table(source)
        return with_ends(read_matrix(table, moves or FOUR, legend, blank), source.name)
    if (rows := without_lists(source)) is source:
        rows = without_size(without_titles(source, legend.named))
    read = read_text_map if _has_characters(rows.text, legend) else read_matrix
    found = read(rows, moves or FOUR, legend)
    if legend.costs and layers_of(found.grid).cost is None:
        source.warn("no cell has a cost", remedy=Remedy("{} has no effect", Option("costs", True)))
    return with_ends(found, source.name, stated)


def _has_characters(text: str, legend: Legend) -> bool:
    """Whether its cells are characters, and not numbers."""
    digits = {digit: count for digit in "0123456789" if (count := text.count(digit))}
    if sum(digits.values()) <= (text.count(".") - 1 if digits else 0):
        return True
    if "." in text and set(digits) <= set(legend.wall) and not re.search(r"[0-9]\.0\b", text):
        return True
    # Walls drawn in one digit, among spaces.
    if len(digits) == 1 and re.search(r"^[\d ]*\d{4}[\d ]*$", text[:4096], re.M) and "  " in text:
        return True
    sample = _COLUMN_NAMES.sub("", text[: 2**16])
    foreign = set(_OF_A_MATRIX.sub("", sample))
    has_long_fields = re.search(r"[^\s,;\"]{2}", sample) and re.search(r"[,;\t]", sample)
    is_worded = re.search(r"[0-9] +[0-9]{2}|[0-9]\.[0-9]+ ", sample)
    if not foreign or has_long_fields or is_worded:
        return False
    if foreign <= set("SGE") and set(digits) - set("01"):
        return False
    named = set(legend.wall + legend.start + legend.goal)
    is_ground = len(digits) <= _FEW_DIGITS and not foreign <= named
    return is_ground or 2 * sum(digits.values()) < len(text) - sum(map(text.count, " \n,;\t"))
