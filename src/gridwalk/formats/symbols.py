"""Rectangles with one character a cell."""

from collections.abc import Sequence

import numpy as np

from gridwalk.formats.source import Line, Source, naming
from gridwalk.model.arguments import Cell, first_cell
from gridwalk.model.arrays import Mask
from gridwalk.model.errors import InputError
from gridwalk.model.limits import check_size
from gridwalk.model.words import counted


class Symbols:
    """`rows` hold the cells alone, and `lines` the text that they came from, for messages."""

    def __init__(self, source: Source, lines: Sequence[Line], rows: Sequence[str]) -> None:
        self._source, self._lines, self._rows = source, lines, rows
        check_widths(source, lines, [len(row) for row in rows])
        text = "".join(rows)
        encoding, dtype = ("ascii", "u1") if text.isascii() else ("utf-32-le", "<u4")
        data = text.encode(encoding, "surrogatepass")
        self.codes = np.frombuffer(data, dtype).reshape(len(rows), -1)

    def among(self, characters: str) -> Mask:
        found = np.zeros(self.codes.shape, bool)
        for character in set(characters):
            if character.isascii() or self.codes.itemsize > 1:
                found |= self.codes == ord(character)
        return found

    def refuse_others(self, characters: str, expected: str) -> None:
        unknown = ~self.among(characters)
        if unknown.any():
            row, col = first_cell(unknown)
            raise self.error((row, col), f"{self._rows[row][col]!r} is not a cell: {expected}")

    def only(self, characters: str, name: str) -> Cell | None:
        """The one cell marked so, if there is one."""
        marked = self.among(characters)
        if not marked.any():
            return None
        first = first_cell(marked)
        marked[first] = False
        if marked.any():
            earlier = self._lines[first[0]].number
            raise self.error(first_cell(marked), f"a second {name}; the first is on line {earlier}")
        return first

    def error(self, cell: Cell, cause: str) -> InputError:
        line, column = self._lines[cell[0]], 0
        for symbol in self._rows[cell[0]][: cell[1] + 1]:
            column = line.text.find(symbol, column) + 1
        return self._source.error(cause, line.number, column)


def check_widths(source: Source, lines: Sequence[Line], widths: Sequence[int]) -> None:
    with naming(source.name):
        check_size(len(widths), widths[0] if widths else 0, "a map")
    for line, width in zip(lines, widths, strict=True):
        if width != widths[0]:
            first = f"line {lines[0].number} has {widths[0]}"
            cause = f"rows differ in length: this one has {counted(width, 'cell')}, but {first}"
            raise source.error(cause, line.number)
