"""Compares a program's output with the answer, and words the first difference."""

from collections.abc import Sequence
from itertools import zip_longest


def tidy_lines(output: str) -> list[str]:
    """Without what judges forgive: CRLF, and whitespace at the end of a line or of the output."""
    text = output.rstrip(" \t\r\n")
    return [line.rstrip(" \t\r") for line in text.split("\n")] if text else []


def words_of(lines: Sequence[str]) -> list[str]:
    """Split at spaces and tabs alone, since no judge forgives the other invisible characters."""
    return list(filter(None, " ".join(lines).replace("\t", " ").split(" ")))


def first_difference(expected: Sequence[str], actual: Sequence[str], unit: str) -> str | None:
    """`unit` is what each string is: a line or a word."""
    for number, (right, given) in enumerate(zip_longest(expected, actual), 1):
        if given is None:
            return "the output ends too early" if actual else "nothing was printed"
        if right is None:
            return f"the output goes on after the answer, at {unit} {number}"
        if right != given:
            return _difference(f"{unit} {number}", right, given)
    return None


def first_differing_word(expected: Sequence[str], actual: Sequence[str]) -> str | None:
    if expected == actual:
        return None
    return first_difference(words_of(expected), words_of(actual), "word")


def _difference(place: str, right: str, given: str) -> str:
    """Quoted in ASCII from near the first difference, so that invisible characters show."""
    column = next(at for at, (a, b) in enumerate(zip_longest(right, given)) if a != b)
    first = 0 if column < 30 else column - 10
    place = f"{place}, from column {first + 1}," if first else place
    return f"{place} is {given[first : first + 40]!a}, not {right[first : first + 40]!a}"
