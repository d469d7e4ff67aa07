"""A layout's short form, such as `rows=1..10 cols=1..10 cells=.# marks=SG`, written and read."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gridwalk.check.own.layout import INTEGER, SEPARATORS, SIZES, Bound, Layout, Number
from gridwalk.model.errors import InputError
from gridwalk.model.words import quoted

LARGEST_SIDE = 2000
_KEYS = ("board", "cells", "marks", "sep", "first", "last", "border")
_BOUND = re.compile(r"(rows|cols|side)([+-][0-9]{1,18})?|(-?[0-9]{1,18})")
_SPAN = re.compile(r"(-?[0-9]{1,18})\.\.(-?[0-9]{1,18})")


def written(layout: Layout) -> str:
    lines = [
        " ".join(f"{each.name}={_between(each.least, each.most)}" for each in line)
        for line in layout.header
    ]
    items = [" / ".join(lines)]
    if layout.sizes:
        items.append("board=" + "x".join(_between(span[0], span[-1]) for span in layout.sizes))
    cells, comma = layout.cells, "," if layout.separator else ""
    values = {
        "cells": f"{cells[0]}..{cells[-1]}" if isinstance(cells, range) else comma.join(cells),
        "marks": comma.join(layout.marks),
        "sep": next(name for name, each in SEPARATORS.items() if each == layout.separator),
        "first": layout.first,
        "last": layout.last,
        "border": layout.border,
    }
    items += [f"{key}={value}" for key, value in values.items() if value not in ("", "none")]
    return " ".join(filter(None, items))


def gives_sizes(text: str) -> bool:
    """Whether it is a whole layout, and not only changes to the assumed one."""
    return any(item.partition("=")[0] in (*SIZES, "board") for item in text.split())


def parsed(text: str, base: Layout | None = None) -> Layout:
    """With a `base`, the text need give only what differs from it."""
    header: list[list[Number]] = [[]]
    values: dict[str, str] = {}
    for item in text.split():
        key, equals, value = item.partition("=")
        if item == "/":
            header.append([])
        elif not equals or not re.fullmatch("[A-Za-z][A-Za-z0-9_]*", key):
            raise _fault(f"{quoted(item)} is not NAME=VALUE")
        elif key in values or any(key == each.name for line in header for each in line):
            raise _fault(f"{key} is given twice")
        elif key in _KEYS:
            values[key] = value
        else:
            header[-1].append(_number(key, value))
    layout = Layout(tuple(tuple(line) for line in header if line))
    return _with_board(layout if base is None else _with_numbers(base, layout.numbers), values)


def check_whole(layout: Layout) -> None:
    """Refuses a layout that no input could have."""
    sizes = [each for each in layout.numbers if each.name in SIZES]
    names = sorted(each.name for each in sizes)
    if names not in ([[]] if layout.sizes else [["cols", "rows"], ["side"]]):
        raise _fault("give the size in one way: rows and cols, or side, or board")
    if any(each.least.size or each.most.size for each in sizes):
        raise _fault("a size is bounded by numbers")
    if not all(span and span[0] >= 1 and span[-1] <= LARGEST_SIDE for span in layout.size_spans):
        raise _fault(f"a size is from 1 to {LARGEST_SIDE:,}")
    if not layout.cells:
        raise _fault("cells must list at least one, as in cells=.# or cells=0..9")
    ends = [layout.cells[0], layout.cells[-1]]
    if not layout.separator and any(len(str(word)) != 1 for word in ends):
        raise _fault("cells of more than one character need a separator, such as sep=space")
    for key, word in ("first", layout.first), ("last", layout.last), ("border", layout.border):
        if word and not layout.is_cell(word) and (key == "border" or word not in layout.marks):
            raise _fault(f"{key} is {quoted(word)}, which is not among the cells")


def _with_numbers(base: Layout, changed: Sequence[Number]) -> Layout:
    by_name = {each.name: each for each in changed}
    if unknown := set(by_name) - {each.name for each in base.numbers}:
        raise _fault(f"{min(unknown)} is not in the header: use {', '.join(_KEYS)} or a name in it")
    header = tuple(tuple(by_name.get(each.name, each) for each in line) for line in base.header)
    return replace(base, header=header)


def _with_board(layout: Layout, values: dict[str, str]) -> Layout:
    if "sep" in values:
        if values["sep"] not in SEPARATORS:
            raise _fault(f"sep is one of {', '.join(SEPARATORS)}")
        layout = replace(layout, separator=SEPARATORS[values["sep"]])
    if "board" in values:
        rows, _, cols = values["board"].partition("x")
        layout = replace(
            layout, sizes=(_number("board", rows).span(), _number("board", cols).span())
        )
    if "cells" in values:
        text = values["cells"]
        # One number is no alphabet, so `cells=10` is two characters.
        words = _words(text, layout) if "," in text else tuple(dict.fromkeys(text))
        layout = replace(
            layout, cells=_number("cells", text).span() if _SPAN.fullmatch(text) else words
        )
    if "marks" in values:
        layout = replace(layout, marks=_words(values["marks"], layout))
    first, last, border = (values.get(key, getattr(layout, key)) for key in _KEYS[-3:])
    return replace(layout, first=first, last=last, border=border)


def _words(text: str, layout: Layout) -> tuple[str, ...]:
    is_list = "," in text or INTEGER.fullmatch(text)
    words = text.split(",") if is_list and layout.separator else list(text)
    return tuple(dict.fromkeys(filter(None, words)))


def _number(name: str, text: str) -> Number:
    least, _, most = text.partition("..")
    bounds = []
    for part in (least, most or least):
        if not (found := _BOUND.fullmatch(part)):
            raise _fault(f"{name} must be a number or a range such as 1..10, not {quoted(text)}")
        bounds.append(Bound(int(found[2] or found[3] or 0), found[1] or ""))
    if bounds[0].size == bounds[1].size and bounds[0].offset > bounds[1].offset:
        raise _fault(f"{name} runs from {bounds[0]} down to {bounds[1]}: put the least first")
    return Number(name, *bounds)


def _between(least: object, most: object) -> str:
    return str(least) if least == most else f"{least}..{most}"


def _fault(cause: str) -> InputError:
    return InputError(f"the layout: {cause}")
