"""Knight's tours of any rectangle, from any square."""

from dataclasses import dataclass

from gridwalk.model.arguments import Cell, CellLike, Shape, as_cell, as_pair
from gridwalk.model.arrays import Cells, frozen
from gridwalk.model.limits import check_sides, check_size
from gridwalk.solvers.answer import Found, NoAnswer
from gridwalk.solvers.knight.build import build_tour
from gridwalk.solvers.knight.rule import why_no_tour


@dataclass(frozen=True, eq=False, repr=False)
class Tour(Found):
    """`cells` is a read-only N×2 int32 array. `closed` says the last is a move from the first."""

    cells: Cells
    closed: bool
    _shape: Shape
    _start: Cell
    _must_close: bool

    def __repr__(self) -> str:
        rows, cols = self._shape
        return f"<Tour {rows}×{cols} from {self._start}, {'closed' if self.closed else 'open'}>"


@dataclass(frozen=True, eq=False, repr=False)
class NoTour(NoAnswer):
    """Falsy. `reason` gives the argument for this board and start."""

    _shape: Shape
    _start: Cell
    _must_close: bool


def knight_tour(
    shape: CellLike, start: CellLike = (0, 0), *, closed: bool = False
) -> Tour | NoTour:
    """A knight's path over every square, in linear time. `closed` asks for one that can return.

    >>> knight_tour((8, 8), (3, 4), closed=True)
    <Tour 8×8 from (3, 4), closed>
    >>> bool(knight_tour((4, 4)))
    False
    """
    size = as_pair(shape, "the board's shape", "(rows, cols)")
    check_sides(*size, "a board")
    square = as_cell(start, size, "the start")
    if reason := why_no_tour(size, square, closed):
        return NoTour(reason, size, square, bool(closed))
    check_size(*size, "a tour")
    cells = frozen(build_tour(size, square, closed))
    down, right = (cells[-1] - cells[0]).tolist()
    return Tour(cells, abs(down * right) == 2, size, square, bool(closed))
