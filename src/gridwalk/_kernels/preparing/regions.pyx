"""Which cells belong together, by flood fill."""

import numpy as np

from libc.stdint cimport int32_t
from libc.stdlib cimport free

from ..basics.interrupts cimport poll
from ..basics.memory cimport CellList, data_of, push_cell, swap_cells
from ..shared.marks cimport MarkingSearch, expand
from ..shared.terrain cimport FRESH, SOURCE, Plane, cell_for, position_of


cdef class Flood(MarkingSearch):
    cdef CellList front
    cdef CellList reached

    def __dealloc__(self):
        free(self.front.items)
        free(self.reached.items)

    def regions(self):
        """Each cell's region, from 1 up, and 0 for walls. Every move must have its reverse."""
        cdef Plane* plane = self.plane
        array = np.zeros(self.terrain.ground.shape, np.int32)
        cdef int32_t* regions = <int32_t*>data_of(array, array.nbytes)
        cdef int32_t cell, count = 0
        with nogil:
            for cell in range(plane.size):
                if self.marks[cell] == FRESH:
                    count += 1
                    self.flood(cell, regions, count)
        return array

    def reachable(self, tuple start):
        """A mask of what can be reached from a passable cell."""
        cdef int32_t cell = cell_for(self.plane, start)
        with nogil:
            self.flood(cell, NULL, 0)
        return self.terrain.unpadded(self.array) > FRESH

    cdef int flood(self, int32_t cell, int32_t* regions, int32_t region) except -1 nogil:
        self.marks[cell] = SOURCE
        push_cell(&self.front, cell)
        while self.front.size:
            if regions != NULL:
                for cell in self.front.items[: self.front.size]:
                    regions[position_of(self.plane, cell)] = region
            expand(self.plane, self.marks, &self.front, &self.reached, &self.interrupts)
            swap_cells(&self.front, &self.reached)
        return poll(&self.interrupts, 1)
