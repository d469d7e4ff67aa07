"""Writes a case as its judge would give it, and describes an input in words."""

from collections import Counter
from collections.abc import Iterator

from gridwalk.model.words import counted
from gridwalk.problems.arguments import argument, as_json
from gridwalk.problems.case import Case, rows_of
from gridwalk.problems.declaration import Board, Input, Number, Repeat, Scope, numbers_of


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
            units = ["layers", "rows", "cells"][-len(part.axes) :]
            size = " of ".join(map(" ".join, zip(part.axes, units, strict=True)))
            gap = {"": "nothing", " ": "a space", "\t": "a tab"}.get(part.separator, "a comma")
            rules = [f"A cell is one of {part.choices}"]
            rules += [
                f"{mark} is on {counted(n, 'cell')}" for mark, n in Counter(part.marks).items()
            ]
            fixed = {
                "top-left cell": part.first,
                "bottom-right cell": part.last,
                "border": part.border,
            }
            rules += [f"The {place} is {cell}" for place, cell in fixed.items() if cell != ""]
            opening = f"The {part.name}: {size}, with {gap} between cells"
            yield (
                ". ".join(filter(None, [opening, numbers and f"Its size: {numbers}", *rules])) + "."
            )
        elif isinstance(part, Repeat):
            yield f"Then come {numbers or part.axes[0]} {part.name}, each of them as follows."
            yield from described(part.each)
            yield from [f"The line {part.until} ends the {part.name}."] * bool(part.until)
        else:
            yield f"A line with {numbers}." if numbers else "A blank line."


def _number_in_words(number: Number) -> str:
    if number.least == number.most:
        return f"{number.label}, which is {number.least}"
    return f"{number.label}, from {number.least} to {number.most}"
