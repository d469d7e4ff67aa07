"""How long `check` takes to catch, shrink and diagnose the commonest coin mistake."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from measure import GRIDWALK, Row, Table, agree, duration

PROGRAM = Path(__file__).parents[1] / "examples" / "coin_one_value.py"
SEEDS = range(20)


class Catch(NamedTuple):
    seconds: float
    cells: int
    is_diagnosed: bool


def run() -> Iterator[Table]:
    times, areas, diagnosed = zip(*map(_catch, SEEDS), strict=True)
    headings = ["Program", "Median", "Slowest", "Largest shrunk board", "Diagnosed", "Target"]
    cells = [
        f"coin, one best value a cell, {len(SEEDS)} seeds",
        duration(statistics.median(times)),
        duration(max(times)),
        f"{max(areas)} cells",
        f"{sum(diagnosed)} of {len(SEEDS)}",
        "10 s each, 16 cells",
    ]
    yield Table("Checking a solution", headings, [Row(cells, max(times) < 10 and max(areas) <= 16)])


def _catch(seed: int) -> Catch:
    command = [GRIDWALK, "check", "coin", "--json", "--seed", str(seed), "--"]
    began = time.perf_counter()
    done = subprocess.run([*command, sys.executable, PROGRAM], stdout=subprocess.PIPE, check=False)
    seconds = time.perf_counter() - began
    facts = json.loads(done.stdout)
    agree(facts["verdict"] == "WA", f"seed {seed} gave {facts['verdict']} for a wrong program")
    rows, cols = map(int, facts["input"].split()[:2])
    return Catch(seconds, rows * cols, "one best value" in (facts["diagnosis"] or ""))
