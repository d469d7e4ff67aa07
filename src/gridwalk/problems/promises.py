"""Promises that many statements make, for a problem's `promises`.

A *place* is a cell such as (0, -1), two formulas such as ("r - 1", "c - 1"), or a value such as
"S", which stands for every cell that holds it.
A formula may use the test's numbers, `rows`, `cols`, `board` and `count(cell)`. With `each`, the
name of a list, the promise holds for every item of it, and a formula may use the item's numbers.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from random import Random
from typing import Any, NamedTuple

import numpy as np

from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.model.grid import Grid
from gridwalk.model.moves import KING, SIDES
from gridwalk.model.words import counted
from gridwalk.problems.case import Case, on_edges
from gridwalk.problems.declaration import Input, Value, compiled
from gridwalk.solvers.preparing import regions as regions_of

Place = Value | tuple[int | str, int | str]
_MOVES = dict(zip("UDLR^v<>NSWE", [*SIDES.values()] * 3, strict=True))
_CORNERS: dict[Place, str] = {
    (0, 0): "the top-left cell",
    (0, -1): "the top-right cell",
    (-1, 0): "the bottom-left cell",
    (-1, -1): "the bottom-right cell",
    (1, 1): "the first cell inside the border",
    (-2, -2): "the last cell inside the border",
}


class Promise(NamedTuple):
    """What the statement says of every test, beyond what the declaration can."""

    text: str
    holds: Callable[[Case], object]
    # The same in C++, in the names of `input_validator.cpp`, for a package's validator.
    in_cpp: str = ""
    # Makes a random test likely to keep it.
    repair: Callable[[Case, Random], Case] | None = None
    # Which heights and widths can keep it, if not all can.
    fits: Callable[[Shape], object] | None = None


def kept(promises: Sequence[Promise], declared: Input, case: Case, rng: Random) -> Case | None:
    """The test, repaired to keep them all, if it can be. A promise sees only declared tests."""
    first = case
    for each in promises:
        if not each.holds(case):
            if not each.repair or any(declared.broken_rules(case := each.repair(case, rng), {})):
                return None
            if not each.holds(case):
                return None
    # A repair may have undone an earlier one.
    return case if case is first or all(each.holds(case) for each in promises) else None


def sides(formula: str) -> Promise:
    """A formula of `rows` and `cols` alone."""

    def fits(shape: Shape) -> object:
        return eval(compiled(formula), {"rows": shape[0], "cols": shape[1]})

    return that(formula)._replace(fits=fits)


def that(formula: str, each: str = "") -> Promise:
    def repair(case: Case, rng: Random) -> Case:
        items = compress(case.values[each], _values(case, formula, each)) if each else ()
        return case.but(**{each: tuple(items)}) if each else case

    text = f"{formula}, for all {each}" if each else formula
    return Promise(text, lambda case: all(_values(case, formula, each)), repair=repair)


def in_order(low: str, high: str, is_strict: bool = False, each: str = "") -> Promise:
    """Of two numbers, the first is not above the second."""

    def swapped(case: Case) -> Case:
        least, most = sorted([case.values[low], case.values[high]])
        return case.but(**{low: least, high: most})

    def repair(case: Case, rng: Random) -> Case:
        case = case.but(**{each: tuple(map(swapped, case.values[each]))}) if each else swapped(case)
        return promise.repair(case, rng) if promise.repair else case

    promise = that(f"{low} {'<' if is_strict else '<='} {high}", each)
    return promise._replace(repair=repair)


def all_differ(formulas: dict[str, str]) -> Promise:
    """A formula for each list by name, or under "" for the test. All their values differ."""

    def repair(case: Case, rng: Random) -> Case:
        seen = set(_values(case, formulas[""])) if "" in formulas else set()
        for each in filter(None, formulas):
            items = dict(zip(_values(case, formulas[each], each), case.values[each], strict=True))
            case = case.but(**{each: tuple(items[value] for value in items if value not in seen)})
            seen |= set(items)
        return case

    def holds(case: Case) -> bool:
        values = [value for each, text in formulas.items() for value in _values(case, text, each)]
        return len(set(values)) == len(values)

    listed = " and ".join(f"({text})" for text in formulas.values())
    return Promise(f"no two of all the {listed} are equal", holds, repair=repair)


def cell(place: Place, value: Value, each: str = "", is_mark: bool = False) -> Promise:
    def repair(case: Case, rng: Random) -> Case:
        for at in _cells(case, place, each):
            old, others = case.board[at], _cells(case, value)
            # A value that is on one cell may be a mark, so it changes places.
            if others and (is_mark or case.where(old).sum() == 1):
                case = case.with_cell(rng.choice(others), old)
            case = case.with_cell(at, value)
        return case

    def holds(case: Case) -> bool:
        return all(case.board[at] == value for at in _cells(case, place, each))

    return Promise(f"{_in_words(place)} is {value}", holds, repair=repair)


def joined(*places: Place, wall: Value, diagonals: bool = False) -> Promise:
    def parts(case: Case) -> tuple[AnyArray, list[Cell]]:
        ends, is_open = [at for place in places for at in _cells(case, place)], ~case.where(wall)
        for at in ends:
            is_open[at] = True
        return regions_of(Grid(is_open, moves=KING) if diagonals else Grid(is_open)), ends

    def holds(case: Case) -> bool:
        labels, ends = parts(case)
        return len({labels[at] for at in ends}) <= 1

    def repair(case: Case, rng: Random) -> Case:
        """Where the last place is many cells, those that are cut off become walls."""
        (labels, ends), last = parts(case), places[-1]
        if isinstance(last, tuple) or case.where(last).sum() == 1:
            return case
        is_cut_off = case.where(last) & (labels != labels[ends[0]])
        return case.but(board=np.where(is_cut_off, wall, case.board))

    text = f"a route with no {wall} joins {' and '.join(map(_in_words, places))}"
    return Promise(text, holds, repair=repair)


def stays_inside(start: Place, word: str) -> Promise:
    """A one-line board of moves, such as `RRD` or `>>v`, never leads off the board."""

    def inside(case: Case) -> Mask:
        moves = [_MOVES.get(letter, (0, 0)) for letter in case.values[word].tolist()]
        cells = _cells(case, start)[0] + np.cumsum(moves, axis=0)
        return np.logical_and.accumulate(((cells >= 0) & (cells < case.shape)).all(axis=1))

    return Promise(
        f"the moves from {_in_words(start)} stay on the board",
        lambda case: inside(case).all(),
        repair=lambda case, rng: case.but(**{word: case.values[word][inside(case)]}),
    )


def count(value: Value, least: int, most: int | None = None) -> Promise:
    """How many cells hold a value."""

    def repair(case: Case, rng: Random) -> Case:
        board, places = case.board.copy(), np.flatnonzero(case.where(value)).tolist()
        plain = _commonest(board[board != value], value)
        if most is not None and len(places) > most:
            board.flat[rng.sample(places, len(places) - most)] = plain
        elif len(places) < least <= len(free := np.flatnonzero(board == plain).tolist()):
            board.flat[rng.sample(free, least - len(places))] = value
        return case.but(board=board)

    def holds(case: Case) -> bool:
        return bool(least <= case.where(value).sum() <= (case.area if most is None else most))

    if most is None:
        amount = "at least"
    else:
        amount = "exactly" if most == least else f"{least} to" if least else "at most"
    text = f"{value} is on {amount} {counted(least if most is None else most, 'cell')}"
    return Promise(text, holds, repair=repair)


def regions(value: Value, number: int) -> Promise:
    """How many regions the cells with a value make, where only sides join them."""

    def repair(case: Case, rng: Random) -> Case:
        labels = regions_of(Grid(case.where(value)))
        smaller = 1 + np.argsort(-np.bincount(labels.ravel())[1:], kind="stable")[number:]
        plain = _commonest(case.board[labels == 0], value)
        return case.but(board=np.where(np.isin(labels, smaller), plain, case.board))

    def holds(case: Case) -> bool:
        return bool(regions_of(Grid(case.where(value))).max() == number)

    return Promise(f"the {value} cells make {counted(number, 'region')}", holds, repair=repair)


def border(value: Value, *doors: Value) -> Promise:
    """The border holds this value, but for some marks, which are always on it."""

    def bordered(case: Case, rng: Random) -> Case:
        board, rim = case.board.copy(), on_edges(case.board.shape)
        board[case.where(*doors)] = _commonest(board, value)
        board[rim] = value
        board.flat[rng.sample(np.flatnonzero(rim).tolist() * len(doors), len(doors))] = doors
        return case.but(board=board)

    def holds(case: Case) -> bool:
        rim = on_edges(case.board.shape)
        return bool(case.where(value, *doors)[rim].all() and not case.where(*doors)[~rim].any())

    but = f", but for {' and '.join(map(str, doors))}" if doors else ""
    return Promise(f"the border is {value}{but}", holds, repair=bordered)


def distinct() -> Promise:
    def spread(case: Case, rng: Random) -> Case:
        rising, steps = np.sort(case.board, axis=None), np.arange(case.board.size)
        return case.but(board=(np.maximum.accumulate(rising - steps) + steps)[_ranks(case.board)])

    def holds(case: Case) -> bool:
        return len(np.unique(case.board)) == int(case.board.size)

    return Promise("no two cells are equal", holds, repair=spread)


def numbered(first: int) -> Promise:
    return _unchanged_by(f"the cells are numbered from {first}", lambda b: first + _ranks(b))


def ordered(axis: int, falling: bool = False) -> Promise:
    """Each column is in order along axis 0, and each row along axis 1."""
    text = f"each {('column', 'row')[axis]} is in {'falling' if falling else 'rising'} order"
    return _unchanged_by(text, lambda b: -np.sort(-b, axis) if falling else np.sort(b, axis))


def symmetric() -> Promise:
    def mirrored(board: AnyArray) -> AnyArray:
        side = min(board.shape)
        square: AnyArray = np.where(
            np.tri(side, dtype=bool), board[:side, :side], board.T[:side, :side]
        )
        return square

    return _unchanged_by("the board is symmetric about its diagonal", mirrored)


def diagonal(value: Value) -> Promise:
    text = f"the diagonal is {value}"
    return _unchanged_by(text, lambda board: np.where(np.eye(*board.shape), value, board))


def _unchanged_by(text: str, change: Callable[[AnyArray], AnyArray]) -> Promise:
    return Promise(
        text,
        lambda case: np.array_equal(change(case.board), case.board),
        repair=lambda case, rng: case.but(board=change(case.board)),
    )


def _values(case: Case, formula: str, each: str = "") -> Iterator[Any]:
    scope = {"rows": case.shape[0], "cols": case.shape[1], **case.values}
    scope["count"] = lambda value: case.where(value).sum()
    items = case.values[each] if each else [case]
    return (eval(compiled(formula), scope | item.values) for item in items)


def _cells(case: Case, place: Place, each: str = "") -> list[Cell]:
    if not isinstance(place, tuple):
        return [*map(tuple, np.argwhere(case.where(place)).tolist())]
    return list(_values(case, "{}, {}".format(*place), each))


def _in_words(place: Place) -> str:
    if not isinstance(place, tuple):
        return str(place)
    return _CORNERS.get(place) or "the cell at ({}, {})".format(*place)


def _ranks(board: AnyArray) -> AnyArray:
    return np.argsort(np.argsort(board, axis=None, kind="stable")).reshape(board.shape)


def _commonest(cells: AnyArray, default: Value) -> Any:
    values, counts = np.unique(cells, return_counts=True)
    return values[counts.argmax()] if cells.size else default
