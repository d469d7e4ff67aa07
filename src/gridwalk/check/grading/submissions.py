"""Finds each student's work in a folder, as a course site or an unpacked archive leaves it."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gridwalk.check.languages import SUFFIXES
from gridwalk.model.errors import warn
from gridwalk.model.files import refusal
from gridwalk.model.words import counted, visible

# What editors, builds and archivers leave behind.
_LITTER = {"__MACOSX", "__pycache__", "node_modules", "CMakeFiles", "venv"}
_MOST_LISTED = 5


class Submission(NamedTuple):
    name: str
    # There should be exactly one.
    sources: list[Path]


def submissions_in(folder: Path, not_submissions: list[Path]) -> list[Submission]:
    try:
        entries = sorted(entry for entry in folder.iterdir() if not _is_litter(entry.name))
    except OSError as error:
        raise refusal(folder, str(error.strerror).lower()) from None
    own = {path.resolve() for path in not_submissions}
    found, others = [], []
    for entry in (entry for entry in entries if entry.resolve() not in own):
        if entry.is_dir():
            found.append(Submission(name_of(entry), sorted(_sources_under(entry))))
        elif _is_source(entry):
            found.append(Submission(name_of(entry), [entry]))
        elif entry.suffix not in (".csv", ".html"):  # Those are earlier reports.
            others.append(name_of(entry))
    if others:
        warn(f"left out {counted(len(others), 'file')} in no known language: {listed(others)}")
    if not found:
        raise refusal(folder, f"no submission is here: a source file ends in {' '.join(SUFFIXES)}")
    return found


def name_of(path: Path) -> str:
    """macOS stores a Korean syllable as its separate letters, which other systems show apart."""
    return visible(unicodedata.normalize("NFC", path.name))


def listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_LISTED]) + ", …" * (len(names) > _MOST_LISTED)


def _sources_under(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not _is_litter(name)]
        paths = (Path(parent, name) for name in files if not _is_litter(name))
        yield from filter(_is_source, paths)


def _is_source(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.name != "module-info.java" and path.is_file()


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name in _LITTER
