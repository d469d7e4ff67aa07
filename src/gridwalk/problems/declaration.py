"""How a problem declares its input. Reading, writing, generating and shrinking all follow it.

    Input([Number("n", 1, 50), Number("m", 1, 50)], Board("n", "m", cells=".#", marks="SG"))

That is a line with two numbers, and then n rows of m characters, with one S and one G.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from types import CodeType
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from gridwalk.model.arguments import Shape
from gridwalk.model.arrays import AnyArray
from gridwalk.model.errors import InputError
from gridwalk.model.words import counted, quoted
from gridwalk.problems.case import Case, Text, among, on_edges

INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
# The values of the numbers that are known so far, by name.
Scope = Mapping[str, int]
# What one cell holds.
Value = str | int


class Number(NamedTuple):
    """A whole number. A bound may be a formula of other numbers, such as `"n * m - 1"`."""

    name: str
    least: int | str
    most: int | str
    # What messages call it, such as "the number of rows".
    about: str = ""
    # Where `solve` takes more than the judge gives: raises `InputError` for what it does not take.
    solvable: Callable[[int], object] | None = None

    @property
    def label(self) -> str:
        return f"{self.about} ({self.name})" if self.about else self.name

    @property
    def needs(self) -> set[str]:
        """The names of the numbers that its bounds use."""
        return set(compiled(f"{self.least}, {self.most}").co_names) - {"min", "max"}

    def span(self, scope: Scope) -> range:
        least, most = eval(compiled(f"{self.least}, {self.most}"), {}, scope)
        return range(least, most + 1)


def at_least(least: int) -> Callable[[int], None]:
    """For a number's `solvable`."""

    def check(value: int) -> None:
        if value < least:
            raise InputError(f"must be {least} or more, not {quoted(value)}")

    return check


class Board:
    """Cells in one, two or three dimensions. A word is a board of one.

    Each size is the name of an earlier number, or a `Number` if the input does not state it.
    """

    def __init__(
        self,
        *sizes: str | Number,
        cells: Sequence[Value],
        marks: Sequence[Value] = (),
        separator: str = "",
        first: Value = "",
        last: Value = "",
        border: Value = "",
        plainest: Sequence[Value] = (),
        layer_end: str = "",
        name: str = "board",
    ) -> None:
        """`cells` are characters, words or a range of numbers, with the most ordinary first.

        Each of `marks` is on exactly one cell, or on two if it is listed twice. `first`, `last` and
        `border` are what the top-left cell, the bottom-right one and the rest of the border always
        hold. Shrinking prefers `plainest` cells. `layer_end` is written after each layer.
        """
        self.name, self.sizes, self.cells, self.marks = name, sizes, cells, tuple(marks)
        self.separator, self.layer_end, self.plainest = separator, layer_end, plainest
        self.first, self.last, self.border = first, last, border
        self.axes = [each if isinstance(each, str) else each.name for each in sizes]
        self.is_range = isinstance(cells, range)
        ends = [cells[0], cells[-1]] if self.is_range else cells
        self.dtype = np.array([*ends, *marks]).dtype
        if self.dtype.kind == "i":
            self.dtype = np.dtype(np.int64)
        self.has_short_cells = all(len(str(each)) == 1 for each in [*ends, *marks])

    @property
    def settings(self) -> dict[str, Any]:
        """The keywords that it was made with."""
        names = "cells marks separator first last border plainest layer_end name"
        return {name: getattr(self, name) for name in names.split()}

    def allows(self, word: str) -> bool:
        """Whether a cell may be written so."""
        is_in_range = self.is_range and bool(INTEGER.fullmatch(word)) and int(word) in self.cells
        return is_in_range or word in self.listed

    @cached_property
    def listed(self) -> list[str]:
        """The cells and marks as they are written, unless they are a range."""
        return [*map(str, dict.fromkeys([*(() if self.is_range else self.cells), *self.marks]))]

    @property
    def choices(self) -> str:
        """In words, for a message."""
        span = [f"{self.cells[0]} to {self.cells[-1]}"] * self.is_range
        return ", ".join([*span, *self.listed])

    @cached_property
    def ordinary(self) -> Sequence[Any]:
        """The cells that are not marks, plainest first. A long range stays a range."""
        if self.is_range and len(self.cells[:5]) > 4:
            return self.cells
        cells = sorted(self.cells, key=_distance_from_zero) if self.is_range else self.cells
        return [each for each in dict.fromkeys([*self.plainest, *cells]) if each not in self.marks]

    def plainer(self, cell: Any) -> list[Value]:
        """What shrinking may try in a cell's place, boldest first."""
        order = self.ordinary
        if cell in self.marks:
            return []
        cell = int(cell) if self.is_range else cell
        if isinstance(order, range):
            zero = min(max(0, order[0]), order[-1])
            order = range(zero, cell, 1 if cell > zero else -1)
        else:
            order = order[: order.index(cell)]
        places = {0, 1, len(order) // 2, len(order) - 2, len(order) - 1}
        return [order[place] for place in sorted(places) if 0 <= place < len(order)]

    def with_fixed_cells(self, board: AnyArray) -> AnyArray:
        fixed = board.copy()
        if self.border != "":
            fixed[on_edges(board.shape)] = self.border
        for place, cell in (0, self.first), (-1, self.last):
            if cell != "":
                fixed.flat[place] = cell
        return fixed

    def broken_rule(self, board: AnyArray) -> str | None:
        for corner, place, cell in ("top-left", 0, self.first), ("bottom-right", -1, self.last):
            if cell != "" and str(board.flat[place]) != str(cell):
                return f"the {corner} cell must be {cell}"
        if self.border != "" and not np.array_equal(board, self.with_fixed_cells(board)):
            return f"the border must be {self.border}"
        for mark in self.marks:
            if among(board, [mark]).sum() != (times := self.marks.count(mark)):
                return f"{mark} must be on exactly {counted(times, 'cell')}"
        if self.is_range and board.dtype.kind == "i":
            rest = board[(board < self.cells[0]) | (board > self.cells[-1])]
        else:
            rest = board if self.is_range else board[~among(board, self.cells)]
        strays = [word for word in set(map(str, rest.ravel().tolist())) if not self.allows(word)]
        return f"{min(strays)!r} is not a cell" if strays else None


class Repeat:
    """The same parts again and again, such as a list of cells. Their bounds may use outer numbers.

    The count is the name of an earlier number, or a `Number` if the input does not state it.
    `until` is the line that then closes the list. Without one, the input's end does.
    """

    def __init__(
        self,
        name: str,
        count: str | Number,
        *parts: "Part",
        until: str = "",
        distinct: bool = False,
    ) -> None:
        self.name, self.sizes, self.until, self.distinct = name, (count,), until, distinct
        self.axes = [count if isinstance(count, str) else count.name]
        self.each = Input(*parts)


def Tests(count: str | Number, *parts: "Part", until: str = "") -> Repeat:
    """Several tests in one input. A problem's answer and its promises are for one test."""
    return Repeat("tests", count, *parts, until=until)


# A list of numbers is a line of them, so an empty list is a blank line.
Part: TypeAlias = Number | list[Number] | Board | Repeat


class Input:
    def __init__(self, *parts: Part, function: str = "") -> None:
        """With the name of a `function`, the parts are its arguments, one JSON value a line."""
        self.parts, self.function = parts, function
        self.boards = [part for part in parts if isinstance(part, Board)]
        self.repeats = [part for part in parts if isinstance(part, Repeat)]
        self.numbers = {each.name: each for part in parts for each in numbers_of(part)}
        # The numbers that are the size of a board or of a list.
        self.sizes = {
            name for part in parts if isinstance(part, Board | Repeat) for name in part.axes
        }
        # The others, which a case holds.
        self.stored = [name for name in self.numbers if name not in self.sizes]

    @property
    def test(self) -> "Input":
        """That of one test."""
        return next((part.each for part in self.repeats if part.name == "tests"), self)

    def but(self, numbers: Mapping[str, Number], **board: Any) -> "Input":
        """With other bounds for some numbers, and other settings for the board."""

        def size(each: str | Number) -> str | Number:
            return each if isinstance(each, str) else numbers.get(each.name, each)

        def changed(part: Part) -> Part:
            if isinstance(part, Board):
                settings = part.settings | (board if part.name == "board" else {})
                return Board(*map(size, part.sizes), **settings)
            if isinstance(part, Repeat):
                parts, count = part.each.but(numbers, **board).parts, size(part.sizes[0])
                return Repeat(part.name, count, *parts, until=part.until, distinct=part.distinct)
            line = [numbers.get(each.name, each) for each in numbers_of(part)]
            return line if isinstance(part, list) else line[0]

        return Input(*map(changed, self.parts), function=self.function)

    def of(self, case: Case) -> "Input":
        """A function may be called for several tests in a row, which no count declares."""
        if isinstance(case, Text):
            return Input()
        is_several = self.function and "tests" in case.values
        return Input(Tests(Number("calls", 1, 10**9), *self.parts)) if is_several else self

    @cached_property
    def sides(self) -> list[str]:
        """The numbers that say how large a case is: the board's, or else the first free ones."""
        for board in self.boards[:1]:
            return list(dict.fromkeys(board.axes[-2:]))
        return [name for name in self.stored if not self.numbers[name].needs][:2]

    @cached_property
    def side_spans(self) -> list[range]:
        """Each side's range, while the numbers that bound it are at their least."""
        scope: dict[str, int] = {}
        for number in self.in_order:
            scope[number.name] = number.span(scope).start
        return [self.numbers[name].span(scope) for name in self.sides]

    @property
    def largest_square(self) -> int:
        """Its side. That is below the longest side where the number of cells is limited."""

        def is_too_large(side: int) -> bool:
            scope = dict.fromkeys(self.numbers, side)
            return any(side >= self.numbers[name].span(scope).stop for name in self.sides)

        return bisect(range(1, max(span.stop for span in self.side_spans)), False, key=is_too_large)

    def from_least(self, shape: Shape) -> Shape:
        """Where sides start high, a small shape is counted from there."""
        least = [max(span[0] - 2, 0) for span in self.side_spans]
        return shape[0] + least[0], shape[1] + least[-1]

    @cached_property
    def in_order(self) -> list[Number]:
        """Each number after those that its bounds use."""
        return sorted(self.numbers.values(), key=lambda each: bool(each.needs))

    def scope(self, case: Case, outer: Scope) -> dict[str, int]:
        """The value of every number, sizes included."""
        scope = {**outer, **{name: case.values[name] for name in self.stored}}
        for board in self.boards:
            scope |= zip(board.axes, case.values[board.name].shape, strict=True)
        return scope | {part.axes[0]: len(case.values[part.name]) for part in self.repeats}

    def broken_rules(self, case: Case, outer: Scope, any_size: bool = False) -> Iterator[str]:
        """With `any_size`, numbers are not checked, as `solve` has done that in reading."""
        scope = self.scope(case, outer)
        for name, number in () if any_size else self.numbers.items():
            if scope[name] not in (span := number.span(scope)):
                yield f"{number.label} is {scope[name]}, but must be {span_in_words(span)}"
        for board in self.boards:
            cells = case.values[board.name]
            if cells.shape != tuple(scope[name] for name in board.axes):
                yield f"the {board.name} must be {'×'.join(board.axes)}"
            elif rule := board.broken_rule(cells):
                yield rule
        for part in self.repeats:
            items = case.values[part.name]
            if part.distinct and len(set(items)) < len(items):
                yield f"the {part.name} must all differ"
            for item in items:
                yield from part.each.broken_rules(item, scope, any_size)


def numbers_of(part: Part) -> list[Number]:
    """Those that a part declares."""
    if isinstance(part, Board | Repeat):
        return [each for each in part.sizes if isinstance(each, Number)]
    return part if isinstance(part, list) else [part]


def span_in_words(span: range) -> str:
    least, most = span.start, span.stop - 1
    return str(least) if least == most else f"from {least} to {most}"


@cache
def compiled(formula: str) -> CodeType:
    """Formulas come from a problem's own code. `--layout` lets through only a size and a number."""
    return compile(formula, "a formula", "eval")


def _distance_from_zero(cell: Any) -> tuple[int, bool]:
    return abs(cell), cell < 0
