# Expands a block of cells whose order does not matter, and lists the labels that improve.
#
# The cells are known early, so their memory is asked for ahead of need. The moves worth trying are
# found without a branch, by `around.pxd` or `sieve.pxd`.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from ..basics.bits cimport bits_of, number_of, prefetch, store_word, trailing_zeros
from ..basics.numbers cimport number
from ..shared.steps cimport cost_at, cost_of_step, may_step
from ..shared.terrain cimport BY_MOVE, FRESH, Move, Plane
from .around cimport (
    Around, Compass, Eight, Four, Neighbour, has_around, improvements, make_around, marks_around
)
from .best_first cimport queued
from .sieve cimport Sieve, make_sieve, sift

cdef enum:
    BLOCK = 256
    MOST_GAINS = 8 * BLOCK
    LOOK_AHEAD = 4
    # The steps of so many cells can be numbered in a byte.
    FEW = 32


cdef struct Place:
    int32_t cell
    int32_t position


# A step that is free, or past the cap, is not taken. It is a referral, whose item is the bare cell
# that it leaves.
cdef struct Gain:
    uint64_t item
    double label


cdef struct Block:
    uint8_t* marks
    double* labels
    double limit
    Around around
    Sieve sieve
    Py_ssize_t count
    Place places[BLOCK + LOOK_AHEAD]
    # What expanding them gave.
    Py_ssize_t reached
    bint has_referrals
    Gain* gains_end
    Gain gains[MOST_GAINS + 1]


# What a loop over steps keeps in its registers.
cdef struct Tally:
    uint8_t* marks
    double* labels
    double limit
    Gain* gain
    Py_ssize_t reached
    bint has_referrals


cdef inline void fit_block_to(Block* block, const Plane* plane) noexcept nogil:
    if has_around(plane):
        make_around(&block.around, plane)
    else:
        make_sieve(&block.sieve, plane)


cdef inline void expand_block(Block* block, const Plane* plane) noexcept nogil:
    cdef Place place
    cdef int size = block.sieve.far_cost_size
    block.reached, block.has_referrals, block.gains_end = 0, False, block.gains
    if has_around(plane) and plane.compass_moves == 4:
        expand_all_round(block, plane, <Four*>NULL)
    elif has_around(plane):
        expand_all_round(block, plane, <Eight*>NULL)
    elif not block.sieve.count:
        for place in block.places[: block.count]:
            expand_cell(block, plane, place)
    elif size == 8:
        expand_sifted(block, plane, <const double*>plane.costs)
    elif size == 4:
        expand_sifted(block, plane, <const float*>plane.costs)
    elif size == 2:
        expand_sifted(block, plane, <const uint16_t*>plane.costs)
    else:
        expand_sifted(block, plane, <const uint8_t*>(plane.costs if size else NULL))


cdef inline Tally tally_of(const Block* block) noexcept nogil:
    return Tally(block.marks, block.labels, block.limit, block.gains_end, 0, False)


cdef inline void add_tally(Block* block, const Tally* tally) noexcept nogil:
    block.gains_end, block.reached = tally.gain, block.reached + tally.reached
    block.has_referrals |= tally.has_referrals


cdef inline void expand_cell(Block* block, const Plane* plane, Place place) noexcept nogil:
    cdef Tally tally = tally_of(block)
    cdef int index
    for index in range(plane.move_count):
        try_step(plane, &tally, place, index)
    add_tally(block, &tally)


cdef inline void try_step(const Plane* plane, Tally* tally, Place place, int index) noexcept nogil:
    cdef const Move* move = &plane.moves[index]
    if not may_step(plane, tally.marks, place.cell, move):
        return
    cdef int32_t target = place.cell + move.offset, there = place.position + move.plain_offset
    cdef double distance = tally.labels[place.position]
    cdef double label = distance + cost_of_step(plane, place.position, move)
    cdef int is_fresh = tally.marks[target] == FRESH
    if not is_fresh | (label < tally.labels[there]):
        return
    if label <= distance or label > tally.limit:
        tally.gain[0], tally.has_referrals = Gain(place.cell, label), True
    else:
        tally.labels[there], tally.marks[target] = label, BY_MOVE + index
        tally.gain[0] = Gain(queued(target, BY_MOVE + index), label)
        tally.reached += is_fresh
    tally.gain += 1


cdef inline void expand_sifted(
    Block* block, const Plane* given, const number* costs
) noexcept nogil:
    """`costs` are the neighbours', if those count."""
    cdef const Sieve* sieve = &block.sieve
    cdef Plane plane = given[0]  # The compiler knows that no mark can overwrite this.
    cdef Tally tally = tally_of(block)
    cdef const Place* places = block.places
    cdef uint64_t hopeful[BLOCK]
    cdef uint64_t better
    cdef Py_ssize_t index, at, count = block.count
    for index in range(count):
        at, hopeful[index] = places[index].position, sieve.used
        if sieve.first <= at <= sieve.last:
            hopeful[index] = sift(
                sieve,
                costs if costs == NULL else costs + at,
                tally.labels + at,
                tally.marks + places[index].cell,
                places[index + LOOK_AHEAD].position - at,
                cost_at(&plane, at) if sieve.counts_own_cost else 0,
            )
    for index in range(count):
        better = hopeful[index]
        while better:
            try_step(&plane, &tally, places[index], sieve.moves[trailing_zeros(better)])
            better &= better - 1
    add_tally(block, &tally)


cdef inline void expand_all_round(
    Block* block, const Plane* plane, Compass* compass
) noexcept nogil:
    """It lists the hopeful steps of a few cells, and then takes them. Neither loop must guess."""
    cdef bint has_eight = Compass is Eight
    cdef const Around* around = &block.around
    cdef Py_ssize_t cols = plane.cols, stride = plane.stride, last = (plane.rows - 1) * cols - 1
    cdef size_t cost_size = plane.cost_size
    cdef uint8_t* marks = block.marks
    cdef double* labels = block.labels
    cdef double label, known, limit = block.limit, own_cost = 0
    # A step is numbered by its cell and its place.
    cdef double distances[8 * FEW]
    cdef double own_labels[FEW]
    cdef uint8_t steps[8 * FEW + 8]
    cdef Py_ssize_t cell, at, index, count, step, is_fresh, gains, reached = 0
    cdef const Place* places = block.places
    cdef const Place* end = places + block.count
    cdef Gain* gain
    cdef const Neighbour* neighbour
    cdef uint64_t better, near, item
    while places < end:
        count = 0
        for index in range(min(end - places, <Py_ssize_t>FEW)):
            at = places[index + LOOK_AHEAD].position
            prefetch_rows(labels, 8 * <size_t>at, 8 * cols)
            prefetch_rows(marks, places[index + LOOK_AHEAD].cell, stride)
            if cost_size:
                prefetch_rows(plane.costs, cost_size * at, cost_size * cols)
            cell, at = places[index].cell, places[index].position
            if not cols < at < last:  # Some of its neighbours are outside the arrays.
                expand_cell(block, plane, places[index])
                continue
            if around.counts_own_cost:
                own_cost = cost_at(plane, at)
            own_labels[index], near = labels[at], marks_around(marks + cell, stride, has_eight)
            better = improvements(
                around, has_eight, near, labels, at, cols, own_cost, distances + 8 * index
            )
            store_word(steps + count, around.listed[better] + 0x0808080808080808ULL * index)
            count += around.counts[better]
        gain = block.gains_end
        for index in range(count):
            step = steps[index]
            label, neighbour = distances[step], &around.neighbours[step & 7]
            cell, at = places[step >> 3].cell, places[step >> 3].position + neighbour.plain_offset
            if (label <= own_labels[step >> 3]) | (label > limit):
                gain[0], block.has_referrals = Gain(cell, label), True
                gain += 1
                continue
            item, known = neighbour.item + cell, labels[at]
            is_fresh = marks[<uint32_t>item] == FRESH
            # An earlier step of the list may have done better.
            gains = is_fresh | (label < known)
            labels[at] = number_of(bits_of(known) ^ (bits_of(known) ^ bits_of(label)) & -gains)
            marks[<uint32_t>item] ^= (marks[<uint32_t>item] ^ item >> 32) & -gains
            gain[0] = Gain(item, label)
            gain, reached = gain + gains, reached + is_fresh
        block.gains_end, places = gain, places + min(end - places, <Py_ssize_t>FEW)
    block.reached += reached


cdef inline void prefetch_rows(const void* array, size_t offset, size_t row_size) noexcept nogil:
    cdef size_t address = <size_t>array + offset  # A pointer may not leave its array.
    prefetch(<void*>(address - row_size))
    prefetch(<void*>address)
    prefetch(<void*>(address + row_size))
