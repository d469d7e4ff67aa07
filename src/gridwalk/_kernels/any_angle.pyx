"""The shortest line between two cells' centres, by A* over the outer corners of walls.

Such a line bends only round a corner, and only towards its wall. So a corner is expanded by
sweeping just the wedge between the way that it was reached and its wall's side. Of two ways to a
corner the shorter will do, whatever their directions: if it could not bend on as the other does,
there would be a short cut, and neither would be on a shortest line.

A beam that strays from the goal waits in the queue like a corner, so no more is swept than counts.
"""

import numpy as np

from libc.math cimport INFINITY, sqrt
from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport abs, free

from gridwalk._kernels.beams cimport (
    CELLS_A_WORD, Beam, Point, Ray, Span, cells_from, cross_row, depth_of, lies_between,
    outer_corners, ray_to, row_ahead, row_at, run_left, run_right
)
from gridwalk._kernels.bit_map cimport BitMap, Lines
from gridwalk._kernels.bits cimport bits_of, number_of, trailing_zeros
from gridwalk._kernels.heap cimport Heap, clear_heap, free_heap, pop_entry, push_entry
from gridwalk._kernels.interrupts cimport Interrupts, poll
from gridwalk._kernels.memory cimport data_of, grown
from gridwalk._kernels.node_table cimport (
    Node, NodeTable, clear_nodes, ensure_node, fit_nodes_to, free_nodes
)
from gridwalk._kernels.search cimport Search
from gridwalk._kernels.sight cimport is_in_sight
from gridwalk._kernels.terrain cimport Terrain

cdef enum:
    # The table's unused node stands for the start, which is no corner.
    START = 0
    # A cell's side, as points are doubled.
    CELL = 2
    # A node's heading says where its wall is.
    WALL_RIGHT = 1
    WALL_BELOW = 2
    # Keys that tie leave the queue in any order. Among scattered rocks, a quarter of a cell's
    # worth of that already makes the search several times slower, by opening corners again.
    KEYS_A_UNIT = 1024
    # Working out whether a beam should wait takes as long as a few rows do.
    ROWS_BETWEEN_CHECKS = 16

# Along a row of corners, sums differ by rounding alone. That must not count as a better way.
cdef double CLEARLY_SHORTER = 1 - 2.0 ** -47
# Far more than a sine's rounding, so that too much is never cut from a beam.
cdef double OVER_ONE = 1 + 2.0 ** -20


# The node that beams come from, and its cost when they set out.
cdef struct Root:
    double cost
    int32_t node


cdef struct Waiting:
    Beam beam
    Root root


cdef struct BeamList:
    Waiting* items
    Py_ssize_t size
    Py_ssize_t capacity


cdef class AnyAngleSearch(Search):
    cdef BitMap bit_map
    cdef Lines rows
    cdef NodeTable table
    # An item is twice a node's index, or one more than twice a waiting beam's.
    cdef Heap heap
    cdef BeamList waiting
    # The last slot to be freed, each of which names the one before in its root, or -1.
    cdef int32_t free_slot
    # Those that are still to be swept from the present root.
    cdef BeamList branches
    cdef Root root
    cdef Point start
    cdef Point goal
    cdef double best
    cdef int32_t last_bend

    def __cinit__(self, Terrain terrain not None, BitMap bit_map not None):
        self.bit_map, self.rows = bit_map, bit_map.rows
        fit_nodes_to(&self.table, self.plane.rows + 1, self.plane.cols + 1)

    def __dealloc__(self):
        free_nodes(&self.table)
        free_heap(&self.heap)
        free(self.waiting.items)
        free(self.branches.items)

    def line(self, int start_row, int start_col, int goal_row, int goal_col):
        """(points, length) between two open cells, or None."""
        self.work_before_last = self.interrupts.earlier_work + self.interrupts.work
        self.start = Point(2 * start_row + 1, 2 * start_col + 1)
        self.goal = Point(2 * goal_row + 1, 2 * goal_col + 1)
        self.best, self.last_bend = INFINITY, START
        with nogil:
            if is_in_sight(
                self.plane.passable, self.plane.cols, start_row, start_col, goal_row, goal_col,
                &self.interrupts,
            ):
                self.best = 0
            else:
                self.search()
        return None if self.best == INFINITY else self.traced()

    cdef int search(self) except -1 nogil:
        cdef uint64_t item
        clear_nodes(&self.table)
        clear_heap(&self.heap)
        self.waiting.size, self.free_slot, self.root = 0, -1, Root(0, START)
        cdef int32_t row = self.start.y >> 1, col = self.start.x >> 1
        self.heap.floor = key_of(distance(self.start, self.goal))
        self.sweep(Beam(self.start, Ray(-1, 0), Ray(1, 0), row, 1, col, col))
        self.sweep(Beam(self.start, Ray(-1, 0), Ray(1, 0), row + 1, -1, col, col))
        while pop_entry(&self.heap, &item) and self.heap.floor < self.best * KEYS_A_UNIT:
            if item & 1:
                self.resume(item >> 1)
            elif self.table.nodes[item >> 1].is_open:
                self.expand(item >> 1)
        return 0

    cdef inline int expand(self, int32_t index) except -1 nogil:
        cdef Node* node = &self.table.nodes[index]
        cdef int32_t line = node.row, x = node.col
        cdef Point at = Point(2 * line, 2 * x), before = self.point_of(node.parent)
        cdef int32_t wall_x = 1 if node.heading & WALL_RIGHT else -1
        cdef int32_t wall_y = 1 if node.heading & WALL_BELOW else -1
        cdef int32_t side, way
        cdef Ray along_wall, straight_on = Ray(at.x - before.x, abs(at.y - before.y))
        node.is_open = False
        self.root = Root(number_of(node.cost), index)
        if straight_on.across * wall_x < 0:
            side, way, along_wall = -wall_x, wall_y, Ray(0, 1)
            if not straight_on.onward:
                self.follow_line(at, side)
        else:
            side, way, along_wall = wall_x, -wall_y, Ray(wall_x, 0)
            self.follow_line(at, side)
        x -= side < 0
        if wall_x > 0:
            return self.sweep(Beam(at, straight_on, along_wall, line, way, x, x))
        return self.sweep(Beam(at, along_wall, straight_on, line, way, x, x))

    cdef inline int follow_line(self, Point at, int32_t side) except -1 nogil:
        """Offers the far corner of the next wall that runs beside a line, if it can be reached."""
        cdef const uint8_t* above = row_at(self.rows, (at.y >> 1) - 1)
        cdef const uint8_t* below = above + self.rows.stride
        cdef int32_t x = at.x >> 1, cols = self.plane.cols
        cdef int32_t open_above = run(above, x, side, cols, True)
        cdef int32_t open_below = run(below, x, side, cols, True)
        cdef int32_t first = min(open_above, open_below), room = abs(open_above - open_below)
        cdef bint is_below = open_below < open_above
        poll(&self.interrupts, (first + room) // CELLS_A_WORD)
        x += side * first
        cdef int32_t length = run(below if is_below else above, x, side, room, False)
        if length < room:
            self.offer(at, at.y >> 1, x + side * length, is_below * WALL_BELOW + (side < 0))
        return 0

    cdef int sweep(self, Beam beam) except -1 nogil:
        """Follows a beam and its branches, until each has ended or is waiting."""
        cdef const uint8_t* row
        cdef int rows_left = ROWS_BETWEEN_CHECKS
        cdef bint has_width
        while True:
            row = row_at(self.rows, row_ahead(&beam))
            has_width = self.enter_row(&beam, row) and self.advance(&beam, row)
            poll(&self.interrupts, 4)
            rows_left -= 1
            if has_width and not rows_left:
                rows_left = ROWS_BETWEEN_CHECKS
                has_width = not self.postpones(&beam)
            while not has_width:
                if not self.branches.size:
                    return 0
                self.branches.size -= 1
                beam = self.branches.items[self.branches.size].beam
                rows_left = ROWS_BETWEEN_CHECKS
                has_width = not self.postpones(&beam)

    cdef inline int enter_row(self, Beam* beam, const uint8_t* row) except -1 nogil:
        """Narrows a beam to its first run of open cells, if any. The rest of it is a branch."""
        cdef int32_t past = beam.last + 1
        cdef int32_t walls = run_right(row, beam.first, past - beam.first, False)
        if walls:
            beam.first += walls
            if beam.first == past:
                return False
            beam.left = ray_to(beam, beam.first)
        cdef int32_t end = beam.first + run_right(row, beam.first, past - beam.first, True)
        cdef int32_t onward
        cdef Beam* rest
        self.interrupts.work += (end - beam.first) >> 6
        if end < past:
            onward = end + run_right(row, end, past - end, False)
            if onward < past:
                rest = &appended(&self.branches).beam
                rest[0] = beam[0]
                rest.first, rest.left = onward, ray_to(beam, onward)
            beam.last, beam.right = end - 1, ray_to(beam, end)
        return True

    cdef inline int advance(self, Beam* beam, const uint8_t* row) except -1 nogil:
        """Crosses a row, and offers what it sees. Whether the beam has any width left."""
        if row_ahead(beam) == self.goal.y >> 1:
            self.look_for_goal(beam, row)
        cdef Span seen = cross_row(beam, row, self.plane.cols)
        cdef const uint8_t* upper = row_at(self.rows, beam.line - 1)
        cdef uint64_t above, below, corners
        cdef int bit, wall
        cdef double excess
        while seen.first <= seen.last:
            above = cells_from(upper, seen.first - 1)
            below = cells_from(upper + self.rows.stride, seen.first - 1)
            corners = outer_corners(above, below)
            corners &= (2ULL << min(seen.last - seen.first, CELLS_A_WORD - 1)) - 1
            while corners:
                bit, corners = trailing_zeros(corners), corners & (corners - 1)
                wall = WALL_BELOW * (above >> bit & 3 == 3) + ((above & below) >> bit & 1)
                excess = self.offer(beam.origin, beam.line, seen.first + bit, wall)
                if excess > 2 * CELL:
                    self.cut_out(beam, seen.first + bit, excess)
            seen.first += CELLS_A_WORD
        return beam.first <= beam.last

    cdef inline int cut_out(self, Beam* beam, int32_t x, double excess) except -1 nogil:
        """Drops the part of a beam that is sooner reached by way of a corner, and along the line.

        A step along the line adds its length to that way, and to the beam's at least the sine of
        its slant. This is the filter of Xin and Wang (2009). Without it, in open country with a
        few rocks, every corner would sweep all that it can see.
        """
        cdef Ray ray = ray_to(beam, x)
        cdef double sine = ray.across / length_of(ray.onward, ray.across), cols = self.plane.cols
        cdef int32_t left = x - <int32_t>min(excess / (CELL * (OVER_ONE + sine)), cols)
        cdef int32_t right = x + <int32_t>min(excess / (CELL * (OVER_ONE - sine)), cols)
        cdef Beam* rest
        if beam.first < left:
            rest = &appended(&self.branches).beam
            rest[0] = beam[0]
            rest.last, rest.right = left - 1, ray_to(beam, left)
        if beam.first < right:
            beam.first, beam.left = right, ray_to(beam, right)
        return 0

    cdef void look_for_goal(self, const Beam* beam, const uint8_t* row) noexcept nogil:
        cdef int32_t col = self.goal.x >> 1, first = min(col, beam.first)
        cdef int32_t length = abs(col - beam.first)
        cdef double cost = self.root.cost + distance(beam.origin, self.goal)
        if cost < self.best and lies_between(beam, self.goal):
            if run_right(row, first, length, True) == length:
                self.best, self.last_bend = cost, self.root.node

    cdef inline double offer(self, Point origin, int32_t line, int32_t x, int wall) except -1 nogil:
        """By how much this way to a corner is surely longer than the best known, or else 0."""
        cdef Point at = Point(2 * line, 2 * x)
        cdef int32_t to_side = at.x - origin.x if wall & WALL_RIGHT else origin.x - at.x
        cdef int32_t to_end = at.y - origin.y if wall & WALL_BELOW else origin.y - at.y
        # A line that heads into the wall, or along its side, cannot bend round it here.
        cdef bint can_bend = to_side < 0 or to_end < 0
        cdef double cost = self.root.cost + distance(origin, at)
        cdef int32_t index = ensure_node(&self.table, line, x)
        cdef Node* node = &self.table.nodes[index]
        if node.cost != UINT64_MAX and cost >= number_of(node.cost) * CLEARLY_SHORTER:
            return max(cost * CLEARLY_SHORTER - number_of(node.cost), 0)
        node.cost, node.parent, node.heading = bits_of(cost), self.root.node, wall
        node.is_open = can_bend
        if can_bend:
            self.enqueue(cost + distance(at, self.goal), <uint64_t>index << 1)
        return 0

    cdef inline int enqueue(self, double total, uint64_t item) except -1 nogil:
        if total < self.best:
            push_entry(&self.heap, max(key_of(total), self.heap.floor), item)
        return 0

    cdef inline int postpones(self, const Beam* beam) except -1 nogil:
        cdef double total = self.root.cost + least_length(beam, self.goal)
        if key_of(total) <= self.heap.floor:
            return False
        cdef int32_t slot = self.free_slot
        if slot < 0:
            slot = self.waiting.size
            appended(&self.waiting)
        else:
            self.free_slot = self.waiting.items[slot].root.node
        self.waiting.items[slot] = Waiting(beam[0], self.root)
        self.enqueue(total, <uint64_t>slot << 1 | 1)
        return True

    cdef inline int resume(self, int32_t slot) except -1 nogil:
        cdef Waiting* waiting = &self.waiting.items[slot]
        self.root = waiting.root
        waiting.root.node, self.free_slot = self.free_slot, slot
        if self.root.node and self.table.nodes[self.root.node].cost != bits_of(self.root.cost):
            return 0  # Its corner has since been reached by a shorter way.
        return self.sweep(waiting.beam)

    cdef inline Point point_of(self, int32_t index) noexcept nogil:
        if index == START:
            return self.start
        return Point(2 * self.table.nodes[index].row, 2 * self.table.nodes[index].col)

    cdef tuple traced(self):
        cdef Py_ssize_t count = self.trace(NULL, NULL)
        cdef double length = 0
        points = np.empty((count, 2))
        self.trace(<double*>data_of(points, 16 * count) + 2 * count, &length)
        return points, length / 2

    cdef Py_ssize_t trace(self, double* end, double* length) noexcept nogil:
        """Counts the ends and the true bends, and writes them back from `end` if it is given."""
        cdef Point at, before, later = self.goal
        cdef int32_t index = self.last_bend
        cdef Py_ssize_t count = 1
        write_before(end, count, later)
        while later.y != self.start.y or later.x != self.start.x:
            at = self.point_of(index)
            if index != START:
                index = self.table.nodes[index].parent
                before = self.point_of(index)
                if are_in_line(before, at, later):
                    continue
            count += 1
            write_before(end, count, at)
            if length:
                length[0] += distance(at, later)
            later = at
        return count


def can_see(passable, int row, int col, int to_row, int to_col):
    cdef const uint8_t* cells = <uint8_t*>data_of(passable, passable.size)
    cdef Interrupts interrupts = Interrupts(0, 0, False)
    cdef int cols = passable.shape[1]
    cdef bint is_seen
    with nogil:
        is_seen = is_in_sight(cells, cols, row, col, to_row, to_col, &interrupts)
    return is_seen


cdef inline void write_before(double* end, Py_ssize_t places, Point point) noexcept nogil:
    if end:
        end[-2 * places], end[1 - 2 * places] = (point.y - 1) / 2.0, (point.x - 1) / 2.0


cdef inline bint are_in_line(Point a, Point b, Point c) noexcept nogil:
    return <int64_t>(b.x - a.x) * (c.y - b.y) == <int64_t>(b.y - a.y) * (c.x - b.x)


cdef inline double length_of(double down, double across) noexcept nogil:
    return sqrt(down * down + across * across)


cdef inline double distance(Point a, Point b) noexcept nogil:
    return length_of(a.y - b.y, a.x - b.x)


cdef inline uint64_t key_of(double total) noexcept nogil:
    return <int64_t>(total * KEYS_A_UNIT)


cdef inline double least_length(const Beam* beam, Point goal) noexcept nogil:
    """From its origin to the goal, through its columns on the line that it has reached."""
    cdef double before = depth_of(beam, 2 * beam.line), after = abs(goal.y - 2 * beam.line)
    cdef double across = goal.x - beam.origin.x, x = across * before / (before + after)
    x = min(max(x, <double>(2 * beam.first - beam.origin.x)), 2 * beam.last + 2 - beam.origin.x)
    return length_of(before, x) + length_of(after, across - x)


cdef inline int32_t run(
    const uint8_t* row, int32_t x, int32_t side, int32_t most, bint of_open
) noexcept nogil:
    return run_right(row, x, most, of_open) if side > 0 else run_left(row, x, most, of_open)


cdef inline Waiting* appended(BeamList* beams) except NULL nogil:
    if beams.size == beams.capacity:
        beams.items = <Waiting*>grown(beams.items, &beams.capacity, beams.size + 1, sizeof(Waiting))
    beams.size += 1
    return &beams.items[beams.size - 1]
