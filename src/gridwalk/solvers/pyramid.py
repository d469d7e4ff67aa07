"""The recursive star pyramid."""

from collections.abc import Iterator

from gridwalk.model.arguments import as_whole
from gridwalk.model.errors import InputError
from gridwalk.model.limits import MAX_PYRAMID_ROWS
from gridwalk.model.words import quoted

_SMALLEST = ("  *  ", " * * ", "*****")


def pyramid(rows: int) -> Iterator[str]:
    """The lines of the pyramid of 3·2^k rows, each padded to 2·rows − 1 characters, one at a time.

    >>> list(pyramid(3))
    ['  *  ', ' * * ', '*****']
    """
    return _lines(checked_rows(rows))


def checked_rows(value: int) -> int:
    rows = as_whole(value, "a pyramid's number of rows", least=None)
    if rows > MAX_PYRAMID_ROWS:
        raise InputError(f"a pyramid has at most {MAX_PYRAMID_ROWS} rows, not {quoted(rows)}")
    above = 3
    while above < rows:
        above *= 2
    if above != rows:
        nearest = "is 3" if above == 3 else f"are {above // 2} and {above}"
        raise InputError(f"a pyramid has 3·2^k rows, not {quoted(rows)}: the nearest {nearest}")
    return rows


def _lines(rows: int) -> Iterator[str]:
    if rows == 3:
        yield from _SMALLEST
        return
    half = rows // 2
    margin = " " * half
    for line in _lines(half):
        yield f"{margin}{line}{margin}"
    for line in _lines(half):
        yield f"{line} {line}"
