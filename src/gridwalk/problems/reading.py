"""Reads an input as people paste it: forgiving about spaces and letter case, strict about cells."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import numpy as np

from gridwalk.model.arrays import AnyArray
from gridwalk.model.errors import InputError
from gridwalk.model.limits import check_size
from gridwalk.model.source import Source
from gridwalk.model.words import counted, quoted
from gridwalk.problems.arguments import as_plain_text
from gridwalk.problems.case import Case, among, board_of
from gridwalk.problems.declaration import (
    Board,
    Input,
    Number,
    Part,
    Repeat,
    Scope,
    at_least,
    numbers_of,
    span_in_words,
)

_WORD, _LINE = re.compile(r"\S+"), re.compile(r"\S[^\n]*")
_WHOLE = re.compile(r"[+-]?[0-9]{1,100}")


def read(declared: Input, source: Source) -> Case:
    """Sizes may be past the judge's limits."""
    if declared.function:
        calls = [_Reader(each).case(declared, {}) for each in as_plain_text(declared, source)]
        return Case(tests=tuple(calls)) if calls[1:] else calls[0]
    reader = _Reader(source, declared.parts[-1])
    case = reader.case(declared, {})
    if word := _WORD.search(source.text, reader.offset):
        if isinstance(declared.parts[-1], Board):
            raise reader.error(word.start(), "a surplus row, past the size in the header")
        raise reader.error(word.start(), f"{quoted(word[0])} follows the end of the input")
    return case


class _Reader:
    def __init__(self, source: Source, last: Part | None = None) -> None:
        """`last` is the input's last part. Without it, the text states every size."""
        self._source, self._text, self.offset = source, source.text, 0
        self._last, self._states_every_size = last, last is None

    def case(self, declared: Input, outer: Scope) -> Case:
        scope = dict(outer)
        values: dict[str, Any] = {}
        for part in declared.parts:
            if self._states_every_size or not isinstance(part, Board | Repeat):
                for number in numbers_of(part):
                    scope[number.name] = self._number(number, scope, number.name in declared.sizes)
            if isinstance(part, Board):
                if part is not self._last:  # It cannot take all that is there.
                    fixed = {n.name: int(n.most) for n in numbers_of(part) if n.least == n.most}
                    scope = fixed | scope
                values[part.name] = board = self._board(part, scope)
                scope |= zip(part.axes, board.shape, strict=True)
            elif isinstance(part, Repeat):
                values[part.name] = tuple(self._items(part, scope))
        return Case(**{name: scope[name] for name in declared.stored}, **values)

    def error(self, offset: int, cause: str) -> InputError:
        line = self._text.count("\n", 0, offset) + 1
        column = offset - self._text.rfind("\n", 0, offset)
        return self._source.error(cause, *(() if self._states_every_size else (line, column)))

    def _number(self, number: Number, scope: Scope, is_size: bool) -> int:
        if not (word := _WORD.search(self._text, self.offset)):
            raise self.error(self.offset, f"the input ends before {number.label}")
        self.offset = word.end()
        with self._blaming(word.start(), number.label):
            if not _WHOLE.fullmatch(word[0]):
                raise InputError(f"must be a whole number, not {quoted(word[0])}")
            value = int(word[0])
            if number.solvable or is_size:
                (number.solvable or at_least(0 if number.least == 0 else 1))(value)
            elif number.needs <= scope.keys() and value not in (span := number.span(scope)):
                raise InputError(f"must be {span_in_words(span)}, not {quoted(value)}")
        return value

    def _items(self, part: Repeat, scope: Scope) -> Iterator[Case]:
        if (count := scope.get(part.axes[0])) is not None:
            yield from (self.case(part.each, scope) for _ in range(count))
            return
        closing = part.until.split()
        while (line := _LINE.search(self._text, self.offset)) and line[0].split() != closing:
            yield self.case(part.each, scope)
        if part.until and not line:
            raise self.error(self.offset, f"the input ends before its closing line, {part.until}")
        self.offset = line.end() if line else self.offset

    def _board(self, part: Board, scope: Scope) -> AnyArray:
        """A row a line, or every cell on one line. A size that is not stated is what is there."""
        *outer, cols = (scope.get(name, 0) for name in part.axes)
        with self._blaming(self.offset):
            check_size(math.prod(outer) or 1, cols or 1, "a board")
        lines = list(islice(_LINE.finditer(self._text, self.offset), math.prod(outer) or None))
        if not lines:
            raise self.error(self.offset, f"the input ends before the {part.name}")
        cells = _Cells(part)
        rows, cols = math.prod(outer) or len(lines), cols or len(cells.of(lines[0][0]))
        with self._blaming(self.offset):
            check_size(rows, cols, "a board")
        per_line = cols if len(lines) > 1 else rows * cols
        found = [self._row(cells, line, per_line, cols) for line in lines]
        self.offset = lines[-1].end()
        if len(lines) * per_line < rows * cols:
            cause = f"missing rows: the header says {rows}, but the board ends after {len(lines)}"
            raise self._source.error(cause, self._text.count("\n", 0, self.offset) + 2, 1)
        board = cells.array(found).reshape(*(each or rows for each in outer), cols)
        for mark in part.marks:
            places, times = np.flatnonzero(among(board, [mark])), part.marks.count(mark)
            if len(places) < times:
                raise self.error(
                    lines[0].start(), f"the board has no {'second ' * len(places)}{mark}"
                )
            if len(places) > times:
                row, index = divmod(places[times], per_line)
                which = "second" if times == 1 else "surplus"
                cause = f"a {which} {mark}: the board must have exactly {times}"
                raise self.error(cells.offset(lines[row], index), cause)
        return board

    def _row(self, cells: "_Cells", line: re.Match[str], wanted: int, cols: int) -> Sequence[str]:
        row = cells.of(line[0])
        if (index := cells.first_unknown(row)) is not None:
            cause = f"{quoted(row[index])} is not a cell: use {cells.board.choices}"
            raise self.error(cells.offset(line, index), cause)
        if len(row) != wanted:
            kind = "a missing cell" if len(row) < wanted else "a surplus cell"
            whole = "a row has" if wanted == cols else f"{wanted // cols} rows of {cols} have"
            cause = f"{kind}: {whole} {counted(wanted, 'cell')}, but this line has {len(row)}"
            raise self.error(cells.offset(line, min(len(row), wanted)), cause)
        # On one line, cells typed in groups must still break where the rows do.
        groups, first = line[0].split(), 0
        for group in groups if wanted > cols and len(groups) > 1 else ():
            if first % cols + (length := len(cells.of(group))) > cols:
                cause = f"a surplus cell: a row has {cols}, and {quoted(group)} runs past it"
                raise self.error(cells.offset(line, first + cols - first % cols), cause)
            first += length
        return row

    @contextmanager
    def _blaming(self, offset: int, subject: str = "") -> Iterator[None]:
        """Places the errors of code that knows nothing of files."""
        try:
            yield
        except InputError as error:
            cause = f"{subject} {error}" if str(error).startswith("must") else str(error)
            raise self.error(offset, cause) from None


class _Cells:
    """Cuts a line into one board's cells, which are characters or words."""

    def __init__(self, board: Board) -> None:
        self.board, self._comma = board, "," if "," in board.separator else " "
        self._pattern = re.compile(rf"[^\s{self._comma}]{'' if board.has_short_cells else '+'}")
        known = "".join(filter(board.allows, [*"0123456789", *board.listed]))
        self._unknown = re.compile(f"[^ {re.escape(known)}]")
        other_case = {each.swapcase(): each for each in known if len(each.swapcase()) == 1}
        self._case = {ord(each): to for each, to in other_case.items() if each not in known}

    def of(self, line: str) -> Sequence[str]:
        words = line.replace(self._comma, " ").split()
        return "".join(words).translate(self._case) if self.board.has_short_cells else words

    def first_unknown(self, row: Sequence[str]) -> int | None:
        if isinstance(row, str):
            return found.start() if (found := self._unknown.search(row)) else None
        return min(
            (row.index(word) for word in set(row) if not self.board.allows(word)), default=None
        )

    def offset(self, line: re.Match[str], index: int) -> int:
        """Where the line's cell of that index is, or would be."""
        cell = next(islice(self._pattern.finditer(line[0]), index, None), None)
        return line.start() + (cell.start() if cell else len(line[0].rstrip()))

    def array(self, rows: list[Any]) -> AnyArray:
        words = board_of(rows) if self.board.has_short_cells else np.array(rows)
        return words.astype(self.board.dtype, copy=False)
