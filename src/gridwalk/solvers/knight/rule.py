"""When a knight's tour exists, and the argument when none does.

The rule for closed tours is Schwenk's (1991). The rule for each start was computed for this
project, and tests/knight-tours.json holds its evidence.
"""

from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.words import quoted

_NO_TOUR = {(3, 5), (3, 6), (4, 4)}
_NO_CLOSED_TOUR = {(3, 6), (3, 8)}
_NO_TOUR_FROM = {((3, 7), (1, 3)), ((3, 8), (1, 2)), ((3, 8), (1, 5))}


def why_no_tour(shape: Shape, start: Cell, closed: bool) -> str | None:
    """None if there is a tour. It takes constant time, on a board of any size."""
    (rows, cols), (row, col) = shape, start
    board = f"{quoted(rows)}×{quoted(cols)}"
    if rows > cols:
        rows, cols, row, col = cols, rows, col, row

    if cols == 1:
        return "a closed tour needs a last move home, and 1×1 has no move" if closed else None
    if rows == 1 or cols == 2:
        return f"on {board} a knight has no move at all"
    if rows == 2:
        return f"on {board} every move goes two squares along the board, skipping a line for good"
    if cols == 3:
        return "on 3×3 no move reaches or leaves the centre"
    if closed and rows * cols % 2:
        return f"every move changes colour, so a closed tour has an even length, and {board} is odd"
    if closed and 4 in (rows, cols):
        return (
            "with a side of 4, outer lines are reached only from inner ones, so a closed tour "
            "would alternate between them and meet outer squares of one colour only"
        )
    if (rows, cols) in _NO_TOUR:
        return f"exhaustive search finds no tour of {board} from any square"
    if closed:
        no_cycle = (rows, cols) in _NO_CLOSED_TOUR
        return f"exhaustive search finds no closed tour of {board}" if no_cycle else None
    if rows * cols % 2 and (row + col) % 2:
        return (
            f"every move changes colour, so a tour of {board} starts on the corners' colour, "
            f"which has one more square, and {start} is on the other"
        )
    if (rows == 4 and row in (1, 2)) or (cols == 4 and col in (1, 2)):
        return (
            "with a side of 4, outer lines are reached only from inner ones, so a tour from the "
            f"inner square {start} would alternate and meet outer squares of one colour only"
        )
    if ((rows, cols), (row, col)) in _NO_TOUR_FROM:
        return f"exhaustive search finds no tour of {board} from {start}"
    return None
