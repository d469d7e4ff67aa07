# Finds the few moves from a cell that could improve a label, under any rules and with no branch.
#
# It needs only a lower bound on a step's cost: `steps.pxd` then decides on each move that is left.
# It reads the neighbours in strips of four along a row, and each has a place: a bit in a word.

from libc.stdint cimport INT32_MAX, uint8_t, uint64_t
from libc.string cimport memset

from ..basics.bits cimport (
    Pair, add_pairs, bits_of_four, four_less, load_floats, multiply_pairs, pair_of, prefetch,
    with_four_marks
)
from ..basics.numbers cimport number
from ..shared.terrain cimport FRESH, WALL, Move, Plane

cdef enum:
    MOST_STRIPS = 16


cdef struct Strip:
    # A step costs at least its weight times the cost that counts: its cell's, its neighbour's, or
    # their mean.
    double weights[4]
    Py_ssize_t offset
    Py_ssize_t plain_offset


cdef struct Sieve:
    bint counts_own_cost
    int far_cost_size
    int count  # Of strips, or 0 if there would be too many.
    Strip strips[MOST_STRIPS]
    # The places that a move ends at, and which move that is.
    uint64_t used
    uint8_t moves[4 * MOST_STRIPS]
    # From a position outside these, some strip would leave the arrays.
    Py_ssize_t first
    Py_ssize_t last


cdef inline void make_sieve(Sieve* sieve, const Plane* plane) noexcept nogil:
    cdef Py_ssize_t size = <Py_ssize_t>plane.rows * plane.cols
    cdef int index, place = 0
    cdef const Move* move
    cdef Strip* strip = NULL
    memset(sieve, 0, sizeof(Sieve))
    sieve.counts_own_cost = plane.takes_mean or plane.inward or not plane.cost_size
    sieve.far_cost_size = plane.cost_size if plane.takes_mean or not plane.inward else 0
    sieve.last = size - 4
    index = next_move(plane, -INT32_MAX)
    while index >= 0:
        move = &plane.moves[index]
        if strip != NULL:
            place = move.offset - strip.offset
        if strip == NULL or place >= 4 or place != move.plain_offset - strip.plain_offset:
            if sieve.count == MOST_STRIPS:
                sieve.count = 0
                return
            strip, place = &sieve.strips[sieve.count], 0
            strip.offset, strip.plain_offset = move.offset, move.plain_offset
            sieve.first = max(sieve.first, -move.plain_offset)
            sieve.last = min(sieve.last, size - 4 - move.plain_offset)
            sieve.count += 1
        strip.weights[place] = 0 if move.has_other_costs else move.length
        place += 4 * (sieve.count - 1)
        sieve.moves[place] = index
        sieve.used |= <uint64_t>1 << place
        index = next_move(plane, move.offset)


cdef inline int next_move(const Plane* plane, Py_ssize_t offset) noexcept nogil:
    """The index of the one with the least offset above this, or -1."""
    cdef int index, found = -1
    for index in range(plane.move_count):
        if offset < plane.moves[index].offset:
            if found < 0 or plane.moves[index].offset < plane.moves[found].offset:
                found = index
    return found


cdef inline uint64_t sift(
    const Sieve* sieve,
    const number* costs,
    const double* labels,
    const uint8_t* marks,
    Py_ssize_t ahead,
    double own_cost,
) noexcept nogil:
    """The places whose label a step may improve. Each array is given from the cell's own item.

    `costs` is NULL if the neighbours' do not count. It asks for the memory of the cell that is so
    far `ahead`.
    """
    cdef Pair low, high, own = pair_of(own_cost, own_cost), here = pair_of(labels[0], labels[0])
    cdef uint64_t better = 0
    cdef const Strip* strip = sieve.strips + sieve.count
    cdef const number* cost
    cdef Py_ssize_t soon
    while strip != sieve.strips:
        strip -= 1
        soon = ahead + strip.plain_offset
        prefetch(<void*>(<size_t>labels + 8 * soon))  # A pointer may not leave its array.
        prefetch(<void*>(<size_t>labels + 8 * (soon + 3)))
        low = high = own
        if costs != NULL:
            prefetch(<void*>(<size_t>costs + sizeof(number) * (soon + 1)))
            cost = costs + strip.plain_offset
            if number is float:
                load_floats(cost, &low, &high)
            else:
                low, high = pair_of(cost[0], cost[1]), pair_of(cost[2], cost[3])
            if sieve.counts_own_cost:
                low = multiply_pairs(add_pairs(low, own), pair_of(0.5, 0.5))
                high = multiply_pairs(add_pairs(high, own), pair_of(0.5, 0.5))
        low = add_pairs(here, multiply_pairs(low, pair_of(strip.weights[0], strip.weights[1])))
        high = add_pairs(here, multiply_pairs(high, pair_of(strip.weights[2], strip.weights[3])))
        flags = four_less(low, high, labels + strip.plain_offset)
        flags = with_four_marks(flags, marks + strip.offset, FRESH, WALL)
        better = better << 4 | bits_of_four(flags)
    return better & sieve.used
