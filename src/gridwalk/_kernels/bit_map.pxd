from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from gridwalk._kernels.bits cimport leading_zeros, load_word, trailing_zeros


# A bit a cell, set where passable, line after line. At least one wall bit ends each line, and
# walls surround the whole, so a scan may read a word and a line past either end.
cdef struct Lines:
    uint8_t* bits
    int64_t stride  # Bytes a line.


cdef class BitMap:
    cdef object shape
    cdef object array
    cdef Lines rows
    cdef Lines cols


cdef enum:
    # A scan rests after about this many cells, so that a near goal costs little on a huge map.
    SCAN_LIMIT = 448


cdef struct Scan:
    int32_t length  # Passable cells crossed.
    bint is_stop  # False if it ended at a wall.


cdef inline bint is_open(Lines lines, int64_t line, int64_t along) noexcept nogil:
    return (lines.bits[line * lines.stride + (along >> 3)] >> (along & 7)) & 1


cdef inline void set_bit(Lines lines, int64_t line, int64_t along, uint8_t bit) noexcept nogil:
    cdef uint8_t* byte = lines.bits + line * lines.stride + (along >> 3)
    byte[0] = byte[0] & ~(1 << (along & 7)) | bit << (along & 7)


cdef inline Scan scan_forward(Lines lines, int64_t line, int32_t along) noexcept nogil:
    """Runs to a wall, or to a cell where a wall ends in the line to either side."""
    cdef const uint8_t* data = lines.bits + line * lines.stride + (along >> 3)
    cdef int32_t length = -(along & 7)
    cdef uint64_t here, before, after, stops, ahead = ~<uint64_t>1 << (along & 7)
    cdef int bit
    while length < SCAN_LIMIT:
        here = load_word(data)
        before, after = load_word(data - lines.stride), load_word(data + lines.stride)
        stops = (~here | (before & ~(before << 1)) | (after & ~(after << 1))) & ahead
        if stops:
            bit = trailing_zeros(stops)
            here = (here >> bit) & 1
            return Scan(length + bit - 1 + <int32_t>here, here)
        data += 7
        length += 56
        ahead = ~<uint64_t>1
    return Scan(length, True)


cdef inline Scan scan_backward(Lines lines, int64_t line, int32_t along) noexcept nogil:
    cdef const uint8_t* data = lines.bits + line * lines.stride + (along >> 3) - 7
    cdef int32_t length = (along & 7) - 7
    cdef uint64_t here, before, after, stops, ahead = ~<uint64_t>0 >> (8 - (along & 7))
    cdef int bit
    while length < SCAN_LIMIT:
        here = load_word(data)
        before, after = load_word(data - lines.stride), load_word(data + lines.stride)
        stops = (~here | (before & ~(before >> 1)) | (after & ~(after >> 1))) & ahead
        if stops:
            bit = leading_zeros(stops)
            here = (here << bit) >> 63
            return Scan(length + bit - 1 + <int32_t>here, here)
        data -= 7
        length += 56
        ahead = ~<uint64_t>0 >> 1
    return Scan(length, True)
