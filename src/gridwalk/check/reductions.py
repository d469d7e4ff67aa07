"""Smaller relatives of a case, boldest first. They need not be valid."""

from collections.abc import Iterator
from typing import NamedTuple

from gridwalk.problems.kit.case import Case
from gridwalk.problems.kit.problem import Problem


class Edit(NamedTuple):
    """Among the cells at `span` in reading order, `old` becomes `new`."""

    span: range
    old: str
    new: str


def with_lines_dropped(problem: Problem, case: Case) -> Iterator[Case]:
    rows, cols = case.shape
    none = range(0)
    for length in _halvings(max(rows, cols) - 1):
        across, down = list(_spans(rows, length)), list(_spans(cols, length))
        cuts = [*((span, none) for span in across), *((none, span) for span in down)]
        for gone_rows, gone_cols in [*zip(across, down, strict=False), *cuts]:
            if len(gone_rows) < rows and len(gone_cols) < cols:
                smaller = _without(problem, case, gone_rows, gone_cols)
                # A deadline or a budget often has to fall with the distance.
                for fall in (0, len(gone_rows) + len(gone_cols)) if case.numbers else (0,):
                    yield smaller._replace(numbers=tuple(max(n - fall, 0) for n in case.numbers))


def with_lower_numbers(problem: Problem, case: Case) -> Iterator[Case]:
    for index, number in enumerate(case.numbers):
        for fall in _halvings(number):
            yield case._replace(
                numbers=(*case.numbers[:index], number - fall, *case.numbers[index + 1 :])
            )


def cell_edits(problem: Problem, case: Case) -> Iterator[Edit]:
    for length in _halvings(case.area):
        for span in _spans(case.area, length):
            for old, plainer in problem.plainer.items():
                yield from (Edit(span, old, new) for new in plainer)


def edited(case: Case, edits: Iterator[Edit]) -> Iterator[Case]:
    cells, width = "".join(case.rows), case.shape[1]
    for span, old, new in edits:
        if old in (part := cells[span.start : span.stop]):
            text = cells[: span.start] + part.replace(old, new) + cells[span.stop :]
            yield case._replace(
                rows=tuple(text[at : at + width] for at in range(0, len(text), width))
            )


def _halvings(number: int) -> Iterator[int]:
    while number > 0:
        yield number
        number = number // 2


def _spans(size: int, length: int) -> Iterator[range]:
    return (range(first, min(first + length, size)) for first in range(0, size, length))


def _without(problem: Problem, case: Case, rows: range, cols: range) -> Case:
    """A mark that must stay, such as the star, moves to the nearest line that is kept."""
    kept = (row for index, row in enumerate(case.rows) if index not in rows)
    smaller = case._replace(rows=tuple(row[: cols.start] + row[cols.stop :] for row in kept))
    ordinary = set(problem.plainer) | set("".join(problem.plainer.values()))
    for mark in sorted(set("".join(case.rows)) - ordinary):
        if not smaller.tally(mark):
            row, col = (
                at if at < gone.start else max(at - len(gone), gone.start - 1, 0)
                for at, gone in zip(case.find(mark), (rows, cols), strict=True)
            )
            smaller = smaller.with_cell((row, col), mark)
    return smaller
