"""A function's arguments, written as a site's test case box takes them: one JSON value a line."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from gridwalk.model.source import Source
from gridwalk.model.words import counted, quoted
from gridwalk.problems.case import Case
from gridwalk.problems.declaration import Board, Input, Number, Part, Repeat, numbers_of
from gridwalk.problems.outputs import first_difference, is_near


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=lambda array: array.tolist())


def argument(part: Part, case: Case) -> Any:
    """A board with no separator is a list of strings."""
    if isinstance(part, Board):
        cells = case.values[part.name]
        return cells.tolist() if part.separator else _joined(cells.astype(str).tolist())
    if isinstance(part, Repeat):
        return [argument(part.each.parts[0], item) for item in case.values[part.name]]
    values = [case.values[each.name] for each in numbers_of(part)]
    return values[0] if isinstance(part, Number) else values


def type_of(part: Part) -> str:
    if isinstance(part, Board):
        cell = "string" if not part.separator else "int" if part.dtype.kind == "i" else "char"
        return cell + "[]" * (len(part.axes) - (cell == "string"))
    if isinstance(part, Repeat):
        return type_of(part.each.parts[0]) + "[]"
    return "int" if isinstance(part, Number) else "int[]"


def as_plain_text(declared: Input, source: Source) -> Iterator[Source]:
    """Each call's arguments with every list's size in front, for the one reader to check."""
    lines, count = source.lines(), len(declared.parts)
    if len(lines) % count:
        wanted = counted(count, "argument")
        raise source.error(f"{declared.function} takes {wanted}, a line each, not {len(lines)}")
    plain: list[str] = []
    for index, line in enumerate(lines, 1):
        try:
            plain += _plain_lines(declared.parts[(index - 1) % count], json.loads(line.text))
        except json.JSONDecodeError as error:
            raise source.error(f"this is not JSON: {error.msg}", line.number, error.colno) from None
        except (LookupError, RecursionError, TypeError, ValueError):
            cause = f"{quoted(line.text)} does not have this argument's shape"
            raise source.error(cause, line.number) from None
        if index % count == 0:
            yield Source("\n".join(plain), source.name)
            plain = []


def first_differing_value(
    expected: Sequence[str], actual: Sequence[str], tolerance: float
) -> str | None:
    """A line holds what one call returned."""
    for number, (right, given) in enumerate(zip(expected, actual, strict=False), 1):
        with suppress(ValueError, RecursionError):
            if right == given or _is_same(json.loads(right), json.loads(given), tolerance):
                continue
        return first_difference([right], [given], "answer", number)
    both = min(len(expected), len(actual))
    return first_difference(expected[both:], actual[both:], "answer", both + 1)


def _is_same(right: Any, given: Any, tolerance: float) -> bool:
    """The site takes 1 for true, and a Python function that returns nothing for false."""
    if tolerance and isinstance(right, int | float) and isinstance(given, int | float):
        return is_near(right, given, tolerance)
    if tolerance and isinstance(right, list) and isinstance(given, list):
        return all(_is_same(*pair, tolerance) for pair in zip(right, given, strict=True))
    return bool(right == given or (right is False and given is None))


def _joined(cells: list[Any]) -> Any:
    return "".join(cells) if isinstance(cells[0], str) else [_joined(each) for each in cells]


def _plain_lines(part: Part, value: Any) -> Iterator[str]:
    if isinstance(part, Board):
        rows, shape = [value], []
        for _ in part.axes:
            [length] = set(map(len, rows))
            shape.append(length)
            lines, rows = rows, [each for row in rows for each in row]
        lengths = dict(zip(part.axes, shape, strict=True))
        if shape != [lengths[name] for name in part.axes]:
            raise ValueError("it is not square")
        yield from (str(lengths[each.name]) for each in numbers_of(part))
        yield from (" ".join(map(str, line)) for line in lines)
    elif isinstance(part, Repeat):
        yield str(len(value))
        yield from (line for item in value for line in _plain_lines(part.each.parts[0], item))
    else:
        values = [value] if isinstance(part, Number) else value
        yield from (as_json(each) for _, each in zip(numbers_of(part), values, strict=True))
