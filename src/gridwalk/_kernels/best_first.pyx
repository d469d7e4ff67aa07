"""Dijkstra's method for fields and A* for routes, under any moves and costs.

The estimate of what is left is `far_weight` times the longer axis to the goal plus `near_weight`
times the shorter. A cell whose label improves is queued again, so rounding in the estimate cannot
make a label final too early. A label means something only once its cell is marked.
"""

import numpy as np

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs

from gridwalk._kernels.bits cimport bits_of
from gridwalk._kernels.heap cimport Heap, clear_heap, free_heap, pop_entry, push_entry
from gridwalk._kernels.marks cimport MarkingSearch
from gridwalk._kernels.memory cimport data_of
from gridwalk._kernels.pulse cimport beat
from gridwalk._kernels.terrain cimport (
    BY_MOVE, FRESH, SOURCE, WALL, Move, Plane, Terrain,
    cell_at, cost_at, position_of, row_of, sides_open,
)

cdef enum:
    NO_GOAL = -1


cdef class BestFirstSearch(MarkingSearch):
    cdef Heap heap
    cdef object label_array
    cdef double* labels
    cdef double far_weight
    cdef double near_weight

    def __cinit__(self, Terrain terrain, double far_weight=0, double near_weight=0):
        self.far_weight, self.near_weight = far_weight, near_weight

    def __dealloc__(self):
        free_heap(&self.heap)

    cdef int keep_labels_in(self, object array) except -1:
        self.labels = <double*>data_of(array, 8 * <Py_ssize_t>self.plane.rows * self.plane.cols)
        self.label_array = array
        return 0

    def fill(self, sources, double limit, bint inward):
        """Each cell's total, or inf past `limit`. Inward, a step pays for the cell it leaves."""
        cdef Py_ssize_t index, count = len(sources)
        cdef int32_t* pairs = <int32_t*>data_of(sources, 8 * count)
        cdef int32_t cell
        self.keep_labels_in(np.full((self.plane.rows, self.plane.cols), np.inf))
        self.touched_many = True
        with nogil:
            for index in range(count):
                cell = cell_at(self.plane, pairs[2 * index], pairs[2 * index + 1])
                if self.marks[cell] == FRESH:
                    self.marks[cell] = SOURCE
                    self.seed(cell)
            self.spread(NO_GOAL, limit, inward)
        return self.label_array

    cdef int explore(self, int32_t start, int32_t goal) except -1 nogil:
        if self.labels == NULL:
            with gil:
                self.keep_labels_in(np.empty((self.plane.rows, self.plane.cols)))
        clear_heap(&self.heap)
        self.seed(start)
        return self.spread(goal, INFINITY, False)

    cdef int seed(self, int32_t cell) except -1 nogil:
        self.labels[position_of(self.plane, cell)] = 0
        return push_entry(&self.heap, 0, queued(cell, SOURCE))

    cdef int spread(self, int32_t goal, double limit, bint inward) except -1 nogil:
        cdef const Plane* plane = self.plane
        cdef uint8_t* marks = self.marks
        cdef double* labels = self.labels
        cdef int32_t goal_row = 0 if goal == NO_GOAL else row_of(plane, goal)
        cdef int32_t goal_col = 0 if goal == NO_GOAL else goal - cell_at(plane, goal_row, 0)
        cdef int32_t cell, row, col, position, target, there, down, right
        cdef const Move* move
        cdef double label, estimate
        cdef uint64_t item
        cdef int index
        while pop_entry(&self.heap, &item):
            cell = <int32_t><uint32_t>item
            if item != queued(cell, marks[cell]):
                continue  # Another move has reached it more cheaply since.
            if cell == goal:
                break
            beat(&self.pulse, 2 * plane.move_count)
            row = row_of(plane, cell)
            col = cell - cell_at(plane, row, 0)
            position = row * plane.cols + col
            for index in range(plane.move_count):
                move = &plane.moves[index]
                target = cell + move.offset
                if marks[target] == WALL or not sides_open(marks, cell, move):
                    continue
                there = position + move.plain_offset
                label = move.length * cost_at(plane, position if inward else there)
                label += labels[position]
                if label > limit or (marks[target] != FRESH and label >= labels[there]):
                    continue
                if marks[target] == FRESH and not self.touched_many:
                    self.remember(&target, 1)
                labels[there] = label
                marks[target] = BY_MOVE + index
                down, right = abs(goal_row - row - move.down), abs(goal_col - col - move.right)
                estimate = self.far_weight * max(down, right) + self.near_weight * min(down, right)
                push_entry(
                    &self.heap,
                    max(bits_of(label + estimate), self.heap.floor),
                    queued(target, BY_MOVE + index),
                )
        return 0


cdef inline uint64_t queued(int32_t cell, uint8_t mark) noexcept nogil:
    return <uint64_t>mark << 32 | <uint32_t>cell
