"""One-way steps between any two cells: teleporters, stairs and ladders."""

import math
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from gridwalk.model.arguments import Cell, Shape, as_amount, as_cell, as_cells, is_unordered
from gridwalk.model.arrays import Cells, Floats, apparent_shape, frozen
from gridwalk.model.errors import InputError
from gridwalk.model.layer_checks import as_numbers
from gridwalk.model.words import quoted


class Links(NamedTuple):
    starts: Cells
    ends: Cells
    costs: Floats
    # The sum of the costs that came as integers, over which totals must stay exact.
    integer_total: int

    def listed(self) -> tuple[tuple[Cell, Cell, float], ...]:
        starts, ends = (map(tuple, cells.tolist()) for cells in (self.starts, self.ends))
        return tuple(zip(starts, ends, self.costs.tolist(), strict=True))


def checked_links(given: Any, shape: Shape) -> Links | None:
    """A link that costs inf can never be taken, so it is left out."""
    if given is not None and (not isinstance(given, Iterable) or isinstance(given, str | Mapping)):
        raise InputError(f"links must be a list of (from_cell, to_cell, cost), not {quoted(given)}")
    if _are_columns(given):
        return _checked_columns(given, shape)
    checked = [
        _checked_link(link, shape, f"links[{at}]")
        for at, link in enumerate(() if given is None else given)
    ]
    if not (kept := [link for link in checked if link[2] < math.inf or link[3]]):
        return None
    starts, ends, costs, integers = zip(*kept, strict=True)
    return Links(
        frozen(np.array(starts, np.int32)),
        frozen(np.array(ends, np.int32)),
        frozen(np.array(costs)),
        sum(integers),
    )


def _are_columns(given: Any) -> bool:
    """Whether it is (starts, ends, costs), and not three links, each of which ends in a number."""
    if not isinstance(given, tuple | list) or len(given) != 3:
        return False
    first = given[0]
    if isinstance(first, np.ndarray):
        return first.ndim == 2
    if not isinstance(first, tuple | list):
        return False
    return not first or math.prod(apparent_shape(first[-1])) > 1


def _checked_columns(given: Any, shape: Shape) -> Links | None:
    starts = as_cells(given[0], shape, "link's start")
    ends = as_cells(given[1], shape, "link's end")
    numbers = as_numbers(given[2], "the links' costs", math.inf)
    if len(ends) != len(starts) or numbers.shape not in ((), (len(starts),)):
        raise InputError(
            f"links has {len(starts):,} starts, {len(ends):,} ends and costs of the shape "
            f"{numbers.shape}: give an end for each start, and one cost or one for each"
        )
    numbers = np.broadcast_to(numbers, len(starts))
    for at in np.flatnonzero(~(numbers >= 0))[:1].tolist():
        as_amount(numbers.item(at), f"links[2][{at}]: the cost")
    if not (kept := numbers < math.inf).any():
        return None
    integer_total = 0 if numbers.dtype.kind == "f" else sum(numbers.tolist())
    costs = numbers[kept].astype(np.float64)
    return Links(frozen(starts[kept]), frozen(ends[kept]), frozen(costs), integer_total)


def _checked_link(link: Any, shape: Shape, name: str) -> tuple[Cell, Cell, float, int]:
    try:
        start, end, cost = [] if is_unordered(link) else link
    except (TypeError, ValueError):
        raise InputError(f"{name} must be (from_cell, to_cell, cost), not {quoted(link)}") from None
    return (
        as_cell(start, shape, f"{name}: the start"),
        as_cell(end, shape, f"{name}: the end"),
        as_amount(cost, f"{name}: the cost"),
        int(cost) if isinstance(cost, Integral) else 0,
    )
