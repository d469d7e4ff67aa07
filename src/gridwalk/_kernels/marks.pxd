from libc.stdint cimport int32_t, uint8_t

from gridwalk._kernels.memory cimport CellList, reserve_cells
from gridwalk._kernels.pulse cimport Pulse, beat
from gridwalk._kernels.search cimport Ends, Search
from gridwalk._kernels.terrain cimport BY_MOVE, FRESH, Move, Plane, sides_open


cdef enum:
    BLOCK = 1024


cdef class MarkingSearch(Search):
    cdef object array
    cdef uint8_t* marks
    cdef CellList touched
    cdef bint touched_many

    cdef int explore(self, int32_t start, int32_t goal) except -1 nogil
    cdef int remember(self, const int32_t* cells, Py_ssize_t count) except -1 nogil
    cdef int32_t trace(self, int32_t cell) except -1 nogil
    cdef void forget(self) noexcept nogil
    cdef object unpadded(self)


cdef inline int32_t* claim(
    uint8_t* marks, int32_t cell, uint8_t move, int32_t* claimed
) noexcept nogil:
    """Marks and lists `cell` if it is fresh. On a random map a branch here would be a coin toss."""
    cdef uint8_t mark = marks[cell]
    cdef uint8_t fresh = mark == FRESH
    marks[cell] = mark + fresh * (BY_MOVE - FRESH + move)
    claimed[0] = cell
    return claimed + fresh


cdef inline int32_t* claim_around_four(
    const Plane* plane, uint8_t* marks, const int32_t* cells, Py_ssize_t count, int32_t* claimed
) noexcept nogil:
    cdef int32_t cell, first = plane.moves[0].offset, second = plane.moves[1].offset
    cdef int32_t third = plane.moves[2].offset, fourth = plane.moves[3].offset
    for cell in cells[:count]:
        claimed = claim(marks, cell + first, 0, claimed)
        claimed = claim(marks, cell + second, 1, claimed)
        claimed = claim(marks, cell + third, 2, claimed)
        claimed = claim(marks, cell + fourth, 3, claimed)
    return claimed


cdef inline int32_t* claim_around(
    const Plane* plane, uint8_t* marks, const int32_t* cells, Py_ssize_t count, int32_t* claimed
) noexcept nogil:
    cdef int32_t cell
    cdef int index
    cdef const Move* move
    for cell in cells[:count]:
        for index in range(plane.move_count):
            move = &plane.moves[index]
            if not plane.guards_corners or sides_open(marks, cell, move):
                claimed = claim(marks, cell + move.offset, index, claimed)
    return claimed


cdef inline int expand(
    const Plane* plane, uint8_t* marks, const CellList* front, CellList* reached, Pulse* pulse
) except -1 nogil:
    """Marks every fresh cell one move from `front`, and makes `reached` the list of them."""
    cdef Py_ssize_t count, done = 0
    cdef int32_t* claimed
    reached.size = 0
    while done < front.size:
        count = min(<Py_ssize_t>BLOCK, front.size - done)
        reserve_cells(reached, count * plane.move_count + 1)
        claimed = reached.items + reached.size
        if plane.move_count == 4 and not plane.guards_corners:
            claimed = claim_around_four(plane, marks, front.items + done, count, claimed)
        else:
            claimed = claim_around(plane, marks, front.items + done, count, claimed)
        reached.size = claimed - reached.items
        done += count
        beat(pulse, count * (1 + plane.move_count // 8))
    return 0
