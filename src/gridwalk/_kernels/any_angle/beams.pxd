# What can be seen from a point, found by sweeping a beam between two rays a row at a time, as Anya
# (Harabor, Grastien, Öz and Aksakalli, 2016) sweeps its intervals.
#
# A "line" is the border above the row of that number, and the "corner" (line, x) is the top-left of
# the cell (line, x). Points are doubled, so that corners are even and cells' centres odd, and all
# of it is in integers. A product of a width and a height is then at most 4 * MAX_CELLS = 2**30.
#
# A beam always has some width, so none slips between two walls that meet. Its edges are limits of
# clear rays, and so they may touch walls.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from ..basics.bits cimport leading_zeros, load_word, trailing_zeros
from ..preparing.bit_map cimport Lines, is_open

cdef enum:
    # A word that is loaded from any byte holds this many cells after any of that byte's own.
    CELLS_A_WORD = 56
    # A cell's side, as points are doubled.
    CELL = 2
    # Where an outer corner's wall is.
    WALL_RIGHT = 1
    WALL_BELOW = 2


cdef struct Point:
    int32_t y
    int32_t x


# A direction from the beam's origin. One that runs along the origin's own line has no `onward`.
cdef struct Ray:
    int32_t across
    int32_t onward


cdef struct Beam:
    Point origin
    Ray left
    Ray right
    int32_t line  # That it has reached.
    int32_t way  # 1 down, or -1 up.
    # The columns that it spans on that line.
    int32_t first
    int32_t last


# Where a ray meets a line: in this column, or at its left corner.
cdef struct Place:
    int32_t col
    bint is_within


cdef struct Span:
    int32_t first
    int32_t last


cdef inline uint64_t cells_from(const uint8_t* row, int32_t col) noexcept nogil:
    """A bit for each open cell from `col`, which may be -1."""
    return load_word(row + (col >> 3)) >> (col & 7)


cdef inline int32_t run_right(
    const uint8_t* row, int32_t col, int32_t most, bint of_open
) noexcept nogil:
    """How many cells from `col` on are open, or are walls, up to `most`."""
    cdef uint64_t flip = -<uint64_t>of_open
    cdef int32_t step, length = 0
    while True:
        step = trailing_zeros(cells_from(row, col + length) ^ flip | 1ULL << CELLS_A_WORD)
        length += step
        if step < CELLS_A_WORD or length >= most:
            return min(length, most)


cdef inline int32_t run_left(
    const uint8_t* row, int32_t col, int32_t most, bint of_open
) noexcept nogil:
    """The same, of the cells before `col`."""
    cdef uint64_t word, flip = -<uint64_t>of_open
    cdef int32_t step, length = 0
    while True:
        word = cells_from(row, col - length - CELLS_A_WORD) << 64 - CELLS_A_WORD
        step = leading_zeros(word ^ flip | 1ULL << 63 - CELLS_A_WORD)
        length += step
        if step < CELLS_A_WORD or length >= most:
            return min(length, most)


cdef inline int32_t run(
    const uint8_t* row, int32_t x, int32_t side, int32_t most, bint of_open
) noexcept nogil:
    return run_right(row, x, most, of_open) if side > 0 else run_left(row, x, most, of_open)


cdef inline const uint8_t* row_at(Lines rows, int32_t row) noexcept nogil:
    return rows.bits + row * rows.stride


cdef inline int32_t row_ahead(const Beam* beam) noexcept nogil:
    return beam.line - (beam.way < 0)


cdef inline int32_t depth_of(const Beam* beam, int32_t y) noexcept nogil:
    return (y - beam.origin.y) * beam.way


cdef inline Ray ray_to(const Beam* beam, int32_t x) noexcept nogil:
    """Through a corner on the beam's line."""
    return Ray(2 * x - beam.origin.x, depth_of(beam, 2 * beam.line))


cdef inline Place place_of(const Beam* beam, Ray ray, int32_t cols) noexcept nogil:
    """On the beam's line. One that has left the map is in the column just outside it."""
    cdef int64_t depth = depth_of(beam, 2 * beam.line), unit = 2 * ray.onward
    cdef int64_t x = <int64_t>beam.origin.x * ray.onward + ray.across * depth
    if <uint64_t>x > <uint64_t>(unit * cols):
        return Place(-1 if x < 0 else cols, True)
    return Place(<uint32_t>x // <uint32_t>unit, <uint32_t>x % <uint32_t>unit != 0)


cdef inline bint lies_between(const Beam* beam, Point point) noexcept nogil:
    cdef int64_t across = point.x - beam.origin.x, depth = depth_of(beam, point.y)
    return (
        across * beam.left.onward >= beam.left.across * depth
        and across * beam.right.onward <= beam.right.across * depth
    )


cdef inline Span cross_row(Beam* beam, const uint8_t* row, int32_t cols) noexcept nogil:
    """Moves a beam whose columns are all open to the next line, narrowed by the row's walls.

    It gives the corners there that the beam reaches. One that has no width left has no columns.
    """
    beam.line += beam.way
    cdef Place left = place_of(beam, beam.left, cols), right = place_of(beam, beam.right, cols)
    cdef int32_t wall, end = right.col + right.is_within, past = beam.last + 1
    if left.col < beam.first:
        wall = beam.first - run_left(row, beam.first, beam.first - left.col, True)
        if wall > left.col:
            beam.left, left = ray_to(beam, wall), Place(wall, False)
    if end > past:
        wall = past + run_right(row, past, end - past, True)
        if wall < end:
            beam.right, right, end = ray_to(beam, wall), Place(wall, False), wall
    beam.first, beam.last = left.col, end - 1
    return Span(left.col + left.is_within, right.col)


cdef inline bint split_left(Beam* beam, int32_t x, Beam* part) noexcept nogil:
    """Moves all that is left of a corner on its line from a beam to `part`, if there is any."""
    if beam.first >= x or beam.first > beam.last:
        return False
    part[0] = beam[0]
    if x <= beam.last:
        part.last, part.right = x - 1, ray_to(beam, x)
    beam.first, beam.left = x, ray_to(beam, x)
    return True


cdef inline bint split_right(Beam* beam, int32_t x, Beam* part) noexcept nogil:
    if beam.last < x or beam.first > beam.last:
        return False
    part[0] = beam[0]
    if x > beam.first:
        part.first, part.left = x, ray_to(beam, x)
    beam.last, beam.right = x - 1, ray_to(beam, x)
    return True


cdef inline uint64_t corners_in(Lines rows, int32_t line, Span span) noexcept nogil:
    """A bit for each corner that has just one wall, as far into the span as a word holds."""
    cdef uint64_t above = cells_from(row_at(rows, line - 1), span.first - 1)
    cdef uint64_t below = cells_from(row_at(rows, line), span.first - 1), odd = above ^ below
    cdef uint64_t wanted = (2ULL << min(span.last - span.first, CELLS_A_WORD - 1)) - 1
    return (odd ^ odd >> 1) & (above | above >> 1) & (below | below >> 1) & wanted


cdef inline int nth_corner(Lines rows, int32_t line, Span span, int n, bint back) noexcept nogil:
    """From a span's first corner, or `back` from its last. If it has fewer, its other end."""
    cdef uint64_t corners
    cdef int32_t bit, first, done = 0
    while done <= span.last - span.first:
        first = max(span.last - done - CELLS_A_WORD + 1, span.first) if back else span.first + done
        corners = corners_in(rows, line, Span(first, span.last - done * back))
        while corners:
            bit = 63 - leading_zeros(corners) if back else trailing_zeros(corners)
            corners, n = corners ^ 1ULL << bit, n - 1
            if not n:
                return first + bit
        done += CELLS_A_WORD
    return span.first if back else span.last


cdef inline int wall_at(Lines rows, int32_t line, int32_t x) noexcept nogil:
    cdef int above = cells_from(row_at(rows, line - 1), x - 1) & 3
    return WALL_BELOW * (above == 3) + WALL_RIGHT * (above & is_open(rows, line, x - 1))
