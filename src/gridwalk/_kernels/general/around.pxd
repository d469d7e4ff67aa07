# Tries all of a cell's four or eight compass moves at once, with no branch on any of them.
#
# It restates `steps.pxd` for the rules in `has_around`, with the same sums to the last bit.
# The neighbours are in reading order, and each has a place: a bit, a byte, or half of a pair.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport abs

from ..basics.bits cimport (
    Pair, add_pairs, bits_where_equal, bits_where_less, load_word, multiply_pairs, pair_of,
    store_pair
)
from ..basics.numbers cimport number
from ..shared.terrain cimport BY_MOVE, COST, FRESH, LINKS, MEAN, WALL, Plane, has_only, move_towards
from .best_first cimport queued


# As a pointer's type, these give each number of moves a loop of its own.
ctypedef uint8_t Four
ctypedef uint32_t Eight
ctypedef fused Compass:
    Four
    Eight


cdef struct Neighbour:
    # Added to a cell, it gives the neighbour with its new mark, as they are queued.
    uint64_t item
    int32_t plain_offset
    # The places around the neighbour that a step from it could label better than this cell has.
    uint32_t onward


cdef struct Around:
    # A step's cost is its weight times the sum of the costs that count: its cell's, its
    # neighbour's, or both.
    bint counts_own_cost
    const void* far_costs
    int far_cost_size
    double weights[8]
    Neighbour neighbours[8]
    # From the places that are walls to those that may be stepped to.
    uint8_t past_walls[256]
    # For a set of places, how many there are, and a byte for each.
    uint8_t counts[256]
    uint64_t listed[256]


cdef inline bint has_around(const Plane* plane) noexcept nogil:
    # A cell with a link goes to the heap.
    return has_only(plane, COST | MEAN | LINKS) and plane.compass_moves in (4, 8)


cdef inline void make_around(Around* around, const Plane* plane) noexcept nogil:
    cdef int down, right, index, other, apart, walls, count = 0
    cdef int[8] needed, downs, rights
    around.counts_own_cost = plane.takes_mean or plane.inward or not plane.cost_size
    cdef bint is_king = plane.compass_moves == 8 and not around.counts_own_cost
    around.far_costs = plane.costs
    around.far_cost_size = plane.cost_size if plane.takes_mean or not plane.inward else 0
    for down in range(-1, 2):
        for right in range(-1, 2):
            if 0 < down * down + right * right <= plane.compass_moves // 4:
                index = move_towards(plane, down, right)
                move = &plane.moves[index]
                around.weights[count] = move.length * (0.5 if plane.takes_mean else 1)
                around.neighbours[count] = Neighbour(
                    queued(0, BY_MOVE + index) + move.offset, move.plain_offset, 0
                )
                needed[count] = 1 << count
                if move.is_guarded:
                    needed[count] |= 1 << (1 if down < 0 else 6) | 1 << (3 if right < 0 else 4)
                is_king &= move.length == plane.moves[0].length and not move.is_guarded
                downs[count], rights[count] = down, right
                count += 1
    for index in range(count):
        for other in range(count):
            # A king who pays only for the cell entered gains nothing by two steps for one.
            apart = max(abs(downs[index] + downs[other]), abs(rights[index] + rights[other]))
            around.neighbours[index].onward |= (apart > is_king) << other
    for index in range(0 if around.past_walls[0] else count):  # These depend on the moves alone.
        for walls in range(256):
            around.past_walls[walls] |= ((walls & needed[index]) == 0) << index
            if walls >> index & 1:
                around.listed[walls] |= <uint64_t>index << 8 * around.counts[walls]
                around.counts[walls] += 1


cdef inline uint64_t marks_around(
    const uint8_t* marks, Py_ssize_t stride, bint has_eight
) noexcept nogil:
    cdef const uint8_t* above = marks - stride
    cdef const uint8_t* below = marks + stride
    cdef uint64_t left = (marks - 1)[0], right = marks[1]
    if has_eight:
        return load_word(above - 1) << 40 >> 40 | left << 24 | right << 32 | (
            load_word(below - 1) << 40
        )
    return above[0] | left << 8 | right << 16 | <uint64_t>below[0] << 24


cdef inline void read_around(
    const number* here, Py_ssize_t cols, bint has_eight, Pair* pairs
) noexcept nogil:
    cdef const number* above = here - cols - 1
    cdef const number* left = here - 1
    cdef const number* below = here + cols - 1
    if has_eight:
        pairs[0], pairs[1] = pair_of(above[0], above[1]), pair_of(above[2], left[0])
        pairs[2], pairs[3] = pair_of(left[2], below[0]), pair_of(below[1], below[2])
    else:
        pairs[0], pairs[1] = pair_of(above[1], left[0]), pair_of(left[2], below[1])


cdef inline int improvements(
    const Around* around,
    bint has_eight,
    uint64_t marks,
    const double* labels,
    Py_ssize_t at,
    Py_ssize_t cols,
    double own_cost,
    double* distances,
) noexcept nogil:
    """The places whose label a step from `at` improves. `distances` gets each step's."""
    cdef Pair costs[4]
    cdef Pair known[4]
    cdef Pair distance, here = pair_of(labels[at], labels[at]), own = pair_of(own_cost, own_cost)
    cdef int pair, better = bits_where_equal(marks, FRESH)
    if around.far_cost_size == 8:
        read_around(<const double*>around.far_costs + at, cols, has_eight, costs)
    elif around.far_cost_size == 4:
        read_around(<const float*>around.far_costs + at, cols, has_eight, costs)
    elif around.far_cost_size == 2:
        read_around(<const uint16_t*>around.far_costs + at, cols, has_eight, costs)
    elif around.far_cost_size:
        read_around(<const uint8_t*>around.far_costs + at, cols, has_eight, costs)
    else:
        costs[0] = costs[1] = costs[2] = costs[3] = pair_of(0, 0)
    read_around(labels + at, cols, has_eight, known)
    for pair in range(4 if has_eight else 2):
        distance = pair_of(around.weights[2 * pair], around.weights[2 * pair + 1])
        distance = add_pairs(here, multiply_pairs(distance, add_pairs(costs[pair], own)))
        store_pair(distances + 2 * pair, distance)
        better |= bits_where_less(distance, known[pair]) << 2 * pair
    return better & around.past_walls[bits_where_equal(marks, WALL)]
