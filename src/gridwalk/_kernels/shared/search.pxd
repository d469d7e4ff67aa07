from libc.stdint cimport int32_t

from ..basics.interrupts cimport Interrupts
from ..basics.memory cimport CellList, MoveList
from ..preparing.ground cimport Ground
from .terrain cimport Plane, Terrain


cdef struct Ends:
    int32_t start_row
    int32_t start_col
    int32_t goal_row
    int32_t goal_col


# A route found: its moves are trail[first:last], last move first. Its links are as many
# of those before link_trail[last_link], in the same order.
cdef struct Walk:
    Py_ssize_t first
    Py_ssize_t last
    Py_ssize_t last_link
    int32_t* cells
    double cost


cdef class Search:
    cdef Terrain terrain
    cdef Plane* plane
    cdef Interrupts interrupts
    cdef long long work_before_last
    cdef MoveList trail
    cdef CellList link_trail

    cdef int find(self, Ends ends) except -1 nogil
    cdef int find_if_open(self, Ends ends) except -1 nogil
    cpdef object route(self, tuple start, tuple goal)
    cdef object route_on(self, Ground ground, bint takes_mean, tuple start, tuple goal)
    cdef int start_afresh(self) except -1
    cdef int read_costs(self) except -1
    cdef int set_open(self, int32_t row, int32_t col, bint is_open) except -1
    cdef tuple follow(self, int32_t row, int32_t col)
    cdef int write_out(self, Walk* walk, int32_t row, int32_t col) except -1 nogil
    cdef int write_out_with_links(self, Walk* walk, int32_t row, int32_t col) except -1 nogil
