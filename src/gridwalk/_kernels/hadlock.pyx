"""Hadlock's method (1977): A* for the four side moves with unit costs.

A route is as long as the Manhattan distance plus two for each step away from the goal. A round
takes every cell that needs a given number of those detours, by a depth-first walk of steps
towards the goal. Steps away are put off until the next round, so a cell's first mark is final.

This kernel branches where the others do not. In a maze each step waits on the one before, and a
guessed branch lets the processor run ahead.
"""

from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport abs, free

from gridwalk._kernels.compass cimport LEFT, UP
from gridwalk._kernels.marks cimport BLOCK, MarkingSearch
from gridwalk._kernels.memory cimport CellList, push_cell, reserve_cells
from gridwalk._kernels.interrupts cimport poll
from gridwalk._kernels.terrain cimport BY_MOVE, FRESH, Plane, cell_at, row_of


cdef struct Lists:
    uint8_t* marks
    int32_t* top
    int32_t* put_off


cdef class HadlockSearch(MarkingSearch):
    cdef CellList stack
    cdef CellList detours  # A cell, then the move into it.

    def __cinit__(self, terrain):
        if self.plane.compass_moves != 4:
            raise ValueError("this kernel needs the four sides, in the order of COMPASS")

    def __dealloc__(self):
        free(self.stack.items)
        free(self.detours.items)

    cdef int explore(self, int32_t start, int32_t goal) except -1 nogil:
        self.stack.size = self.detours.size = 0
        push_cell(&self.stack, start)
        while self.stack.size and self.marks[goal] == FRESH:
            self.dive(goal)
            if not self.stack.size:
                self.take_detours()
        return self.remember(self.stack.items, self.stack.size)

    cdef inline int dive(self, int32_t goal) except -1 nogil:
        """Expands up to a block of cells from the stack."""
        reserve_cells(&self.stack, 2 * BLOCK)
        if self.detours.size + 8 * BLOCK > self.detours.capacity:
            self.drop_stale_detours()
        cdef const Plane* plane = self.plane
        cdef int32_t* bottom = self.stack.items
        cdef Lists lists = Lists(
            self.marks, bottom + self.stack.size, self.detours.items + self.detours.size
        )
        cdef int32_t goal_row = row_of(plane, goal), goal_col = goal - cell_at(plane, goal_row, 0)
        cdef int32_t cell, row, down, right, stride = plane.stride
        cdef int32_t taken[BLOCK]
        cdef Py_ssize_t count = 0
        while lists.top != bottom and count < BLOCK and lists.marks[goal] == FRESH:
            lists.top -= 1
            cell = taken[count] = lists.top[0]
            count += 1
            row = row_of(plane, cell)
            down, right = goal_row - row, goal_col - (cell - cell_at(plane, row, 0))
            # The longer axis goes on top, which keeps both ways round the next wall open.
            if abs(down) > abs(right):
                step_both_ways(&lists, cell, 1, LEFT, right)
                step_both_ways(&lists, cell, stride, UP, down)
            else:
                step_both_ways(&lists, cell, stride, UP, down)
                step_both_ways(&lists, cell, 1, LEFT, right)
        self.stack.size, self.detours.size = lists.top - bottom, lists.put_off - self.detours.items
        if not self.touched_many:
            self.remember(taken, count)
        return poll(&self.interrupts, count)

    cdef inline int take_detours(self) except -1 nogil:
        cdef Py_ssize_t index
        cdef int32_t cell
        for index in range(0, self.detours.size, 2):
            cell = self.detours.items[index]
            if self.marks[cell] == FRESH:
                self.marks[cell] = BY_MOVE + self.detours.items[index + 1]
                push_cell(&self.stack, cell)
        self.detours.size = 0
        return 0

    cdef int drop_stale_detours(self) except -1 nogil:
        """In the open, most detours are overtaken by their own round, and need no memory."""
        cdef int32_t* items = self.detours.items
        cdef Py_ssize_t index, kept = 0
        for index in range(0, self.detours.size, 2):
            items[kept], items[kept + 1] = items[index], items[index + 1]
            kept += 2 * (self.marks[items[index]] == FRESH)
        self.detours.size = kept
        return reserve_cells(&self.detours, kept + 16 * BLOCK)


cdef inline void step_both_ways(
    Lists* lists, int32_t cell, int32_t offset, int backward, int32_t to_goal
) noexcept nogil:
    step(lists, cell - offset, backward, to_goal < 0)
    step(lists, cell + offset, backward + 1, to_goal > 0)


cdef inline void step(Lists* lists, int32_t cell, int move, bint is_nearer) noexcept nogil:
    if lists.marks[cell] != FRESH:
        return
    if is_nearer:
        lists.marks[cell] = BY_MOVE + move
        lists.top[0] = cell
        lists.top += 1
    else:
        lists.put_off[0], lists.put_off[1] = cell, move
        lists.put_off += 2
