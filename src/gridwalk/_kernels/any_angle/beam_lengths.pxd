# Bounds on the lengths of the lines through a beam. These are floats, and decide only what to try.
# A cell's width is their unit, and `aspect` is its height in that unit.

from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport abs

from .beams cimport CELL, Beam, Point, Ray, depth_of


cdef inline double length_of(double down, double across, double aspect) noexcept nogil:
    down *= aspect
    return sqrt(down * down + across * across)


cdef inline double distance(Point a, Point b, double aspect) noexcept nogil:
    return length_of(a.y - b.y, a.x - b.x, aspect)


cdef inline double best_crossing(const Beam* beam, Point goal) noexcept nogil:
    """How far across from its origin the shortest way to the goal meets the beam's columns."""
    cdef double before = depth_of(beam, CELL * beam.line), after = abs(goal.y - CELL * beam.line)
    cdef double x = (goal.x - beam.origin.x) * before / (before + after)
    x = max(x, <double>(CELL * beam.first - beam.origin.x))
    return min(x, <double>(CELL * (beam.last + 1) - beam.origin.x))


cdef inline double least_length(const Beam* beam, Point goal, double aspect) noexcept nogil:
    cdef double x = best_crossing(beam, goal)
    cdef double before = length_of(depth_of(beam, CELL * beam.line), x, aspect)
    return before + length_of(goal.y - CELL * beam.line, goal.x - beam.origin.x - x, aspect)


cdef inline int32_t beaten(
    Ray own, Ray other, double near, double excess, int32_t room, int32_t seen, double aspect
) noexcept nogil:
    """For how many of the `room` cells right of a corner a beam's way is surely not the shortest.

    The rays come to the corner from the beam's origin, and from its parent, which sees `seen`
    cells further. `near` is the first one's length, and `excess` the least by which the beam's way
    to the corner is the longer.
    """
    if room <= 0:
        return 0
    # A step along the line adds its length to the way by the corner, and to the beam's at least
    # the sine of its slant (Xin and Wang, 2009). 1e-6 is far more than a sine's rounding.
    cdef double by_corner = excess * near / (CELL * ((1 + 1e-6) * near - own.across))
    cdef int32_t sure = <int32_t>min(max(by_corner, 0), room), reach = min(seen, room)
    if reach <= sure:
        return sure
    # The excess over the parent's way turns only where the two have one slant. So unless it
    # falls and then rises, it is least at an end.
    cdef int64_t own_far = own.across + CELL * reach, other_far = other.across + CELL * reach
    cdef bint falls = <int64_t>own.across * other.onward < <int64_t>other.across * own.onward
    if falls and own_far * other.onward > other_far * own.onward:
        return sure
    excess += length_of(own.onward, own_far, aspect) - near
    near = length_of(other.onward, other.across, aspect)
    excess -= length_of(other.onward, other_far, aspect) - near
    return reach if excess > 0 else sure
