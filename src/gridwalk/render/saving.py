"""Writes a scene to a file: whole or not at all, and never over an input."""

import os
import secrets
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gridwalk.model.errors import InputError
from gridwalk.render.painter import paint
from gridwalk.render.png import PngPen
from gridwalk.render.scene import Scene
from gridwalk.render.svg import SvgPen

_PENS: dict[str, type[PngPen | SvgPen]] = {".png": PngPen, ".svg": SvgPen}


def check_target(path: Path, inputs: Iterable[Path | str | int | None] = ()) -> None:
    """Refuses a picture that could not be saved, before the work. An input may be a descriptor."""
    if path.suffix.lower() not in _PENS:
        raise InputError(f"{path}: a picture's name must end in .png or .svg")
    with _writing(path):
        if not path.parent.is_dir():
            raise InputError(f"{path}: the folder {path.parent} does not exist")
        try:
            existing = path.stat()
        except FileNotFoundError:
            return
    if not stat.S_ISREG(existing.st_mode):
        raise InputError(f"{path}: this is not a file that a picture can replace")
    for each in inputs:
        if each is not None and os.path.samestat(existing, os.stat(each)):  # noqa: PTH116
            raise InputError(f"{path}: this is an input, so save the picture under another name")


def save(scene: Scene, path: Path, *, with_notes: bool) -> None:
    picture = paint(scene, _PENS[path.suffix.lower()], with_notes=with_notes)
    target = path.resolve()
    draft = target.with_name(f".gridwalk-{secrets.token_hex(6)}")
    with _writing(path):
        try:
            draft.write_bytes(picture)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {str(error.strerror).lower()}") from None
