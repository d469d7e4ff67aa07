# Passes over a map's costs. Most loops do not branch, so the compiler takes several cells a step.

from libc.math cimport INFINITY
from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from ..basics.bits cimport bits_of, number_of
from ..basics.interrupts cimport Interrupts, poll
from ..basics.numbers cimport number_at

cdef enum:
    BLOCK = 256
    MOST_SAMPLES = 128
    # With more loops, a depth-first search must correct too many labels. With fewer bends, other
    # searches pass whole corridors at once.
    CELLS_A_LOOP = 1000
    CELLS_A_BEND = 64


cdef struct Cells:
    const uint8_t* is_open
    const void* costs
    int cost_size  # The bytes of a `number`, or 0 if there are no costs.
    Py_ssize_t size
    Py_ssize_t cols


# It steers only the speed, and never what is cheapest.
cdef struct Sample:
    double usual
    double typical
    # The share of cells that have the usual cost, as all their neighbours do.
    double calm_share


ctypedef fused word:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef inline int find_extremes(
    Cells cells, Py_ssize_t* cheapest, Py_ssize_t* dearest
) except -1 nogil:
    """Their positions, left alone if no cell is open.

    It stops at NaN or a negative cost, which is then the cheapest, or at an infinite one.
    """
    if cells.cost_size == 8:
        return extremes_of(cells, <const uint64_t*>cells.costs, cheapest, dearest)
    if cells.cost_size == 4:
        return extremes_of(cells, <const uint32_t*>cells.costs, cheapest, dearest)
    if cells.cost_size == 2:
        return extremes_of(cells, <const uint16_t*>cells.costs, cheapest, dearest)
    return extremes_of(cells, <const uint8_t*>cells.costs, cheapest, dearest)


cdef inline int extremes_of(
    Cells cells, const word* bits, Py_ssize_t* cheapest, Py_ssize_t* dearest
) except -1 nogil:
    cdef Interrupts interrupts = Interrupts(0, 0, False)
    cdef Py_ssize_t at, end, low, high, first = 0
    cdef double cost, lowest, highest
    while not cells.is_open[first]:
        first += 1
        if first == cells.size:
            return 0
    low = high = first
    lowest = highest = number_at(bits, sizeof(word), first)
    while first < cells.size and lowest >= 0 and highest < INFINITY:
        # A new extreme grows rarer as the blocks grow longer.
        end = min(first + min(16 + first // 4, <Py_ssize_t>BLOCK), cells.size)
        if has_any_outside(cells.is_open + first, bits + first, end - first, bits[low], bits[high]):
            for at in range(first, end):
                cost = number_at(bits, sizeof(word), at)
                if cells.is_open[at] & (not cost >= lowest) & (lowest >= 0):
                    low, lowest = at, cost
                if cells.is_open[at] & (cost > highest):
                    high, highest = at, cost
        first = end
        poll(&interrupts, BLOCK // 16)
    cheapest[0], dearest[0] = low, high
    return 0


cdef inline bint has_any_outside(
    const uint8_t* is_open, const word* bits, Py_ssize_t count, word lowest, word highest
) noexcept nogil:
    """Floats from 0 up are in the order of their bits. NaN and negative ones count as outside."""
    cdef Py_ssize_t at
    cdef word found = 0
    for at in range(count):
        if sizeof(word) < 4:
            found |= is_open[at] & ((bits[at] < lowest) | (bits[at] > highest))
        else:
            found |= is_open[at] & (
                (bits[at] | bits[at] - lowest | highest - bits[at]) >> (8 * sizeof(word) - 1)
            )
    return found != 0


cdef inline int mark_others(Cells cells, double cost, uint8_t* marks) except -1 nogil:
    """Marks the open cells that have another cost than this."""
    if cells.cost_size == 8:
        return others_of(cells, <const uint64_t*>cells.costs, cost, marks)
    if cells.cost_size == 4:
        return others_of(cells, <const uint32_t*>cells.costs, cost, marks)
    if cells.cost_size == 2:
        return others_of(cells, <const uint16_t*>cells.costs, cost, marks)
    return others_of(cells, <const uint8_t*>cells.costs, cost, marks)


cdef inline int others_of(
    Cells cells, const word* bits, double cost, uint8_t* marks
) except -1 nogil:
    cdef Interrupts interrupts = Interrupts(0, 0, False)
    cdef const uint8_t* is_open = cells.is_open
    cdef Py_ssize_t at, first = 0
    cdef uint32_t differs
    cdef word wanted = <word>cost if sizeof(word) < 4 else 0
    while first < cells.size:
        for at in range(first, min(first + 16 * BLOCK, cells.size)):
            if word is uint64_t:  # Older processors cannot compare several of these at once.
                differs = (bits[at] ^ bits_of(cost)) >> 32 | <uint32_t>(bits[at] ^ bits_of(cost))
                marks[at] = is_open[at] & (differs != 0)
            elif word is uint32_t:
                marks[at] = is_open[at] & ((<const float*>bits)[at] != <float>cost)
            else:
                marks[at] = is_open[at] & (bits[at] != wanted)
        first += 16 * BLOCK
        poll(&interrupts, BLOCK)
    return 0


cdef inline Sample sample_of(Cells cells, double otherwise) noexcept nogil:
    """The cells depend only on the shape, so an edited grid has the same sample as a new one."""
    cdef Py_ssize_t[MOST_SAMPLES] sample_rows, sample_cols
    cdef Py_ssize_t at, row, col, cols = cells.cols, rows = cells.size // cols
    cdef Py_ssize_t count = 0, lead = 0, dear = 0, calm = 0
    cdef uint64_t index, logarithms = 0
    cdef double cost, usual = 0
    for index in range(1, 1 + min(<Py_ssize_t>MOST_SAMPLES, 16 + cells.size // 64)):
        # Multiples of two irrational numbers cover a rectangle evenly, and follow no pattern in it.
        row = sample_rows[count] = (index * 0xC13FA9A902A6328FULL >> 32) * rows >> 32
        col = sample_cols[count] = (index * 0x91E10DA5C79E7B1DULL >> 32) * cols >> 32
        count += cells.is_open[row * cols + col]
    if not count:
        return Sample(otherwise, otherwise, 0)
    for at in range(count):  # Boyer and Moore's vote (1991).
        cost = number_at(cells.costs, cells.cost_size, sample_rows[at] * cols + sample_cols[at])
        usual = usual if lead else cost
        lead += 1 if cost == usual else -1
        if cost > 0:  # A double's bits are nearly its logarithm.
            logarithms, dear = logarithms + (bits_of(cost) >> 32), dear + 1
    for at in range(count):
        calm += is_calm(cells, rows, sample_rows[at], sample_cols[at], usual)
    cdef double typical = number_of(logarithms // max(dear, 1) << 32)
    return Sample(usual, typical, <double>calm / count)


cdef inline bint is_calm(
    Cells cells, Py_ssize_t rows, Py_ssize_t row, Py_ssize_t col, double usual
) noexcept nogil:
    cdef Py_ssize_t near_row, at, cols = cells.cols
    if number_at(cells.costs, cells.cost_size, row * cols + col) != usual:
        return False
    for near_row in range(max(row - 1, 0), min(row + 2, rows)):
        for at in range(near_row * cols + max(col - 1, 0), near_row * cols + min(col + 2, cols)):
            if cells.is_open[at] & (number_at(cells.costs, cells.cost_size, at) != usual):
                return False
    return True


cdef inline bint is_a_maze(Cells cells) except -1 nogil:
    """Its loops are how far the open cells' joins outnumber them. Open ground ends that early."""
    cdef Interrupts interrupts = Interrupts(0, 0, False)
    cdef const uint8_t* is_open = cells.is_open
    cdef int32_t loops = 0, bends = 0
    cdef Py_ssize_t at, end, first = 0, cols = cells.cols, last_row = cells.size - cols
    cdef Py_ssize_t most = cells.size // CELLS_A_LOOP
    cdef int8_t surplus
    # A row's joins downwards are counted before the cells that they join.
    while first < last_row and loops <= most + cols:
        end = min(first + (1 + BLOCK // cols) * cols, last_row)
        for at in range(first, end - 1):
            surplus = joins_rightwards(is_open + at, cols) + (is_open[at] & is_open[at + cols])
            loops += <int8_t>(surplus - is_open[at])
            bends += is_open[at] & is_open[at + 1] & is_open[at + cols]
        loops += (is_open[end - 1] & is_open[end - 1 + cols]) - is_open[end - 1]
        while first + cols < end:  # One row's end does not join the next one's start.
            first += cols
            loops -= joins_rightwards(is_open + first - 1, cols)
        first = end
        poll(&interrupts, 1 + (BLOCK + cols) // 16)
    for at in range(last_row, cells.size):
        loops -= is_open[at] > (0 if at == last_row else is_open[at - 1])
    return first == last_row and loops <= most and bends > cells.size // CELLS_A_BEND


cdef inline uint8_t joins_rightwards(const uint8_t* here, Py_ssize_t cols) noexcept nogil:
    """By a side, and by a corner alone."""
    cdef uint8_t own = here[0], right = here[1]
    return (own & right) + ((own ^ right) & (own ^ here[cols]) & (right ^ here[cols + 1]))
