from .bit_map cimport BitMap
from .survey cimport Cells, Sample


cdef class Ground:
    cdef readonly tuple shape
    cdef Cells cells
    # What holds the memory: bytes, or an array.
    cdef object mask_data
    cdef object open_data
    cdef object cost_data
    cdef readonly bint are_integers

    # Of the open cells, with the position of one that has each, or -1.
    cdef readonly double lowest
    cdef readonly double highest
    cdef readonly Py_ssize_t cheapest
    cdef readonly Py_ssize_t dearest
    # The cheapest routes are then the shortest, whatever that cost is.
    cdef readonly bint has_one_cost

    # From a `Sample`.
    cdef readonly double usual
    cdef readonly double typical
    cdef readonly double calm_share
    # Whether it has varied costs, many bends and hardly any loops, as a maze has.
    cdef public bint has_corridors
    # Whether the typical cost is so near the lowest that A* often goes straight to the goal.
    cdef public bint is_near_lowest

    # What has been worked out on demand. Of two threads' equal values, the first stays.
    cdef readonly dict known

    cdef int survey(self, object extremes) except -1
    cpdef bint has_whole_costs(self) except -1
    cdef Cells whole(self) except *
    cdef Cells compact(self) except *
    cpdef BitMap bit_map(self)
    cpdef BitMap odd_cells(self)
