"""Hadlock's algorithm (1977): A* for the four side moves, with one cost or with small whole ones.

A route is as long as the Manhattan distance plus two for each step away from the goal. A round
takes every cell that needs a given number of those detours, by a depth-first walk of steps
towards the goal. Steps away are put off until the next round, so a cell's first mark is final.
A step into a cell that costs more than the lowest is put off too, by as much as it wastes.

This kernel branches where the others do not. In a maze each step waits on the one before, and a
guessed branch lets the processor run ahead.
"""

from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport abs, calloc, free

from ..basics.interrupts cimport poll
from ..basics.memory cimport CellList, push_cell, reserve_cells
from ..shared.compass cimport LEFT, UP
from ..shared.marks cimport BLOCK, MarkingSearch
from ..shared.terrain cimport BY_MOVE, FRESH, Plane, Terrain, col_of, padded_row_of

cdef enum:
    # No step wastes more than a byte's cost and the lowest.
    RING = 512


cdef struct Lists:
    uint8_t* marks
    int32_t* top
    int32_t* put_off
    int32_t* dear  # A cell, the move into it, and what that wastes.
    const uint8_t* costs
    uint8_t lowest


cdef class HadlockSearch(MarkingSearch):
    """The costs are equal, or whole numbers from 1 to 255."""

    cdef CellList stack
    cdef CellList detours  # A cell, then the move into it.
    cdef const uint8_t* costs
    cdef uint8_t lowest
    # With costs, the detours of each later round, by what its routes waste, and their number.
    cdef CellList* ring
    cdef Py_ssize_t round
    cdef Py_ssize_t waiting

    def __cinit__(self, Terrain terrain):
        if self.plane.compass_moves != 4:
            raise ValueError("this kernel needs the four sides, in the order of COMPASS")

    def __dealloc__(self):
        cdef int index
        free(self.stack.items)
        free(self.detours.items)
        for index in range(0 if self.ring == NULL else RING):
            free(self.ring[index].items)
        free(self.ring)

    cdef int read_costs(self) except -1:
        ground, self.costs = self.terrain.ground, NULL
        if not ground.has_one_cost:
            self.costs, self.lowest = <uint8_t*>ground.whole().costs, <int>ground.lowest
            self.ring = self.ring or <CellList*>calloc(RING, sizeof(CellList))
            if self.ring == NULL:
                raise MemoryError
        return 0

    cdef int explore(self, int32_t start, int32_t goal) except -1 nogil:
        self.stack.size = self.detours.size = 0
        push_cell(&self.stack, start)
        while self.stack.size and self.marks[goal] == FRESH:
            if self.costs == NULL:
                self.dive(goal, False)
                if not self.stack.size:
                    self.take(&self.detours)
            else:
                self.dive(goal, True)
                if not self.stack.size:
                    self.begin_next_round()
        while self.waiting:
            self.next_due().size = 0
        return self.remember(self.stack.items, self.stack.size)

    cdef inline int dive(self, int32_t goal, bint has_costs) except -1 nogil:
        """Expands up to a block of cells from the stack."""
        reserve_cells(&self.stack, 2 * BLOCK)
        if self.detours.size + 8 * BLOCK > self.detours.capacity:
            self.drop_stale_detours()
        cdef const Plane* plane = self.plane
        cdef int32_t* bottom = self.stack.items
        cdef int32_t* end = self.detours.items + self.detours.size
        cdef int32_t dear[12 * BLOCK]
        cdef Lists lists = Lists(
            self.marks, bottom + self.stack.size, end, &dear[0], NULL, self.lowest
        )
        cdef int32_t goal_row = padded_row_of(plane, goal), goal_col = col_of(plane, goal)
        cdef int32_t cell, row, col, down, right, stride = plane.stride, cols = plane.cols
        cdef int32_t taken[BLOCK]
        cdef Py_ssize_t count = 0
        while lists.top != bottom and count < BLOCK and lists.marks[goal] == FRESH:
            lists.top -= 1
            cell = taken[count] = lists.top[0]
            count += 1
            row, col = padded_row_of(plane, cell), col_of(plane, cell)
            down, right = goal_row - row, goal_col - col
            if has_costs:
                lists.costs = self.costs + row * cols + col
            # The longer axis goes on top, which keeps both ways round the next wall open.
            if abs(down) > abs(right):
                step_both_ways(&lists, cell, 1, 1 * has_costs, LEFT, right)
                step_both_ways(&lists, cell, stride, cols * has_costs, UP, down)
            else:
                step_both_ways(&lists, cell, stride, cols * has_costs, UP, down)
                step_both_ways(&lists, cell, 1, 1 * has_costs, LEFT, right)
        self.stack.size, self.detours.size = lists.top - bottom, lists.put_off - self.detours.items
        while lists.dear != dear:
            lists.dear -= 3
            self.put_off(lists.dear[0], lists.dear[1], lists.dear[2])
        if not self.touched_many:
            self.remember(taken, count)
        return poll(&self.interrupts, count)

    cdef inline int take(self, CellList* detours) except -1 nogil:
        cdef Py_ssize_t index
        cdef int32_t cell
        for index in range(0, detours.size, 2):
            cell = detours.items[index]
            if self.marks[cell] == FRESH:
                self.marks[cell] = BY_MOVE + detours.items[index + 1]
                push_cell(&self.stack, cell)
        detours.size = 0
        return 0

    cdef inline int put_off(self, int32_t cell, int32_t move, int32_t waste) except -1 nogil:
        cdef CellList* later = &self.ring[(self.round + waste) % RING]
        push_cell(later, cell)
        push_cell(later, move)
        self.waiting += 2
        return 0

    cdef int begin_next_round(self) except -1 nogil:
        cdef const int32_t* items = self.detours.items
        cdef Py_ssize_t index
        for index in range(0, self.detours.size, 2):
            if self.marks[items[index]] == FRESH:
                self.put_off(items[index], items[index + 1], 2 * self.lowest)
        self.detours.size = 0
        while self.waiting and not self.stack.size:
            self.take(self.next_due())
        return 0

    cdef inline CellList* next_due(self) noexcept nogil:
        self.round = (self.round + 1) % RING
        self.waiting -= self.ring[self.round].size
        return &self.ring[self.round]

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
    Lists* lists, int32_t cell, int32_t offset, int32_t to_cost, int backward, int32_t to_goal
) noexcept nogil:
    """`to_cost` is the offset among the costs, or 0 if there are none."""
    step(lists, cell - offset, -to_cost, backward, to_goal < 0)
    step(lists, cell + offset, to_cost, backward + 1, to_goal > 0)


cdef inline void step(
    Lists* lists, int32_t cell, int32_t to_cost, int move, bint is_nearer
) noexcept nogil:
    if lists.marks[cell] != FRESH:
        return
    if to_cost and lists.costs[to_cost] != lists.lowest:
        lists.dear[0], lists.dear[1] = cell, move
        lists.dear[2] = lists.costs[to_cost] + (-lists.lowest if is_nearer else lists.lowest)
        lists.dear += 3
    elif is_nearer:
        lists.marks[cell] = BY_MOVE + move
        lists.top[0] = cell
        lists.top += 1
    else:
        lists.put_off[0], lists.put_off[1] = cell, move
        lists.put_off += 2
