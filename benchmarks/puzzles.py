"""`fewest_changes` and `knight_tour` beside the usual ways to solve them."""

import ctypes
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import maps
import numpy as np
from measure import Row, Table, agree, duration, interleaved, megabytes, peak_bytes

import gridwalk as gw


def run() -> Iterator[Table]:
    headings = ["Work", "gridwalk", "Usual way", "Its time", "Faster", "Target", "Memory"]
    yield Table("Changes and tours", headings, [_changes(), _tour()])


def _changes() -> Row:
    rows, within = maps.random_arrows(1000), 2100

    def ours() -> int:
        return len(gw.fewest_changes(gw.Arrows(rows), (0, 0), (999, 999), within=within).changes)

    agree(ours() == _table_of_steps(rows, within), "fewest changes")
    fast, slow = interleaved(ours, lambda: _table_of_steps(rows, within), rounds=5)
    peak = peak_bytes(ours)
    work = "`fewest_changes`, 1000×1000 arrows, `within=2100`"
    cells = [work, duration(fast), "NumPy table", duration(slow), f"{slow / fast:.1f}×"]
    return Row([*cells, "5×, 256 MB", megabytes(peak)], slow / fast >= 5 and peak < 256 * 2**20)


def _table_of_steps(rows: list[str], within: int) -> int:
    letters = np.array([list(row.encode()) for row in rows])
    never = 2**14
    tolls = [
        np.where(letters == ord("*"), never // 2, letters != way).astype(np.int16)
        for way in b"UDLR"
    ]
    whole, head, tail = slice(None), slice(None, -1), slice(1, None)
    shifts = [((tail, whole), (head, whole)), ((head, whole), (tail, whole))]
    shifts += [((whole, tail), (whole, head)), ((whole, head), (whole, tail))]
    best = np.full(letters.shape, never, np.int16)
    best[0, 0] = 0
    for _ in range(within):
        earlier = best.copy()
        for toll, (here, there) in zip(tolls, shifts, strict=True):
            np.minimum(best[there], earlier[here] + toll[here], out=best[there])
    return int(best[-1, -1])


def _tour() -> Row:
    side = 2000
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("warnsdorff.c"), Path(folder, "warnsdorff.so")
        subprocess.run(["cc", "-O3", "-shared", "-fPIC", source, "-o", library], check=True)
        walk = ctypes.CDLL(str(library)).walk

    def theirs() -> int:
        cells = np.empty((side * side, 2), np.int32)
        return walk(side, ctypes.c_void_p(cells.ctypes.data))

    def ours() -> gw.Tour:
        return gw.knight_tour((side, side))

    gw.verify(ours())
    fast, slow = interleaved(ours, theirs)
    fast, slow = fast / side**2, slow / theirs()
    cells = ["`knight_tour`, 2000×2000, a square", f"{fast * 1e9:.1f} ns", "Warnsdorff in C"]
    cells += [f"{slow * 1e9:.1f} ns", f"{slow / fast:.1f}×", "2×", megabytes(peak_bytes(ours))]
    return Row(cells, slow / fast >= 2)
