"""Breadth-first search, and Dial's ring of buckets for costs up to 255. Every move has length 1.

All steps into a cell cost the same, so the first wave to touch a cell gives its final label.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport free

from gridwalk._kernels.marks cimport MarkingSearch, expand
from gridwalk._kernels.memory cimport CellList, data_of, push_cell, swap_cells
from gridwalk._kernels.terrain cimport FRESH, SOURCE, Plane, cell_at, position_of

cdef enum:
    RING = 256
    NO_GOAL = -1


cdef class WaveSearch(MarkingSearch):
    # Bucket `level % RING` holds the cells that are expanded at that level.
    cdef CellList ring[RING]
    cdef CellList reached
    cdef Py_ssize_t waiting
    cdef double* labels
    cdef double limit
    cdef bint inward

    def __dealloc__(self):
        cdef int index
        for index in range(RING):
            free(self.ring[index].items)
        free(self.reached.items)

    def fill(self, sources, labels, double limit, bint inward):
        """Writes totals up to `limit` into `labels`. Inward, a step pays for the cell it leaves."""
        cdef Plane* plane = self.plane
        cdef Py_ssize_t index, count = len(sources)
        cdef int32_t* pairs = <int32_t*>data_of(sources, 8 * count)
        cdef int32_t cell, position
        self.labels = <double*>data_of(labels, 8 * <Py_ssize_t>plane.rows * plane.cols)
        self.limit, self.inward, self.touched_many = limit, inward, True
        cdef bint delayed = inward and plane.small_cost != NULL
        with nogil:
            for index in range(count):
                cell = cell_at(plane, pairs[2 * index], pairs[2 * index + 1])
                if self.marks[cell] == FRESH:
                    position = position_of(plane, cell)
                    self.marks[cell] = SOURCE
                    self.labels[position] = 0
                    push_cell(&self.ring[plane.small_cost[position] if delayed else 0], cell)
                    self.waiting += 1
            self.spread(NO_GOAL)

    cdef int explore(self, int32_t start, int32_t goal) except -1 nogil:
        cdef int index
        self.limit = INFINITY
        self.waiting = 1
        push_cell(&self.ring[0], start)
        self.spread(goal)
        for index in range(RING if self.plane.small_cost != NULL else 1):
            self.ring[index].size = 0
        return 0

    cdef int spread(self, int32_t goal) except -1 nogil:
        cdef bint costed = self.plane.small_cost != NULL
        cdef int64_t level = 0
        cdef CellList* front
        while self.waiting and level <= self.limit - (not costed):
            front = &self.ring[level % RING if costed else 0]
            if not front.size:
                level += 1
                continue
            expand(self.plane, self.marks, front, &self.reached, &self.pulse)
            self.remember(self.reached.items, self.reached.size)
            if goal != NO_GOAL and self.marks[goal] != FRESH:
                break
            self.waiting += self.reached.size - front.size
            front.size = 0
            if costed:
                self.deal(level)
            else:
                level += 1
                if self.labels != NULL:
                    self.label_all(level)
                swap_cells(front, &self.reached)
        return 0

    cdef inline void label_all(self, double label) noexcept nogil:
        cdef int32_t cell
        for cell in self.reached.items[: self.reached.size]:
            self.labels[position_of(self.plane, cell)] = label

    cdef inline int deal(self, int64_t level) except -1 nogil:
        """Puts each cell just reached in the bucket for its cost. A cost of 0 refills this one."""
        cdef const Plane* plane = self.plane
        cdef const uint8_t* costs = plane.small_cost
        cdef int32_t cell, position
        cdef int64_t due
        cdef double label
        for cell in self.reached.items[: self.reached.size]:
            position = position_of(plane, cell)
            due = level + costs[position]
            push_cell(&self.ring[due & (RING - 1)], cell)
            if self.labels != NULL:
                label = level if self.inward else due
                if label <= self.limit:
                    self.labels[position] = label
        return 0
