"""Breadth-first search, and Dial's (1969) ring of buckets for small whole costs.

Every move has length 1, and all steps into a cell cost the same. So the first step into a cell
gives its final label.
"""

import numpy as np

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memchr, memcpy

from ..basics.bits cimport load_word, prefetch, trailing_zeros
from ..basics.interrupts cimport poll
from ..basics.memory cimport CellList, data_of, free_if_any, push_cell, reserve_cells, swap_cells
from ..shared.compass cimport DOWN, LEFT, RIGHT, UP, UP_LEFT
from ..shared.marks cimport ANY_GOAL, BLOCK, NO_GOAL, MarkingSearch, expand, is_goal
from ..shared.terrain cimport (
    BY_MOVE, COST, FRESH, MEAN, SOURCE, Plane, Terrain, cell_at, has_only, position_of
)
from .bands cimport Bands, label_of, straighten

cdef enum:
    # A list of the cells in order makes `source` several times quicker. This bounds its memory.
    MOST_LISTED = 1 << 24
    # The most cells that are expanded in one loop, where the ends of several would cost too much.
    THIN = 12


ctypedef fused whole:
    uint8_t
    uint16_t


# What a loop over thin fronts keeps in its registers.
cdef struct Dial:
    uint8_t* marks
    CellList* ring
    uint8_t* occupied
    int64_t last_bucket
    int32_t* claimed


cdef class BreadthFirstSearch(MarkingSearch):
    """If it `counts_costs`, they must have `whole` ones. If not, it finds the fewest steps."""

    cdef bint counts_costs
    cdef const uint8_t* bytes
    cdef const uint16_t* words
    # Bucket `level & last_bucket` holds the cells that are expanded at that level.
    cdef CellList* ring
    cdef uint8_t* occupied
    cdef int64_t last_bucket
    cdef int64_t bucket_count
    cdef CellList reached
    cdef Py_ssize_t waiting
    cdef Bands bands
    cdef double limit
    cdef int32_t* order_end

    def __cinit__(self, Terrain terrain, bint counts_costs):
        self.counts_costs = counts_costs

    def __dealloc__(self):
        free_buckets(self.ring, self.bucket_count)
        free(self.reached.items)

    cdef int read_costs(self) except -1:
        ground, self.last_bucket = self.terrain.ground, 0
        if self.counts_costs:
            cells = ground.whole()
            self.words = <uint16_t*>cells.costs
            self.bytes = <uint8_t*>cells.costs if cells.cost_size == 1 else NULL
            while self.last_bucket < ground.highest:
                self.last_bucket += self.last_bucket + 1
        if self.bucket_count <= self.last_bucket:
            free_buckets(self.ring, self.bucket_count)
            self.bucket_count = self.last_bucket + 1
            # The spare bucket's room lets a word be read from the last flag.
            self.ring = <CellList*>calloc(self.bucket_count + 1, sizeof(CellList) + 1)
            if self.ring == NULL:
                raise MemoryError
            self.occupied = <uint8_t*>(self.ring + self.bucket_count)
        return 0

    cdef object spread_from(self, object sources, object initial, double limit):
        assert initial is None
        cdef Plane* plane = self.plane
        cdef Py_ssize_t top, count = len(sources)
        cdef const int32_t* pairs = <int32_t*>data_of(sources, 8 * count)
        self.bands.shift = 3 if plane.layer_rows >= 512 and plane.cols >= 128 else 0
        cdef Py_ssize_t height = 1 << self.bands.shift
        labels = np.empty(((plane.rows + height - 1) // height * height, plane.cols))
        spare_array = np.empty((height, plane.cols if self.bands.shift else 1))
        self.bands.labels = <double*>data_of(labels, labels.nbytes)
        cdef double* spare = <double*>data_of(spare_array, spare_array.nbytes)
        cdef int32_t* order = NULL
        if count > 1 and limit == INFINITY and plane.size <= MOST_LISTED:
            self.order = np.empty(plane.size, np.int32)
            order = <int32_t*>data_of(self.order, 4 * plane.size)
        self.limit, self.waiting, self.order_end = limit, 0, order
        with nogil:
            self.seed(pairs, count)
            self.spread(NO_GOAL)
            top = 0
            while top < plane.rows:
                straighten(self.bands, plane, self.marks, top, spare)
                poll(&self.interrupts, height * plane.cols)
                top += height
        if order != NULL:
            self.order = self.order[: self.order_end - order]
        self.bands.labels, self.order_end = NULL, NULL
        return labels[: plane.rows].reshape(self.terrain.ground.shape)

    cdef int seed(self, const int32_t* pairs, Py_ssize_t count) except -1 nogil:
        cdef const Plane* plane = self.plane
        cdef bint delayed = plane.inward and self.counts_costs
        cdef Py_ssize_t index, due
        cdef int32_t cell
        for index in range(count):
            cell = cell_at(plane, pairs[2 * index], pairs[2 * index + 1])
            if self.marks[cell] == FRESH:
                self.marks[cell] = SOURCE
                label_of(self.bands, plane, cell)[0] = 0
                due = self.cost_at(position_of(plane, cell)) if delayed else 0
                self.enqueue(due, cell)
                self.waiting += 1
        return 0

    cdef int explore(self, int32_t start, int32_t goal) except -1 nogil:
        self.limit, self.waiting = INFINITY, 1
        self.enqueue(0, start)
        return self.spread(goal)

    cdef int spread(self, int32_t goal) except -1 nogil:
        cdef bint costed = self.counts_costs
        cdef bint is_thin, may_be_thin = self.plane.compass_moves in (4, 8)
        may_be_thin &= costed and has_only(self.plane, COST | MEAN) and not self.plane.limits_moves
        cdef int64_t level = self.next_level(0)
        cdef CellList* front
        while self.waiting and level <= self.limit - (not costed):
            front = &self.ring[level & self.last_bucket if costed else 0]
            # A goal is taken when it is due, since one that is touched later may be cheaper.
            if goal == ANY_GOAL and self.holds_a_goal(front):
                break
            is_thin = may_be_thin and front.size <= THIN
            if is_thin and self.bytes == NULL:
                level = expand_thin_fronts(self, self.words, level, goal)
            elif is_thin:
                level = expand_thin_fronts(self, self.bytes, level, goal)
            else:
                self.waiting -= front.size
                expand(self.plane, self.marks, front, &self.reached, &self.interrupts)
                front.size = 0
            if not self.touched_many:
                self.remember(self.reached.items, self.reached.size)
            if self.order_end != NULL and self.reached.size:
                memcpy(self.order_end, self.reached.items, 4 * self.reached.size)
                self.order_end += self.reached.size
            if goal >= 0 and self.marks[goal] != FRESH:
                break
            if not is_thin:
                self.waiting += self.reached.size
            if costed:
                if not is_thin:
                    self.fill_buckets(level)
                level = self.next_level(level)
            else:
                level += 1
                if self.bands.labels != NULL:
                    self.label_all(level)
                swap_cells(front, &self.reached)
        self.empty_the_ring()
        return 0

    cdef void empty_the_ring(self) noexcept nogil:
        cdef uint8_t* flag = self.occupied
        cdef uint8_t* end = flag + self.last_bucket + 1
        while flag != NULL:
            self.ring[flag - self.occupied].size = flag[0] = 0
            flag = <uint8_t*>memchr(flag, True, end - flag)

    cdef inline int32_t cost_at(self, int32_t position) noexcept nogil:
        return self.words[position] if self.bytes == NULL else self.bytes[position]

    cdef bint holds_a_goal(self, const CellList* front) noexcept nogil:
        cdef int32_t cell
        for cell in front.items[: front.size]:
            if is_goal(&self.goals, cell):
                self.goals.reached = cell
                return True
        return False

    cdef inline int enqueue(self, int64_t level, int32_t cell) except -1 nogil:
        self.occupied[level & self.last_bucket] = True
        return push_cell(&self.ring[level & self.last_bucket], cell)

    cdef inline int64_t next_level(self, int64_t level) noexcept nogil:
        """The first from this one on that has cells waiting."""
        cdef uint8_t* here = self.occupied + (level & self.last_bucket)
        cdef uint8_t* end = self.occupied + self.last_bucket + 1
        cdef uint64_t near = load_word(here) & ~1ULL
        here[0] = self.ring[level & self.last_bucket].size != 0
        if near | here[0]:
            return level + trailing_zeros(near | here[0]) // 8
        if not self.waiting:
            return level
        cdef uint8_t* found = <uint8_t*>memchr(here, True, end - here)
        if found == NULL:
            found = <uint8_t*>memchr(self.occupied, True, end - self.occupied)
        return level + ((found - here) & self.last_bucket)

    cdef inline void label_all(self, double label) noexcept nogil:
        cdef const Plane* plane = self.plane
        cdef Bands bands = self.bands
        cdef int32_t cell
        for cell in self.reached.items[: self.reached.size]:
            label_of(bands, plane, cell)[0] = label

    cdef inline void label_by_cost(
        self, const int32_t* cells, Py_ssize_t count, int64_t level
    ) noexcept nogil:
        cdef const Plane* plane = self.plane
        cdef Bands bands = self.bands
        cdef double label, limit = self.limit
        cdef int32_t cell
        for cell in cells[:count]:
            label = level + (0 if plane.inward else self.cost_at(position_of(plane, cell)))
            label_of(bands, plane, cell)[0] = label if label <= limit else INFINITY

    cdef inline int fill_buckets(self, int64_t level) except -1 nogil:
        """Puts each cell just reached in the bucket for its cost. A cost of 0 refills this one."""
        cdef const Plane* plane = self.plane
        cdef Bands bands = self.bands
        cdef const int32_t* cells = self.reached.items
        cdef Py_ssize_t index, count, remaining = self.reached.size
        cdef int32_t positions[BLOCK]
        cdef int32_t step_costs[BLOCK]
        cdef double label, limit = self.limit
        cdef bint inward = plane.inward
        cdef CellList* ring = self.ring
        cdef uint8_t* occupied = self.occupied
        cdef int64_t slot, last_bucket = self.last_bucket
        # Separate short loops let the processor wait for many cache misses at once.
        while remaining:
            count = min(remaining, <Py_ssize_t>BLOCK)
            for index in range(count):
                positions[index] = position_of(plane, cells[index])
            for index in range(count if self.bytes != NULL else 0):
                step_costs[index] = self.bytes[positions[index]]
            for index in range(count if self.bytes == NULL else 0):
                step_costs[index] = self.words[positions[index]]
            for index in range(count):
                slot = (level + step_costs[index]) & last_bucket
                occupied[slot] = True
                push_cell(ring + slot, cells[index])
            for index in range(count if bands.labels != NULL else 0):
                label = level + (0 if inward else step_costs[index])
                label_of(bands, plane, cells[index])[0] = label if label <= limit else INFINITY
            cells += count
            remaining -= count
        return 0


cdef int64_t expand_thin_fronts(
    BreadthFirstSearch search, const whole* costs, int64_t level, int32_t goal
) except -1 nogil:
    """`expand` and `fill_buckets` for compass moves, level after level. Returns the last one.

    It branches on what is fresh. Without that, each store's address would wait on a cache miss.
    """
    cdef Plane plane = search.plane[0]  # The compiler knows that no mark can overwrite these.
    cdef Dial dial = Dial(search.marks, search.ring, search.occupied, search.last_bucket, NULL)
    cdef Py_ssize_t count, cell, stride = plane.stride, cols = plane.cols, taken = 0
    cdef int64_t slot, skipped
    cdef int32_t cells[THIN]
    cdef const whole* here
    search.reached.size = 0
    reserve_cells(&search.reached, BLOCK + 8 * THIN)
    dial.claimed = search.reached.items
    cdef int32_t* first
    cdef const int32_t* enough = dial.claimed + BLOCK
    while True:
        slot, first = level & dial.last_bucket, dial.claimed
        memcpy(cells, dial.ring[slot].items, sizeof(cells))  # No list has room for fewer.
        count, dial.ring[slot].size, dial.occupied[slot] = dial.ring[slot].size, 0, False
        taken += count
        for cell in cells[:count]:
            here = costs + position_of(&plane, cell)
            claim(&dial, level, cell, -stride, here, -cols, UP)
            claim(&dial, level, cell, stride, here, cols, DOWN)
            claim(&dial, level, cell, -1, here, -1, LEFT)
            claim(&dial, level, cell, 1, here, 1, RIGHT)
            if plane.compass_moves == 8:
                claim(&dial, level, cell, -stride - 1, here, -cols - 1, UP_LEFT)
                claim(&dial, level, cell, -stride + 1, here, -cols + 1, UP_LEFT + 1)
                claim(&dial, level, cell, stride - 1, here, cols - 1, UP_LEFT + 2)
                claim(&dial, level, cell, stride + 1, here, cols + 1, UP_LEFT + 3)
        if search.bands.labels != NULL:
            search.label_by_cost(first, dial.claimed - first, level)
        skipped = trailing_zeros(load_word(dial.occupied + slot) | 1ULL << 56) // 8
        if slot + skipped > dial.last_bucket or not 0 < dial.ring[slot + skipped].size <= THIN:
            break
        if dial.claimed >= enough or level + skipped > search.limit or goal == ANY_GOAL:
            break
        if goal >= 0 and dial.marks[goal] != FRESH:
            break
        level += skipped
    search.reached.size = dial.claimed - search.reached.items
    search.waiting += search.reached.size - taken
    poll(&search.interrupts, taken)
    return level


cdef inline int claim(
    Dial* dial,
    int64_t level,
    Py_ssize_t cell,
    Py_ssize_t offset,
    const whole* costs,
    Py_ssize_t plain_offset,
    int move,
) except -1 nogil:
    """`costs` points at the cell's own."""
    if dial.marks[cell + offset] != FRESH:
        return 0
    cdef int64_t slot = (level + costs[plain_offset]) & dial.last_bucket
    push_cell(dial.ring + slot, cell + offset)
    dial.marks[cell + offset], dial.occupied[slot] = BY_MOVE + move, True
    dial.claimed[0] = cell + offset
    dial.claimed += 1
    # A pointer may not leave its array.
    prefetch(<void*>(<size_t>costs + sizeof(whole) * 2 * plain_offset))
    prefetch(<void*>(<size_t>dial.marks + cell + 2 * offset))
    return 0


cdef void free_buckets(CellList* ring, int64_t count) noexcept:
    cdef int64_t index
    for index in range(0 if ring == NULL else count):
        free_if_any(ring[index].items)
    free(ring)
