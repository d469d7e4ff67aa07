"""Saves a report, and later tells whether a file is one and whether the teacher has edited it."""

import os
import re
import zlib
from contextlib import suppress
from pathlib import Path

from gridwalk.model.files import replace_file

# How the reports begin. Their suffixes prove nothing: course sites export both kinds.
_REPORT = re.compile(
    rb'(\xef\xbb\xbf)?"?name"?,"?verdict"?,"?passed"?,"?cases"?,"?remark\b|Identifier,Full|Student,ID'
    rb"|<!doctype html>\n.*?</style>\n<title>Marks for ",
    re.S,
)
_REPORT_HEAD = 8192


def is_own_report(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                return _REPORT.match(file.read(_REPORT_HEAD)) is not None
    return False


def save_report(report: Path, data: bytes) -> None:
    """A CSV has no place for a checksum, so it is kept as the microseconds of the file's time."""
    replace_file(report, data)
    with suppress(OSError):
        stamp = report.stat().st_mtime_ns // 10**9 * 10**9 + _checksum(data)
        os.utime(report, ns=(stamp, stamp))


def may_be_replaced(report: Path) -> bool:
    """Whether nothing of the teacher's would be lost. A disk with coarser times errs towards no."""
    if not report.exists() or not report.stat().st_size:
        return True
    stamp = report.stat().st_mtime_ns % 10**9
    return is_own_report(report.resolve()) and stamp == _checksum(report.read_bytes())


def _checksum(data: bytes) -> int:
    return (1 + zlib.crc32(data) % 999_999) * 1000
