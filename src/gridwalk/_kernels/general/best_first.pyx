"""Dijkstra's algorithm (1959) for fields and A* (1968) for routes, under any moves and rules.

A cell whose label improves is queued again, so rounding cannot make a label final too early. A
label means something only once its cell is marked.

Moves that leave the distance unchanged wait in a heap of their own, ordered by the length walked
since the distance last rose. So a route crosses free ground by the shortest way.
"""

import numpy as np

from gridwalk.model.rounding import ERROR_A_STEP, SPARE_STEPS, TIE_A_STEP

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from ..basics.bits cimport bits_of, number_of
from ..basics.heap cimport clear_heap, free_heap, has_tie, pop_entry, push_entry
from ..basics.interrupts cimport poll
from ..basics.memory cimport data_of
from ..shared.marks cimport ANY_GOAL, NO_GOAL, Box, box_of, is_goal
from ..shared.steps cimport cost_of_step, first_link_from, may_step, may_take
from ..shared.terrain cimport (
    BY_LINK, BY_MOVE, FRESH, SOURCE, WALL, Link, Plane, cell_at, col_of, position_of, row_of
)
from ..shared.trees cimport cost_into, parent_of
from .caps cimport (
    Chain, chain_to, forget_chains, free_chains, grain_of, has_chains, is_rounded, largest_sum
)
from .heuristic cimport heuristic_at, heuristic_of, heuristic_towards, no_heuristic

cdef enum:
    FEW_RISES = 4

cdef double error_a_step = ERROR_A_STEP, spare_steps = SPARE_STEPS, tie_a_step = TIE_A_STEP


cdef class BestFirstSearch(MarkingSearch):
    def __dealloc__(self):
        free_heap(&self.heap)
        free_heap(&self.free_steps)
        free_chains(&self.chains)

    cdef int start_afresh(self) except -1:
        if self.label_count < <Py_ssize_t>self.plane.rows * self.plane.cols:
            self.labels = NULL
        return MarkingSearch.start_afresh(self)

    cdef int write_labels_to(self, object array) except -1:
        self.labels = <double*>data_of(array, array.nbytes)
        return 0

    cdef int use_own_labels(self) except -1:
        cdef Py_ssize_t size = <Py_ssize_t>self.plane.rows * self.plane.cols
        if self.label_count < size:
            self.own_labels, self.label_count = np.empty(size), size
        return self.write_labels_to(self.own_labels)

    cdef object spread_from(self, object sources, object initial, double limit):
        distances = np.full(self.terrain.ground.shape, np.inf)
        self.write_labels_to(distances)
        self.seed_and_spread(sources, initial, limit)
        self.labels = NULL
        return distances

    def fill_few(self, sources, initial, double limit):
        """A small field, in time that does not depend on the map. None if it is not small.

        It is each reached cell's position, its parent's, its distance, and the cost of the step in.
        """
        self.use_own_labels()
        self.stops_when_many = True
        self.seed_and_spread(self.terrain.folded(sources), initial, limit)
        found = None if self.touched_many else self.touched_cells()
        with nogil:
            self.forget()
        return found

    cdef tuple touched_cells(self):
        cdef const Plane* plane = self.plane
        cdef Py_ssize_t index, count = self.touched.size
        places, amounts = np.empty((2, count), np.int32), np.empty((2, count))
        cdef int32_t* positions = <int32_t*>data_of(places, places.nbytes)
        cdef double* numbers = <double*>data_of(amounts, amounts.nbytes)
        cdef int32_t cell
        for index in range(count):
            cell = self.touched.items[index]
            positions[index] = position_of(plane, cell)
            positions[count + index] = position_of(plane, parent_of(plane, self.arrivals, cell))
            numbers[index] = self.labels[positions[index]]
            numbers[count + index] = cost_into(plane, self.arrivals, cell)
        return places[0], places[1], amounts[0], amounts[1]

    cdef int seed_and_spread(self, object sources, object initial, double limit) except -1:
        cdef Py_ssize_t index, count = len(sources)
        cdef int32_t* pairs = <int32_t*>data_of(sources, 8 * count)
        cdef const double* distances = NULL
        if initial is not None:
            distances = <double*>data_of(initial, 8 * count)
        cdef double distance
        self.lowest = 0 if initial is None else initial.min()
        forget_chains(&self.chains, self.plane)
        with nogil:
            for index in range(count):
                distance = 0 if distances == NULL else distances[index]
                if distance <= limit and distance < INFINITY:
                    self.seed(cell_at(self.plane, pairs[2 * index], pairs[2 * index + 1]), distance)
            self.query = Query(NO_GOAL, limit, no_heuristic(), 1)
            self.spread()
        return 0

    cdef int explore(self, int32_t start, int32_t goal) except -1 nogil:
        if self.labels == NULL:
            with gil:
                self.use_own_labels()
        self.labels[position_of(self.plane, start)] = 0
        push_entry(&self.heap, 0, queued(start, SOURCE))
        cdef Box goals = self.goals.box if goal == ANY_GOAL else box_of(self.plane, goal)
        self.query = Query(goal, INFINITY, heuristic_towards(self.plane, goals, self.weights), 1)
        cdef Heuristic steps = Heuristic(goals, Weights(1, 0, 0), INFINITY)
        self.least_steps = heuristic_of(&steps, self.plane, start) / self.plane.reach
        # Equally good cells differ by their sums' rounding, and the search would try them all.
        self.query.tie += 0 if self.plane.link_count else tie_a_step * self.least_steps
        return self.spread()

    cdef int seed(self, int32_t cell, double distance) except -1 nogil:
        if self.marks[cell] != WALL and self.improves(cell, distance):
            self.label(cell, distance, SOURCE)
            push_entry(&self.heap, bits_of(distance - self.lowest), queued(cell, SOURCE))
        return 0

    cdef bint improves(self, int32_t cell, double distance) noexcept nogil:
        return self.marks[cell] == FRESH or distance < self.labels[position_of(self.plane, cell)]

    cdef int label(self, int32_t cell, double distance, uint8_t mark) except -1 nogil:
        if self.marks[cell] == FRESH:
            self.remember(&cell, 1)
        self.labels[position_of(self.plane, cell)], self.marks[cell] = distance, mark
        return 0

    cdef int spread(self) except -1 nogil:
        """Answers `query`, from the cells that are in the heap."""
        return self.spread_in_order(INFINITY, PY_SSIZE_T_MAX)

    cdef int spread_in_order(self, double until, Py_ssize_t most_cells) except -1 nogil:
        """Returns False if it paused, at a key of `until` or after about `most_cells`.

        Until the key has risen a few times it is diving, and then each cell counts as `DIVE`.
        """
        cdef const Plane* plane = self.plane
        cdef uint8_t* marks = self.marks
        cdef double* labels = self.labels
        cdef Heuristic heuristic = self.query.heuristic
        cdef double limit = self.query.limit, tied = 0, key, latest = 0
        cdef int32_t cell, row, col, position, target, there, goal = self.query.goal
        cdef const Move* move
        cdef double distance, step_cost, label, walked, lowest = self.lowest
        cdef uint64_t item
        cdef int index
        cdef Py_ssize_t rises = 0
        while not (self.stops_when_many and self.touched_many):
            if self.free_steps.occupied and not has_tie(&self.heap):
                pop_entry(&self.free_steps, &item)
                walked = number_of(self.free_steps.floor)
                if not self.take_free_step(item):
                    continue
            elif pop_entry(&self.heap, &item):
                rises += number_of(self.heap.floor) > latest
                walked, latest = 0, number_of(self.heap.floor)
                most_cells -= 1 if rises <= FEW_RISES else DIVE
                if (latest >= until or most_cells < 0) and not self.free_steps.occupied:
                    push_entry(&self.heap, self.heap.floor, item)
                    return False
                tied = latest * self.query.tie
            elif until < INFINITY:
                return False
            else:
                break
            cell = <int32_t><uint32_t>item
            if item != queued(cell, marks[cell]):
                continue
            if cell == goal or (goal == ANY_GOAL and is_goal(&self.goals, cell)):
                self.goals.reached = cell
                break
            poll(&self.interrupts, 2 * plane.move_count + 1)
            row, col = row_of(plane, cell), col_of(plane, cell)
            position = row * plane.cols + col
            distance = labels[position]
            # Ties leave the heap newest first, so this order lets sides win over diagonals.
            for index in range(plane.move_count - 1, -1, -1):
                move = &plane.moves[index]
                if not may_step(plane, marks, cell, move):
                    continue
                target, there = cell + move.offset, position + move.plain_offset
                step_cost = cost_of_step(plane, position, move)
                label = distance + step_cost
                if marks[target] != FRESH and label >= labels[there]:
                    continue
                if label == distance:
                    self.put_off_free_step(queued(target, BY_MOVE + index), walked, move)
                    continue
                if label > limit and marks[target] == FRESH:
                    if not self.is_rounding(cell, step_cost):
                        continue
                if marks[target] == FRESH and not self.touched_many:
                    self.remember(&target, 1)
                labels[there] = label
                marks[target] = BY_MOVE + index
                key = label - lowest + (
                    heuristic_of(&heuristic, plane, target)
                    if plane.is_volume
                    else heuristic_at(&heuristic, row + move.down, col + move.right)
                )
                push_entry(
                    &self.heap,
                    bits_of(key) if key > tied else self.heap.floor,
                    queued(target, BY_MOVE + index),
                )
            if plane.link_count:
                self.take_links(cell, distance)
        clear_heap(&self.heap)
        clear_heap(&self.free_steps)
        return True

    cdef int take_links(self, int32_t cell, double distance) except -1 nogil:
        cdef const Heuristic* heuristic = &self.query.heuristic
        cdef const Link* link = first_link_from(self.plane, cell)
        cdef double label, key
        cdef bint is_within
        while link != NULL and link.start == cell:
            label = distance + link.cost
            if may_take(self.marks, link) and self.improves(link.end, label):
                is_within = label <= self.query.limit or self.marks[link.end] != FRESH
                if is_within or self.is_rounding(cell, link.cost):
                    self.label(link.end, label, BY_LINK)
                    self.arrivals.links[link.end_index] = link - self.plane.links
                    key = label - self.lowest + heuristic_of(heuristic, self.plane, link.end)
                    push_entry(
                        &self.heap, max(bits_of(key), self.heap.floor), queued(link.end, BY_LINK)
                    )
            link += 1
        return 0

    cdef int put_off_free_step(
        self, uint64_t item, double walked, const Move* move
    ) except -1 nogil:
        walked += free_length(move)
        if not self.free_steps.occupied:
            self.free_steps.floor = 0
        return push_entry(&self.free_steps, max(bits_of(walked), self.free_steps.floor), item)

    cdef int take_free_step(self, uint64_t item) except -1 nogil:
        """Labels and marks the step's cell, unless another way has reached it as cheaply."""
        cdef int32_t cell = <int32_t><uint32_t>item
        cdef uint8_t mark = item >> 32
        cdef const Move* move = &self.plane.moves[mark - BY_MOVE]
        cdef int32_t before = position_of(self.plane, cell) - move.plain_offset
        cdef double distance = self.labels[before]
        cdef double step_cost = cost_of_step(self.plane, before, move)
        # The distance may since have fallen until the step counts. That cell is queued again.
        if not self.improves(cell, distance) or distance + step_cost != distance:
            return False
        self.label(cell, distance, mark)
        return True

    cdef double most_rounding(self) noexcept nogil:
        """How far past the cap any route's rounding could put it."""
        cdef double scale = largest_sum(self.lowest, self.query.limit)
        return scale * error_a_step * (self.plane.size + spare_steps)

    cdef int is_rounding(self, int32_t cell, double step_cost) except -1 nogil:
        """Whether the rounding of this route's own sum could be all that puts a step past a cap."""
        cdef double distance = self.labels[position_of(self.plane, cell)], limit = self.query.limit
        cdef double excess = distance + step_cost - limit
        if excess > self.most_rounding():
            return False
        if distance > limit and step_cost <= fabs(limit) * error_a_step:
            return True
        if self.lowest >= 0 and self.is_explained(cell, step_cost, excess):
            return True
        cdef Chain chain = chain_to(
            &self.chains, self.plane, self.arrivals, self.labels, cell, limit, &self.interrupts
        )
        cdef double scale = largest_sum(self.labels[chain.source], limit)
        if not (chain.is_rounded or is_rounded(step_cost, grain_of(scale))):
            return False
        return excess <= scale * error_a_step * (chain.steps + 1 + spare_steps)

    cdef int is_explained(self, int32_t cell, double step_cost, double excess) except -1 nogil:
        """Whether the last few steps explain the excess, which spares following the whole chain."""
        cdef double limit = self.query.limit, steps = 1
        cdef double grain = grain_of(limit), needed = excess / (limit * error_a_step) - spare_steps
        cdef bint has_rounded = is_rounded(step_cost, grain)
        while not (has_rounded and steps >= needed):
            if self.marks[cell] == SOURCE or has_chains(&self.chains) or not self.chains.patience:
                return False
            has_rounded = has_rounded or is_rounded(
                cost_into(self.plane, self.arrivals, cell), grain
            )
            cell, steps = parent_of(self.plane, self.arrivals, cell), steps + 1
            self.chains.patience -= 1
            poll(&self.interrupts, 1)
        return True
