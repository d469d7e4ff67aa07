"""Compares a program's output with the answer, and words the first difference."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from gridwalk.model.errors import InputError

# Python calls these printable, but they draw nothing: fillers, joiners and variation selectors.
_BLANK = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U000e0100-\U000e01ef]"
)
# A larger float may have been rounded.
_LARGEST_EXACT = 2**53
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def without_floats(answer: Any, has_a_tolerance: bool) -> Any:
    """The library's distances are floats, but a program that prints 2 must not be held to 2.0."""
    if isinstance(answer, list | tuple | Iterator):
        items = (without_floats(each, has_a_tolerance) for each in answer)
        return items if isinstance(answer, Iterator) else list(items)
    is_numeric = isinstance(answer, float | np.floating | np.ndarray)
    if not is_numeric or (values := np.asarray(answer)).dtype.kind != "f":
        return answer
    for odd in values[~np.isfinite(values)][:1]:
        raise InputError(f"`answer` gave {odd}: return what the statement prints there, such as -1")
    if has_a_tolerance:
        return answer
    for odd in values[(values % 1 != 0) | (abs(values) > _LARGEST_EXACT)][:1]:
        raise InputError(f"`answer` gave {odd}: set `tolerance`, or return the text to print")
    return values.astype(np.int64)[()]


def lines_of(answer: Any) -> Iterable[str]:
    """A list's items get a line each, and so do an array's rows."""
    if isinstance(answer, np.ndarray) and answer.ndim > 1:
        return (" ".join(map(str, row.tolist())) for row in answer)
    return [str(answer)] if np.isscalar(answer) else map(str, answer)


def tidy_lines(output: str) -> list[str]:
    """Without what judges forgive: CRLF, and whitespace at the end of a line or of the output."""
    text = output.rstrip(" \t\r\n")
    return [line.rstrip(" \t\r") for line in text.split("\n")] if text else []


def words_of(lines: Sequence[str]) -> list[str]:
    """Split at spaces and tabs alone, since no judge forgives the other invisible characters."""
    return list(filter(None, " ".join(lines).replace("\t", " ").split(" ")))


def first_difference(
    expected: Sequence[str], actual: Sequence[str], unit: str, first: int = 1
) -> str | None:
    """`unit` is what each string is: a line or a word."""
    for number, (right, given) in enumerate(zip_longest(expected, actual), first):
        if given is None:
            return "the output ends too early" if actual or first > 1 else "nothing was printed"
        if right is None:
            return f"the output goes on after the answer, at {unit} {number}"
        if right != given:
            return _difference(f"{unit} {number}", right, given)
    return None


def first_differing_word(
    expected: Sequence[str], actual: Sequence[str], tolerance: float = 0, ignores_case: bool = False
) -> str | None:
    if expected == actual:
        return None

    def is_as_good(right: str, given: str) -> bool:
        if tolerance and _DECIMAL.fullmatch(right) and _DECIMAL.fullmatch(given):
            return is_near(float(right), float(given), tolerance)
        return ignores_case and right.lower() == given.lower()

    right, given = words_of(expected), words_of(actual)
    if tolerance or ignores_case:
        pairs = zip(right, given, strict=False)
        given[: len(right)] = [a if is_as_good(a, b) else b for a, b in pairs]
    return first_difference(right, given, "word")


def is_near(right: float, given: float, tolerance: float) -> bool:
    """As judges have it: either the absolute or the relative error is small enough."""
    return abs(right - given) <= tolerance * max(1, abs(right))


def _difference(place: str, right: str, given: str) -> str:
    """Quoted from near the first difference."""
    column = next(at for at, (a, b) in enumerate(zip_longest(right, given)) if a != b)
    first = 0 if column < 30 else column - 10
    place = f"{place}, from column {first + 1}," if first else place
    shown = slice(first, first + 40)
    said = f"{place} is {_quoted(given[shown])}, not {_quoted(right[shown])}"
    if _may_pass_for_another(odd := given[column : column + 1]):
        said += f" ({_quoted(odd)} is U+{ord(odd):04X})"
    return said


def _quoted(text: str) -> str:
    """Invisible and control characters become escapes, and the rest stay as they are."""
    return _BLANK.sub(lambda found: ascii(found[0])[1:-1], repr(text))


def _may_pass_for_another(character: str) -> bool:
    """As a Cyrillic letter or a minus sign may for ASCII, and a Korean syllable cannot."""
    if character.isascii() or character not in _quoted(character):
        return False
    return unicodedata.east_asian_width(character) != "W"
