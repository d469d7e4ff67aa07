"""What is on each cell, for a walker to read. Tiles do not bear on a step by themselves."""

from typing import Any, NamedTuple

import numpy as np

from gridwalk.model.arguments import Shape
from gridwalk.model.arrays import AnyArray, Bytes, apparent_shape, frozen, gaps_in
from gridwalk.model.errors import InputError
from gridwalk.model.limits import MAX_TILE_KINDS

# NumPy keeps an empty string as the code 0.
_LATIN_1 = ("", *map(chr, range(1, MAX_TILE_KINDS)))


class Tiles(NamedTuple):
    """A cell's tile is `kinds[codes[cell]]`. Some kinds may be on no cell."""

    codes: Bytes
    kinds: tuple[Any, ...]

    def array(self) -> AnyArray:
        return frozen(np.array(self.kinds)[self.codes])


def checked_tiles(given: Any, shape: Shape) -> Tiles:
    given = _split(given, len(shape))
    if apparent_shape(given) != shape:
        raise InputError(f"tiles has the shape {apparent_shape(given)}, but passable {shape}")
    if (gaps := gaps_in(given)) is not None and gaps.any():
        raise InputError("tiles has masked cells: give them a kind, with tiles.filled(kind)")
    try:
        array = np.asarray(given)
        array = np.array(array.tolist()) if array.dtype == object else array
        array = array.astype(str) if array.dtype.kind == "S" else array
    except UnicodeError:
        raise InputError("tiles holds bytes that are not ASCII: decode them first") from None
    except (TypeError, ValueError):
        raise InputError("tiles must be rectangular, but its rows differ in length") from None
    if array.dtype.kind not in "Ubiu" or array.shape != shape:
        raise InputError(f"tiles must hold characters or integers, not {array.dtype}")
    if array.dtype.kind == "U" and array.itemsize > 4 and _has_numbers(given):
        raise InputError("tiles mixes characters with numbers: write each number as text, as '1'")
    if (tiles := tiles_of(array)) is None:
        kinds = len(np.unique(array))
        raise InputError(f"tiles has {kinds:,} kinds, and the limit is {MAX_TILE_KINDS}")
    return tiles


def _has_numbers(given: Any) -> bool:
    """Beside text, NumPy makes text of them, and a walker's `tile == 1` would never hold."""
    return not all(isinstance(each, str | bytes) for each in np.array(given, object).flat)


def _split(given: Any, axes: int) -> Any:
    """With each row that is a string as a list of its characters."""
    if axes == 1:
        return list(given) if isinstance(given, str) else given
    return [_split(each, axes - 1) for each in given] if isinstance(given, list | tuple) else given


def tiles_of(array: AnyArray) -> Tiles | None:
    """None if there are too many kinds. Small values are their own codes, which spares a sort."""
    is_text = array.dtype == np.dtype("U1")
    numbers = array.view(np.uint32) if is_text else array
    if numbers.dtype.kind in "iu" and numbers.min() >= 0 and numbers.max() < MAX_TILE_KINDS:
        kinds = _LATIN_1 if is_text else tuple(range(MAX_TILE_KINDS))
        return Tiles(frozen(numbers.astype(np.uint8, "C")), kinds)
    distinct = np.unique(array)
    if len(distinct) > MAX_TILE_KINDS:
        return None
    codes = distinct.searchsorted(array).astype(np.uint8, "C")
    return Tiles(frozen(codes), tuple(distinct.tolist()))


def text_tiles(codes: AnyArray) -> Tiles | None:
    """`tiles_of` some characters, given as bytes or as 32-bit code points."""
    return Tiles(codes, _LATIN_1) if codes.itemsize == 1 else tiles_of(codes.view("<U1"))
