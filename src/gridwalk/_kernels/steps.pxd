# The rule for a step, stated once for every kernel that takes any moves.
#
# A search steps from `cell`, at `position`, by one of its plane's moves. On an inward plane the
# moves are reversed, so the walker's own step is the opposite one, and ends at `cell`.

from libc.stdint cimport int32_t, uint8_t

from gridwalk._kernels.terrain cimport WALL, Move, Plane


cdef inline bint may_step(
    const Plane* plane, const uint8_t* marks, int32_t cell, const Move* move
) noexcept nogil:
    return marks[cell + move.offset] != WALL and way_is_clear(plane, marks, cell, move)


cdef inline bint way_is_clear(
    const Plane* plane, const uint8_t* marks, int32_t cell, const Move* move
) noexcept nogil:
    """All of `may_step` but the far cell's own wall, which some loops test without a branch."""
    return not plane.guards_corners or (
        (marks[cell + move.first_side] != WALL) & (marks[cell + move.second_side] != WALL)
    )


cdef inline double step_price(
    const Plane* plane, int32_t position, const Move* move
) noexcept nogil:
    return move.length * cost_at(plane, position if plane.inward else position + move.plain_offset)


cdef inline bint prices_are_lengths(const Plane* plane) noexcept nogil:
    return plane.cost == NULL and plane.small_cost == NULL


cdef inline double cost_at(const Plane* plane, int32_t position) noexcept nogil:
    if plane.small_cost != NULL:
        return plane.small_cost[position]
    return plane.cost[position] if plane.cost != NULL else 1
