"""Small operations on masks and greys that the picture readers share."""

from typing import NamedTuple

import numpy as np

from gridwalk.model.arrays import AnyArray, Mask


class Measures(NamedTuple):
    thickness: int
    corridor: int
    # How many walls a line across them meets, in the direction where that is fewer.
    crossings: float


def measures_of(walls: Mask) -> Measures:
    wall_runs, open_runs, crossings = [], [], []
    for lines in (walls, walls.T):
        met = np.flatnonzero(lines.any(axis=1))
        sample = lines[met[:: max(1, len(met) // 64)]]
        line, edges = np.nonzero(np.diff(sample, prepend=False, append=False))
        wall_runs.append(np.diff(edges)[::2])
        open_runs.append(np.diff(edges)[1::2][np.diff(line)[1::2] == 0])
        crossings.append(len(edges) / 2 / max(len(sample), 1))
    thickness, gaps = _short_run(np.concatenate(wall_runs)), np.sort(np.concatenate(open_runs))
    if len(gaps):  # A line that grazes a ragged wall meets many tiny gaps.
        usual = gaps[gaps.cumsum().searchsorted(gaps.sum() / 2)]
        gaps = gaps[gaps > min(usual // 8, 2 + thickness)]
    return Measures(thickness, _short_run(gaps), min(crossings))


def _short_run(runs: AnyArray) -> int:
    """Most lines cross a wall or a corridor and few run along it, so short runs give its width."""
    lengths = np.sort(runs)
    return int(lengths[len(lengths) // 4]) if len(lengths) else 1


def edges_of(marks: AnyArray, walls: Mask) -> AnyArray:
    """The length of each labelled mark's left edges, and of its top edges.

    The less of the two is its weight, so that a ruled line or a scanner's black edge is light.
    """
    left, top = walls.copy(), walls.copy()
    left[:, 1:] &= ~walls[:, :-1]
    top[1:] &= ~walls[:-1]
    return np.array([np.bincount(marks[edges]) for edges in (left, top)])


def filled(lines: Mask, axis: int = 0) -> Mask:
    """True from the first true value along the axis to the last."""
    backward = np.flip(np.logical_or.accumulate(np.flip(lines, axis), axis), axis)
    between: Mask = np.logical_or.accumulate(lines, axis) & backward
    return between


def spread(values: AnyArray, reach: int) -> AnyArray:
    """The greatest value within so many rows and columns. For a mask, that is its dilation."""
    values = values.copy()
    for lines in (values, values.T):
        done = 0
        while done < reach:
            step = min(done + 1, reach - done)
            lines[step:] = np.maximum(lines[step:], lines[:-step])
            lines[:-step] = np.maximum(lines[:-step], lines[step:])
            done += step
    return values


def pooled(values: AnyArray, block: int) -> AnyArray:
    """The greatest value in each square block."""
    for _ in range(2):
        most = values[::block].copy()
        for offset in range(1, block):
            part = values[offset::block]
            np.maximum(most[: len(part)], part, out=most[: len(part)])
        values = most.T
    return np.ascontiguousarray(values)
