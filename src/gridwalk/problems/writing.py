"""Writes a case as its judge would give it, and describes an input in words."""

from collections import Counter
from collections.abc import Iterator

from gridwalk.model.words import counted
from gridwalk.problems.arguments import argument, as_json
from gridwalk.problems.case import Case, rows_of
from gridwalk.problems.declaration import Board, Input, Number, Repeat, Scope, Value, numbers_of


def written(declared: Input, case: Case) -> str:
    if declared.function:
        return "".join(
            f"{as_json(argument(p, test))}\n" for test in case.tests for p in declared.parts
        )
    return "".join(f"{line}\n" for line in _lines(declared, case, {}))


def _lines(declared: Input, case: Case, outer: Scope) -> Iterator[str]:
    scope = declared.scope(case, outer)
    for part in declared.parts:
        if isinstance(part, Board):
            board = case.values[part.name]
            for layer in board if board.ndim == 3 else [board]:
                yield "\n".join(rows_of(layer, part.separator)) + part.layer_end
        elif isinstance(part, Repeat):
            for item in case.values[part.name]:
                yield from _lines(part.each, item, scope)
            yield from [part.until] * bool(part.until)
        else:
            yield " ".join(str(scope[each.name]) for each in numbers_of(part))


def described(declared: Input) -> Iterator[str]:
    """A sentence or two for each part."""
    if declared.function:
        yield f"The arguments of {declared.function} follow, as one JSON value a line."
    for part in declared.parts:
        numbers = "; ".join(map(_number_in_words, numbers_of(part)))
        if isinstance(part, Board):
            yield ". ".join(_board_in_words(part)) + "."
        elif isinstance(part, Repeat):
            yield f"Then come {numbers or part.axes[0]} {part.name}, each of them as follows."
            yield from described(part.each)
            yield from [f"The line {part.until} ends the {part.name}."] * bool(part.until)
        else:
            yield f"A line with {numbers}." if numbers else "A blank line."


def _board_in_words(part: Board) -> Iterator[str]:
    fixed = {each.name: each.least for each in numbers_of(part) if each.least == each.most}
    units = zip(part.axes, ["layers", "rows", "cells"][-len(part.axes) :], strict=True)
    size = " of ".join(f"{fixed.get(name, name)} {unit}" for name, unit in units)
    gap = {"": "nothing", " ": "a space", "\t": "a tab"}.get(part.separator, "a comma")
    yield f"The {part.name}: {size}, with {gap} between cells"
    if free := [each for each in numbers_of(part) if each.name not in fixed]:
        yield f"Its size: {'; '.join(map(_number_in_words, free))}"
    span = [f"{part.cells[0]} to {part.cells[-1]}"] * part.is_range
    yield f"A cell is one of {', '.join([*span, *map(_cell_in_words, part.listed)])}"
    for mark, times in Counter(part.marks).items():
        yield f"{_cell_in_words(mark)} is on {counted(times, 'cell')}"
    places = {"top-left cell": part.first, "bottom-right cell": part.last, "border": part.border}
    for place, cell in places.items():
        if cell != "":
            yield f"The {place} is {_cell_in_words(cell)}"


def _cell_in_words(cell: Value) -> str:
    """A sign is quoted, or it would pass for the sentence's punctuation."""
    return str(cell) if str(cell).lstrip("-").isalnum() else f"'{cell}'"


def _number_in_words(number: Number) -> str:
    if number.least == number.most:
        return f"{number.label}, which is {number.least}"
    return f"{number.label}, from {number.least} to {number.most}"
