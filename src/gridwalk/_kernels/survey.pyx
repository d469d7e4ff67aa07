"""Reads a grid's costs, for the choice of a method."""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t

from gridwalk._kernels.bits cimport bits_of, number_of
from gridwalk._kernels.interrupts cimport Interrupts, poll
from gridwalk._kernels.memory cimport data_of

cdef enum:
    BLOCK = 256
    MOST_SAMPLES = 256

ctypedef fused number:
    uint8_t
    double

ctypedef fused whole:
    uint8_t
    uint16_t


def extremes(passable, costs):
    """The positions of a cheapest passable cell and a dearest, or None if there is none."""
    cdef Py_ssize_t size = passable.size
    cdef const uint8_t* is_open = <uint8_t*>data_of(passable, size)
    if costs.itemsize == 1:
        return find_extremes(is_open, <uint8_t*>data_of(costs, size), size)
    return find_extremes(is_open, <double*>data_of(costs, 8 * size), size)


cdef object find_extremes(const uint8_t* is_open, const number* costs, Py_ssize_t size):
    cdef Interrupts interrupts = Interrupts(0, 0, False)
    cdef Py_ssize_t at, end, cheapest, dearest, first = 0
    cdef number lowest, highest
    cdef uint8_t has_news
    with nogil:
        while first < size and not is_open[first]:
            first += 1
        cheapest = dearest = first
        while first < size:
            end = min(first + BLOCK, size)
            lowest, highest, has_news = costs[cheapest], costs[dearest], False
            for at in range(first, end):  # With no branch, so that the compiler can widen it.
                has_news |= is_open[at] & ((costs[at] < lowest) | (costs[at] > highest))
            for at in range(first, end if has_news else first):
                cheapest = at if is_open[at] & (costs[at] < costs[cheapest]) else cheapest
                dearest = at if is_open[at] & (costs[at] > costs[dearest]) else dearest
            first = end
            poll(&interrupts, BLOCK // 16)
    return None if cheapest == size else (cheapest, dearest)


def copy_whole(passable, costs, copy):
    """From float64 to uint8 or uint16. Returns the position of a cost that won't go, or None."""
    cdef Py_ssize_t size = passable.size
    cdef const uint8_t* is_open = <uint8_t*>data_of(passable, size)
    cdef const double* numbers = <double*>data_of(costs, 8 * size)
    if copy.itemsize == 1:
        return copy_until_misfit(is_open, numbers, <uint8_t*>data_of(copy, size), size)
    return copy_until_misfit(is_open, numbers, <uint16_t*>data_of(copy, 2 * size), size)


cdef object copy_until_misfit(
    const uint8_t* is_open, const double* costs, whole* copy, Py_ssize_t size
):
    cdef Interrupts interrupts = Interrupts(0, 0, False)
    cdef Py_ssize_t at, first = 0, misfit = -1
    cdef double cost
    with nogil:
        while first < size and misfit < 0:
            for at in range(first, min(first + BLOCK, size)):
                cost = costs[at] if costs[at] > 0 else 0  # A wall's may be anything.
                copy[at] = <whole><int32_t>min(cost, 65536.0)
                misfit = at if is_open[at] & (copy[at] != cost) else misfit
            first += BLOCK
            poll(&interrupts, BLOCK // 16)
    return None if misfit < 0 else misfit


def sample(passable, costs):
    """The majority's cost, the share of cells with no other around them, and a typical cost.

    The cells that it reads depend only on the grid's shape. It is None if all are walls.
    """
    cdef Py_ssize_t rows = passable.shape[0], cols = passable.shape[1]
    cdef const uint8_t* is_open = <uint8_t*>data_of(passable, rows * cols)
    if costs.itemsize == 1:
        return take_sample(is_open, <uint8_t*>data_of(costs, rows * cols), rows, cols)
    return take_sample(is_open, <double*>data_of(costs, 8 * rows * cols), rows, cols)


cdef object take_sample(
    const uint8_t* is_open, const number* costs, Py_ssize_t rows, Py_ssize_t cols
):
    cdef Py_ssize_t positions[MOST_SAMPLES]
    cdef Py_ssize_t at, count = 0, lead = 0, calm = 0, dear = 0
    cdef uint64_t index, logarithms = 0
    cdef double usual = 0
    for index in range(1, 1 + min(<Py_ssize_t>MOST_SAMPLES, 16 + rows * cols // 16)):
        # Multiples of two irrational numbers cover a rectangle evenly, and follow no pattern in it.
        at = ((index * 0xC13FA9A902A6328FULL >> 32) * rows >> 32) * cols
        at += (index * 0x91E10DA5C79E7B1DULL >> 32) * cols >> 32
        positions[count] = at
        count += is_open[at]
    if not count:
        return None
    for at in positions[:count]:  # Boyer and Moore's vote (1991).
        usual = usual if lead else costs[at]
        lead += 1 if costs[at] == usual else -1
        if costs[at] > 0:  # A double's bits are nearly its logarithm.
            logarithms, dear = logarithms + (bits_of(costs[at]) >> 32), dear + 1
    for at in positions[:count]:
        calm += costs[at] == usual and is_calm(is_open, costs, rows, cols, at)
    return usual, <double>calm / count, number_of(logarithms // max(dear, 1) << 32)


cdef bint is_calm(
    const uint8_t* is_open, const number* costs, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t at
) noexcept:
    cdef Py_ssize_t row, col
    for row in range(max(at // cols - 1, 0), min(at // cols + 2, rows)):
        for col in range(max(at % cols - 1, 0), min(at % cols + 2, cols)):
            if is_open[row * cols + col] and costs[row * cols + col] != costs[at]:
                return False
    return True
