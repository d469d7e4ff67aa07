# What A* expects a route still to cost: `far_weight` times the longer axis to the goals' box plus
# `near_weight` times the shorter. A route that takes a link costs at least its last link and the
# estimate from there, so the least of those caps every estimate.

from libc.stdint cimport int32_t

from gridwalk._kernels.marks cimport Box
from gridwalk._kernels.terrain cimport Plane, cell_at, row_of


cdef struct Estimate:
    Box goals
    double far_weight
    double near_weight
    double by_link


cdef inline double estimate_at(const Estimate* estimate, int32_t row, int32_t col) noexcept nogil:
    cdef int32_t down = max(estimate.goals.top - row, row - estimate.goals.bottom, 0)
    cdef int32_t right = max(estimate.goals.left - col, col - estimate.goals.right, 0)
    return min(
        estimate.far_weight * max(down, right) + estimate.near_weight * min(down, right),
        estimate.by_link,
    )


cdef inline double estimate_of(
    const Estimate* estimate, const Plane* plane, int32_t cell
) noexcept nogil:
    cdef int32_t row = row_of(plane, cell)
    return estimate_at(estimate, row, cell - cell_at(plane, row, 0))
