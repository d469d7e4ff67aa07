"""A map's walls and costs, with what the checks and the choice of a method need to know of them.

A caller's arrays are copied into bytes, which no one can change. Making NumPy's arrays would take
longer than a small search, so that waits until Python asks for them.
"""

import numpy as np

cimport cython
from cpython.buffer cimport (
    PyBUF_STRIDES, PyBuffer_IsContiguous, PyBuffer_Release, PyObject_GetBuffer
)
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memcpy

from ..basics.bits cimport prefer_huge_pages
from ..basics.interrupts cimport Interrupts, poll
from ..basics.memory cimport data_of
from ..basics.numbers cimport number_at
from .narrowing cimport RUN, Numbers, copy_narrowed
from .survey cimport find_extremes, is_a_maze, mark_others, sample_of

cdef enum:
    FEW = 16
    CHUNK = 1 << 20
    HUGE_PAGE = 1 << 21
    MOST_CELLS = 1 << 28  # As in `model/limits.py`.
    # A search keeps a bucket for each whole cost up to the highest.
    HIGHEST_WHOLE = 4095

cdef object ndarray = np.ndarray, BOOL = np.dtype(bool)
cdef dict TYPES = {np.dtype(kind).itemsize: np.dtype(kind) for kind in "BHfd"}


@cython.no_gc
cdef class Ground:
    """It shares these arrays. `cost` is of a kernel's type, or None if every cell costs 1.

    `lowest` is NaN if an open cell's cost is. `extremes` are `cheapest` and `dearest`, if known.
    """

    def __init__(self, passable, cost=None, extremes=None):
        self.shape, self.mask_data, self.open_data = passable.shape, passable, passable
        self.cells.size, self.cells.cols = passable.size, self.shape[len(self.shape) - 1]
        self.cells.is_open = <uint8_t*>data_of(passable, self.cells.size)
        if cost is not None:
            self.cost_data, self.cells.cost_size = cost, cost.itemsize
            self.cells.costs = data_of(cost, self.cells.size * self.cells.cost_size)
        self.survey(extremes)

    cdef int survey(self, object extremes) except -1:
        cdef Cells cells = self.cells
        self.known, self.cheapest, self.dearest = {}, -1, -1
        if extremes is not None:
            self.cheapest, self.dearest = extremes
        elif cells.cost_size:
            find_extremes(cells, &self.cheapest, &self.dearest)
        self.lowest = self.highest = not cells.cost_size
        if self.cheapest >= 0:
            self.lowest = number_at(cells.costs, cells.cost_size, self.cheapest)
            self.highest = number_at(cells.costs, cells.cost_size, self.dearest)
        self.has_one_cost = self.lowest == self.highest
        cdef Sample sample = Sample(self.lowest, self.lowest, 1)
        if not self.has_one_cost:
            sample = sample_of(cells, self.lowest)
        self.usual, self.typical, self.calm_share = sample.usual, sample.typical, sample.calm_share
        self.has_corridors = False
        # A cell that is as good as free must be crossed in order, by the shortest way.
        if len(self.shape) == 2 and self.highest / 2**22 < self.lowest < self.highest:
            self.has_corridors = is_a_maze(cells)
        self.is_near_lowest = 0 < self.typical <= 1.5 * self.lowest
        return 0

    def arrays(self):
        """The mask, its cells whose cost is finite, and the costs or None."""
        mask = passable = ndarray(self.shape, BOOL, self.mask_data)
        if self.open_data is not self.mask_data:
            passable = ndarray(self.shape, BOOL, self.open_data)
        if not self.cells.cost_size:
            return mask, passable, None
        return mask, passable, ndarray(self.shape, TYPES[self.cells.cost_size], self.cost_data)

    @property
    def ceiling(self):
        """At least the sum of the open cells' costs."""
        return self.cells.size * self.highest

    cpdef bint has_whole_costs(self) except -1:
        """Whether every open cell's is a small whole number."""
        if self.highest > HIGHEST_WHOLE or self.highest != <int>self.highest:
            return False
        if self.cells.cost_size <= 1 + (self.highest > 255):
            return True
        cdef Numbers numbers = Numbers(self.cells.costs, self.cells.cost_size, False, 65535)
        if (known := self.known.get("whole")) is None:
            numbers.are_floats = numbers.width > 2
            known = narrowed(numbers, self.cells.is_open, self.cells.size)
            known = self.known.setdefault("whole", known)
        return not isinstance(known, slice)

    cdef Cells whole(self) except *:
        """With the costs in uint8, or else in uint16. It must have whole ones."""
        cdef Cells cells = self.cells
        assert self.has_whole_costs()
        if cells.cost_size > 1 + (self.highest > 255):
            cells.cost_size = 1 + (self.highest > 255)
            cells.costs = data_of(self.known["whole"], cells.size * cells.cost_size)
        return cells

    cdef Cells compact(self) except *:
        """The `whole` ones where there are such, and a search would read enough of them."""
        if self.cells.cost_size > 2 and self.calm_share <= 0.5 and self.has_whole_costs():
            return self.whole()
        return self.cells

    cpdef BitMap bit_map(self):
        known = self.known.get("bit map")
        return known or self.known.setdefault("bit map", packed(self.cells.is_open, self.cells))

    cpdef BitMap odd_cells(self):
        """The open ones that do not have the usual cost."""
        if (known := self.known.get("odd cells")) is None:
            are_odd = new_bytes(self.cells.size)
            mark_others(self.cells, self.usual, start_of(are_odd))
            known = self.known.setdefault("odd cells", packed(start_of(are_odd), self.cells))
        return known


def plain_ground(passable, cost, moves):
    """`copied_ground` for 2-D arrays that need no closer look, or else None."""
    if type(passable) is not ndarray or passable.dtype is not BOOL or len(moves.offsets[0]) != 2:
        return None
    cdef tuple shape = passable.shape
    if len(shape) != 2 or not 0 < <double>shape[0] * <double>shape[1] <= MOST_CELLS:
        return None
    if cost is not None and (type(cost) is not ndarray or cost.shape != shape):
        return None
    cdef Ground ground = copied_ground(passable, cost, shape)
    if ground is None or not ground.lowest >= 0:
        return None
    cdef double length, longest = 0
    for length in <tuple>moves.lengths:
        longest = max(longest, length)
    # Far below the limit of exact totals, or of floats.
    cdef double safe = 2.0**49 if ground.are_integers else 1e200
    return ground if ground.cells.size * ground.highest * longest < safe else None


cpdef Ground copied_ground(passable, cost, tuple shape=None):
    """From a bool array, and None or one of the same shape. None if that does not hold numbers."""
    cdef Ground ground = Ground.__new__(Ground)
    cdef Cells* cells = &ground.cells
    ground.shape, ground.are_integers, cells.size = shape or passable.shape, True, 1
    for cells.cols in ground.shape:
        cells.size *= cells.cols
    if cost is not None and not copy_costs(ground, cost):
        return None
    cdef const void* flags = data_if_plain(passable)
    if flags == NULL:
        flags = data_of(passable := passable.copy(), cells.size)
    ground.mask_data = ground.open_data = copied(flags, cells.size, True)
    cells.is_open = start_of(ground.mask_data)
    ground.survey(None)
    if ground.highest == INFINITY:
        ground.open_data = new_bytes(cells.size)
        mark_others(cells[0], INFINITY, start_of(ground.open_data))
        cells.is_open = start_of(ground.open_data)
        ground.survey(None)
    return ground


cdef object copied(const void* data, Py_ssize_t size, bint are_flags):
    """Pillow's booleans hold the byte 255, and the kernels rely on 1."""
    cdef Interrupts interrupts = Interrupts(0, 0, False)
    cdef Py_ssize_t at, end, first = 0
    copy = new_bytes(size)
    cdef uint8_t* target = start_of(copy)
    while first < size:
        end = first + min(size - first, <Py_ssize_t>CHUNK)
        if are_flags:
            for at in range(first, end):
                target[at] = (<uint8_t*>data)[at] != 0
        else:
            memcpy(target + first, <uint8_t*>data + first, end - first)
        poll(&interrupts, (end - first) // 16)
        first = end
    return copy


cdef int copy_costs(Ground ground, object cost) except -1:
    """In uint8 or uint16 where they allow it, float32 if they came so, and otherwise float64."""
    kind = cost.dtype
    cdef Py_UCS4 letter = kind.kind
    if letter not in "biuf":
        return False
    cdef Numbers numbers = Numbers(NULL, kind.itemsize, letter == "f", 65535)
    cdef Py_ssize_t size = ground.cells.size
    ground.are_integers = not numbers.are_floats
    if numbers.are_floats:
        numbers.width = 4 if numbers.width <= 4 else 8
        wanted = TYPES[numbers.width]
    elif numbers.width == 1 and letter != "u":
        wanted, numbers.width = np.dtype(np.int16), 2
    else:
        wanted = kind if kind.isnative else kind.newbyteorder()
    numbers.data = data_if_plain(cost) if wanted is kind else NULL
    cdef bint is_own = numbers.data == NULL
    if is_own:
        numbers.data = data_of(cost := cost.astype(wanted, "C"), size * numbers.width)
    # Read as unsigned, a negative number is above all the others.
    numbers.most >>= letter == "i" and numbers.width == 2
    data = narrowed(numbers, NULL, size)
    if isinstance(data, slice) and numbers.are_floats and not is_own:
        data = copied(numbers.data, size * numbers.width, False)
    elif isinstance(data, slice):
        cost = cost if numbers.are_floats else cost.astype(float)
        cost.setflags(write=False)
        data = memoryview(cost).cast("B")
    ground.cost_data, ground.cells.costs = data, start_of(data)
    ground.cells.cost_size = len(data) // size
    return True


cdef void* data_if_plain(object array) except? NULL:
    """Its memory, if that is aligned and in reading order."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_STRIDES)
    cdef bint is_plain = PyBuffer_IsContiguous(&view, b"C") and not <size_t>view.buf % view.itemsize
    cdef void* data = view.buf if is_plain else NULL
    PyBuffer_Release(&view)
    return data


cdef object narrowed(Numbers numbers, const uint8_t* counts, Py_ssize_t size):
    """A copy in the narrower type that fits, or else a slice of numbers that fit neither."""
    cdef uint16_t first_few[FEW]
    cdef Py_ssize_t done, width = 1
    # Most arrays show in their first few numbers which type they need.
    if not copy_narrowed(numbers, counts, min(size, FEW), &first_few[0]):
        return slice(0, FEW)
    for done in range(min(size, FEW)):
        width = 2 if first_few[done] > 255 else width
    if width == 1:
        copy = new_bytes(size)
        if copy_narrowed(numbers, counts, size, start_of(copy)) == size:
            return copy
    copy = new_bytes(2 * size)
    done = copy_narrowed(numbers, counts, size, <uint16_t*>start_of(copy))
    return copy if done == size else slice(done, done + RUN)


cdef BitMap packed(const uint8_t* mask, Cells cells):
    cdef BitMap bit_map = BitMap()
    bit_map.pack(mask, cells.size // cells.cols, cells.cols)
    return bit_map


cdef object new_bytes(Py_ssize_t size):
    """Large ones start on a huge page, where a first touch costs a fraction of what it would."""
    if size < HUGE_PAGE:
        return PyBytes_FromStringAndSize(NULL, size)
    # The spare ends are never touched, so they take no memory.
    block = PyBytes_FromStringAndSize(NULL, size + 2 * HUGE_PAGE)
    cdef size_t first = -<size_t>start_of(block) % HUGE_PAGE
    prefer_huge_pages(start_of(block) + first, size + HUGE_PAGE - 1 & -HUGE_PAGE)
    return memoryview(block)[first : first + size]


cdef inline uint8_t* start_of(object data) except NULL:
    return <uint8_t*>(PyBytes_AsString(data) if type(data) is bytes else data_of(data, len(data)))
