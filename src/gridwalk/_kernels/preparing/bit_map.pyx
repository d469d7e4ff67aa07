"""A mask as bits, once by rows and once by columns, for scanning either way."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from ..basics.bits cimport pack_eight, pack_sixteen, store_word, transpose_bits
from ..basics.interrupts cimport Interrupts, poll
from ..basics.memory cimport data_of, grown


cdef class BitMap:
    """Made by a `Ground`, or `patched`. One that is shared is never changed."""

    def __dealloc__(self):
        free(self.memory)

    cdef int lay_out(self, int64_t rows, int64_t cols) except -1:
        self.row_count, self.col_count = rows, cols
        self.rows.stride, self.cols.stride = cols // 8 + 1, rows // 8 + 1
        # A guard line and a guard word on each side of each layout.
        cdef int64_t row_guard = self.rows.stride + 8, col_guard = self.cols.stride + 8
        cdef int64_t by_rows = rows * self.rows.stride + 2 * row_guard
        self.size = by_rows + cols * self.cols.stride + 2 * col_guard
        if self.size > self.capacity:
            self.memory = <uint8_t*>grown(self.memory, &self.capacity, self.size, 1)
        self.rows.bits, self.cols.bits = self.memory + row_guard, self.memory + by_rows + col_guard
        return 0

    cdef BitMap copy(self):
        cdef BitMap copy = BitMap()
        copy.lay_out(self.row_count, self.col_count)
        memcpy(copy.memory, self.memory, self.size)
        return copy

    def patched(self, cells, values):
        """A copy with a bool for each of N×2 cells."""
        cdef BitMap copy = self.copy()
        cdef const uint8_t* bits = <uint8_t*>data_of(values, len(cells))
        cdef const int32_t* pairs = <int32_t*>data_of(cells, 8 * len(cells))
        cdef int64_t index
        for index in range(len(cells)):
            set_bit(copy.rows, pairs[2 * index], pairs[2 * index + 1], bits[index])
            set_bit(copy.cols, pairs[2 * index + 1], pairs[2 * index], bits[index])
        return copy

    cdef int pack(self, const uint8_t* mask, int64_t rows, int64_t cols) except -1:
        cdef Interrupts interrupts = Interrupts(0, 0, False)
        cdef int64_t row, block
        self.lay_out(rows, cols)
        with nogil:
            memset(self.memory, 0, self.size)
            for row in range(rows):
                pack_line(mask + row * cols, cols, self.rows.bits + row * self.rows.stride)
                if row % 64 == 63 or row == rows - 1:
                    for block in range((cols + 127) // 128):
                        self.transpose_block(row & ~63, 128 * block)
                        poll(&interrupts, 128)
        return 0

    cdef void transpose_block(self, int64_t top, int64_t left) noexcept nogil:
        """Copies 64×128 cells into the layout by columns. A word may overlap the next line."""
        cdef uint64_t words[128]
        cdef int64_t line, half, count = min(self.row_count - top, 64), stride = self.rows.stride
        cdef uint8_t* data = self.rows.bits + top * stride + left // 8
        for line in range(count):
            words[2 * line], words[2 * line + 1] = load_word(data), load_word(data + 8)
            data += stride
        memset(words + 2 * count, 0, 16 * (64 - count))
        transpose_bits(words)
        stride = self.cols.stride
        data = self.cols.bits + left * stride + top // 8
        cdef bint overlaps = top > 0 and count < 64  # With bits of an earlier band.
        for half in range(2):
            for line in range(min(self.col_count - left - 64 * half, 64)):
                store_word(data, words[2 * line + half] | (load_word(data) if overlaps else 0))
                data += stride


cdef inline void pack_line(const uint8_t* cells, int64_t count, uint8_t* bits) noexcept nogil:
    cdef int64_t index
    cdef uint64_t part, word
    for index in range(count // 64):
        word = 0
        for part in range(4):
            word |= <uint64_t>pack_sixteen(cells + 64 * index + 16 * part) << 16 * part
        store_word(bits + 8 * index, word)
    for index in range(count // 64 * 8, count // 8):
        bits[index] = pack_eight(cells + 8 * index)
    if count >= 8:
        bits[count // 8] = pack_eight(cells + count - 8) >> (8 - count % 8)
    for index in range(count if count < 8 else 0):
        bits[0] |= cells[index] << index
