"""What every route search shares: the calls from Python, and turning moves into cells."""

import numpy as np

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport free

from gridwalk._kernels.memory cimport data_of
from gridwalk._kernels.pulse cimport WORK_BETWEEN_CHECKS, beat
from gridwalk._kernels.terrain cimport Move, cost_at

cdef object ndarray = np.ndarray
cdef object int32 = np.dtype(np.int32)


cdef class Search:
    """One thread's workspace. After an exception it is left half used, and must be dropped."""

    def __cinit__(self, Terrain terrain not None, *settings):
        self.terrain = terrain
        self.plane = &terrain.plane

    def __dealloc__(self):
        free(self.trail.items)

    cdef int find(self, Ends ends) except -1 nogil:
        """Appends a route's moves to `trail`, last move first. Returns 0 if there is none."""
        with gil:
            raise NotImplementedError

    cdef int find_if_open(self, Ends ends) except -1 nogil:
        cdef int32_t start = ends.start_row * self.plane.cols + ends.start_col
        cdef int32_t goal = ends.goal_row * self.plane.cols + ends.goal_col
        if not self.plane.passable[start] or not self.plane.passable[goal]:
            return 0
        return 1 if start == goal else self.find(ends)

    def route(self, int start_row, int start_col, int goal_row, int goal_col):
        """(cells, cost), or None."""
        cdef int found
        self.trail.size = 0
        with nogil:
            found = self.find_if_open(Ends(start_row, start_col, goal_row, goal_col))
        return self.follow(start_row, start_col, 0, self.trail.size) if found else None

    def routes(self, queries):
        """`route` for each row of an N×4 int32 array, releasing the GIL once for them all."""
        cdef Py_ssize_t index, first = 0, count = len(queries)
        cdef Ends* ends = <Ends*>data_of(queries, count * sizeof(Ends))
        array = np.empty(count, np.int64)
        cdef int64_t* stops = <int64_t*>data_of(array, 8 * count)
        self.trail.size = 0
        with nogil:
            for index in range(count):
                stops[index] = self.trail.size if self.find_if_open(ends[index]) else -1
        answers = [None] * count
        for index in range(count):
            if stops[index] >= 0:
                answers[index] = self.follow(
                    ends[index].start_row, ends[index].start_col, first, stops[index]
                )
                first = stops[index]
        return answers

    def halt(self):
        """Makes the search that another thread is running here raise InterruptedError."""
        self.pulse.halted = True

    cdef tuple follow(self, int32_t row, int32_t col, Py_ssize_t first, Py_ssize_t last):
        """(cells, cost) of the route from a cell whose moves are trail[first:last], backwards."""
        cdef Py_ssize_t stop, count = last - first + 1
        # An array over bytes is read-only for good, and is the cheapest kind to make.
        data = PyBytes_FromStringAndSize(NULL, 8 * count)
        cdef int32_t* cells = <int32_t*>PyBytes_AS_STRING(data)
        cdef const uint8_t* trail = self.trail.items
        cdef const Plane* plane = self.plane
        cdef const Move* move
        cdef bint costed = plane.cost != NULL or plane.small_cost != NULL
        cdef double total = 0
        cells[0], cells[1] = row, col
        while last > first:
            stop = max(first, last - WORK_BETWEEN_CHECKS)
            beat(&self.pulse, last - stop)
            while last > stop:
                last -= 1
                move = &plane.moves[trail[last]]
                row += move.down
                col += move.right
                cells += 2
                cells[0], cells[1] = row, col
                if costed:
                    total += move.length * cost_at(plane, row * plane.cols + col)
                else:
                    total += move.length
        return ndarray((count, 2), int32, data), total
