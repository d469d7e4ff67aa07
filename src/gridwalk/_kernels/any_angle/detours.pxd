# A heuristic that knows the detours: A* back from the goal over all cells' corners, by 16 steps.
#
# A clear line can be followed by the two steps whose directions are next to its own, without
# leaving the cells that it crosses. Steps are shortened so that this is never the longer way.

from libc.math cimport atan2, cos
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport abs, calloc, free

from ..basics.bits cimport leading_zeros
from ..basics.interrupts cimport Interrupts, poll
from ..basics.ring cimport Ring, add_item, free_ring, take_lowest
from ..preparing.bit_map cimport Lines
from .beam_lengths cimport length_of
from .beams cimport CELL, Beam, Point, cells_from, depth_of, row_at

cdef enum:
    # Distances are whole numbers below FAR, with this many to a cell's longer side.
    UNITS_A_SIDE = 4096
    FAR = 1 << 30
    # What `spread_to` has found.
    UNFINISHED = 0
    FINISHED = 1
    NO_LINE = 2


cdef struct Step:
    Point move
    int32_t offset
    int32_t length
    # It is allowed if `walls & cells < blocked`, with a bit for each of the 4×4 cells round it.
    int32_t cells
    int32_t blocked


cdef struct Detours:
    Ring ring
    Step steps[16]
    int32_t* nearness  # FAR less a corner's distance, so only the corners reached are written.
    int32_t row_count
    uint32_t stride
    # This search's own heuristic: so many units for each row, or each column, from a corner.
    Point pull
    Point target
    int bucket_bits
    double aspect
    double unit
    int64_t work


cdef inline Detours* new_detours(int32_t rows, int32_t cols, double aspect) except NULL nogil:
    cdef size_t padding = 2 * cols + 4, count = <size_t>(rows + 1) * (cols + 1) + 2 * padding
    cdef Detours* field = <Detours*>calloc(sizeof(Detours) // 4 + count, 4)
    if field == NULL:
        with gil:
            raise MemoryError("the search ran out of memory")
    field.nearness, field.row_count, field.stride = <int32_t*>(field + 1) + padding, rows, cols + 1
    field.aspect, field.unit = aspect, CELL * max(aspect, 1) / UNITS_A_SIDE
    choose_steps(field)
    return field


cdef inline void free_detours(Detours* field) noexcept nogil:
    if field:
        free_ring(&field.ring)
        free(field)


cdef inline void choose_steps(Detours* field) noexcept nogil:
    """Each counts as its projection on a direction that is `slant` from its own.

    Two neighbours' slants add up to the angle between them or more, so one direction serves both.
    """
    cdef Point[5] fan = [Point(0, 1), Point(1, 2), Point(1, 1), Point(2, 1), Point(1, 0)]
    cdef double[7] gaps = [0, 0, 0, 0, 0, 0, 0]
    cdef double length, slant = 0
    cdef int i, turn, cell, down, right
    cdef Step* step = field.steps
    for i in range(1, 5):
        gaps[i] = atan2(fan[i].y * field.aspect, fan[i].x)
        gaps[i] -= atan2(fan[i - 1].y * field.aspect, fan[i - 1].x)
    for i in range(5):
        slant = max(gaps[i] - slant, gaps[i + 1] - max(gaps[i + 1], gaps[i + 2]) / 2, 0)
        down, right = fan[i].y, fan[i].x
        length = CELL * length_of(down, right, field.aspect) * cos(slant) / field.unit
        for turn in range(4 if down and right else 2):
            step.move = Point(-down if turn & 1 else down, -right if 0 < turn < 3 else right)
            step.offset, step.length = step.move.y * (<int>field.stride) + step.move.x, <int>length
            for cell in range(16):
                if abs(cell // 4 * 2 - 3 - step.move.y) <= max(down, 1):
                    step.cells |= (abs(cell % 4 * 2 - 3 - step.move.x) <= max(right, 1)) << cell
            step.blocked = 1 if down and right else step.cells
            step += 1


cdef inline int begin_at(Detours* field, Point goal, const Point* target) except -1 nogil:
    """With no target it is Dijkstra's algorithm."""
    cdef int32_t corner, down = field.steps[15].length, right = field.steps[0].length
    # No step is shortened to under 11/16. The other 5/16 take any step out of its bucket.
    field.bucket_bits = 63 - leading_zeros(min(down, right) * 5 // 16 | 1)
    if target:
        field.pull = Point(down * 11 // 16, right * 11 // 16)
        field.target = Point(target.y >> 1, target.x >> 1)
    for corner in range(4):
        reach(field, (goal.y >> 1) + corner // 2, (goal.x >> 1) + corner % 2, FAR)
    return 0


cdef inline int64_t pull_at(const Detours* field, int32_t line, int32_t x) noexcept nogil:
    cdef int64_t down = abs(line - field.target.y), across = abs(x - field.target.x)
    return max(field.pull.y * down, field.pull.x * across)


cdef inline int reach(Detours* field, int32_t line, int32_t x, int32_t nearness) except -1 nogil:
    cdef uint64_t corner = line * field.stride + x
    cdef int64_t bucket = (FAR - nearness + pull_at(field, line, x)) >> field.bucket_bits
    field.nearness[corner] = nearness
    return add_item(&field.ring, max(bucket, field.ring.current), corner << 16 | nearness & 0xFFFF)


cdef inline int spread(Detours* field, Lines rows, Interrupts* interrupts) except -1 nogil:
    """From the corners in the lowest bucket. False if there are none."""
    if not take_lowest(&field.ring):
        return False
    cdef const uint64_t* items = field.ring.taken.first
    cdef Py_ssize_t item, count = field.ring.taken.end - items
    cdef int32_t index, line, x, row, nearness, walls
    cdef uint32_t corner
    cdef const int32_t* here
    cdef const Step* step
    field.work += count
    poll(interrupts, count)
    for item in range(count):
        corner = items[item] >> 16
        here = field.nearness + corner
        line, x, nearness, walls = corner // field.stride, corner % field.stride, here[0], 0
        if (items[item] ^ nearness) & 0xFFFF:
            continue  # It has since been reached by a shorter way.
        for index in range(4):
            row = min(max(line + index - 2, -1), field.row_count)
            walls |= (~cells_from(row_at(rows, row), x - 2) & 15) << 4 * index
        if walls & 0x660 == 0x420 or walls & 0x660 == 0x240:
            continue  # Two walls meet here.
        for index in range(16):
            step = &field.steps[index]
            if here[step.offset] < nearness - step.length and walls & step.cells < step.blocked:
                reach(field, line + step.move.y, x + step.move.x, nearness - step.length)
    return True


cdef inline int spread_to(
    Detours* field, Lines rows, Point goal, const Point* starts, Py_ssize_t count,
    int64_t most_work, Interrupts* interrupts,
) except -1 nogil:
    """Goes on until a little past the nearest start, as the true line is longer than its bound."""
    cdef int64_t enough, nearest = FAR
    cdef bint goes_on = True
    cdef Point start
    if not field.work:
        begin_at(field, goal, starts if count == 1 else NULL)
    while field.work < most_work:
        enough = field.work + count
        while goes_on and field.work < enough:
            goes_on = spread(field, rows, interrupts)
        for start in starts[:count]:
            nearest = min(nearest, found_at(field, start.y >> 1, start.x >> 1))
        if not goes_on or frontier_of(field) > nearest + nearest // 128:
            # It also runs dry where distances come to FAR.
            return FINISHED if nearest < FAR or frontier_of(field) > FAR // 2 else NO_LINE
    return UNFINISHED


cdef inline int64_t found_at(const Detours* field, int32_t line, int32_t x) noexcept nogil:
    return FAR - field.nearness[line * field.stride + x]


cdef inline int64_t frontier_of(const Detours* field) noexcept nogil:
    """A corner's distance is final if with its pull it is less than this."""
    return field.ring.current << field.bucket_bits


cdef inline double least_from(const Detours* field, int32_t line, int32_t x) noexcept nogil:
    """To the goal's centre. It is a lower bound however little the search has spread."""
    cdef int64_t least = min(found_at(field, line, x), frontier_of(field) - pull_at(field, line, x))
    return least * field.unit - (1 + field.aspect)


cdef inline double least_through(const Detours* field, const Beam* beam) noexcept nogil:
    """From the beam's origin. Inwards from its ends, the bound falls by at most the way gone."""
    cdef double left = least_from(field, beam.line, beam.first)
    cdef double right = least_from(field, beam.line, beam.last + 1)
    cdef double inwards = (CELL * (beam.last + 1 - beam.first) + left - right) / 2
    cdef double across = CELL * beam.first + inwards - beam.origin.x
    return length_of(depth_of(beam, CELL * beam.line), across, field.aspect) + left - inwards
