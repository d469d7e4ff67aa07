from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from ..basics.interrupts cimport Interrupts, poll
from ..preparing.ground cimport Ground


cdef enum:
    MOST_MOVES = 240

    # A search keeps one mark a cell. The cell that move m reached first holds BY_MOVE + m.
    WALL = 0
    FRESH = 1
    SOURCE = 2
    BY_MOVE = 3
    BY_LINK = 255

    # A bit for each rule that a shortcut may list as honoured. All other rules share the last.
    COST = 1
    MEAN = 2
    EXITS = 4
    LINKS = 8
    THIRD_AXIS = 16
    LONG_MOVES = 32
    OTHER_RULE = 64


cdef struct Move:
    int32_t down  # In a volume it counts the rows of all the layers that it passes.
    int32_t right
    int32_t offset  # Between padded cells.
    int32_t plain_offset  # Between positions in the caller's unpadded arrays.
    # Offsets to the cells between its ends that must be open: two of them, which are 0 where it
    # needs none, and a list of the rest.
    int32_t first_side
    int32_t second_side
    int32_t further_count
    const int32_t* further
    bint has_other_limits  # Further cells, an exit, or a slope.
    # Offsets to the positions that the walker leaves and enters, which an inward plane swaps.
    int32_t to_exit
    int32_t to_entry
    bint is_guarded
    bint has_other_costs  # Crossed cells, a factor, or a slope.
    double length
    # By the position left. Each is NULL where no exit rules this move.
    const uint8_t* may_exit
    const double* factor
    # Offsets to the positions of the two cells that it pays for crossing, or 0.
    int32_t crossed[2]
    int32_t spans[3]  # In layers, rows and columns.


# From this slope to the next knot's, the factor follows a straight line.
cdef struct Knot:
    double slope
    double factor
    double gradient


cdef struct Link:
    double cost
    int32_t start
    int32_t end
    int32_t end_index  # Among the plane's `link_ends`.


# The grid, flattened with a border of walls so wide that no move needs a bounds check.
# A "cell" is an index into that padded layout, and a "position" one into the unpadded arrays.
# A volume's layers follow one another, with a `gap` of wall after each, and its rows are numbered
# through them all. So a (row, col) pair names any cell, and only the heuristic needs three numbers.
cdef struct Plane:
    bint is_volume
    int32_t rows
    int32_t cols
    int32_t stride
    int32_t origin
    int32_t size
    uint64_t reciprocal  # With `shift`, divides by `stride`.
    int shift
    int32_t layer_rows
    int32_t gap  # In rows.
    uint64_t layer_reciprocal  # With `layer_shift`, divides by a padded layer's cells.
    int layer_shift
    const uint8_t* passable
    const void* costs
    int cost_size  # The bytes of a `number`, which tell its type, or 0 if there are no costs.
    bint takes_mean
    const void* heights
    int height_size  # As `cost_size`.
    const Knot* knots
    int32_t last_knot
    double knots_a_unit  # Of slope, if they are evenly spaced.
    double least_slope_factor
    int rules
    bint limits_moves  # Whether anything but a wall at its end could forbid a move.
    bint has_factors
    bint inward  # The moves are reversed, for searching back from a goal.
    int compass_moves  # The number of moves if they are the first of COMPASS, and otherwise 0.
    const Link* links  # In the order of their starts.
    Py_ssize_t link_count
    const uint8_t* link_starts  # A bit a cell.
    const int32_t* link_ends  # In order, each once.
    Py_ssize_t end_count
    int32_t reach  # The most that a move changes a coordinate by, and at least 1.
    int move_count
    Move* moves


cdef class Terrain:
    cdef Plane plane
    # What the plane points into.
    cdef Ground ground
    cdef list arrays
    cdef public list spare_marks

    cdef int add_moves(self, object moves, int32_t layers, int32_t rows, int32_t cols) except -1
    cdef int lay_out(self, Ground ground) except -1
    cdef int guard_crossed_cells(self, Move* move) except -1
    cdef int add_slopes(self, object heights, object knots) except -1
    cdef int add_exits(self, object exits) except -1
    cdef int add_links(self, object starts, object ends, object costs) except -1
    cdef tuple offset_of(self, const Move* move)
    cdef object folded(self, object cells)
    cdef object unfolded(self, object pairs)


cdef inline bint has_only(const Plane* plane, int honoured) noexcept nogil:
    """Code that bypasses `steps.pxd` asks this first, so that it never ignores a new rule."""
    return not plane.rules & ~honoured


cdef inline int32_t cell_at(const Plane* plane, int32_t row, int32_t col) noexcept nogil:
    if plane.gap:
        row += row // plane.layer_rows * plane.gap
    return plane.origin + row * plane.stride + col


cdef inline int32_t padded_row_of(const Plane* plane, int32_t cell) noexcept nogil:
    return <int32_t>((<uint64_t>(cell - plane.origin) * plane.reciprocal) >> plane.shift)


cdef inline int32_t layer_of(const Plane* plane, int32_t cell) noexcept nogil:
    cdef uint64_t scaled = <uint64_t>(cell - plane.origin) * plane.layer_reciprocal
    return <int32_t>(scaled >> plane.layer_shift)


cdef inline int32_t row_of(const Plane* plane, int32_t cell) noexcept nogil:
    cdef int32_t row = padded_row_of(plane, cell)
    return row - layer_of(plane, cell) * plane.gap if plane.gap else row


cdef inline int32_t col_of(const Plane* plane, int32_t cell) noexcept nogil:
    return cell - plane.origin - padded_row_of(plane, cell) * plane.stride


cdef inline int32_t position_of(const Plane* plane, int32_t cell) noexcept nogil:
    cdef int32_t position = cell - plane.origin
    position -= padded_row_of(plane, cell) * (plane.stride - plane.cols)
    return position - layer_of(plane, cell) * plane.gap * plane.cols if plane.gap else position


cdef inline (int32_t, int32_t) pair_for(const Plane* plane, tuple cell) except *:
    """The (row, col) of a caller's cell."""
    if plane.is_volume:
        return <int32_t>cell[0] * plane.layer_rows + <int32_t>cell[1], <int32_t>cell[2]
    return <int32_t>cell[0], <int32_t>cell[1]


cdef inline int32_t cell_for(const Plane* plane, tuple cell) except -1:
    cdef int32_t row, col
    row, col = pair_for(plane, cell)
    return cell_at(plane, row, col)


cdef inline int copy_into_padding(
    const Plane* plane, uint8_t* padded, uint8_t border
) except -1 nogil:
    cdef Interrupts interrupts = Interrupts(0, 0, False)
    cdef uint8_t* line = padded + plane.origin
    cdef int32_t row
    fill(padded, border, plane.origin, &interrupts)
    for row in range(plane.rows):
        memcpy(line, plane.passable + row * plane.cols, plane.cols)
        fill(line + plane.cols, border, plane.stride - plane.cols, &interrupts)
        line += plane.stride
        if plane.gap and (row + 1) % plane.layer_rows == 0:
            fill(line, border, plane.gap * plane.stride, &interrupts)
            line += plane.gap * plane.stride
        poll(&interrupts, 1 + plane.cols // 64)
    return fill(line, border, padded + plane.size - line, &interrupts)


cdef inline int fill(
    uint8_t* data, uint8_t value, Py_ssize_t size, Interrupts* interrupts
) except -1 nogil:
    memset(data, value, size)
    return poll(interrupts, size // 64)


cdef inline int move_towards(const Plane* plane, int32_t down, int32_t right) noexcept nogil:
    """The index of a move that the plane is known to have."""
    cdef int index = 0
    while plane.moves[index].down != down or plane.moves[index].right != right:
        index += 1
    return index
