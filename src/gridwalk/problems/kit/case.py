"""One input of any problem."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.arrays import Bytes, Mask


class Case(NamedTuple):
    """A board with a character a cell, and the numbers that its size does not imply."""

    rows: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()

    @property
    def shape(self) -> Shape:
        return (len(self.rows), len(self.rows[0])) if self.rows else (0, 0)

    @property
    def area(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def last_cell(self) -> Cell:
        return self.shape[0] - 1, self.shape[1] - 1

    def codes(self) -> Bytes:
        return np.frombuffer("".join(self.rows).encode(), np.uint8).reshape(self.shape)

    def where(self, character: str) -> Mask:
        found: Mask = self.codes() == ord(character)
        return found

    def find(self, character: str) -> Cell:
        return divmod("".join(self.rows).index(character), self.shape[1])

    def tally(self, character: str) -> int:
        return sum(row.count(character) for row in self.rows)

    def with_cell(self, cell: Cell, character: str) -> "Case":
        row, col = cell
        line = self.rows[row][:col] + character + self.rows[row][col + 1 :]
        return self._replace(rows=(*self.rows[:row], line, *self.rows[row + 1 :]))


def spelled(indices: Mask | Bytes, characters: str, numbers: Sequence[int] = ()) -> Case:
    """The case whose cell holds `characters[index]`."""
    codes = np.frombuffer(characters.encode(), np.uint8)[indices.astype(np.uint8)]
    return Case(tuple(row.tobytes().decode() for row in codes), tuple(numbers))
