"""Small operations on masks and greys that the readers share."""

import numpy as np

from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.model.layers import Box


def border_of(values: AnyArray) -> AnyArray:
    """The four sides, end to end. Each corner is there twice."""
    return np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])


def box_of(mask: Mask) -> Box:
    """The least that holds every true cell. There must be one."""
    rows, cols = (np.flatnonzero(mask.any(axis=axis)).tolist() for axis in (1, 0))
    return slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)


def edges_of(components: AnyArray, walls: Mask) -> AnyArray:
    """The length of each connected component's left edges, and of its top edges.

    The smaller is its weight, so that a ruled line or a scanner's black edge is light.
    """
    left, top = walls.copy(), walls.copy()
    left[:, 1:] &= ~walls[:, :-1]
    top[1:] &= ~walls[:-1]
    return np.array([np.bincount(components[edges]) for edges in (left, top)])


def sizes_of(regions: AnyArray) -> AnyArray:
    """How many cells have each label but 0. It counts runs, since `bincount` copies its input."""
    labels = regions.reshape(-1)
    firsts = np.flatnonzero(np.append(True, labels[1:] != labels[:-1]))
    sizes = np.bincount(labels[firsts], np.diff(firsts, append=len(labels))).astype(int)
    sizes[0] = 0
    return sizes


def chosen(components: AnyArray, is_chosen: Mask) -> Mask:
    """The cells of some components. `is_chosen` has a value for each label."""
    cells: Mask = components != 0
    cells[cells] = is_chosen[components[cells]]
    return cells


def filled(lines: Mask, axis: int = 0) -> Mask:
    """True from the first true value along the axis to the last."""
    backward = np.flip(np.logical_or.accumulate(np.flip(lines, axis), axis), axis)
    between: Mask = np.logical_or.accumulate(lines, axis) & backward
    return between


def dilated(values: AnyArray, reach: int) -> AnyArray:
    """The greatest value within so many rows and columns."""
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
