"""Smaller relatives of a case, boldest first. They need not be valid.

A *cut* removes some places along an axis, such as rows 2 to 4, or the first test. Whatever has that
size loses those places, and a number that the size bounds moves as a coordinate would.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from gridwalk.model.arrays import AnyArray
from gridwalk.problems.case import Case, among
from gridwalk.problems.declaration import Board, Input, Scope, Value

# The lists and places that lead to a test or an item. The whole case has the empty path.
_Path = tuple[tuple[str, int], ...]
_Cuts = Mapping[str, range]


class Edit(NamedTuple):
    """Among a board's cells at `span` in reading order, `old` becomes `new`."""

    path: _Path
    board: str
    span: range
    old: Value
    new: Value

    def applied_to(self, case: Case) -> Case:
        inner = _at(case, self.path)
        board = inner.values[self.board].copy()
        cells = board.reshape(-1)[self.span.start : self.span.stop]
        cells[among(cells, [self.old])] = self.new
        return _replaced(case, self.path, inner.but(**{self.board: board}))


def longest_side(declared: Input, case: Case) -> int:
    test = declared.test
    return max((n for each in case.tests for n in _axes(test, each, ()).values()), default=0)


def with_side(declared: Input, case: Case, side: int) -> Case:
    """Its middle is cut out, since what matters is most often in the corners."""
    if declared.test is not declared:
        return case.with_each_test(lambda test: with_side(declared.test, test, side))
    lengths = _axes(declared, case, ()).items()
    cuts = {name: range(side // 2, max(n - (side + 1) // 2, side // 2)) for name, n in lengths}
    return _without(declared, case, cuts, {})


def with_lines_dropped(declared: Input, case: Case) -> Iterator[Case]:
    for path, level, inner, outer in _levels(declared, case, (), {}):
        lengths = _axes(level, inner, path)
        for cuts in _cuts(lengths):
            if all(len(cuts.get(n, ())) < lengths[n] for each in level.boards for n in each.axes):
                smaller = _without(level, inner, cuts, outer)
                yield _replaced(case, path, smaller)
                # A deadline or a budget often has to fall with the distance.
                fall, free = sum(map(len, cuts.values())), set(level.stored) - set(lengths)
                lower = {name: _nearer_zero(smaller.values[name], fall) for name in free}
                yield _replaced(case, path, smaller.but(**lower))


def with_lower_numbers(declared: Input, case: Case) -> Iterator[Case]:
    for path, level, inner, _ in _levels(declared, case, (), {}):
        for name in level.stored:
            for fall in _halvings(abs(number := inner.values[name])):
                yield _replaced(case, path, inner.but(**{name: _nearer_zero(number, fall)}))


def cell_edits(declared: Input, case: Case) -> Iterator[Edit]:
    for path, level, inner, _ in _levels(declared, case, (), {}):
        for board in level.boards:
            cells = inner.values[board.name].ravel()
            spans = (each for size in _halvings(len(cells)) for each in _spans(len(cells), size))
            for span in spans:
                for old in np.unique(cells[span.start : span.stop]).tolist():
                    for new in board.plainer(old):
                        yield Edit(path, board.name, span, old, new)


def _cuts(lengths: Mapping[str, int]) -> Iterator[_Cuts]:
    """The longest first. For each length, along every axis at once and then along each."""
    for length in _halvings(max(lengths.values(), default=1)):
        spans = {name: list(_spans(size, length)) for name, size in lengths.items()}
        for together in zip(*spans.values(), strict=False):
            yield dict(zip(spans, together, strict=True))
        yield from ({name: span} for name in spans for span in spans[name])


def _levels(
    declared: Input, case: Case, path: _Path, outer: Scope
) -> Iterator[tuple[_Path, Input, Case, Scope]]:
    """The case itself, and then each test or item in it."""
    yield path, declared, case, outer
    scope = declared.scope(case, outer)
    for part in declared.repeats:
        for place, item in enumerate(case.values[part.name]):
            yield from _levels(part.each, item, (*path, (part.name, place)), scope)


def _at(case: Case, path: _Path) -> Case:
    for name, place in path:
        case = case.values[name][place]
    return case


def _replaced(case: Case, path: _Path, new: Case) -> Case:
    if not path:
        return new
    name, place = path[0]
    items = list(case.values[name])
    items[place] = _replaced(items[place], path[1:], new)
    return case.but(**{name: tuple(items)})


def _axes(declared: Input, case: Case, path: _Path) -> dict[str, int]:
    """The length of each. An item of a list has no sides."""
    sides = declared.sides if not path or path[-1][0] == "tests" else []
    scope = declared.scope(case, {})
    return {name: scope[name] for name in [*sides, *sorted(declared.sizes)]}


def _without(declared: Input, case: Case, cuts: _Cuts, outer: Scope) -> Case:
    scope, values = declared.scope(case, outer), dict(case.values)
    for name in declared.stored:
        number = declared.numbers[name]
        if name in cuts:
            values[name] -= len(cuts[name])
        elif len(axes := number.needs & cuts.keys()) == 1:
            first = number.least if isinstance(number.least, int) else 0
            [axis] = axes
            values[name] = first + _moved(values[name] - first, cuts[axis])
    for board in declared.boards:
        values[board.name] = _cut_board(board, values[board.name], cuts)
    for part in declared.repeats:
        gone = cuts.get(part.axes[0], ())
        kept = (item for place, item in enumerate(values[part.name]) if place not in gone)
        items = [_without(part.each, item, cuts, scope) for item in kept]
        values[part.name] = tuple(dict.fromkeys(items) if part.distinct else items)
    return Case(**values)


def _cut_board(part: Board, board: AnyArray, cuts: _Cuts) -> AnyArray:
    """A mark must stay, so it moves to the nearest cell that is kept and free."""
    smaller, gone = board, [cuts.get(name, range(0)) for name in part.axes]
    for axis, span in enumerate(gone):
        smaller = np.delete(smaller, slice(span.start, span.stop), axis)
    for mark in dict.fromkeys(part.marks):
        for was in np.argwhere(among(board, [mark])).tolist():
            is_lost = any(at in span for at, span in zip(was, gone, strict=True))
            if is_lost and len(free := np.argwhere(~among(smaller, part.marks))):
                near = [_moved(at, span) for at, span in zip(was, gone, strict=True)]
                smaller[tuple(free[abs(free - near).sum(axis=1).argmin()])] = mark
    return smaller


def _moved(place: int, gone: range) -> int:
    return place if place < gone.start else max(place - len(gone), gone.start - 1, 0)


def _nearer_zero(number: int, fall: int) -> int:
    return max(number - fall, 0) if number >= 0 else min(number + fall, 0)


def _halvings(number: int) -> Iterator[int]:
    while number > 0:
        yield number
        number = number // 2


def _spans(size: int, length: int) -> Iterator[range]:
    return (range(first, min(first + length, size)) for first in range(0, size, length))
