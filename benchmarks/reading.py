"""Whole commands on large files: a photograph, a table, and two that are refused."""

import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from measure import (
    GRIDWALK,
    Row,
    Table,
    agree,
    duration,
    interleaved,
    megabytes,
    process_peak_bytes,
)

sys.path.append(str(Path(__file__).parents[1] / "tests" / "formats"))


def run() -> Iterator[Table]:
    with tempfile.TemporaryDirectory() as name:
        rows = [_row(*each) for each in _files(Path(name))]
    yield Table("Reading files", ["`route` on", "Time", "Memory", "Target"], rows)


def _files(folder: Path) -> Iterator[tuple[str, list[str], int, float | None, int]]:
    """The work, its arguments, its exit status, and the most seconds and megabytes."""
    from photographs import DAMAGES, photograph

    import gridwalk as gw

    path, picture = folder / "photograph.jpg", photograph(4, zoom=4.45, damages=DAMAGES)
    path.write_bytes(picture.data)
    with warnings.catch_warnings(action="ignore"):
        found = gw.load(path)
    agree(picture.follows_the_way(gw.route(found.grid, found.start, found.goal).cells), path.name)
    yield "A 12-megapixel photograph", [str(path)], 0, 3, 500
    yield (
        "The same, and saving the picture",
        [str(path), "-o", str(folder / "way.png")],
        0,
        None,
        500,
    )

    path = folder / "costs.csv"
    np.savetxt(path, np.random.default_rng(0).integers(1, 10, (2450, 2450)), "%d", ",")
    yield "A CSV file of 12 MB", [str(path)], 0, None, 150

    path = folder / "blank.txt"
    path.write_text("S.G" + "\n" * 2**21)
    yield "A map and 2 MB of blank lines", [str(path)], 0, 1, 64

    path = folder / "huge.txt"
    path.write_bytes((b"." * 2**14 + b"\n") * (2**14 + 1))
    yield "A text map of 16385×16384, refused", [str(path)], 2, 1, 64


def _row(work: str, arguments: list[str], status: int, seconds: float | None, most: int) -> Row:
    command = [GRIDWALK, "route", *arguments]
    call = partial(subprocess.run, command, capture_output=True, check=False)
    agree(call().returncode == status, work)
    (taken,), peak = interleaved(call, rounds=5), process_peak_bytes(command, status=status)
    target = f"{seconds} s, " * bool(seconds) + f"{most} MB"
    is_met = taken <= (seconds or taken) and peak < most * 2**20
    return Row([work, duration(taken), megabytes(peak), target], is_met)
