"""Hadlock's method: A* for the four side moves with unit costs.

A route is as long as the Manhattan distance plus two for each step away from the goal. A round
takes every cell that needs a given number of those detours, by a depth-first walk of steps
towards the goal. What is still fresh beside them needs one detour more, and seeds the next round.
So a cell's first mark is final.
"""

from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport abs, free

from gridwalk._kernels.marks cimport BLOCK, MarkingSearch, claim, expand
from gridwalk._kernels.memory cimport CellList, push_cell, reserve_cells
from gridwalk._kernels.pulse cimport beat
from gridwalk._kernels.terrain cimport FRESH, Plane, cell_at, row_of

# The order of the terrain's moves.
cdef enum:
    UP = 0
    LEFT = 2


cdef class HadlockSearch(MarkingSearch):
    cdef CellList stack
    cdef CellList round

    def __dealloc__(self):
        free(self.stack.items)
        free(self.round.items)

    cdef int explore(self, int32_t start, int32_t goal) except -1 nogil:
        self.stack.size = 0
        push_cell(&self.stack, start)
        while self.stack.size and self.marks[goal] == FRESH:
            self.round.size = 0
            while self.stack.size and self.marks[goal] == FRESH:
                reserve_cells(&self.stack, BLOCK + 2)
                reserve_cells(&self.round, BLOCK)
                beat(&self.pulse, advance(self.plane, self.marks, &self.stack, &self.round, goal))
            self.remember(self.round.items, self.round.size)
            if self.marks[goal] == FRESH:
                expand(self.plane, self.marks, &self.round, &self.stack, &self.pulse)
        return self.remember(self.stack.items, self.stack.size)


cdef inline Py_ssize_t advance(
    const Plane* plane, uint8_t* marks, CellList* stack, CellList* round, int32_t goal
) noexcept nogil:
    """Moves up to a block of cells from the stack to the round, stepping towards the goal."""
    cdef int32_t goal_row = row_of(plane, goal), goal_col = goal - cell_at(plane, goal_row, 0)
    cdef int32_t cell, row, down, right, vertical, horizontal, stride = plane.stride
    cdef int32_t* bottom = stack.items
    cdef int32_t* top = bottom + stack.size
    cdef int32_t* taken = round.items + round.size
    cdef Py_ssize_t count = 0
    while top != bottom and count < BLOCK and marks[goal] == FRESH:
        top -= 1
        cell = top[0]
        taken[count] = cell
        count += 1
        row = row_of(plane, cell)
        down = goal_row - row
        right = goal_col - (cell - cell_at(plane, row, 0))
        # Level with the goal, these name the cell itself, which is no longer fresh.
        vertical = cell + stride * ((down > 0) - (down < 0))
        horizontal = cell + (right > 0) - (right < 0)
        # The longer axis goes on top, which keeps both ways round the next wall open.
        if abs(down) > abs(right):
            top = claim(marks, horizontal, LEFT + (right > 0), top)
            top = claim(marks, vertical, UP + (down > 0), top)
        else:
            top = claim(marks, vertical, UP + (down > 0), top)
            top = claim(marks, horizontal, LEFT + (right > 0), top)
    stack.size = top - bottom
    round.size += count
    return count
