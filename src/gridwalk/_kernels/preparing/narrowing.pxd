# Copies numbers into uint8 or uint16 where that loses nothing. No loop branches on a number, so
# the compiler takes several at once.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from ..basics.bits cimport bits_of, number_of
from ..basics.interrupts cimport Interrupts, poll

cdef enum:
    RUN = 512


cdef struct Numbers:
    const void* data
    int width  # In bytes.
    bint are_floats
    uint64_t most  # That may be copied. It is one less than a power of two.


ctypedef fused wide:
    uint8_t
    uint16_t
    uint32_t
    uint64_t
    float
    double

ctypedef fused narrow:
    uint8_t
    uint16_t


cdef inline Py_ssize_t copy_narrowed(
    Numbers numbers, const uint8_t* counts, Py_ssize_t size, narrow* copy
) except -1 nogil:
    """Returns `size`, or the start of the first run whose numbers do not all fit.

    Where `counts` is given and false, a number is read as 0.
    """
    cdef uint64_t most = numbers.most & <narrow>-1
    if numbers.are_floats and numbers.width == 8:
        return copy_runs(<const double*>numbers.data, counts, size, copy, most)
    if numbers.are_floats:
        return copy_runs(<const float*>numbers.data, counts, size, copy, most)
    if numbers.width == 8:
        return copy_runs(<const uint64_t*>numbers.data, counts, size, copy, most)
    if numbers.width == 4:
        return copy_runs(<const uint32_t*>numbers.data, counts, size, copy, most)
    if numbers.width == 2:
        return copy_runs(<const uint16_t*>numbers.data, counts, size, copy, most)
    return copy_runs(<const uint8_t*>numbers.data, counts, size, copy, most)


cdef inline Py_ssize_t copy_runs(
    const wide* numbers, const uint8_t* counts, Py_ssize_t size, narrow* copy, uint64_t most
) except -1 nogil:
    cdef Interrupts interrupts = Interrupts(0, 0, False)
    cdef Py_ssize_t at, first = 0
    cdef uint64_t whole, wholes = 0, fractions = 0
    cdef wide integer, integers = 0
    cdef double number
    while first < size:
        for at in range(first, min(first + RUN, size)):
            if wide is float or wide is double:
                number = numbers[at]
                if counts != NULL:
                    number = number_of(bits_of(number) & -<uint64_t>counts[at])
                # Adding 2**52 rounds a float, and leaves the whole number in its low bits.
                whole = bits_of(number + 2.0**52) ^ bits_of(2.0**52)
                fractions |= bits_of(number + 2.0**52 - 2.0**52) ^ bits_of(number)
                copy[at], wholes = <narrow>whole, wholes | whole
            else:
                integer = numbers[at] * (1 if counts == NULL else counts[at])
                copy[at], integers = <narrow>integer, integers | integer
        if fractions or (wholes | <uint64_t>integers) > most:
            return first
        first += RUN
        poll(&interrupts, RUN // 16)
    return size
