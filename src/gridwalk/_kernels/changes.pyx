"""The trade between changes and steps, by bi-objective A*.

A label is a walk to a cell. Labels leave the heap in the order of (changes, steps), each with the
least that is still needed added on, so one is worth keeping only if it has fewer steps than every
earlier one at its cell. Those kept at the goal are the plans: changes rising, steps falling.
Nothing is stored for each tick, so memory does not depend on the deadline.
"""

import numpy as np

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free

from gridwalk._kernels.heap cimport Heap, free_heap, pop_entry, push_entry
from gridwalk._kernels.memory cimport CellList, data_of, push_cell, swap_cells
from gridwalk._kernels.pulse cimport beat
from gridwalk._kernels.search cimport Search
from gridwalk._kernels.terrain cimport Plane, Terrain, cell_at, copy_into_padding, row_of

# A cell holds its letter's place in the model's LETTERS, which ends in the star, or a kind after.
cdef enum:
    STAR = 4
    OPEN = 5
    BLOCKED = 6
    OUTSIDE = 7

OPEN_CELL, BLOCKED_CELL = OPEN, BLOCKED


# The least that a cell needs to reach the goal, plus one, so that 0 means it cannot.
cdef struct Needs:
    int32_t changes
    int32_t steps
    int32_t steps_taken  # By the latest label kept here, plus one.


cdef inline int toll(uint8_t here, uint8_t there, int move) noexcept nogil:
    return (there == BLOCKED) | ((here < STAR) & (here != move))


cdef class ChangeSearch(Search):
    """Plans to one goal. The terrain's cells hold the kinds above, not just 0 and 1."""

    cdef object arrays
    cdef uint8_t* kinds
    cdef Needs* needs
    cdef int32_t goal
    cdef Heap heap
    cdef CellList front
    cdef CellList later
    # For each label kept, its cell and the label before it.
    cdef CellList cells
    cdef CellList parents

    def __cinit__(self, Terrain terrain, int goal_row, int goal_col):
        cdef Plane* plane = self.plane
        kinds = np.empty(plane.size, np.uint8)
        needs = np.zeros((plane.size, 3), np.int32)
        self.arrays = kinds, needs
        self.kinds = <uint8_t*>data_of(kinds, plane.size)
        self.needs = <Needs*>data_of(needs, needs.nbytes)
        self.goal = cell_at(plane, goal_row, goal_col)
        with nogil:
            copy_into_padding(plane, self.kinds, OUTSIDE)
            self.measure_steps()
            self.measure_changes()

    def __dealloc__(self):
        free_heap(&self.heap)
        free(self.front.items)
        free(self.later.items)
        free(self.parents.items)
        free(self.cells.items)

    cdef inline bint can_leave(self, int32_t cell) noexcept nogil:
        return (self.kinds[cell] != OUTSIDE) & (self.kinds[cell] != STAR)

    cdef int measure_steps(self) except -1 nogil:
        """Breadth-first back from the goal, as if every change were free."""
        cdef int32_t cell, before, steps = 1
        cdef int move
        self.needs[self.goal].steps = steps
        push_cell(&self.front, self.goal)
        while self.front.size:
            steps += 1
            for cell in self.front.items[: self.front.size]:
                beat(&self.pulse, self.plane.move_count)
                for move in range(self.plane.move_count):
                    before = cell - self.plane.moves[move].offset
                    if not self.needs[before].steps and self.can_leave(before):
                        self.needs[before].steps = steps
                        push_cell(&self.later, before)
            self.front.size = 0
            swap_cells(&self.front, &self.later)
        return 0

    cdef int measure_changes(self) except -1 nogil:
        """0-1 breadth-first back from the goal, as if there were no deadline."""
        cdef int32_t cell, before, known, changes = 1
        cdef int move, paid
        self.needs[self.goal].changes = changes
        push_cell(&self.front, self.goal)
        while self.front.size:
            self.front.size -= 1
            cell = self.front.items[self.front.size]
            if self.needs[cell].changes == changes:
                beat(&self.pulse, self.plane.move_count)
                for move in range(self.plane.move_count):
                    before = cell - self.plane.moves[move].offset
                    paid = toll(self.kinds[before], self.kinds[cell], move)
                    known = self.needs[before].changes
                    if (not known or known > changes + paid) and self.can_leave(before):
                        self.needs[before].changes = changes + paid
                        push_cell(&self.later if paid else &self.front, before)
            if not self.front.size:
                changes += 1
                swap_cells(&self.front, &self.later)
        return 0

    def least_steps(self, int row, int col):
        """The steps from a cell to the goal with any number of changes, or -1."""
        return self.needs[cell_at(self.plane, row, col)].steps - 1

    def plans(self, int row, int col, int64_t most_steps, int64_t most_changes, bint first_only):
        """The cells of each plan's route. The start's own wall is not counted. Call it once."""
        cdef int32_t start = cell_at(self.plane, row, col)
        cdef Needs* needs = &self.needs[start]
        cdef int32_t label
        routes = []
        if needs.steps:
            push_entry(&self.heap, key_of(needs.changes - 1, needs.steps - 1), start)
        while not (first_only and routes):
            with nogil:
                label = self.next_plan(most_steps, most_changes) - 1
            if label < 0:
                break
            steps = self.needs[self.goal].steps_taken - 1
            routes.append(self.cells_to(label, steps))
            most_steps = steps - 1
        return routes

    cdef object cells_to(self, int32_t label, Py_ssize_t steps):
        array = np.empty((steps + 1, 2), np.int32)
        cdef int32_t* cells = <int32_t*>data_of(array, array.nbytes)
        cdef int32_t row
        cdef Py_ssize_t step
        for step in range(steps, -1, -1):
            beat(&self.pulse, 1)
            row = cells[2 * step] = row_of(self.plane, self.cells.items[label])
            cells[2 * step + 1] = self.cells.items[label] - cell_at(self.plane, row, 0)
            label = self.parents.items[label]
        return array

    cdef int32_t next_plan(self, int64_t most_steps, int64_t most_changes) except -1 nogil:
        """The next label kept at the goal plus one, or 0."""
        cdef uint64_t item
        cdef int64_t changes, steps, total_changes, total_steps
        cdef int32_t cell, target, label
        cdef Needs* needs
        cdef int move
        while pop_entry(&self.heap, &item):
            beat(&self.pulse, 16)
            total_changes, total_steps = self.heap.floor >> 32, <uint32_t>self.heap.floor
            if total_changes > most_changes:
                break
            cell = <uint32_t>item
            needs = &self.needs[cell]
            changes, steps = total_changes - needs.changes + 1, total_steps - needs.steps + 1
            if total_steps > most_steps or is_beaten(needs, steps):
                continue
            needs.steps_taken = steps + 1
            label = self.keep(cell, item >> 32)
            if cell == self.goal:
                return label + 1
            for move in range(self.plane.move_count):
                target = cell + self.plane.moves[move].offset
                needs = &self.needs[target]
                total_steps = steps + needs.steps
                if not needs.steps or total_steps > most_steps or is_beaten(needs, steps + 1):
                    continue
                total_changes = changes + needs.changes - 1
                total_changes += toll(self.kinds[cell], self.kinds[target], move)
                if total_changes <= most_changes:
                    item = <uint64_t>label << 32 | target
                    push_entry(&self.heap, key_of(total_changes, total_steps), item)
        return 0

    cdef inline int32_t keep(self, int32_t cell, int32_t parent) except -1 nogil:
        if self.cells.size == INT32_MAX - 1:
            with gil:
                raise MemoryError("the search has more labels than it can number")
        push_cell(&self.cells, cell)
        push_cell(&self.parents, parent)
        return self.parents.size - 1


cdef inline uint64_t key_of(int64_t changes, int64_t steps) noexcept nogil:
    return <uint64_t>changes << 32 | steps


cdef inline bint is_beaten(const Needs* needs, int64_t steps) noexcept nogil:
    return needs.steps_taken and needs.steps_taken <= steps + 1
