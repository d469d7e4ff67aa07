"""Random cases that keep to a declaration, on the kinds of board that programs get wrong."""

import math
from collections.abc import Callable, Sequence
from itertools import product
from random import Random
from typing import Any

import numpy as np

from gridwalk.maps.patterns import PATTERNS, Pattern, barred, crowded, quick_maze, scattered
from gridwalk.model.arguments import Shape
from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.problems.case import Case, among, on_edges
from gridwalk.problems.declaration import Board, Input, Repeat, Scope

# The other mazes are dug a cell at a time.
_LARGEST_DUG = 10_000
_NEAR = sorted(product(range(-8, 9), repeat=2), key=lambda by: abs(by[0]) + abs(by[1]))


def random_case(
    declared: Input, rng: Random, shape: Shape, outer: Scope, pattern: Pattern | None = None
) -> Case | None:
    """Its sides are as near to `shape` as they may be. None if no such case can be made."""
    scope = dict(outer)
    sides = {} if outer else dict(zip(declared.sides, shape, strict=False))
    counts = {part.axes[0] for part in declared.repeats}
    for number in declared.in_order:
        if not (span := number.span(scope)):
            return None
        if number.name in sides:
            value = sides[number.name] if len(sides) > 1 else max(shape)
        elif number.name in declared.sizes:
            most = min(math.prod(shape) if number.name in counts else max(shape), span[-1])
            some = rng.randint(0, most)
            value = most if pattern else rng.choice([rng.randint(0, 2), some, some, most])
        else:
            value = rng.choice(span) if outer else _telling_number(span, shape, rng)
        scope[number.name] = min(max(value, span[0]), span[-1])
    values: dict[str, Any] = {name: scope[name] for name in declared.stored}
    for board in declared.boards:
        sizes = [scope[name] for name in board.axes]
        if pattern:
            cells = _patterned(board, _layers(pattern, sizes, rng), rng)
        else:
            cells = _ordinary_cells(board, sizes, rng, has_budget=bool(declared.stored))
        values[board.name] = _with_marks(board, cells.astype(board.dtype), rng)
    for part in declared.repeats:
        values[part.name] = _random_items(part, rng, shape, scope)
    return None if any(each is None for each in values.values()) else Case(**values)


def nearest_shape(declared: Input, shape: Shape, fits: Callable[[Shape], bool]) -> Shape:
    """Of those that fit and are within the declared sides."""
    spans = declared.side_spans[0], declared.side_spans[-1]
    rows, cols = (min(max(n, span[0]), span[-1]) for n, span in zip(shape, spans, strict=True))
    near = ((rows + down, cols + right) for down, right in _NEAR)
    return next(
        (s for s in near if s[0] in spans[0] and s[1] in spans[1] and fits(s)), (rows, rows)
    )


def _telling_number(span: range, shape: Shape, rng: Random) -> int:
    """Often low, where a budget binds, or near the distance between the corners."""
    low, across = span[0] + rng.randrange(3), sum(shape) - 2 + rng.choice([-2, -1, 0, 0, 0, 1, 2])
    anywhere = rng.choice(span), rng.choice(span)
    return rng.choice([span[0], span[0], low, across, across, *anywhere, span[-1]])


def _random_items(part: Repeat, rng: Random, shape: Shape, scope: Scope) -> tuple[Case, ...]:
    items = [random_case(part.each, rng, shape, scope) for _ in range(scope[part.axes[0]])]
    return tuple(filter(None, dict.fromkeys(items) if part.distinct else items))


def _with_marks(part: Board, board: AnyArray, rng: Random) -> AnyArray | None:
    board[among(board, part.marks)] = next(each for each in part.ordinary if each not in part.marks)
    board = part.with_fixed_cells(board)
    is_free = np.ones(board.shape, bool) if part.border == "" else ~on_edges(board.shape)
    is_free.flat[0] &= part.first == ""
    is_free.flat[-1] &= part.last == ""
    # Far apart, a start and a goal leave the most room for a route to go wrong.
    corners = [0, board.size - 1] if rng.random() < 0.45 else []
    loose = [mark for mark in part.marks if mark not in (part.first, part.last)]
    for mark in rng.sample(loose, len(loose)):
        if not len(free := np.flatnonzero(is_free)):
            return None
        is_corner = corners and is_free.flat[corners[-1]]
        place = corners.pop() if is_corner else free[rng.randrange(len(free))]
        board.flat[place], is_free.flat[place] = mark, False
    return board


def _ordinary_cells(part: Board, shape: list[int], rng: Random, has_budget: bool) -> AnyArray:
    cells, are_amounts = part.ordinary, isinstance(part.ordinary, range)
    if are_amounts:
        cells = _some_amounts(cells, rng)
    if len(cells) == 1 or rng.random() < (0.7 if are_amounts else 0.25):
        if not are_amounts:
            return _drawn([each for each in cells for _ in range(rng.randint(1, 9))], shape, rng)
        board = _drawn(cells, shape, rng)
        return _along_a_snake(board, rng) if rng.random() < 0.25 else board
    if are_amounts or rng.random() < 0.25:
        cells = rng.sample(cells, min(len(cells), 30))
    floor, *others = cells
    wall = others[0] if rng.random() < 0.6 else rng.choice(others)
    board = np.where(_walls(shape, rng, has_budget), wall, floor)
    sprinkled = rng.choice([0, 5, 20]) if len(others) > 1 else 0
    return np.where(_drawn(range(100), shape, rng) < sprinkled, _drawn(others, shape, rng), board)


def _patterned(part: Board, walls: Mask, rng: Random) -> AnyArray:
    """The two most ordinary cells, and a few of the others. Amounts rise along a snake."""
    cells, shape = part.ordinary, list(walls.shape)
    if isinstance(cells, range):
        high = _drawn(cells[len(cells) // 2 :], shape, rng)
        return np.where(walls, high, cells[0]) if walls.any() else _along_a_snake(high, rng)
    board: AnyArray = np.where(walls, cells[min(1, len(cells) - 1)], cells[0])
    for cell in cells[2:]:
        board.flat[rng.randrange(board.size)] = cell
    return board


def _along_a_snake(board: AnyArray, rng: Random) -> AnyArray:
    """The same numbers in order, so that the longest rising or falling route is the whole board."""
    rows = np.sort(board, axis=None)[:: rng.choice([1, -1])].reshape(-1, board.shape[-1]).copy()
    rows[1::2] = rows[1::2, ::-1]
    snake: AnyArray = rows.reshape(board.shape)
    return snake


def _walls(shape: list[int], rng: Random, has_budget: bool) -> Mask:
    quick = [scattered, crowded, quick_maze]
    pattern = rng.choice([*PATTERNS, *quick] if math.prod(shape) <= _LARGEST_DUG else quick)
    return _layers(barred if rng.random() < (0.5 if has_budget else 0.1) else pattern, shape, rng)


def _layers(pattern: Pattern, shape: list[int], rng: Random) -> Mask:
    *_, rows, cols = 1, *shape
    return np.reshape([pattern(rng, (rows, cols)) for _ in range(math.prod(shape[:-2]))], shape)


def _some_amounts(rising: Sequence[int], rng: Random) -> Sequence[int]:
    """All of them, or those that make ties, extremes, or a board of one sign."""
    first, last = sorted(rng.sample(range(len(rising) + 1), 2))
    zero = min(max(-rising[0], 0), len(rising) - 1)
    few, small = rng.sample(rising, rng.choice([2, 3])), rising[max(zero - 9, 0) : zero + 10]
    return rng.choice([rising, rising, small, rising[first:last], few, [rising[0], rising[-1]]])


def _drawn(cells: Sequence[Any], shape: list[int], rng: Random) -> AnyArray:
    """Python's generator gives the same stream in every version, which NumPy's does not promise."""
    bits = np.frombuffer(rng.randbytes(8 * math.prod(shape)), "<u8").reshape(shape)
    places = (bits % np.uint64(len(cells))).astype(np.int64)
    drawn: AnyArray = cells[0] + places if isinstance(cells, range) else np.array(cells)[places]
    return drawn
