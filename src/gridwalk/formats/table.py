"""Splits a spreadsheet's text into fields, whichever program and country saved it."""

import csv
import re
from typing import NamedTuple

from gridwalk.formats.source import Line, Source

NUMBER = re.compile(
    r"[+-]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|inf|infinity|nan)", re.I
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+")


class Table(NamedTuple):
    lines: list[Line]
    # With no separator, a row is one string with a character a cell.
    rows: list[list[str]] | list[str]


def split_table(source: Source, walls: set[str]) -> Table:
    lines = [line for line in source.lines() if line.text.strip(' \t,;"')]
    while len(lines) > 1 and _is_title(lines[0].text, walls):
        title = lines.pop(0)
        if not title.text.lower().startswith("sep="):
            source.warn("read as a title, not as costs", title.number)
    texts = [line.text.strip() for line in lines]
    separator = _separator("\n".join(texts))
    if separator is None:
        return Table(lines, texts)
    rows = [_fields(source, line, separator) for line in lines]
    while all(row and not row[0] for row in rows):
        rows = [row[1:] for row in rows]
    if separator != "," or '"' in source.text:
        rows = _with_decimal_points(source, lines, rows, separator)
    return Table(lines, rows)


def _is_title(text: str, walls: set[str]) -> bool:
    """Mostly words. A row of costs with one slip in it must stay a row, and be refused."""
    fields = [field for field in re.split(r'[\s,;"]+', text) if field]
    words = [field for field in fields if not NUMBER.fullmatch(field) and field not in walls]
    words = [word for word in words if word[0].isalpha() and not set(word[:2]) & walls - {word[0]}]
    if not words or NUMBER.fullmatch(fields[0]):
        return False
    if len(fields) == 1:
        return sum(letter.isalpha() and letter not in walls for letter in words[0]) > 1
    return 2 * len(words) > len(fields) or (fields[0] in ("#", words[0]) and len(words[0]) > 2)


def _separator(body: str) -> str | None:
    if ";" in body:
        return ";"
    # "1,5 2,5" is spaced with decimal commas, while "1, 5, 2" is split by commas.
    spaced = re.search(r"[^\s,][ \t]+[^\s,]", body)
    if "," in body and not spaced:
        return ","
    if "\t" in body and not re.search(r"\S +\S", body):
        return "\t"
    return " " if spaced or re.search(r'[.e"]|inf', body, re.I) else None


def _fields(source: Source, line: Line, separator: str) -> list[str]:
    if separator == " ":
        return line.text.replace('"', "").split()
    if '"' in line.text:
        try:
            fields = next(csv.reader([line.text], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise source.error(str(error), line.number) from None
    else:
        fields = line.text.split(separator)
    if " " in line.text or (separator != "\t" and "\t" in line.text):
        fields = [field.strip() for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _with_decimal_points(
    source: Source, lines: list[Line], rows: list[list[str]], separator: str
) -> list[list[str]]:
    if "," not in source.text:
        return rows
    commas = [
        (line.number, field)
        for line, row in zip(lines, rows, strict=True)
        for field in row
        if "," in field
    ]
    if not commas:
        return rows
    line, field = commas[0]
    if any("." in field for row in rows for field in row):
        cause = f"{field[:20]!r} has a comma and others have points, so either could group digits"
        raise source.error(f"{cause}: save the numbers without grouping", line)
    if separator != ";" and all(_GROUPED.fullmatch(field) for _, field in commas):
        cause = f"the comma in {field[:20]!r} could mark decimals or thousands"
        raise source.error(f"{cause}: save the numbers with points and no grouping", line)
    return [[field.replace(",", ".") for field in row] for row in rows]
