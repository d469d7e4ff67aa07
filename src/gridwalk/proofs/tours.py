"""Proofs about knight's tours: a replay, or an argument that there is none."""

import numpy as np

from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.arrays import AnyArray
from gridwalk.model.moves import KNIGHT
from gridwalk.proofs import require
from gridwalk.proofs.world import moves_along

# The largest board whose lack of a tour rests on search alone is 3×8.
_SEARCHABLE_SQUARES = 24


def check_tour(shape: Shape, start: Cell, must_close: bool, cells: AnyArray, closed: bool) -> None:
    moves_along(cells, shape, KNIGHT.offsets)
    require(tuple(cells[0]) == start, f"the tour does not begin at {start}")
    visited = np.zeros(shape, bool)
    visited[cells[:, 0], cells[:, 1]] = True
    require(visited.all() and len(cells) == visited.size, "the tour misses or repeats a square")
    closes = tuple(cells[0] - cells[-1]) in KNIGHT.offsets
    require(closes == closed, f"the tour says closed={closed}, but its ends say otherwise")
    require(closes or not must_close, "a closed tour was asked for")


def check_no_tour(shape: Shape, start: Cell, must_close: bool) -> None:
    rows, cols = shape
    if min(shape) <= 2 and max(shape) > 1:
        return  # Moves along two lines keep the other coordinate's parity.
    if rows * cols % 2 and (must_close or sum(start) % 2):
        return  # Colours alternate, and the corners' colour has one more square.
    if any(
        side == 4 and (must_close or at in (1, 2)) for side, at in zip(shape, start, strict=True)
    ):
        return  # The walk would alternate outer and inner lines in step with the colours.
    require(rows * cols <= _SEARCHABLE_SQUARES, "no argument rules out this tour")
    unvisited = {(row, col) for row in range(rows) for col in range(cols)} - {start}
    require(not _can_finish(start, unvisited, start if must_close else None), "there is a tour")


def _can_finish(square: Cell, unvisited: set[Cell], home: Cell | None) -> bool:
    onward = [(square[0] + down, square[1] + right) for down, right in KNIGHT.offsets]
    if not unvisited:
        return home is None or home in onward
    return any(_can_finish(to, unvisited - {to}, home) for to in onward if to in unvisited)
