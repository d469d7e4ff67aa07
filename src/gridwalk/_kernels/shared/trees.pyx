"""What a field's search leaves behind: the step into each cell that it reached."""

import numpy as np

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free

from ..basics.interrupts cimport WORK_BETWEEN_CHECKS, Interrupts
from ..basics.memory cimport CellList, data_of
from .terrain cimport Terrain, cell_at, cell_for, col_of, row_of


cdef class Tree:
    """It never changes, so threads may share it. A cell whose distance is inf was not reached."""

    cdef Terrain terrain
    cdef object arrays
    cdef object order
    cdef const Plane* plane
    cdef Arrivals arrivals
    cdef const double* distances

    def __cinit__(self, Terrain terrain not None, marks, links, distances, order):
        self.order = order
        self.terrain, self.plane, self.arrays = terrain, &terrain.plane, (marks, links, distances)
        self.arrivals.marks = <uint8_t*>data_of(marks, self.plane.size)
        self.arrivals.links = <int32_t*>data_of(links, 4 * self.plane.end_count)
        cdef Py_ssize_t size = <Py_ssize_t>self.plane.rows * self.plane.cols
        self.distances = <double*>data_of(distances, 8 * size)

    def route_from_source(self, tuple end):
        """(cells, cost) from a source to a cell that was reached."""
        cdef Search walker = Search(self.terrain)
        cdef int32_t source, cell = cell_for(self.plane, end)
        with nogil:
            source = trace(walker, self.arrivals, cell)
        return walker.follow(row_of(self.plane, source), col_of(self.plane, source))

    def parents(self):
        """Each cell's parent, and -1 where it was not reached."""
        cdef const Plane* plane = self.plane
        array = np.empty((*self.terrain.ground.shape, 2), np.int32)
        cdef int32_t* pairs = <int32_t*>data_of(array, array.nbytes)
        cdef int32_t downs[256]
        cdef int32_t rights[256]
        cdef int32_t row, col, parent, mark, unreached
        cdef const uint8_t* marks
        cdef const double* distances = self.distances
        cdef Interrupts interrupts = Interrupts(0, 0, False)
        for mark in range(256):
            is_move = BY_MOVE <= mark < BY_MOVE + plane.move_count
            downs[mark] = plane.moves[mark - BY_MOVE].down if is_move else 0
            rights[mark] = plane.moves[mark - BY_MOVE].right if is_move else 0
        with nogil:
            for row in range(plane.rows):
                marks = self.arrivals.marks + cell_at(plane, row, 0)
                for col in range(plane.cols):
                    mark, unreached = marks[col], -(distances[col] == INFINITY)
                    pairs[0] = (row - downs[mark]) | unreached
                    pairs[1] = (col - rights[mark]) | unreached
                    if mark == BY_LINK:
                        parent = parent_of(plane, self.arrivals, cell_at(plane, row, col))
                        pairs[0], pairs[1] = row_of(plane, parent), col_of(plane, parent)
                    pairs += 2
                distances += plane.cols
                poll(&interrupts, plane.cols)
        return self.terrain.unfolded(array)

    def roots(self, sources, indices):
        """The index that is given for each cell's source, and -1 where there is none.

        `sources` are flat positions, as int32 like `indices`.
        """
        array = np.full(self.terrain.ground.shape, -1, np.int32)
        array.flat[sources] = indices
        cdef int32_t* roots = <int32_t*>data_of(array, array.nbytes)
        cdef CellList chain = CellList(NULL, 0, 0)
        if self.order is not None:
            self.hand_down_in_order(roots)
            return array
        try:
            with nogil:
                self.hand_down(roots, &chain)
        finally:
            free(chain.items)
        return array

    cdef int hand_down_in_order(self, int32_t* roots) except -1:
        cdef Plane plane = self.plane[0]  # A copy, which no write to `roots` could change.
        cdef const uint8_t* marks = self.arrivals.marks
        cdef Py_ssize_t first = 0, count = len(self.order)
        cdef const int32_t* order = <int32_t*>data_of(self.order, 4 * count)
        cdef int32_t plain_offsets[256]
        cdef int32_t cell, position, mark
        cdef Interrupts interrupts = Interrupts(0, 0, False)
        for mark in range(plane.move_count):
            plain_offsets[BY_MOVE + mark] = plane.moves[mark].plain_offset
        with nogil:
            while first < count:
                for cell in order[first : min(first + WORK_BETWEEN_CHECKS, count)]:
                    position = position_of(&plane, cell)
                    roots[position] = roots[position - plain_offsets[marks[cell]]]
                first += WORK_BETWEEN_CHECKS
                poll(&interrupts, WORK_BETWEEN_CHECKS)
        return 0

    cdef int hand_down(self, int32_t* roots, CellList* chain) except -1 nogil:
        """Each cell takes its parent's root, climbing first to a cell that has one."""
        cdef const Plane* plane = self.plane
        cdef const uint8_t* marks = self.arrivals.marks
        cdef const double* distances = self.distances
        cdef int32_t offsets[256]
        cdef int32_t plain_offsets[256]
        cdef int32_t row, first, shift, position, cell, at, mark, root
        cdef Interrupts interrupts = Interrupts(0, 0, False)
        for mark in range(plane.move_count):
            offsets[BY_MOVE + mark] = plane.moves[mark].offset
            plain_offsets[BY_MOVE + mark] = plane.moves[mark].plain_offset
        for row in range(plane.rows):
            first = row * plane.cols
            shift = cell_at(plane, row, 0) - first
            poll(&interrupts, plane.cols)
            for position in range(first, first + plane.cols):
                if roots[position] >= 0 or distances[position] == INFINITY:
                    continue
                cell, at, chain.size = position + shift, position, 0
                while True:
                    mark = marks[cell]
                    if mark == BY_LINK:
                        cell = parent_of(plane, self.arrivals, cell)
                        at = position_of(plane, cell)
                    else:
                        cell, at = cell - offsets[mark], at - plain_offsets[mark]
                    root = roots[at]
                    if root >= 0:
                        break
                    push_cell(chain, at)
                    poll(&interrupts, 1)
                roots[position] = root
                for at in chain.items[: chain.size]:
                    roots[at] = root
        return 0

    def are_roots(self, sources):
        """Which of these cells no other source reached more cheaply."""
        marks = self.terrain.unpadded(self.arrays[0])
        return marks[tuple(sources.T)] == SOURCE
