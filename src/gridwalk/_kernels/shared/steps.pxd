# The rule for a step, stated once for every kernel that takes any moves.
#
# A search steps from `cell`, at `position`, by one of its plane's moves or links. On an inward
# plane those are reversed, so the walker's own step is the opposite one, and ends at `cell`.

from libc.stdint cimport int32_t, uint8_t

from ..basics.numbers cimport number_at
from .terrain cimport EXITS, LINKS, WALL, Knot, Link, Move, Plane, has_only, position_of


cdef inline bint may_step(
    const Plane* plane, const uint8_t* marks, int32_t cell, const Move* move
) noexcept nogil:
    return marks[cell + move.offset] != WALL and way_is_clear(plane, marks, cell, move)


cdef inline bint way_is_clear(
    const Plane* plane, const uint8_t* marks, int32_t cell, const Move* move
) noexcept nogil:
    """All of `may_step` but the far cell's own wall, which some loops test without a branch."""
    if not plane.limits_moves:
        return True
    if (marks[cell + move.first_side] == WALL) | (marks[cell + move.second_side] == WALL):
        return False
    return not move.has_other_limits or passes_other_limits(plane, marks, cell, move)


cdef inline bint passes_other_limits(
    const Plane* plane, const uint8_t* marks, int32_t cell, const Move* move
) noexcept nogil:
    cdef int32_t index
    for index in range(move.further_count):
        if marks[cell + move.further[index]] == WALL:
            return False
    if marks[cell + move.offset] == WALL:  # It may be the border, which has no position.
        return False
    cdef int32_t position = position_of(plane, cell)
    if move.may_exit != NULL and not move.may_exit[position + move.to_exit]:
        return False
    return not plane.height_size or (
        plane.knots[0].slope
        <= slope_of(plane, position, move)
        <= plane.knots[plane.last_knot].slope
    )


cdef inline double cost_of_step(
    const Plane* plane, int32_t position, const Move* move
) noexcept nogil:
    if move.has_other_costs:
        return cost_with_other_rules(plane, position, move)
    return move.length * cost_per_length(plane, position, move)


cdef inline double cost_with_other_rules(
    const Plane* plane, int32_t position, const Move* move
) noexcept nogil:
    cdef double crossed, cost = cost_per_length(plane, position, move)
    if move.crossed[0] != move.crossed[1]:
        crossed = cost_at(plane, position + move.crossed[0])
        crossed += cost_at(plane, position + move.crossed[1])
        cost = 0.5 * (cost + 0.5 * crossed) if plane.takes_mean else (cost + crossed) / 3
    cost *= move.length
    if move.factor != NULL:
        cost *= move.factor[position + move.to_exit]
    if plane.height_size:
        cost *= slope_factor(plane, slope_of(plane, position, move))
    return cost


cdef inline double slope_of(const Plane* plane, int32_t position, const Move* move) noexcept nogil:
    cdef double rise = number_at(plane.heights, plane.height_size, position + move.to_entry)
    rise -= number_at(plane.heights, plane.height_size, position + move.to_exit)
    return rise / move.length


cdef inline double slope_factor(const Plane* plane, double slope) noexcept nogil:
    """For a slope within the knots. The first guess is right if they are evenly spaced."""
    cdef int32_t half, count = plane.last_knot + 1
    cdef double guess = min((slope - plane.knots[0].slope) * plane.knots_a_unit, count - 2)
    cdef const Knot* knot = plane.knots + <int32_t>guess
    if not knot[0].slope <= slope < knot[1].slope:
        knot = plane.knots
        while count > 1:
            half = count // 2
            knot += half * (knot[half].slope <= slope)
            count -= half
    # A* relies on the least, which rounding could pass.
    return max(knot.factor + knot.gradient * (slope - knot.slope), plane.least_slope_factor)


cdef inline double cost_per_length(
    const Plane* plane, int32_t position, const Move* move
) noexcept nogil:
    """For each unit of its length."""
    cdef double cost = cost_at(plane, position + move.to_entry)
    return 0.5 * (cost + cost_at(plane, position + move.to_exit)) if plane.takes_mean else cost


cdef inline bint costs_are_lengths(const Plane* plane) noexcept nogil:
    return has_only(plane, EXITS | LINKS) and not plane.has_factors


cdef inline double cost_at(const Plane* plane, int32_t position) noexcept nogil:
    return number_at(plane.costs, plane.cost_size, position) if plane.cost_size else 1


cdef inline const Link* first_link_from(const Plane* plane, int32_t cell) noexcept nogil:
    """NULL if there is none. The cell's others follow it, and a link from no cell ends the list."""
    if plane.link_count == 0 or not (plane.link_starts[cell >> 3] >> (cell & 7)) & 1:
        return NULL
    cdef Py_ssize_t middle, first = 0, last = plane.link_count
    while first < last:
        middle = (first + last) // 2
        if plane.links[middle].start < cell:
            first = middle + 1
        else:
            last = middle
    return plane.links + first


cdef inline bint may_take(const uint8_t* marks, const Link* link) noexcept nogil:
    return marks[link.end] != WALL
