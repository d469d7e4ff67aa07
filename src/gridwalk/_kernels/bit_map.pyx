"""A grid's passable cells as bits, once by rows and once by columns, for scanning either way."""

import numpy as np

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from gridwalk._kernels.bits cimport pack_eight, transpose_eight
from gridwalk._kernels.memory cimport data_of
from gridwalk._kernels.interrupts cimport Interrupts, poll


cdef class BitMap:
    """Made by `pack` or `patch`. One that is shared is never changed."""

    def __cinit__(self, shape, array=None):
        self.shape = shape
        self.rows.stride, self.cols.stride = shape[1] // 8 + 1, shape[0] // 8 + 1
        # Whole 8×8 blocks, with a guard line and a guard word on each side of each layout.
        cdef int64_t body = 8 * self.rows.stride * self.cols.stride
        cdef int64_t row_guard = self.rows.stride + 8, col_guard = self.cols.stride + 8
        size = 2 * (body + row_guard + col_guard)
        self.array = np.zeros(size, np.uint8) if array is None else array
        self.rows.bits = <uint8_t*>data_of(self.array, size) + row_guard
        self.cols.bits = self.rows.bits + body + row_guard + col_guard

    def copy(self):
        return BitMap(self.shape, self.array.copy())

    def patch(self, passable, cells):
        """The bit map of `passable`, which differs from this one's only at `cells`."""
        cdef BitMap copy = self.copy()
        cdef const uint8_t* open_cells = <uint8_t*>data_of(passable, passable.size)
        cdef const int32_t* pairs = <int32_t*>data_of(cells, 8 * len(cells))
        cdef int64_t index, row, col, cols = passable.shape[1]
        for index in range(len(cells)):
            row, col = pairs[2 * index], pairs[2 * index + 1]
            set_bit(copy.rows, row, col, open_cells[row * cols + col])
            set_bit(copy.cols, col, row, open_cells[row * cols + col])
        return copy


def pack(passable):
    cdef BitMap packed = BitMap(passable.shape)
    cdef const uint8_t* open_cells = <uint8_t*>data_of(passable, passable.size)
    cdef int64_t row, rows = passable.shape[0], cols = passable.shape[1]
    cdef Interrupts interrupts = Interrupts(0, 0, False)
    with nogil:
        for row in range(rows):
            pack_line(open_cells + row * cols, cols, packed.rows.bits + row * packed.rows.stride)
            if row % 8 == 7 or row == rows - 1:
                transpose_band(packed.rows, packed.cols, row // 8)
                poll(&interrupts, cols)
    return packed


cdef inline void pack_line(const uint8_t* cells, int64_t count, uint8_t* bits) noexcept nogil:
    cdef int64_t index
    for index in range(count // 8):
        bits[index] = pack_eight(cells + 8 * index)
    for index in range(count & ~7, count):
        bits[index >> 3] |= cells[index] << (index & 7)


cdef inline void transpose_band(Lines rows, Lines cols, int64_t band) noexcept nogil:
    """Copies eight rows into the layout by columns."""
    cdef int64_t block
    cdef uint64_t word
    cdef int line
    for block in range(rows.stride):
        word = 0
        for line in range(8):
            word |= <uint64_t>rows.bits[(8 * band + line) * rows.stride + block] << (8 * line)
        word = transpose_eight(word)
        for line in range(8):
            cols.bits[(8 * block + line) * cols.stride + band] = <uint8_t>(word >> (8 * line))
