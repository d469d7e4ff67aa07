"""The trade between changes and steps, by bi-objective A* (Hernández and others, 2020).

A label is a walk to a cell. Labels leave the heap in the order of (changes, steps), each with the
least that is still needed added on, so one is worth keeping only if it has fewer steps than every
earlier one at its cell. Those kept at the goal are the plans: changes rising, steps falling.
With `steps_first` the two counts swap places, and the plans come in the other order.
Nothing is stored for each tick, so memory does not depend on the deadline.
"""

import numpy as np

from libc.stdint cimport INT32_MAX, INT64_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free

from ..basics.heap cimport Heap, clear_heap, free_heap, pop_entry, push_entry
from ..basics.interrupts cimport poll
from ..basics.memory cimport CellList, data_of, push_cell, swap_cells
from ..shared.search cimport Search
from ..shared.terrain cimport Plane, Terrain, cell_at, copy_into_padding, row_of
from .change_costs cimport (
    BLOCKED, OPEN, OUTSIDE, Scales, Span, can_leave, change_cost, lightest_move, weigh_from
)

OPEN_CELL, BLOCKED_CELL = OPEN, BLOCKED


# Each is one more than it stands for, so that 0 can mean none.
cdef struct Needs:
    # The least that the cell needs to reach the goal.
    int32_t changes
    int32_t steps
    # The second count of the latest label kept here.
    int32_t to_beat


# Changes and steps, in the order of the heap.
cdef struct Counts:
    int64_t first
    int64_t second


cdef class ChangeSearch(Search):
    """Plans to one goal. The terrain's cells hold the kinds of `change_costs`, not just 0 and 1."""

    cdef object arrays
    cdef uint8_t* kinds
    cdef Needs* needs
    cdef int32_t goal
    cdef bint steps_first
    cdef Counts most
    cdef Heap heap
    cdef CellList front
    cdef CellList later
    # For each label kept, its cell and the label before it.
    cdef CellList cells
    cdef CellList parents
    cdef bint keeps_labels
    cdef object weights, spans
    cdef Scales scales
    # No walk is followed that would weigh more than this at the goal.
    cdef int64_t heaviest
    # How many more labels may be kept. Until it has weighed, a cell's first is not counted.
    cdef readonly int64_t budget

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
        free(self.scales.queues[0].items)
        free(self.scales.queues[1].items)

    cdef int measure_steps(self) except -1 nogil:
        """Breadth-first back from the goal, as if every change were free."""
        cdef int32_t cell, before, steps = 1
        cdef int move
        self.needs[self.goal].steps = steps
        push_cell(&self.front, self.goal)
        while self.front.size:
            steps += 1
            for cell in self.front.items[: self.front.size]:
                poll(&self.interrupts, self.plane.move_count)
                for move in range(self.plane.move_count):
                    before = cell - self.plane.moves[move].offset
                    if not self.needs[before].steps and can_leave(self.kinds[before]):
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
                poll(&self.interrupts, self.plane.move_count)
                for move in range(self.plane.move_count):
                    before = cell - self.plane.moves[move].offset
                    paid = change_cost(self.kinds[before], self.kinds[cell], move)
                    known = self.needs[before].changes
                    if (not known or known > changes + paid) and can_leave(self.kinds[before]):
                        self.needs[before].changes = changes + paid
                        push_cell(&self.later if paid else &self.front, before)
            if not self.front.size:
                changes += 1
                swap_cells(&self.front, &self.later)
        return 0

    def least_steps(self, int row, int col):
        """The steps from a cell to the goal with any number of changes, or -1."""
        return self.needs[cell_at(self.plane, row, col)].steps - 1

    def plans(self, int row, int col, int64_t most_changes, int64_t heaviest, int64_t budget):
        """Yields the changes and cells of plans, quickest first. The start's wall is not counted.

        It stops where a plan that weighs more than `heaviest` could come next.
        """
        cdef int32_t label
        self.begin(cell_at(self.plane, row, col), most_changes, INT32_MAX, True)
        self.heaviest, self.budget = heaviest, budget
        while True:
            with nogil:
                label = self.next_plan() - 1
            if label < 0 or self.weight_of(self.most.second, self.heap.floor >> 32) > heaviest:
                return
            self.most.second = self.needs[self.goal].to_beat - 2
            yield self.most.second + 1, self.cells_to(label)

    def fewest_steps(self, int row, int col, int64_t most_changes):
        """Their number alone, or -1, in memory that does not grow with the changes. Call last."""
        self.begin(cell_at(self.plane, row, col), most_changes, INT32_MAX, True)
        self.keeps_labels = False
        cdef int32_t found
        with nogil:
            found = self.next_plan()
        return self.heap.floor >> 32 if found else -1

    def attempt(self, int row, int col, int64_t most_changes, int64_t most_steps, int64_t budget):
        """The first plan's cells or None, and the changes that any plan needs."""
        cdef int32_t label
        self.begin(cell_at(self.plane, row, col), most_changes, most_steps, False)
        self.heaviest, self.budget = self.weight_of(most_changes, most_steps), budget
        with nogil:
            label = self.next_plan() - 1
        least = most_changes + 1 if label < 0 and self.budget >= 0 else self.heap.floor >> 32
        return None if label < 0 else self.cells_to(label), least

    def weigh(self, int row, int col, int32_t per_change, int32_t per_step, int32_t modulus=0):
        """The least weight of a walk from a cell, for each remainder of its changes.

        With a modulus, `lightest` can take aim. No other search may follow one above 1.
        """
        cdef Scales* scales = &self.scales
        scales.per_change, scales.per_step = per_change, per_step
        scales.modulus = max(min(modulus, INT32_MAX // self.plane.size), 1)
        shape = self.plane.size, scales.modulus
        self.weights = np.empty(shape, np.int32)
        self.spans = np.empty((*shape, 2), np.int32) if modulus else None
        scales.weights = <int32_t*>data_of(self.weights, self.weights.nbytes)
        scales.spans = <Span*>data_of(self.spans, self.spans.nbytes) if modulus else NULL
        with nogil:
            weigh_from(scales, self.plane, self.kinds, self.goal, &self.interrupts)
        return self.weights[cell_at(self.plane, row, col)].tolist()

    def lightest(self, int row, int col, int64_t aim=0):
        """The changes and cells of a lightest walk. The changes are -1 if it is too heavy."""
        cdef int32_t target, cell = cell_at(self.plane, row, col)
        cdef int64_t changes = 0
        self.begin(cell, 0, 0, False)
        cdef int32_t label = self.keep(cell, 0)
        while cell != self.goal:
            move = lightest_move(&self.scales, self.plane, self.kinds, cell, aim - changes)
            if move < 0:
                break
            target = cell + self.plane.moves[move].offset
            changes += change_cost(self.kinds[cell], self.kinds[target], move)
            cell, label = target, self.keep(target, label)
            poll(&self.interrupts, self.plane.move_count)
        return changes if cell == self.goal else -1, self.cells_to(label)

    cdef int begin(
        self, int32_t start, int64_t most_changes, int64_t most_steps, bint steps_first
    ) except -1:
        cdef Py_ssize_t label
        for label in range(self.cells.size):
            self.needs[self.cells.items[label]].to_beat = 0
            poll(&self.interrupts, 1)
        self.cells.size = self.parents.size = 0
        self.steps_first, self.keeps_labels = steps_first, True
        self.heaviest = self.budget = INT64_MAX
        self.most = self.ordered(most_changes, most_steps)
        clear_heap(&self.heap)
        if self.needs[start].steps:
            push_entry(&self.heap, key_of(self.still_needed(start)), start)
        return 0

    cdef object cells_to(self, int32_t label):
        cdef Py_ssize_t step, steps = 0
        cdef int32_t row, earlier = label
        while earlier:
            earlier = self.parents.items[earlier]
            steps += 1
            poll(&self.interrupts, 1)
        array = np.empty((steps + 1, 2), np.int32)
        cdef int32_t* cells = <int32_t*>data_of(array, array.nbytes)
        for step in range(steps, -1, -1):
            poll(&self.interrupts, 1)
            row = cells[2 * step] = row_of(self.plane, self.cells.items[label])
            cells[2 * step + 1] = self.cells.items[label] - cell_at(self.plane, row, 0)
            label = self.parents.items[label]
        return array

    cdef inline Counts ordered(self, int64_t changes, int64_t steps) noexcept nogil:
        return Counts(steps, changes) if self.steps_first else Counts(changes, steps)

    cdef inline Counts still_needed(self, int32_t cell) noexcept nogil:
        return self.ordered(self.needs[cell].changes - 1, self.needs[cell].steps - 1)

    cdef inline bint is_hopeless(self, int32_t cell, Counts total, int64_t second) noexcept nogil:
        if total.first > self.most.first or total.second > self.most.second:
            return True
        return 0 < self.needs[cell].to_beat <= second + 1

    cdef inline int64_t weight_of(self, int64_t changes, int64_t steps) noexcept nogil:
        return self.scales.per_change * changes + self.scales.per_step * steps

    cdef inline bint is_too_heavy(self, int32_t cell, Counts total, Counts left) noexcept nogil:
        cdef Counts spent = self.ordered(total.first - left.first, total.second - left.second)
        cdef int64_t spare = self.heaviest - self.weight_of(spent.first, spent.second)
        return self.scales.weights != NULL and self.scales.weights[cell] > spare

    cdef int32_t next_plan(self) except -1 nogil:
        """The next label kept at the goal plus one, or 0."""
        cdef uint64_t item
        cdef Counts total, remaining, spent, step
        cdef int32_t cell, target, label
        cdef int move
        while pop_entry(&self.heap, &item):
            poll(&self.interrupts, 16)
            cell = <uint32_t>item
            total = Counts(self.heap.floor >> 32, <uint32_t>self.heap.floor)
            remaining = self.still_needed(cell)
            spent = Counts(total.first - remaining.first, total.second - remaining.second)
            if self.is_hopeless(cell, total, spent.second):
                continue
            self.budget -= self.needs[cell].to_beat != 0 or self.scales.weights != NULL
            if self.budget < 0:
                break
            self.needs[cell].to_beat = spent.second + 1
            label = self.keep(cell, item >> 32) if self.keeps_labels else 0
            if cell == self.goal:
                return label + 1
            for move in range(self.plane.move_count):
                target = cell + self.plane.moves[move].offset
                if not self.needs[target].steps:
                    continue
                step = self.ordered(change_cost(self.kinds[cell], self.kinds[target], move), 1)
                remaining = self.still_needed(target)
                total.first = spent.first + step.first + remaining.first
                total.second = spent.second + step.second + remaining.second
                if self.is_hopeless(target, total, spent.second + step.second):
                    continue
                if not self.is_too_heavy(target, total, remaining):
                    push_entry(&self.heap, key_of(total), <uint64_t>label << 32 | target)
        return 0

    cdef inline int32_t keep(self, int32_t cell, int32_t parent) except -1 nogil:
        if self.cells.size == INT32_MAX - 1:
            with gil:
                raise MemoryError("the search has more labels than it can number")
        push_cell(&self.cells, cell)
        push_cell(&self.parents, parent)
        return self.parents.size - 1


cdef inline uint64_t key_of(Counts total) noexcept nogil:
    return <uint64_t>total.first << 32 | total.second
