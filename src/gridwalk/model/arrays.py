"""Names for the arrays that pass between layers, and how they are made read-only."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Mask: TypeAlias = NDArray[np.bool_]
Bytes: TypeAlias = NDArray[np.uint8]
Floats: TypeAlias = NDArray[np.float64]
Cells: TypeAlias = NDArray[np.int32]
AnyArray: TypeAlias = NDArray[Any]

_Array = TypeVar("_Array", bound=AnyArray)


def frozen(array: _Array) -> _Array:
    """A read-only view. Unlike the owner's, its flag cannot be switched back."""
    array.flags.writeable = False
    return array.view()


def corners(cells: Cells) -> Cells:
    """A walk's ends, and the cells where it turns."""
    kept = np.ones(len(cells), bool)
    kept[1:-1] = np.diff(cells, 2, axis=0).any(axis=1)
    return cells[kept]
