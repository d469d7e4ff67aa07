"""Searches that keep one byte a cell: wall, fresh, or the move that reached it.

Between queries every passable cell is fresh. A query undoes only what it touched, so its time
does not depend on the size of the map.
"""

import numpy as np

from gridwalk.model.arrays import empty_bytes

from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from gridwalk._kernels.memory cimport data_of
from gridwalk._kernels.terrain cimport WALL, Terrain, cell_at, position_of, row_of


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
            trace(self.plane, self.marks, goal, &self.trail, &self.interrupts)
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
                poll(&self.interrupts, 1 << 16)
        else:
            for cell in range(self.touched.size):
                marks[self.touched.items[cell]] = FRESH
        self.touched.size = 0
        self.touched_many = False
        return 0

    cdef object spread_from(self, object sources, double limit):
        """Marks what the sources reach, and returns each cell's total, or inf past `limit`."""
        raise NotImplementedError

    def fill(self, sources, double limit):
        """A field's totals, and its `Tree`. The workspace is then ready for another query."""
        self.touched_many = True
        labels = self.spread_from(sources, limit)
        marks = empty_bytes(self.plane.size)
        marks[:] = self.array
        with nogil:
            self.forget()
        return labels, Tree(self.terrain, marks)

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


cdef class Tree:
    """The move into each cell that a field reached. It never changes, so threads may share it."""

    cdef Terrain terrain
    cdef object array

    def __cinit__(self, Terrain terrain not None, array):
        self.terrain, self.array = terrain, array

    def route_from_source(self, int row, int col):
        """The cells from a source to a cell that was reached."""
        cdef Search walker = Search(self.terrain)
        cdef Plane* plane = walker.plane
        cdef const uint8_t* marks = <uint8_t*>data_of(self.array, plane.size)
        cdef int32_t source, cell = cell_at(plane, row, col)
        with nogil:
            source = trace(plane, marks, cell, &walker.trail, &walker.interrupts)
        row = row_of(plane, source)
        return walker.follow(row, source - cell_at(plane, row, 0))[0]

    def arrivals(self):
        """For each reached cell but a source, the offset of the move into it."""
        cdef Plane* plane = &self.terrain.plane
        offsets = np.zeros((256, 2), np.int32)
        for index in range(plane.move_count):
            offsets[BY_MOVE + index] = plane.moves[index].down, plane.moves[index].right
        return offsets[self.terrain.unpadded(self.array)]
