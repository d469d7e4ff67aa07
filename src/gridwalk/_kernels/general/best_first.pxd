from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from ..basics.heap cimport Heap
from ..shared.marks cimport MarkingSearch
from ..shared.terrain cimport Move
from .caps cimport Chains
from .heuristic cimport Heuristic, Weights


cdef enum:
    DIVE = 4


cdef struct Query:
    int32_t goal
    double limit
    Heuristic heuristic
    # A key that is within this factor of the last one taken counts as equal to it.
    double tie


cdef class BestFirstSearch(MarkingSearch):
    cdef Heap heap
    cdef Heap free_steps
    cdef object own_labels
    cdef Py_ssize_t label_count
    cdef double* labels
    cdef Weights weights
    # The least of the sources' distances. Keys are counted from it.
    cdef double lowest
    cdef bint stops_when_many
    cdef Query query
    cdef Chains chains
    # That a route to the goals could take without a link, as far as is plain without searching.
    cdef double least_steps

    cdef int write_labels_to(self, object array) except -1
    cdef int use_own_labels(self) except -1
    cdef tuple touched_cells(self)
    cdef int seed_and_spread(self, object sources, object initial, double limit) except -1
    cdef int seed(self, int32_t cell, double distance) except -1 nogil
    cdef bint improves(self, int32_t cell, double distance) noexcept nogil
    cdef int label(self, int32_t cell, double distance, uint8_t mark) except -1 nogil
    cdef int spread(self) except -1 nogil
    cdef int spread_in_order(self, double until, Py_ssize_t most_cells) except -1 nogil
    cdef int take_links(self, int32_t cell, double distance) except -1 nogil
    cdef int put_off_free_step(
        self, uint64_t item, double walked, const Move* move
    ) except -1 nogil
    cdef int take_free_step(self, uint64_t item) except -1 nogil
    cdef double most_rounding(self) noexcept nogil
    cdef int is_rounding(self, int32_t cell, double step_cost) except -1 nogil
    cdef int is_explained(self, int32_t cell, double step_cost, double excess) except -1 nogil


cdef inline double free_length(const Move* move) noexcept nogil:
    """Of free ways that are equally long, as a king's are, the one with fewer slants wins."""
    cdef int axes = (move.spans[0] != 0) + (move.spans[1] != 0) + (move.spans[2] != 0)
    return move.length * (1 + 1e-9 * (axes - 1))


cdef inline uint64_t queued(int32_t cell, uint8_t mark) noexcept nogil:
    """What a queue holds. It is stale once another move has reached the cell more cheaply."""
    return <uint64_t>mark << 32 | <uint32_t>cell
