"""Checks and copies the arrays that a caller gives for a grid's layers."""

import math
from collections.abc import Callable, Iterator, ValuesView
from typing import Any

import numpy as np

from gridwalk.model.arguments import Cell
from gridwalk.model.arrays import FEW_VALUES, AnyArray, Mask, apparent_shape, gaps_in
from gridwalk.model.errors import InputError
from gridwalk.model.limits import MAX_CELLS, MAX_EXACT_TOTAL, check_shape

# Names the cell at a flat position of the array being checked.
Locate = Callable[[int], Cell]

PAST_EXACT = (
    "a route's total over these integer costs could pass 2**53, where floats stop being exact: "
    "scale them down, or pass floats to accept rounding"
)


def listed(values: Any) -> Any:
    """NumPy would take an iterator, or a dict's values, for one object."""
    is_plain = not hasattr(values, "__iter__") or type(values) is np.ndarray
    return values if is_plain or not isinstance(values, Iterator | ValuesView) else list(values)


def as_numbers(values: Any, name: str, masked_as: float, most: int = MAX_CELLS) -> AnyArray:
    """`values` as a numeric array, not yet copied. A masked array's gaps become `masked_as`.

    Far more than the `most` that could be used are refused unread.
    """
    if math.prod(shape := apparent_shape(values)) > max(most, FEW_VALUES):
        if most == MAX_CELLS and len(shape) in (2, 3):
            check_shape(shape)
        raise InputError(f"{name} has the shape {shape}, but it can have at most {most:,} values")
    try:
        array = np.asarray(values)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be rectangular, but its rows differ in length") from None
    if array.dtype == object and array.size and all(type(item) is int for item in array.flat):
        if name == "cost" and max(array.flat) > MAX_EXACT_TOTAL:
            raise InputError(PAST_EXACT)
        array = np.array(array.tolist())
    if array.dtype.kind not in "biuf":
        hint = "; gridwalk.parse reads a text map" if array.dtype.kind in "US" else ""
        raise InputError(f"{name} must hold numbers or booleans, not {array.dtype}{hint}")
    gaps = gaps_in(values)
    return array if gaps is None else np.where(gaps, masked_as, array)


def as_mask(array: AnyArray, locate: Locate) -> Mask:
    if array.dtype == bool:
        return array
    if array.dtype.kind == "f" or array.min() < 0 or array.max() > 1:
        odd = (array != 0) & (array != 1)
        if odd.any():
            position = int(odd.argmax())
            raise InputError(
                f"passable must be bool or 0/1, but cell {locate(position)} is "
                f"{array.flat[position]}; costs go in cost="
            )
    return array.astype(bool, "C")


def open_cells(mask: Mask, cost: AnyArray, locate: Locate) -> Mask:
    """The cells of `mask` whose cost is finite. Refuses NaN and negative costs among them."""
    if cost.dtype.kind == "u":
        return mask
    invalid = mask & ~(cost >= 0)
    if invalid.any():
        position = int(invalid.argmax())
        raise InputError(
            f"the cost of cell {locate(position)} is {cost.flat[position]:g}: "
            "a cost is a number from 0 up, or inf for a wall"
        )
    passable: Mask = mask & (cost != np.inf)
    return passable


def cost_ceiling(passable: Mask, cost: AnyArray | None) -> float:
    """At least the sum of the passable cells' costs: a route enters no cell twice."""
    if cost is None or cost.dtype.kind == "u":
        return float(passable.size * (1 if cost is None else 256**cost.itemsize - 1))
    with np.errstate(over="ignore"):
        return float(cost.sum(dtype=np.float64, where=passable))


def check_ceiling(most: float) -> None:
    # Twice, since A* adds its heuristic to the distance so far.
    if not math.isfinite(2 * most):
        raise InputError("a route's total could overflow a float: scale the costs or lengths down")


def check_exact(
    passable: Mask,
    integers: AnyArray | None,
    ceiling: float,
    longest: float,
    room: int = MAX_EXACT_TOTAL,
) -> None:
    """Refuse integer costs, or None for all 1, whose total along a route could pass `room`."""
    if 2 * ceiling * longest < room:
        return
    if room < 0 or ceiling > 2 * MAX_EXACT_TOTAL:
        raise InputError(PAST_EXACT)
    # Near the limit the float sum has rounded, so add again in integers.
    amounts = passable if integers is None else integers[passable].astype(np.int64)
    if int(amounts.sum()) > room / longest:
        raise InputError(PAST_EXACT)
