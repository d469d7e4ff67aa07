"""Guesses about what a board's cells hold."""

from collections.abc import Iterator, Sequence

import numpy as np

from gridwalk.check.own.cells import FLOORS, rim_word
from gridwalk.check.own.guesses.shown import Guess, Shown, guess
from gridwalk.problems import promises
from gridwalk.problems.declaration import Value

# A statement may allow few keys or coins, since its solution tries every order of them.
_SAFE_THINGS, _MOST_THINGS = 6, 10
# Fewer cells than this are all different, or in order, too easily.
_LEAST_TELLING = 6


def safe_cells(shown: Shown) -> Sequence[Value]:
    """Where a few numbers fill the board, those between them may mean nothing."""
    board, kinds = shown.board, shown.kinds
    is_few = 2 * len(kinds) <= shown.counts.total()
    has_gaps = board and board.is_range and len(board.cells) > len(kinds)
    return kinds if is_few and has_gaps and "cells" not in shown.told else ()


def of_counts(shown: Shown) -> Iterator[Guess]:
    """Each code occurs. A rare one may be a mark, a pair of them, or one of a few things."""
    total, kinds = shown.counts.total(), shown.kinds
    numbers = [kind for kind in kinds if isinstance(kind, int)]
    has_a_background = 2 * max(shown.counts.values(), default=0) >= total
    are_codes = len(kinds) > 1 and (has_a_background or (shown.codes and len(numbers) <= 3))
    # Among amounts, only the largest may be special, as 9 for a shark among fish.
    largest = [max(numbers)] if numbers and 2 * len(numbers) <= total else []
    for kind in kinds if are_codes else largest:
        times = sorted({int(test.where(kind).sum()) for test in shown.tests})
        is_usual = kind == kinds[0] or str(kind) in (".#0<>^v" if kinds[2:] else ".#01")
        if (not is_usual or kind in shown.numbered) and "cells" not in shown.told:
            if times in ([1], [2]):
                yield guess("counts", promises.count, kind, times[0], times[0])
            elif are_codes and times[-1] <= _MOST_THINGS and 5 * shown.counts[kind] <= total:
                yield guess("counts", promises.count, kind, 0, max(times[-1], _SAFE_THINGS))
        if are_codes and shown.codes:
            yield guess("counts", promises.count, kind, 1)


def of_amounts(shown: Shown) -> Iterator[Guess]:
    board = max((test.board for test in shown.tests), key=np.size)
    if board.dtype.kind != "i" or board.size < _LEAST_TELLING or len(shown.counts) == 1:
        return
    if len(board) == len(board.T) and board[0, 0] <= 0 and not rim_word([board]):
        diagonal = guess("order", promises.diagonal, board[0, 0].item())
        if shown.keeps(diagonal.promise):  # As the distances between some places are.
            yield from (guess("order", promises.symmetric), diagonal)
    if len(shown.counts) == 2:
        return
    if shown.board and shown.keeps(promises.distinct()):
        yield guess("order", promises.sides, f"rows * cols <= {len(shown.board.cells)}")
        yield guess("order", promises.distinct)
        yield from (guess("order", promises.numbered, first) for first in (0, 1))
    elif not shown.codes:
        yield guess("order", promises.that, "count(board.max()) == 1")
    # A sample that simply counts up was only the easiest to type.
    is_counting = (np.diff(board.ravel()) == 1).all()
    for axis in (axis for axis in (0, 1) if board.shape[axis] > 2 and not is_counting):
        yield from (guess("order", promises.ordered, axis, falling=f) for f in (False, True))


def of_regions(shown: Shown) -> Iterator[Guess]:
    """Of islands or the like. In a maze, which has ends, their number is chance."""
    is_bare = len(shown.kinds) == 2 and not shown.marks and not shown.free(shown.declared)
    corners = {shown.tests[0].board[at].item() for at in ((0, 0), (-1, -1))}
    for kind in shown.kinds if is_bare and set(map(str, shown.kinds)) & set(FLOORS) else ():
        if str(kind) not in FLOORS and corners != {kind}:
            yield from (guess("regions", promises.regions, kind, number) for number in (1, 2))


def of_edges(shown: Shown) -> Iterator[Guess]:
    board, is_border_told = shown.tests[0].board, "border" in shown.told
    if shown.border:
        for at in ((1, 1), (-2, -2)) if shown.codes and not is_border_told else ():
            yield shown.cell_guess("corners", at, board[at].item())
        return
    doors = [mark for mark in shown.marks if mark not in board[1:-1, 1:-1]]
    if not is_border_told and (word := rim_word([test.board for test in shown.tests], doors)):
        value = next(kind for kind in shown.kinds if str(kind) == word)
        yield guess("border", promises.border, value, *doors)
    for item, corner in ("first", (0, 0)), ("last", (-1, -1)), ("", (0, -1)), ("", (-1, 0)):
        value = board[corner].item()
        is_telling = shown.codes or value in shown.marks or (item and str(value) in FLOORS)
        if is_telling and len(shown.counts) > 1 and item not in shown.told:
            yield shown.cell_guess("corners", corner, value)


def of_other_boards(shown: Shown) -> Iterator[Guess]:
    """A second board of a few codes often marks some cells, of which there must be one."""
    for part in shown.declared.boards:
        is_coded = part.name != "board" and len(part.axes) > 1 and len(part.cells[:3]) == 2
        for cell in part.cells if is_coded else ():
            yield guess("counts", promises.that, f"({part.name} == {cell!r}).any()")
