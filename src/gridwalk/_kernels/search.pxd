from libc.stdint cimport int32_t

from gridwalk._kernels.memory cimport MoveList
from gridwalk._kernels.interrupts cimport Interrupts
from gridwalk._kernels.terrain cimport Plane, Terrain


cdef struct Ends:
    int32_t start_row
    int32_t start_col
    int32_t goal_row
    int32_t goal_col


# A route found: its moves are trail[first:last], last move first.
cdef struct Walk:
    Py_ssize_t first
    Py_ssize_t last
    int32_t* cells
    double cost


cdef class Search:
    cdef Terrain terrain
    cdef Plane* plane
    cdef Interrupts interrupts
    cdef MoveList trail

    cdef int find(self, Ends ends) except -1 nogil
    cdef int find_if_open(self, Ends ends) except -1 nogil
    cdef tuple follow(self, int32_t row, int32_t col)
    cdef int write_out(self, Walk* walk, int32_t row, int32_t col) except -1 nogil
