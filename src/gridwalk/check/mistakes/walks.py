"""Plain walking over small boards, for the models of mistakes."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.moves import SIDES

Order = Sequence[tuple[int, int]]

# A flawed search's output depends on the order in which it tries the four sides.
SIDE_ORDERS: list[Order] = list(permutations(SIDES.values()))


def neighbours(cell: Cell, shape: Shape, order: Order) -> Iterator[Cell]:
    for down, right in order:
        if 0 <= cell[0] + down < shape[0] and 0 <= cell[1] + right < shape[1]:
            yield cell[0] + down, cell[1] + right
