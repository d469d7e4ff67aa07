"""Works out what kind of map a file or a text is, and hands it to that reader."""

import io
import os
import re
from pathlib import Path
from typing import BinaryIO

from gridwalk.formats import moving_ai
from gridwalk.formats.kinds import picture_kind
from gridwalk.formats.map import Map
from gridwalk.formats.matrix import NPY_MAGIC, ambiguity, read_matrix, read_npy
from gridwalk.formats.source import HEAD_BYTES, Source, opened, placed, read_source
from gridwalk.formats.text_map import read_text_map
from gridwalk.model.errors import InputError, warn
from gridwalk.model.limits import MAX_CELLS, MAX_FILE_BYTES
from gridwalk.model.moves import EIGHT, FOUR, Moves
from gridwalk.model.remedies import Option, Remedy
from gridwalk.model.words import quoted

_BINARY_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".pgm", ".npy")
_OTHER_KINDS = {
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "this is an archive or a workbook: save it as CSV or .npy",
    rb"RIFF....WEBP|II\*\0|MM\0\*|....ftyp|%PDF|\s*<(\?xml|svg)": (
        "this kind of file is not read: save the picture as PNG"
    ),
}
_ROS_KEY = re.compile(r"^\s*(image|resolution|free_thresh)\s*:", re.M)


def load(
    path: str | os.PathLike[str],
    *,
    moves: Moves | None = None,
    wall: str | None = None,
    invert: bool = False,
    allow_unknown: bool = False,
) -> Map:
    """Reads a text map, a cost matrix, a maze picture, a Moving AI map or a ROS map.

    `moves` defaults to `EIGHT` for the last two and to `FOUR` for the rest. `wall` names more wall
    characters, `invert` takes a picture's light pixels for walls, and `allow_unknown` opens a ROS
    map's unknown space.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"the path must be a string or a Path, not {quoted(path)}")
    with opened(path) as file:
        name, folder = os.fspath(path), Path(path).parent
        return read_map(file, name, folder, moves, wall, invert=invert, allow_unknown=allow_unknown)


def parse(text: str, *, moves: Moves | None = None, wall: str | None = None) -> Map:
    """Reads a text map, a cost matrix or a Moving AI map from a string.

    >>> parse("S#G\\n...").goal
    (0, 2)
    """
    if not isinstance(text, str):
        raise InputError(f"parse takes a string, not {type(text).__name__}")
    return _read_text(Source(text), moves, _wall_characters(wall))


def read_map(
    file: BinaryIO,
    name: str,
    folder: Path | None,
    moves: Moves | None = None,
    wall: str | None = None,
    most_cells: int = MAX_CELLS,
    *,
    invert: bool = False,
    allow_unknown: bool = False,
) -> Map:
    """`folder` is where a ROS map's image is looked for. With None, no other file is opened."""
    wall = _wall_characters(wall)
    head = file.read(HEAD_BYTES)
    if head.startswith(NPY_MAGIC):
        _warn_unused(name, "a matrix", invert=invert, allow_unknown=allow_unknown)
        return read_npy(_rewound(file, head), name, moves or FOUR, wall)
    if picture_kind(head):
        from gridwalk.formats.maze_picture import read_maze_picture

        _warn_unused(name, "a picture", wall=wall, allow_unknown=allow_unknown)
        return read_maze_picture(_rewound(file, head), name, moves or FOUR, invert, most_cells)
    if head and name.lower().endswith(_BINARY_SUFFIXES):
        raise InputError(placed(f"this is damaged, or not a {Path(name).suffix} file", name))
    for start, cause in _OTHER_KINDS.items():
        if re.match(start, head, re.S):
            raise InputError(placed(cause, name))

    source = read_source(file, name, head)
    if name.lower().endswith((".yaml", ".yml")) or _ROS_KEY.search(source.text, 0, 4096):
        from gridwalk.formats.ros import read_ros_map

        if folder is None:
            raise source.error("a ROS map needs its image: open it with `gridwalk board FILE`")
        _warn_unused(name, "a ROS map", wall=wall, invert=invert)
        return read_ros_map(source, folder, moves or EIGHT, allow_unknown)
    _warn_unused(name, "text", invert=invert, allow_unknown=allow_unknown)
    return _read_text(source, moves, wall)


def _read_text(source: Source, moves: Moves | None, wall: str) -> Map:
    text = source.text
    if re.match(r"\s*type\s+(octile|\w+\s+(height|width)\b)", text, re.I):
        return moving_ai.read_map(source, moves or EIGHT, wall)
    if re.match(r"\s*version\s+[0-9.]+\s+[0-9]+\s+\S+\.map", text, re.I):
        raise source.error("this is a list of queries, not a map: run it with `gridwalk scenarios`")
    digits = {digit: text.count(digit) for digit in "0123456789"}
    if not any(digits.values()) or sum(digits.values()) < text.count("."):
        return read_text_map(source, moves or FOUR, wall)
    if re.fullmatch(r"[01SAGEB\s,;]*", text) and re.search("[SAGEB]", text):
        if "0" not in wall and "1" not in wall:
            raise ambiguity(source.name)
        return read_text_map(source, moves or FOUR, wall)
    if "." in text and all(digit in wall for digit, count in digits.items() if count):
        return read_text_map(source, moves or FOUR, wall)
    return read_matrix(source, moves or FOUR, wall)


def _wall_characters(wall: object) -> str:
    if wall is not None and (isinstance(wall, bool) or not isinstance(wall, str | int)):
        raise InputError(f"wall must be a string of characters, not {quoted(wall)}")
    return "" if wall is None else str(wall)


def _rewound(file: BinaryIO, head: bytes) -> BinaryIO:
    if not file.seekable():
        return io.BytesIO(head + file.read(MAX_FILE_BYTES))
    file.seek(0)
    return file


def _warn_unused(name: str, kind: str, **options: object) -> None:
    for option, value in options.items():
        if value:
            warn(placed("", name), Remedy(f"{{}} has no effect on {kind}", Option(option)))
