"""From a file's bytes to lines of text, however they were saved, and errors that name a place."""

import codecs
import math
import os
import re
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple, overload

import numpy as np

from gridwalk.model.errors import InputError, warn
from gridwalk.model.limits import MAX_FILE_BYTES
from gridwalk.model.remedies import Remedy

# How much of a file is looked at before the rest is read.
HEAD_BYTES = 2**16

# In order of priority. Latin-1 comes last because it reads any bytes at all.
_UNICODE = ["utf_8", "utf_16", "utf_32"]
_GUESSES = ["cp1252", "utf_16_le", "utf_16_be", "latin_1"]
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f]")
_ODD_LINE_ENDS = re.compile("[\x85\u2028\u2029]")


class Line(NamedTuple):
    number: int
    text: str


class Lines(Sequence[Line]):
    """Two columns, since a `Line` for each row of a tall map would take a hundred bytes."""

    def __init__(self, numbers: Sequence[int], texts: list[str]) -> None:
        self.numbers, self.texts = numbers, texts

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Line]:
        return map(Line, self.numbers, self.texts)

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> "Lines": ...
    def __getitem__(self, index: int | slice) -> "Line | Lines":
        if isinstance(index, slice):
            return Lines(self.numbers[index], self.texts[index])
        return Line(self.numbers[index], self.texts[index])


class Decoded(NamedTuple):
    text: str
    # The encoding is not UTF-8, and neither a byte-order mark nor a declaration named it.
    is_guess: bool = False


class Source:
    """A text, and the name that its messages begin with."""

    def __init__(self, text: str, name: str = "", is_guess: bool = False) -> None:
        """`is_guess` is as in `Decoded`."""
        self.name, self._is_guess = name, is_guess
        self._lines: dict[str, Lines] = {}
        if not text.isascii():
            text = _ODD_LINE_ENDS.sub("\n", _ODD_SPACES.sub(" ", _INVISIBLE.sub("", text)))
        if "\r" in text:
            text = re.sub("\r\r?\n", "\n", text).replace("\r", "\n")
        self.text = text.removesuffix("\x1a")  # DOS marked a file's end so.
        if not self.text or self.text.isspace():
            raise self.error("the input is empty")

    def lines(self, blanks: str = r"\s") -> Lines:
        """Those that hold something but `blanks`. The others cost no memory, however many."""
        if blanks not in self._lines:
            self._lines[blanks] = _lines_of(self.text, f"[^{blanks}\\n]")
        return self._lines[blanks]

    def between(self, first: Line, last: Line) -> "Source":
        """Those lines and all between. The ones above become empty, so that none is renumbered."""
        text = self.text.split("\n", first.number - 1)[-1]
        text = text.rsplit("\n", text.count("\n") - (last.number - first.number))[0]
        return Source("\n" * (first.number - 1) + text, self.name)

    def error(
        self, cause: str, line: int = 0, column: int = 0, remedy: Remedy | None = None
    ) -> InputError:
        return InputError(placed(cause, self.name, line, column), remedy=remedy)

    @contextmanager
    def blaming_the_encoding(self) -> Iterator[None]:
        """An error about characters whose encoding was guessed would advise the wrong ones."""
        try:
            yield
        except InputError as error:
            named = "".join(re.findall("'(.*?)'", error.cause))
            if not self._is_guess or re.sub(r"\\x[89]", "\x80", named).isascii():
                raise
            cause = "the file is not UTF-8, so its characters may be misread: save it as UTF-8"
            raise self.error(cause) from None

    def warn(
        self, message: str, line: int = 0, column: int = 0, remedy: Remedy | None = None
    ) -> None:
        warn(placed(message, self.name, line, column), remedy)


def _lines_of(text: str, filled: str) -> Lines:
    """Each run of lines that match is split at once."""
    has_one, at_a_gap = re.compile(filled), re.compile(rf"\n(?!{filled}|.*?{filled})")
    numbers, texts, number, end = array("i"), [], 1, 0
    while found := has_one.search(text, end):
        first = text.rfind("\n", 0, found.start()) + 1
        number += text.count("\n", end, first)
        gap = at_a_gap.search(text, first)
        end = gap.start() if gap else len(text)
        texts += (run := text[first:end].split("\n"))
        numbers.frombytes(np.arange(number, number + len(run), dtype=np.intc).tobytes())
        number += len(run) - 1
    return Lines(numbers, texts)


def placed(message: str, name: str, line: int = 0, column: int = 0) -> str:
    name = name if name.isprintable() else repr(name)
    parts = [name, line and f"line {line}", column and f"column {column}"]
    place = ", ".join(part for part in parts if part)
    return ": ".join(filter(None, [place, message]))


@contextmanager
def naming(name: str, line: int = 0) -> Iterator[None]:
    """Puts a place in front of the errors of code that knows nothing of files."""
    try:
        yield
    except InputError as error:
        raise InputError(placed(error.cause, name, line), remedy=error.remedy) from None


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    name = os.fspath(path)
    if "\0" in name:
        raise InputError(placed("no file has such a name", name))
    try:
        with Path(name).open("rb") as file:
            yield file
    except OSError as error:
        # Windows says only that permission is denied.
        is_folder = isinstance(error, IsADirectoryError | PermissionError) and os.path.isdir(name)  # noqa: PTH112
        cause = "this is a folder, not a file" if is_folder else str(error.strerror).lower()
        raise InputError(placed(cause, name)) from None


def source_in(path: Path) -> Source:
    with opened(path) as file:
        return read_source(file, str(path))


def read_source(file: BinaryIO, name: str, head: bytes = b"") -> Source:
    """`head` is what has been read of the file already."""
    head = head or file.read(HEAD_BYTES)
    # A terminal would wait for a second Ctrl-D if it were read again after a short read.
    has_more = len(head) >= HEAD_BYTES
    # A binary file is not read to its end. Of two cuts, one falls between UTF-16's characters.
    if has_more and not all(_is_binary(decoded(cut).text) for cut in (head, head[:-2])):
        head = _read_to_end(file, name, head)
    text, is_guess = decoded(head)
    if _is_binary(text):
        raise InputError(placed("this is binary data, or text that is damaged or cut short", name))
    return Source(text, name, is_guess)


def decoded(data: bytes, declared: str = "utf_8") -> Decoded:
    """The one place where a file's bytes become text. `declared` is tried after Unicode."""
    data, has_zeros = data.removeprefix(codecs.BOM_UTF8), b"\0" in data
    if data.isascii() and not has_zeros:
        return Decoded(data.decode())  # Importing the library would add 30 ms to every command.
    from charset_normalizer import CharsetMatch, from_bytes, utils

    known = [*_UNICODE, utils.iana_name(declared, strict=False)]
    names = known + [name for name in _GUESSES if has_zeros or "utf_16" not in name]

    def rank(match: CharsetMatch) -> tuple[float, int]:
        # UTF-16 with no byte-order mark is often valid UTF-8 too, but then full of zeros.
        share = _share_of_ascii(data, match.encoding) if has_zeros else 0
        return -share, min(map(names.index, match.could_be_from_charset))

    # A map is no prose, so the library must not refuse a reading for looking like noise.
    matches = from_bytes(data, threshold=math.inf, cp_isolation=names, preemptive_behaviour=False)
    best = min(matches, key=rank)
    return Decoded(str(best), is_guess=set(known).isdisjoint(best.could_be_from_charset))


def _share_of_ascii(data: bytes, encoding: str) -> float:
    text = data[:HEAD_BYTES].decode(encoding, "replace")
    return len(text.replace("\0", "").encode("ascii", "ignore")) / (len(text) or 1)


def _is_binary(text: str) -> bool:
    return bool(_CONTROL.search(text, 0, HEAD_BYTES))


def _read_to_end(file: BinaryIO, name: str, head: bytes) -> bytes:
    chunks, size = [head], len(head)
    if file.seekable():
        position = file.tell()
        size = file.seek(0, os.SEEK_END)
        file.seek(position)
    while size <= MAX_FILE_BYTES and len(chunks[-1]) >= HEAD_BYTES:
        chunks.append(file.read(HEAD_BYTES))
        size += 0 if file.seekable() else len(chunks[-1])
    if size > MAX_FILE_BYTES:
        raise InputError(placed(f"the input is past the limit of {MAX_FILE_BYTES:,} bytes", name))
    return b"".join(chunks)
