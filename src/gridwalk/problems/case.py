"""One input of any problem."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.arrays import AnyArray, Bytes, Mask


class Case:
    """An input's values, as attributes with the names that it declares. A case never changes.

    A board is a NumPy array, and a `Repeat` is a tuple of cases. A size is not kept, since the
    board or the tuple has it.
    """

    def __init__(self, /, **values: Any) -> None:
        # In a browser NumPy's usual integer has 32 bits. Such a board must equal one that is read.
        self.values = {
            name: value.astype(np.int64) if _is_narrow(value) else value
            for name, value in values.items()
        }

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["values"][name]
        except KeyError:
            raise AttributeError(f"the input has no value called {name}") from None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Case) or hash(self) != hash(other):
            return False
        return dict(self._comparable()) == dict(other._comparable())

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return f"Case({', '.join(f'{name}={value!r}' for name, value in self.values.items())})"

    def but(self, /, **changes: Any) -> "Case":
        return Case(**{**self.values, **changes})

    @property
    def tests(self) -> "tuple[Case, ...]":
        """The tests that one input holds. Most inputs are one test."""
        tests = self.values.get("tests")
        return tests if isinstance(tests, tuple) else (self,)

    def with_each_test(self, change: "Callable[[Case], Case]") -> "Case":
        is_one = self.tests[0] is self
        return change(self) if is_one else self.but(tests=tuple(map(change, self.tests)))

    @property
    def shape(self) -> Shape:
        """The rows and columns of the board, or (0, 0) if there is none."""
        board = self.tests[0].values.get("board")
        return (0, 0) if board is None else board.shape[-2:]

    @cached_property
    def area(self) -> int:
        """How many cells, list items and characters it holds."""
        return sum(map(_area, self.values.values()))

    @property
    def size(self) -> int:
        """For putting cases in order. An input of numbers alone goes by the largest."""
        if self.tests[0] is not self:
            return sum(test.size for test in self.tests)
        return self.area or max((n for n in self.values.values() if type(n) is int), default=0)

    @property
    def last_cell(self) -> Cell:
        return self.shape[0] - 1, self.shape[1] - 1

    def where(self, *cells: str | int) -> Mask:
        """The board's cells that hold any of these."""
        return among(self.board, cells)

    def find(self, cell: str | int) -> Cell:
        """The first that holds this. A volume's layers count as one below the other."""
        return divmod(int(self.where(cell).argmax()), int(self.shape[1]))

    def with_cell(self, at: Cell, cell: str | int) -> "Case":
        board = self.board.copy()
        board[at] = cell
        return self.but(board=board)

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self._comparable()))

    def _comparable(self) -> Iterator[tuple[str, object]]:
        for name, value in self.values.items():
            yield name, (value.shape, value.tobytes()) if isinstance(value, np.ndarray) else value


class Text(Case):
    """An input whose parts are unknown. It is given as it is, and cannot be cut down or drawn."""

    def __init__(self, text: str) -> None:
        super().__init__(text=text.removesuffix("\n") + "\n")


def _is_narrow(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.dtype == np.int32


def _area(value: object) -> int:
    if isinstance(value, tuple):
        return sum(each.area or 1 for each in value)
    return value.size if isinstance(value, np.ndarray) else len(value) if type(value) is str else 0


def among(board: AnyArray, cells: Iterable[str | int]) -> Mask:
    found = np.zeros(board.shape, bool)
    for cell in cells:
        if board.dtype == "U1" and isinstance(cell, str) and len(cell) == 1:  # 50 times faster.
            found |= board.view(np.uint32) == ord(cell)
        else:
            found |= board == cell
    return found


def on_edges(shape: tuple[int, ...], edges: str = "UDLR") -> Mask:
    """The cells on a board's upper, lower, left and right edges, or on some of them."""
    cells = np.zeros(shape, bool)
    lines = cells[..., 0, :], cells[..., -1, :], cells[..., 0], cells[..., -1]
    for edge, line in zip("UDLR", lines, strict=True):
        line |= edge in edges
    return cells


def board_of(rows: Iterable[str]) -> AnyArray:
    """A board with a character in each cell."""
    lines = np.array(list(rows))
    return lines.view("U1").reshape(len(lines), -1)


def rows_of(board: AnyArray, separator: str = "") -> list[str]:
    rows = board.reshape(-1, board.shape[-1])
    if board.dtype == "U1":
        texts: list[str] = rows.copy().view(f"U{rows.shape[1]}").ravel().tolist()
        return [separator.join(text) for text in texts] if separator else texts
    return [separator.join(map(str, row)) for row in rows.tolist()]


def spelled(indices: Mask | Bytes, characters: str) -> AnyArray:
    """The board whose cell holds `characters[index]`."""
    board: AnyArray = np.array(list(characters))[indices.astype(np.uint8, order="C")]
    return board
