from libc.stdint cimport int32_t, uint8_t

from gridwalk._kernels.bits cimport prefetch
from gridwalk._kernels.compass cimport DOWN, LEFT, RIGHT, UP
from gridwalk._kernels.interrupts cimport Interrupts, poll
from gridwalk._kernels.memory cimport CellList, MoveList, push_move, reserve_cells
from gridwalk._kernels.search cimport Ends, Search
from gridwalk._kernels.steps cimport way_is_clear
from gridwalk._kernels.terrain cimport BY_MOVE, FRESH, SOURCE, Move, Plane


cdef enum:
    BLOCK = 1024
    LOOK_AHEAD = 12


cdef class MarkingSearch(Search):
    cdef object array
    cdef uint8_t* marks
    cdef CellList touched
    cdef bint touched_many

    cdef int explore(self, int32_t start, int32_t goal) except -1 nogil
    cdef int remember(self, const int32_t* cells, Py_ssize_t count) except -1 nogil
    cdef object spread_from(self, object sources, double limit)
    cdef int forget(self) except -1 nogil


cdef inline int32_t trace(
    const Plane* plane, const uint8_t* marks, int32_t cell, MoveList* trail, Interrupts* interrupts
) except -1 nogil:
    """Appends the moves that led to `cell` to the trail, and returns their source."""
    cdef int move
    while marks[cell] != SOURCE:
        move = marks[cell] - BY_MOVE
        push_move(trail, move)
        cell -= plane.moves[move].offset
        poll(interrupts, 1)
    return cell


cdef inline Py_ssize_t mark_if_fresh(uint8_t* mark, uint8_t move) noexcept nogil:
    # On a random map a branch here would be a coin toss.
    cdef Py_ssize_t old = mark[0], fresh = old == FRESH
    mark[0] = old + fresh * (BY_MOVE - FRESH + move)
    return fresh


cdef inline int32_t* append_if(int32_t* end, int32_t cell, Py_ssize_t fresh) noexcept nogil:
    end[0] = cell
    return end + fresh


cdef inline int32_t* claim_around_four(
    const Plane* plane, uint8_t* marks, const int32_t* cells, Py_ssize_t count, int32_t* claimed
) noexcept nogil:
    """`claim_around` for the four sides, with all the loads ahead of the stores that need them."""
    cdef Py_ssize_t up, down, left, right, index, cell, stride = plane.stride
    for index in range(count):
        if index + LOOK_AHEAD < count:
            cell = cells[index + LOOK_AHEAD]
            prefetch(marks + cell - stride)
            prefetch(marks + cell)
            prefetch(marks + cell + stride)
        cell = cells[index]
        up = mark_if_fresh(marks + cell - stride, UP)
        down = mark_if_fresh(marks + cell + stride, DOWN)
        left = mark_if_fresh(marks + cell - 1, LEFT)
        right = mark_if_fresh(marks + cell + 1, RIGHT)
        claimed = append_if(claimed, cell - stride, up)
        claimed = append_if(claimed, cell + stride, down)
        claimed = append_if(claimed, cell - 1, left)
        claimed = append_if(claimed, cell + 1, right)
    return claimed


cdef inline int32_t* claim_around(
    const Plane* plane, uint8_t* marks, const int32_t* cells, Py_ssize_t count, int32_t* claimed
) noexcept nogil:
    cdef int32_t cell
    cdef int index
    cdef Py_ssize_t fresh
    cdef const Move* move
    for cell in cells[:count]:
        for index in range(plane.move_count):
            move = &plane.moves[index]
            if way_is_clear(plane, marks, cell, move):
                fresh = mark_if_fresh(marks + cell + move.offset, index)
                claimed = append_if(claimed, cell + move.offset, fresh)
    return claimed


cdef inline int expand(
    const Plane* plane,
    uint8_t* marks,
    const CellList* front,
    CellList* reached,
    Interrupts* interrupts,
) except -1 nogil:
    """Marks every fresh cell one move from `front`, and makes `reached` the list of them."""
    cdef Py_ssize_t count, done = 0
    cdef int32_t* claimed
    reached.size = 0
    while done < front.size:
        count = min(<Py_ssize_t>BLOCK, front.size - done)
        reserve_cells(reached, count * plane.move_count + 1)
        claimed = reached.items + reached.size
        if plane.compass_moves == 4:
            claimed = claim_around_four(plane, marks, front.items + done, count, claimed)
        else:
            claimed = claim_around(plane, marks, front.items + done, count, claimed)
        reached.size = claimed - reached.items
        done += count
        poll(interrupts, count * (1 + plane.move_count // 8))
    return 0
