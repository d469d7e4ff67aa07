"""Dijkstra's method (1959) for fields and A* (1968) for routes, under any moves and rules.

The estimate of what remains is `far_weight` times the longer axis to the goal plus `near_weight`
times the shorter. A cell whose label improves is queued again, so rounding in the estimate cannot
make a label final too early. A label means something only once its cell is marked.

Steps that leave the total unchanged wait in a heap of their own, ordered by the length walked
since the total last rose. So a route crosses free ground by the shortest way, and does not wander.
"""

import numpy as np

from gridwalk.model.rounding import ERROR_A_STEP, SPARE_STEPS

from libc.math cimport INFINITY, fmod, nextafter
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs

from gridwalk._kernels.bits cimport bits_of, number_of
from gridwalk._kernels.heap cimport Heap, clear_heap, free_heap, has_tie, pop_entry, push_entry
from gridwalk._kernels.interrupts cimport poll
from gridwalk._kernels.marks cimport MarkingSearch
from gridwalk._kernels.memory cimport data_of
from gridwalk._kernels.steps cimport may_step, step_price
from gridwalk._kernels.terrain cimport (
    BY_MOVE, FRESH, SOURCE, Move, Plane, Terrain, cell_at, position_of, row_of
)

cdef enum:
    NO_GOAL = -1

cdef double error_a_step = ERROR_A_STEP, spare_steps = SPARE_STEPS
# A price that is a whole number of these, as 2 and 0.75 are, was not rounded when it was typed.
cdef double EXACT_FRACTION = 1.0 / 256
# Of free ways that are equally long, as a king's are, this makes the one with fewer slants win.
cdef double SLANT = 1 + 1e-9


cdef class BestFirstSearch(MarkingSearch):
    cdef Heap heap
    cdef Heap free_steps
    cdef object route_labels
    cdef double* labels
    cdef double far_weight
    cdef double near_weight

    def __cinit__(self, Terrain terrain, double far_weight=0, double near_weight=0):
        self.far_weight, self.near_weight = far_weight, near_weight

    def __dealloc__(self):
        free_heap(&self.heap)
        free_heap(&self.free_steps)

    cdef int write_labels_to(self, object array) except -1:
        self.labels = <double*>data_of(array, 8 * <Py_ssize_t>self.plane.rows * self.plane.cols)
        return 0

    cdef object spread_from(self, object sources, double limit):
        cdef Py_ssize_t index, count = len(sources)
        cdef int32_t* pairs = <int32_t*>data_of(sources, 8 * count)
        cdef int32_t cell
        totals = np.full((self.plane.rows, self.plane.cols), np.inf)
        self.write_labels_to(totals)
        with nogil:
            for index in range(count):
                cell = cell_at(self.plane, pairs[2 * index], pairs[2 * index + 1])
                if self.marks[cell] == FRESH:
                    self.marks[cell] = SOURCE
                    self.seed(cell)
            self.spread(NO_GOAL, limit)
        self.labels = NULL
        return totals

    cdef int explore(self, int32_t start, int32_t goal) except -1 nogil:
        if self.labels == NULL:
            with gil:
                if self.route_labels is None:
                    self.route_labels = np.empty((self.plane.rows, self.plane.cols))
                self.write_labels_to(self.route_labels)
        self.seed(start)
        return self.spread(goal, INFINITY)

    cdef int seed(self, int32_t cell) except -1 nogil:
        self.labels[position_of(self.plane, cell)] = 0
        return push_entry(&self.heap, 0, queued(cell, SOURCE))

    cdef int spread(self, int32_t goal, double limit) except -1 nogil:
        cdef const Plane* plane = self.plane
        cdef uint8_t* marks = self.marks
        cdef double* labels = self.labels
        cdef int32_t goal_row = 0 if goal == NO_GOAL else row_of(plane, goal)
        cdef int32_t goal_col = 0 if goal == NO_GOAL else goal - cell_at(plane, goal_row, 0)
        cdef double far_weight = 0 if goal == NO_GOAL else self.far_weight
        cdef double near_weight = 0 if goal == NO_GOAL else self.near_weight
        cdef int32_t cell, row, col, position, target, there, down, right
        cdef const Move* move
        cdef double total, label, estimate, walked
        cdef uint64_t item
        cdef int index
        while True:
            if self.free_steps.occupied and not has_tie(&self.heap):
                pop_entry(&self.free_steps, &item)
                walked = number_of(self.free_steps.floor)
                if not self.take_free_step(item):
                    continue
            elif pop_entry(&self.heap, &item):
                walked = 0
            else:
                break
            cell = <int32_t><uint32_t>item
            if item != queued(cell, marks[cell]):
                continue  # Another move has reached it more cheaply since.
            if cell == goal:
                break
            poll(&self.interrupts, 2 * plane.move_count)
            row = row_of(plane, cell)
            col = cell - cell_at(plane, row, 0)
            position = row * plane.cols + col
            total = labels[position]
            # Ties leave the heap newest first, so this order lets sides win over diagonals.
            for index in range(plane.move_count - 1, -1, -1):
                move = &plane.moves[index]
                if not may_step(plane, marks, cell, move):
                    continue
                target, there = cell + move.offset, position + move.plain_offset
                label = total + step_price(plane, position, move)
                if marks[target] != FRESH and label >= labels[there]:
                    continue
                if label == total:
                    self.put_off_free_step(queued(target, BY_MOVE + index), walked, move)
                    continue
                if label > limit and not self.is_rounding(cell, move, limit):
                    continue
                if marks[target] == FRESH and not self.touched_many:
                    self.remember(&target, 1)
                labels[there] = label
                marks[target] = BY_MOVE + index
                down, right = abs(goal_row - row - move.down), abs(goal_col - col - move.right)
                estimate = far_weight * max(down, right) + near_weight * min(down, right)
                push_entry(
                    &self.heap,
                    max(bits_of(label + estimate), self.heap.floor),
                    queued(target, BY_MOVE + index),
                )
        clear_heap(&self.heap)
        clear_heap(&self.free_steps)
        return 0

    cdef int put_off_free_step(self, uint64_t item, double walked, const Move* move) except -1 nogil:
        walked += move.length * (SLANT if move.down and move.right else 1)
        if not self.free_steps.occupied:
            self.free_steps.floor = 0
        return push_entry(&self.free_steps, max(bits_of(walked), self.free_steps.floor), item)

    cdef int take_free_step(self, uint64_t item) except -1 nogil:
        """Labels and marks the step's cell, unless another way has reached it as cheaply."""
        cdef int32_t cell = <int32_t><uint32_t>item, position = position_of(self.plane, cell)
        cdef uint8_t mark = item >> 32
        cdef double total = self.labels[position - self.plane.moves[mark - BY_MOVE].plain_offset]
        if self.marks[cell] == FRESH:
            self.remember(&cell, 1)
        elif self.labels[position] <= total:
            return False
        self.labels[position], self.marks[cell] = total, mark
        return True

    cdef int is_rounding(self, int32_t cell, const Move* move, double limit) except -1 nogil:
        """Whether the rounding of this route's own sum could be all that puts a step past a cap."""
        cdef const Plane* plane = self.plane
        cdef int32_t position = position_of(plane, cell)
        cdef double price = step_price(plane, position, move), allowed = limit * error_a_step
        cdef double excess = self.labels[position] + price - limit
        if excess > allowed * (plane.size + spare_steps):
            return False
        if self.labels[position] > limit and price <= allowed:
            return True
        cdef double grain = max(EXACT_FRACTION, nextafter(limit, INFINITY) - limit), steps = 1
        cdef bint is_rounded = fmod(price, grain) != 0
        while not (is_rounded and excess <= allowed * (steps + spare_steps)):
            if self.marks[cell] == SOURCE:
                return False
            move = &plane.moves[self.marks[cell] - BY_MOVE]
            cell, position, steps = cell - move.offset, position - move.plain_offset, steps + 1
            is_rounded = is_rounded or fmod(step_price(plane, position, move), grain) != 0
            poll(&self.interrupts, 1)
        return True


cdef inline uint64_t queued(int32_t cell, uint8_t mark) noexcept nogil:
    return <uint64_t>mark << 32 | <uint32_t>cell
