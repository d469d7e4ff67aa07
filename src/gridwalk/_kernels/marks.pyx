"""Searches that keep one byte a cell: wall, fresh, or the move that reached it.

Between queries every passable cell is fresh. A query undoes only what it touched, so its time
does not depend on the size of the map.
"""

import numpy as np

from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from gridwalk._kernels.memory cimport data_of, push_move
from gridwalk._kernels.terrain cimport SOURCE, WALL, Terrain, cell_at, position_of, row_of


cdef class MarkingSearch(Search):
    def __cinit__(self, Terrain terrain, *settings):
        self.array = terrain.new_marks()
        self.marks = <uint8_t*>data_of(self.array, self.plane.size)

    def __dealloc__(self):
        free(self.touched.items)

    cdef int explore(self, int32_t start, int32_t goal) except -1 nogil:
        """Marks and remembers cells until the goal's mark is final or none is left."""
        with gil:
            raise NotImplementedError

    cdef int find(self, Ends ends) except -1 nogil:
        cdef int32_t start = cell_at(self.plane, ends.start_row, ends.start_col)
        cdef int32_t goal = cell_at(self.plane, ends.goal_row, ends.goal_col)
        self.marks[start] = SOURCE
        self.remember(&start, 1)
        self.explore(start, goal)
        cdef bint found = self.marks[goal] != FRESH
        if found:
            self.trace(goal)
        self.forget()
        return found

    cdef int remember(self, const int32_t* cells, Py_ssize_t count) except -1 nogil:
        # Past this many, sweeping the whole map is quicker than keeping the list.
        self.touched_many |= self.touched.size + count > self.plane.size // 64 + 16
        if count and not self.touched_many:
            reserve_cells(&self.touched, count)
            memcpy(self.touched.items + self.touched.size, cells, count * sizeof(int32_t))
            self.touched.size += count
        return 0

    cdef int forget(self) except -1 nogil:
        cdef uint8_t* marks = self.marks
        cdef Py_ssize_t cell, first, size = self.plane.size
        if self.touched_many:
            for first in range(0, size, 1 << 20):
                for cell in range(first, min(first + (1 << 20), size)):
                    marks[cell] = marks[cell] != WALL
                beat(&self.pulse, 1 << 16)
        else:
            for cell in range(self.touched.size):
                marks[self.touched.items[cell]] = FRESH
        self.touched.size = 0
        self.touched_many = False
        return 0

    cdef int32_t trace(self, int32_t cell) except -1 nogil:
        """Appends the moves that led to `cell` to the trail, and returns their source."""
        cdef int move
        while self.marks[cell] != SOURCE:
            move = self.marks[cell] - BY_MOVE
            push_move(&self.trail, move)
            cell -= self.plane.moves[move].offset
            beat(&self.pulse, 1)
        return cell

    def hand_over_marks(self, passable, cells):
        """Its marks, mended for a map that differs at `cells`. This search is then spent."""
        cdef Plane* plane = self.plane
        cdef const uint8_t* open_cells = <uint8_t*>data_of(passable, plane.rows * plane.cols)
        cdef const int32_t* pairs = <int32_t*>data_of(cells, 8 * len(cells))
        cdef Py_ssize_t index
        cdef int32_t cell
        for index in range(len(cells)):
            cell = cell_at(plane, pairs[2 * index], pairs[2 * index + 1])
            self.marks[cell] = open_cells[position_of(plane, cell)]
        return self.array

    def route_from_source(self, int row, int col):
        """The cells from a source to a cell that `fill` reached. One call at a time."""
        cdef int32_t source
        self.trail.size = 0
        with nogil:
            source = self.trace(cell_at(self.plane, row, col))
        row = row_of(self.plane, source)
        return self.follow(row, source - cell_at(self.plane, row, 0))[0]

    def arrivals(self):
        """After `fill`: for each reached cell but a source, the offset of the move into it."""
        cdef Plane* plane = self.plane
        offsets = np.zeros((256, 2), np.int32)
        for index in range(plane.move_count):
            offsets[BY_MOVE + index] = plane.moves[index].down, plane.moves[index].right
        return offsets[self.unpadded()]

    cdef object unpadded(self):
        cdef Plane* plane = self.plane
        rows = self.array[plane.origin : plane.origin + plane.rows * plane.stride]
        return rows.reshape(plane.rows, plane.stride)[:, : plane.cols]
