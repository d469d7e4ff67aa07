"""Breadth-first search, and Dial's (1969) ring of buckets for small whole costs.

Every move has length 1, and all steps into a cell cost the same. So the first step into a cell
gives its final label.
"""

import numpy as np

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memchr, memcpy

from ..basics.bits cimport load_word, trailing_zeros
from ..basics.interrupts cimport poll
from ..basics.memory cimport CellList, data_of, free_if_any, push_cell, reserve_cells, swap_cells
from ..shared.compass cimport DOWN, LEFT, RIGHT, UP, UP_LEFT
from ..shared.marks cimport ANY_GOAL, BLOCK, NO_GOAL, MarkingSearch, expand, is_goal
from ..shared.terrain cimport (
    BY_MOVE, COST, FRESH, MEAN, SOURCE, Plane, Terrain, cell_at, has_only, padded_row_of,
    position_of
)
from .bands cimport Bands, label_of, straighten

cdef enum:
    # A list of the cells in order makes `source` several times quicker. This bounds its memory.
    MOST_LISTED = 1 << 24
    # The most cells that are expanded in one loop, where the ends of several would cost too much.
    THIN = 24
    # The most empty buckets that such a loop passes.
    NEAR = 8


ctypedef fused whole:
    uint8_t
    uint16_t


# What a loop over thin fronts keeps in its registers.
cdef struct Dial:
    uint8_t* marks
    CellList* ring
    int64_t last_bucket
    int64_t level
    uint8_t* occupied
    int32_t* claimed


cdef class BreadthFirstSearch(MarkingSearch):
    """If it `counts_costs`, they must have `whole` ones. If not, it finds the fewest steps."""

    cdef bint counts_costs
    cdef bint may_be_thin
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
        # A cost of 0 would refill the bucket that such a loop is reading.
        self.may_be_thin = self.counts_costs and ground.lowest > 0 and not self.plane.limits_moves
        self.may_be_thin &= self.plane.compass_moves in (4, 8) and has_only(self.plane, COST | MEAN)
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
        cdef bint is_thin
        cdef int64_t level = self.next_level(0)
        cdef CellList* front
        while self.waiting and level <= self.limit - (not costed):
            front = &self.ring[level & self.last_bucket if costed else 0]
            # A goal is taken when it is due, since one that is touched later may be cheaper.
            if goal == ANY_GOAL and self.holds_a_goal(front):
                break
            is_thin = self.may_be_thin and front.size <= THIN
            if is_thin:
                level = self.expand_thin(level, goal)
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

    cdef int64_t expand_thin(self, int64_t level, int32_t goal) except -1 nogil:
        if self.bytes != NULL:
            return expand_thin_fronts(self, self.bytes, level, goal)
        cdef bint is_long = goal >= 0 and self.touched_many and 2 * self.waiting > self.last_bucket
        if is_long and self.plane.compass_moves == 4:
            return expand_long_route(self, level, goal)
        return expand_thin_fronts(self, self.words, level, goal)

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
    """`expand` and `fill_buckets` for compass moves, level after level. Returns the last one."""
    cdef Plane plane = search.plane[0]  # The compiler knows that no mark can overwrite these.
    search.reached.size = 0
    reserve_cells(&search.reached, BLOCK + 8 * THIN)
    cdef Dial dial = Dial(
        search.marks, search.ring, search.last_bucket, level, search.occupied, search.reached.items
    )
    cdef int64_t last = <int64_t>min(search.limit, 2.0**62) if goal != ANY_GOAL else level
    cdef CellList* front = &dial.ring[level & dial.last_bucket]
    cdef const int32_t* enough = dial.claimed + BLOCK
    cdef const int32_t* first
    while True:
        first, search.waiting = dial.claimed, search.waiting - front.size
        claim_all_round(&dial, &plane, costs, front, plane.compass_moves == 8, True)
        dial.occupied[dial.level & dial.last_bucket] = False
        if search.bands.labels != NULL:
            search.label_by_cost(first, dial.claimed - first, dial.level)
        if dial.claimed >= enough or goal >= 0 and dial.marks[goal] != FRESH:
            break
        level = dial.level + 1
        while not dial.ring[level & dial.last_bucket].size and level < dial.level + NEAR:
            level += 1
        front = &dial.ring[level & dial.last_bucket]
        if level > last or not 0 < front.size <= THIN:
            break
        dial.level = level
    search.reached.size = dial.claimed - search.reached.items
    search.waiting += search.reached.size
    poll(&search.interrupts, search.reached.size + THIN)
    return dial.level


cdef int64_t expand_long_route(
    BreadthFirstSearch search, int64_t level, int32_t goal
) except -1 nogil:
    """The same for four sides, where few buckets are empty. It keeps no list, flag or count."""
    cdef Plane plane = search.plane[0]
    cdef Dial dial = Dial(search.marks, search.ring, search.last_bucket, level, NULL, NULL)
    cdef const uint16_t* costs = search.words
    cdef CellList* front
    cdef int64_t slot, last = level + 4 * dial.last_bucket
    while dial.level < last and dial.marks[goal] == FRESH:
        front = &dial.ring[dial.level & dial.last_bucket]
        claim_all_round(&dial, &plane, costs, front, False, False)
        dial.level += 1
    search.reached.size = search.waiting = 0
    for slot in range(dial.last_bucket + 1):
        search.occupied[slot] = dial.ring[slot].size != 0
        search.waiting += dial.ring[slot].size
    poll(&search.interrupts, 8 * search.waiting)
    return dial.level - 1


cdef inline int claim_all_round(
    Dial* dial, const Plane* plane, const whole* costs, CellList* front, bint has_eight, bint lists
) except -1 nogil:
    """It branches on what is fresh. Without that, each store would wait on a cache miss."""
    cdef Py_ssize_t cell, stride = plane.stride, cols = plane.cols
    cdef const whole* here
    for cell in front.items[: front.size]:
        here = costs + (cell - plane.origin - padded_row_of(plane, cell) * (stride - cols))
        claim(dial, lists, cell - stride, here, -cols, UP)
        claim(dial, lists, cell + stride, here, cols, DOWN)
        claim(dial, lists, cell - 1, here, -1, LEFT)
        claim(dial, lists, cell + 1, here, 1, RIGHT)
        if has_eight:
            claim(dial, lists, cell - stride - 1, here, -cols - 1, UP_LEFT)
            claim(dial, lists, cell - stride + 1, here, 1 - cols, UP_LEFT + 1)
            claim(dial, lists, cell + stride - 1, here, cols - 1, UP_LEFT + 2)
            claim(dial, lists, cell + stride + 1, here, cols + 1, UP_LEFT + 3)
    front.size = 0
    return 0


cdef inline int claim(
    Dial* dial, bint lists, Py_ssize_t cell, const whole* costs, Py_ssize_t offset, int move
) except -1 nogil:
    if dial.marks[cell] != FRESH:
        return 0
    cdef int64_t slot = (dial.level + costs[offset]) & dial.last_bucket
    push_cell(dial.ring + slot, cell)
    dial.marks[cell] = BY_MOVE + move
    if lists:
        dial.occupied[slot], dial.claimed[0] = True, cell
        dial.claimed += 1
    return 0


cdef void free_buckets(CellList* ring, int64_t count) noexcept:
    cdef int64_t index
    for index in range(0 if ring == NULL else count):
        free_if_any(ring[index].items)
    free(ring)
