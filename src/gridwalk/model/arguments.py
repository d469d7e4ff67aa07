"""The one gate for the cells and numbers that callers pass."""

import math
from collections.abc import Iterable, Sequence
from numbers import Real
from operator import index
from typing import Any, TypeAlias

import numpy as np

from gridwalk.model.arrays import AnyArray, Cells, gaps_in
from gridwalk.model.errors import InputError, warn
from gridwalk.model.words import quoted

Cell: TypeAlias = tuple[int, int]
Shape: TypeAlias = tuple[int, int]
CellLike: TypeAlias = Sequence[int] | AnyArray
CellsLike: TypeAlias = CellLike | Iterable[CellLike]

_PASS_THE_MASK = "if they came from np.where(mask), pass the mask itself"


def as_pair(value: Any, name: str, form: str = "(row, col)") -> tuple[int, int]:
    try:
        first, second = value
        if not isinstance(value, set | frozenset):
            return index(first), index(second)
    except (TypeError, ValueError):
        pass
    raise InputError(f"{name} must be two whole numbers, {form}, not {quoted(value)}")


def as_cell(value: Any, shape: Shape, name: str) -> Cell:
    if type(value) is tuple and len(value) == 2:  # The usual case, kept short for short queries.
        row, col = value
        if type(row) is int is type(col) and 0 <= row < shape[0] and 0 <= col < shape[1]:
            return value
    row, col = cell = as_pair(value, name)
    if not (0 <= row < shape[0] and 0 <= col < shape[1]):
        raise InputError(f"{name} {quoted(cell)} is outside the {shape[0]}×{shape[1]} grid")
    return cell


def as_cells(values: Any, shape: Shape, name: str) -> Cells:
    """One cell, many, or a mask's, as a new N×2 array. `name` is what one of them is called."""
    if type(values) is list and _are_few_plain_cells(values, shape):
        return np.array(values, np.int32)
    try:
        array = np.asarray(values if isinstance(values, np.ndarray) else list(values))
    except (TypeError, ValueError):
        array = np.empty(())
    if array.dtype == bool and array.ndim == 2:
        if array.shape != shape:
            raise InputError(f"a mask of {name}s has the shape {array.shape}, but the grid {shape}")
        gaps = gaps_in(values)
        return np.argwhere(array if gaps is None else array & ~gaps).astype(np.int32, order="C")
    if array.shape == (0,):
        return np.empty((0, 2), np.int32)
    if array.shape == (2,):
        array = array[None]
    is_like_where = _is_two_index_arrays(values)
    if array.ndim != 2 or array.shape[1] != 2:
        hint = f": {_PASS_THE_MASK}" if is_like_where else ""
        hint = ": a mask must be of bools" if array.shape == shape and not hint else hint
        raise InputError(f"each {name} must be a (row, col) pair; got {quoted(values)}{hint}")
    if is_like_where:
        first, second = map(tuple, array.tolist())
        warn(f"two arrays are read as the {name}s {first} and {second}: {_PASS_THE_MASK}")
    if array.dtype.kind not in "iu":
        array = np.array([as_cell(cell, shape, name) for cell in array.tolist()]).reshape(-1, 2)
    outside = (array < 0) | (array >= shape)
    if np.count_nonzero(outside):
        as_cell(array[outside.argmax() // 2], shape, name)
    return np.array(array, np.int32, order="C")


def _are_few_plain_cells(values: list[Any], shape: Shape) -> bool:
    """For these, Python's checks are quicker than NumPy's."""
    if not 0 < len(values) <= 64:
        return False
    rows, cols = shape
    for cell in values:
        if type(cell) is not tuple or len(cell) != 2:
            return False
        row, col = cell
        if not (type(row) is int is type(col) and 0 <= row < rows and 0 <= col < cols):
            return False
    return True


def _is_two_index_arrays(values: Any) -> bool:
    """As `np.where` gives them: the rows, and then the columns."""
    is_pair = isinstance(values, tuple) and len(values) == 2
    return is_pair and all(isinstance(each, np.ndarray) and each.ndim == 1 for each in values)


def as_whole(value: Any, name: str, least: int | None = 0) -> int:
    try:
        number = index(value)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {quoted(value)}") from None
    if least is not None and number < least:
        raise InputError(f"{name} must be {least} or more, not {quoted(number)}")
    return number


def as_amount(value: Any, name: str) -> float:
    """A number from 0 up, infinity included."""
    if not isinstance(value, Real) or value < 0 or value != value:
        raise InputError(f"{name} must be a number from 0 up, not {quoted(value)}")
    try:
        return float(value)
    except OverflowError:
        return math.inf


def first_cell(mask: AnyArray) -> Cell:
    """The first true cell of a 2-D mask, in reading order."""
    row, col = divmod(int(mask.argmax()), mask.shape[1])
    return row, col
