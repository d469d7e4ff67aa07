"""Best-first search in buckets of nearly equal keys, whose cells are taken in any order.

No wider than the cheapest step, a bucket holds only final labels (Dinitz, 1978). A wider one is
fuller, and a cell whose label then improves is queued again (Meyer and Sanders, 2003).

Whatever needs exact order is left to the heap of `best_first`, which then finishes that bucket:
a goal, a link, a free step, a distance at the cap, or too many cells queued again.

In a maze, `corridors.pxd` expands most cells ahead of their turn.

A route whose front grows wide may be met by a second search, inward from its goal. That one
subtracts the heuristic that the first adds, so a cell's two keys sum to a route's cost.
"""

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from ..basics.bits cimport bits_of, number_of, trailing_zeros
from ..basics.heap cimport Bucket, Entry, clear_heap, push_entry
from ..basics.interrupts cimport Interrupts, poll
from ..basics.ring cimport (
    Ring, add_item, clear_ring, free_ring, sort_taken, take_current, take_lowest, take_more
)
from ..shared.marks cimport ANY_GOAL, NO_GOAL, Box, Goals, is_goal
from ..shared.steps cimport first_link_from
from ..shared.terrain cimport BY_MOVE, FRESH, WALL, Plane, Terrain, position_of
from ..shared.trees cimport parent_of
from .around cimport Eight, Four, has_around
from .best_first cimport DIVE, BestFirstSearch, Query, queued
from .blocks cimport BLOCK, MOST_GAINS, Block, Gain, Place, expand_block, fit_block_to
from .corridors cimport Run, run_ahead
from .heuristic cimport Heuristic, Weights, heuristic_of, weights_at

cdef enum:
    # Thinner buckets, as in a maze, are taken several at once.
    ENOUGH = 24
    # A volume's front outgrows the cache. In order, its cells share what they read.
    WORTH_SORTING = 2048
    # A narrower front, as in a vessel, has as far to go from either end.
    WORTH_MEETING = 1024
    # A heuristic is dropped once the keys are this many times the largest that it can be.
    DETOUR = 4
    # Where the typical cost is this many times the lowest, a heuristic saves less than it costs.
    WEAK = 16

# Past this, neighbouring buckets' bounds could round to one number.
cdef double LAST_BUCKET = 2.0**50
# With this share of the heuristic, keys rise along every route. Over even ground, a bucket would
# otherwise hold long ways, whose cells improve again and again.
cdef double SLOPE = 1 - 2.0**-7
# More than the rounding of any route's sum, which has at most 2**28 steps.
cdef double MARGIN = 1 + 2.0**-20


cdef struct Room:
    Ring ring
    Block block
    Run run


cdef class BucketSearch(BestFirstSearch):
    """Where costs are near the lowest, the heap goes first, since it dives where the way is clear.

    After that the heuristic is kept only if `is_guided`, and only until the way proves so long,
    as in a maze, that it spares few cells.

    `lengths` are the heuristic's weights where a cell costs 1, or None for a field. `step` is the
    shortest step's cost there. `make_inward` makes the search that meets this one. With it, there
    may be no link, and no step so cheap that a route's sum could lose it: the halves could cross.
    """

    cdef Room* room
    cdef bint is_room_ready
    cdef Weights lengths
    cdef double step
    # With the heuristic, without it, and for this query.
    cdef double guided_width
    cdef double blind_width
    cdef double width
    cdef bint is_guided
    cdef bint dives
    # A typical step's cost if it may run along corridors, and whether this query does.
    cdef double corridor_step
    cdef bint runs_ahead
    # How many more cells may be expanded than twice those that were reached.
    cdef Py_ssize_t allowance
    # The latest bucket taken, and a key that no cell taken or waiting is below.
    cdef int64_t last
    cdef double floor
    cdef object make_inward
    cdef BucketSearch inward

    def __cinit__(self, Terrain terrain, lengths, double step, make_inward=None):
        self.step, self.make_inward = step, make_inward
        self.lengths.far, self.lengths.near, self.lengths.nearest = lengths or (0, 0, 0)

    cdef int read_costs(self) except -1:
        """Wider buckets are quicker, until too many cells are queued again."""
        cdef const Plane* plane = self.plane
        ground = self.terrain.ground
        cdef double lowest = ground.lowest, typical = ground.typical
        cdef double excess = typical - lowest  # What a step towards the goal adds to a key.
        excess = max(lowest / 32, excess if excess >= lowest else excess * (excess / lowest))
        # A volume's front fills a narrower one.
        self.guided_width = power_of_two(excess * self.step / (2 if plane.is_volume else 1))
        self.blind_width = power_of_two(typical * self.step * (0.5 if plane.is_volume else 2))
        cdef bint may_run = ground.has_corridors and has_around(plane) and not plane.link_count
        self.corridor_step = typical * self.step * may_run
        self.weights = weights_at(self.lengths, lowest)
        self.is_guided = self.lengths.far > 0 and typical <= WEAK * lowest
        self.dives = self.is_guided and ground.is_near_lowest
        self.is_room_ready = False
        return 0

    def __dealloc__(self):
        if self.room != NULL:
            free_ring(&self.room.ring)
        free(self.room)

    def halt(self):
        BestFirstSearch.halt(self)
        if self.inward is not None:
            self.inward.halt()

    cdef int spread(self) except -1 nogil:
        if self.stops_when_many:
            return BestFirstSearch.spread(self)
        self.runs_ahead = self.corridor_step > 0 and self.query.limit == INFINITY
        self.runs_ahead &= self.query.goal != ANY_GOAL
        cdef Py_ssize_t by_heap = DIVE * (128 + 3 * <Py_ssize_t>self.least_steps)
        if self.runs_ahead:  # That would finish a small maze sooner than the heap dives.
            by_heap = min(by_heap, self.plane.size // 256)
        if self.spread_in_order(INFINITY, by_heap if self.dives else 0):
            return True
        self.get_ready()
        self.leave_the_heap()
        cdef Ring* ring = &self.room.ring
        cdef bint may_meet = self.make_inward is not None and self.query.goal >= 0
        cdef const Plane* plane = self.plane
        cdef Weights* weights = &self.query.heuristic.weights
        cdef double side = max(plane.rows // plane.layer_rows, plane.layer_rows, plane.cols)
        cdef double far_off = DETOUR * side * (weights.far + weights.near + weights.nearest)
        while take_lowest(ring):
            if weights.far and ring.current * self.width > far_off:
                self.drop_the_heuristic()
                continue
            self.arrange_taken()
            # Meeting sweeps the whole map, as forgetting so many cells will.
            if may_meet and self.touched_many and self.count_taken() > WORTH_MEETING:
                self.search_from_both_ends()
                break
            if self.empty_bucket():
                break
        return clear_ring(ring)

    cdef inline Py_ssize_t count_taken(self) noexcept nogil:
        return self.room.ring.taken.end - self.room.ring.taken.first

    cdef inline int arrange_taken(self) except -1 nogil:
        cdef Ring* ring = &self.room.ring
        if ring.current != self.last:  # Or it may hold lower keys, which came too late for theirs.
            self.floor = ring.current * self.width
            take_more(ring, ENOUGH)
            self.last = ring.current
        if self.room.block.sieve.count and self.count_taken() > WORTH_SORTING:
            sort_taken(ring, self.plane.size)
        return 0

    cdef int search_from_both_ends(self) except -1 nogil:
        """Advances the narrower front, until the floors add up to more than a route's cost.

        A cheaper route would have a waiting cell of each search, whose keys add up to no more than
        its cost. So the searches overlap on the cheapest, at a cell whose labels are both final.
        """
        if self.inward is None:
            with gil:
                self.inward = self.make_inward()
                self.inward.use_own_labels()
        self.inward.start_towards(self)
        cdef double least = INFINITY
        cdef bint goes_on = True
        while goes_on and self.floor + self.inward.floor <= least * MARGIN:
            if self.count_taken() <= self.inward.count_taken():
                goes_on = self.advance_towards(self.inward, &least)
            else:
                goes_on = self.inward.advance_towards(self, &least)
                poll(&self.interrupts, take_work(&self.inward.interrupts))
        clear_ring(&self.inward.room.ring)
        return self.join_halves()

    cdef int start_towards(self, BucketSearch outward) except -1 nogil:
        """From its goal, and among its walls, which include the cells to avoid."""
        cdef uint8_t* marks = self.marks
        cdef const uint8_t* others = outward.marks
        cdef Py_ssize_t cell, first, size = self.plane.size
        for first in range(0, size, 1 << 20):
            for cell in range(first, min(first + (1 << 20), size)):
                marks[cell] = others[cell] != WALL
            poll(&outward.interrupts, 1 << 16)
        self.touched_many = True
        self.query = Query(NO_GOAL, INFINITY, outward.query.heuristic, 1)
        self.get_ready()
        cdef Weights added = outward.query.heuristic.weights
        self.query.heuristic.weights = Weights(-added.far, -added.near, -added.nearest)
        self.seed(outward.query.goal, 0)
        self.leave_the_heap()
        take_lowest(&self.room.ring)
        return self.arrange_taken()

    cdef int advance_towards(self, BucketSearch other, double* least) except -1 nogil:
        """Lowers `least` to any route that it notices. False if this search is over by itself."""
        cdef uint64_t item
        for item in self.room.ring.taken.first[: self.count_taken()]:
            if other.marks[<uint32_t>item] > FRESH:
                least[0] = min(least[0], self.cost_through(<uint32_t>item, other))
        if self.empty_bucket() or not take_lowest(&self.room.ring):
            return False
        self.arrange_taken()
        return True

    cdef inline double cost_through(self, int32_t cell, BucketSearch other) noexcept nogil:
        cdef int32_t position = position_of(self.plane, cell)
        return self.labels[position] + other.labels[position]

    cdef int join_halves(self) except -1 nogil:
        """Marks the way on to the goal from the best cell that both reached, if there is one."""
        cdef const uint8_t* marks = self.marks
        cdef const uint8_t* others = self.inward.marks
        cdef Py_ssize_t cell, first, size = self.plane.size
        cdef int32_t onward, best = self.query.goal
        cdef double least = INFINITY
        cdef int index
        for first in range(0, size, 1 << 20):
            for cell in range(first, min(first + (1 << 20), size)):
                if min(marks[cell], others[cell]) > FRESH:
                    if self.cost_through(cell, self.inward) < least:
                        least, best = self.cost_through(cell, self.inward), cell
            poll(&self.interrupts, 1 << 16)
        while best != self.query.goal:
            onward, index = parent_of(self.inward.plane, self.inward.arrivals, best), 0
            while best + self.plane.moves[index].offset != onward:
                index += 1
            self.marks[onward], best = BY_MOVE + index, onward
            poll(&self.interrupts, 1)
        return 0

    cdef int get_ready(self) except -1 nogil:
        if self.room == NULL:
            self.room = <Room*>calloc(1, sizeof(Room))
            if self.room == NULL:
                with gil:
                    raise MemoryError("the search ran out of memory")
        cdef Block* block = &self.room.block
        if not self.is_room_ready:
            fit_block_to(block, self.plane)
            self.is_room_ready = True
        block.marks, block.labels, block.limit = self.marks, self.labels, self.query.limit
        self.query.tie, self.allowance, self.last, self.room.run.credit = 1, 4096, -1, 64
        cdef Box goals = self.query.heuristic.goals
        # Goals that lie all round the start show no way to go.
        cdef int32_t extent = max(goals.bottom - goals.top, goals.right - goals.left)
        cdef double share = SLOPE * (self.is_guided and 4 * self.least_steps >= extent)
        self.width = self.guided_width if share else self.blind_width
        self.query.heuristic.weights = Weights(
            self.weights.far * share, self.weights.near * share, self.weights.nearest * share
        )
        return 0

    cdef int drop_the_heuristic(self) except -1 nogil:
        """Queues every waiting cell by distance alone. One that improves is queued again."""
        cdef Ring* ring = &self.room.ring
        cdef uint64_t item
        self.query.heuristic.weights, self.floor = Weights(0, 0, 0), 0
        while True:
            for item in ring.taken.first[: ring.taken.end - ring.taken.first]:
                self.hand_to_heap(item)
            poll(&self.interrupts, 1 + ring.taken.end - ring.taken.first)
            if not take_lowest(ring):
                break
        clear_ring(ring)
        self.width = self.blind_width
        return self.leave_the_heap()

    cdef inline double key_of(self, int32_t cell) noexcept nogil:
        cdef double distance = self.labels[position_of(self.plane, cell)]
        return distance - self.lowest + heuristic_of(&self.query.heuristic, self.plane, cell)

    cdef int leave_the_heap(self) except -1 nogil:
        cdef Entry entry
        cdef Bucket* bucket
        cdef uint64_t occupied = self.heap.occupied
        while occupied:
            bucket, occupied = &self.heap.buckets[trailing_zeros(occupied)], occupied & occupied - 1
            for entry in bucket.entries[: bucket.size]:
                self.enqueue(entry.item)
            poll(&self.interrupts, bucket.size)
        clear_heap(&self.heap)
        return 0

    cdef inline int hand_to_heap(self, uint64_t item) except -1 nogil:
        return push_entry(&self.heap, bits_of(self.key_of(<uint32_t>item)), item)

    cdef int empty_bucket(self) except -1 nogil:
        """Expands what has been taken from the ring. True if the search is over."""
        cdef Ring* ring = &self.room.ring
        cdef Block* block = &self.room.block
        cdef const uint64_t* item = ring.taken.first
        cdef Py_ssize_t count
        cdef bint is_last = ring.current >= LAST_BUCKET
        while item != ring.taken.end and self.allowance > 0 and not (self.heap.occupied or is_last):
            count = min(MOST_GAINS // max(self.plane.move_count, 8), ring.taken.end - item)
            self.gather(item, count)
            if self.runs_ahead:
                self.run_ahead_of_block()
            expand_block(block, self.plane)
            self.allowance += 2 * block.reached
            if block.has_referrals:
                self.refer_to_heap()
            self.queue_gains()
            poll(&self.interrupts, count * (1 + self.plane.move_count // 2))
            item += count
        if item == ring.taken.end and not self.heap.occupied:
            return False
        for _ in range(2):
            while item != ring.taken.end:
                self.hand_to_heap(item[0])
                item += 1
            take_current(ring)
            item = ring.taken.first
        self.allowance = max(self.allowance, 64)
        cdef double until = INFINITY if is_last else (ring.current + 1) * self.width
        return self.spread_in_order(until, PY_SSIZE_T_MAX) or self.leave_the_heap()

    cdef int gather(self, const uint64_t* items, Py_ssize_t count) except -1 nogil:
        """Makes a block of the cells that are not stale."""
        cdef Place* places = self.room.block.places
        cdef Plane plane = self.plane[0]
        cdef const uint8_t* marks = self.marks
        cdef Py_ssize_t index, kept = 0
        cdef uint32_t cell, goal = self.query.goal
        cdef const Goals* goals = &self.goals if self.query.goal == ANY_GOAL else NULL
        cdef bint has_others = goals != NULL or plane.link_count
        cdef uint8_t is_current[BLOCK]
        for index in range(count):
            cell = <uint32_t>items[index]
            is_current[index] = marks[cell] == items[index] >> 32
            if cell == goal or has_others and needs_exact_order(&plane, goals, cell):
                is_current[index] = False
                self.hand_to_heap(items[index])
        # Apart from the loads, which would wait on these stores.
        for index in range(count):
            places[kept].cell = <uint32_t>items[index]
            kept += is_current[index]
        for index in range(kept):
            places[index].position = position_of(&plane, places[index].cell)
        self.room.block.count = kept
        self.allowance -= kept
        return 0

    cdef int run_ahead_of_block(self) except -1 nogil:
        """Takes cells out of the block, for as long as the credit lasts."""
        cdef Block* block = &self.room.block
        cdef Run* run = &self.room.run
        cdef Py_ssize_t index
        cdef double walked, reach
        cdef int32_t cell
        run.goal = self.query.goal
        run.credit += 1
        while block.count and run.credit > 0:
            block.count -= 1
            place = block.places[block.count]
            # A short query should not go far past its goal.
            walked = self.labels[place.position] - self.lowest
            reach = min(32 * self.corridor_step + walked / 4, 256 * self.corridor_step)
            if self.plane.compass_moves == 4:
                run_ahead(run, block, self.plane, <Four*>NULL, place, reach)
            else:
                run_ahead(run, block, self.plane, <Eight*>NULL, place, reach)
            self.remember(run.expanded, run.count)
            for index in range(run.left_count):
                cell = <uint32_t>run.runners[index].item
                self.remember(&cell, 1)
                self.enqueue(run.runners[index].item)
            self.allowance += 2 * run.count
            poll(&self.interrupts, run.count)
        return 0

    cdef inline int enqueue(self, uint64_t item) except -1 nogil:
        cdef int64_t bucket = bucket_of(self.key_of(<uint32_t>item), 1 / self.width)
        return add_item(&self.room.ring, max(bucket, self.room.ring.current), item)

    cdef int queue_gains(self) except -1 nogil:
        cdef Ring* ring = &self.room.ring
        cdef Gain* gains = self.room.block.gains
        cdef Py_ssize_t index, count = self.room.block.gains_end - gains
        cdef Plane plane = self.plane[0]
        cdef Heuristic heuristic = self.query.heuristic
        cdef double lowest = self.lowest, scale = 1 / self.width
        cdef int64_t current = ring.current
        cdef int32_t cells[MOST_GAINS]
        if not self.touched_many:
            for index in range(count):
                cells[index] = <uint32_t>gains[index].item
            self.remember(cells, count)
        for index in range(count if heuristic.weights.far else 0):
            gains[index].label += heuristic_of(&heuristic, &plane, <uint32_t>gains[index].item)
        for index in range(count):
            add_item(
                ring, max(bucket_of(gains[index].label - lowest, scale), current), gains[index].item
            )
        return 0

    cdef int refer_to_heap(self) except -1 nogil:
        """Takes from the gains the steps that are free, or only just past the cap."""
        cdef Block* block = &self.room.block
        cdef Gain* kept = block.gains
        cdef Gain gain
        for gain in block.gains[: block.gains_end - block.gains]:
            if gain.item >> 32:
                kept[0] = gain
                kept += 1
            elif gain.label - self.query.limit <= 2 * self.most_rounding():
                self.hand_to_heap(queued(gain.item, self.marks[gain.item]))
        block.gains_end = kept
        return 0


cdef inline bint needs_exact_order(
    const Plane* plane, const Goals* goals, int32_t cell
) noexcept nogil:
    return goals != NULL and is_goal(goals, cell) or first_link_from(plane, cell) != NULL


cdef inline Py_ssize_t take_work(Interrupts* interrupts) noexcept nogil:
    cdef Py_ssize_t work = interrupts.earlier_work + interrupts.work
    interrupts.earlier_work = interrupts.work = 0
    return work


cdef inline double power_of_two(double width) noexcept nogil:
    """So that no bucket's bounds are rounded."""
    return number_of(bits_of(min(max(width, 2.0**-1000), 2.0**960)) >> 52 << 52)


cdef inline int64_t bucket_of(double key, double scale) noexcept nogil:
    return <int64_t>min(key * scale, LAST_BUCKET)
