# What A* expects a route still to cost: the `far` weight times the longest axis to the goals' box,
# plus `near` times the next, and in a volume `nearest` times the shortest. A route that takes a
# link costs at least its last link and the heuristic from there, so the least of those caps every
# heuristic.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from ..shared.marks cimport Box, box_of
from ..shared.terrain cimport Plane, col_of, padded_row_of


cdef struct Weights:
    double far
    double near
    double nearest


cdef struct Heuristic:
    Box goals
    Weights weights
    double by_link


cdef inline Weights weights_at(Weights lengths, double lowest_cost) noexcept nogil:
    """The heuristic takes a few operations, over at most 2**28 cells. From weights of 2**12 up
    their error could approach a whole unit, so the weights are kept that much below the truth.
    """
    cdef double scale = lowest_cost * (1 - 2.0**-48 if lowest_cost * lengths.far > 2**12 else 1)
    return Weights(lengths.far * scale, lengths.near * scale, lengths.nearest * scale)


cdef inline Heuristic no_heuristic() noexcept nogil:
    return Heuristic(Box(0, 0, 0, 0, 0, 0), Weights(0, 0, 0), 0)


cdef inline Heuristic heuristic_towards(
    const Plane* plane, Box goals, Weights weights
) noexcept nogil:
    cdef Heuristic heuristic = Heuristic(goals, weights, INFINITY)
    cdef double least = INFINITY
    cdef Py_ssize_t index
    for index in range(plane.link_count):
        link = &plane.links[index]
        least = min(least, link.cost + heuristic_of(&heuristic, plane, link.end))
    heuristic.by_link = least
    return heuristic


cdef inline double heuristic_at(
    const Heuristic* heuristic, int32_t row, int32_t col
) noexcept nogil:
    """Not for a volume."""
    cdef int32_t down = max(heuristic.goals.top - row, row - heuristic.goals.bottom, 0)
    cdef int32_t right = max(heuristic.goals.left - col, col - heuristic.goals.right, 0)
    return min(
        heuristic.weights.far * max(down, right) + heuristic.weights.near * min(down, right),
        heuristic.by_link,
    )


cdef inline double heuristic_of(
    const Heuristic* heuristic, const Plane* plane, int32_t cell
) noexcept nogil:
    if not plane.is_volume:
        return heuristic_at(heuristic, padded_row_of(plane, cell), col_of(plane, cell))
    cdef Box here = box_of(plane, cell), goals = heuristic.goals
    cdef int32_t deep = max(goals.front - here.front, here.front - goals.back, 0)
    cdef int32_t down = max(goals.top - here.top, here.top - goals.bottom, 0)
    cdef int32_t right = max(goals.left - here.left, here.left - goals.right, 0)
    cdef int32_t longest = max(deep, down, right), shortest = min(deep, down, right)
    return min(
        heuristic.weights.far * longest
        + heuristic.weights.near * (deep + down + right - longest - shortest)
        + heuristic.weights.nearest * shortest,
        heuristic.by_link,
    )
