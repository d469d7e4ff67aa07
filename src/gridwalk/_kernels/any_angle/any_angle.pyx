"""The shortest line between two cells' centres, by A* over the outer corners of walls.

Such a line bends only round a corner, and only towards its wall. So a corner is expanded by
sweeping just the wedge between the way that it was reached and its wall's side. Of two ways to a
corner the shorter will do, whatever their directions: if it could not bend on as the other does,
there would be a short cut, and neither would be on a shortest line.

A beam that strays from the goal waits in the queue like a corner, so no more is swept than counts.
A search that floods a map full of corners starts again, guided by the heuristic of `detours`.
"""

import numpy as np

from libc.math cimport INFINITY, hypot
from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs, free

from ..basics.bits cimport bits_of, leading_zeros, number_of, trailing_zeros
from ..basics.heap cimport Heap, clear_heap, free_heap, pop_entry, push_entry
from ..basics.interrupts cimport Interrupts, poll
from ..basics.memory cimport data_of, grown
from ..basics.node_table cimport Node, NodeTable, clear_nodes, ensure_node, fit_nodes_to, free_nodes
from ..preparing.bit_map cimport BitMap, Lines
from ..shared.search cimport Search
from ..shared.terrain cimport Terrain
from .beam_lengths cimport beaten, distance, least_length, length_of
from .beams cimport (
    CELL, CELLS_A_WORD, WALL_BELOW, WALL_RIGHT, Beam, Point, Ray, Span, corners_in, cross_row,
    lies_between, nth_corner, ray_to, row_ahead, row_at, run, run_right, split_left, split_right,
    wall_at
)
from .detours cimport (
    NO_LINE, UNFINISHED, Detours, free_detours, least_from, least_through, new_detours, spread_to
)
from .sight cimport is_in_sight

cdef enum:
    # A node's heading says where its wall is, and then in two codes how many cells to its left and
    # right along its line the beam that reached it could see.
    CODES = 64
    SEEN_LEFT = 4
    SEEN_RIGHT = SEEN_LEFT * CODES
    # On each side of a beam's origin.
    MOST_CORNERS_AT_ONCE = 4
    # Keys that tie leave the queue in any order, which opens corners again. Along an aisle, lines
    # differ by far less than a thousandth of a cell.
    KEYS_A_UNIT = 1 << 20
    # To wait and go on again takes a beam as long as many rows do. A wide row counts as several.
    ROWS_BETWEEN_CHECKS = 64
    # A corner that is queued counts as this many rows, since a nearer corner may soon beat it.
    ROWS_A_CORNER = 20
    # A rival is a corner that a beam reaches too late. The search learns the detours once it has
    # met a rival for every few cells of a square whose side is the length that it has come to.
    CELLS_A_RIVAL = 4
    DETOURS_WORK_A_RIVAL = 16

# Along a row of corners, sums differ by rounding alone. That must not count as a better way.
cdef double CLEARLY_SHORTER = 1 - 2.0 ** -47
# Pillars alone make a line up to about this much longer than the straight one.
cdef double LEAST_DETOUR = 1.04


# The node that beams come from, and its cost when they set out. Starts count down from -1.
cdef struct Root:
    double cost
    int32_t node


cdef struct Waiting:
    Beam beam
    Root root
    # Empty, unless the corners on its line are still to be offered.
    Span seen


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
    cdef const Point* starts
    cdef Py_ssize_t start_count
    cdef Point goal
    cdef double best
    cdef int32_t last_bend
    # A cell's sides. The search counts in widths, of which the height is `aspect`.
    cdef double height
    cdef double width
    cdef double aspect
    cdef double keys_a_unit
    cdef int rows_left
    cdef Detours* detours
    cdef readonly bint is_guided
    cdef int64_t rivals
    cdef double straight  # From the nearest start to the goal.

    def __cinit__(
        self, Terrain terrain not None, BitMap bit_map not None, double height, double width
    ):
        self.height, self.width, self.aspect = height, width, height / width
        self.bit_map, self.rows = bit_map, bit_map.rows
        fit_nodes_to(&self.table, self.plane.rows + 1, self.plane.cols + 1)

    def __dealloc__(self):
        free_nodes(&self.table)
        free_heap(&self.heap)
        free(self.waiting.items)
        free(self.branches.items)
        free_detours(self.detours)

    def line(self, int start_row, int start_col, int goal_row, int goal_col):
        """(points, length) between two open cells, or None."""
        cdef Point start = Point(2 * start_row + 1, 2 * start_col + 1)
        self.begin(&start, 1, goal_row, goal_col)
        with nogil:
            if is_in_sight(
                self.plane.passable, self.plane.cols, start_row, start_col, goal_row, goal_col,
                &self.interrupts,
            ):
                self.best = 0
            else:
                self.search()
        return self.traced()

    def line_from_any(self, starts, int goal_row, int goal_col):
        """The same from the nearest of N×2 open cells, none of which is the goal."""
        centres = np.ascontiguousarray(2 * starts + 1, np.int32)
        self.begin(<Point*>data_of(centres, 8 * len(centres)), len(centres), goal_row, goal_col)
        with nogil:
            self.search()
        return self.traced()

    cdef void begin(self, const Point* starts, Py_ssize_t count, int row, int col) noexcept:
        self.work_before_last = self.interrupts.earlier_work + self.interrupts.work
        self.starts, self.start_count, self.goal = starts, count, Point(2 * row + 1, 2 * col + 1)
        self.best, self.last_bend, self.is_guided = INFINITY, -1, False

    cdef int search(self) except -1 nogil:
        self.keys_a_unit, self.rivals = KEYS_A_UNIT / min(self.aspect, 1), 0
        # Clearing the detours' memory must be a small part of the search, on a map of any size.
        cdef int64_t patience = 256 + self.plane.rows * self.plane.cols // 256
        cdef int outcome = UNFINISHED
        self.set_out()
        while outcome != NO_LINE and self.takes_next():
            if self.rivals > patience and outcome == UNFINISHED:
                patience = self.rivals + 256
                outcome = self.learn_detours() if self.is_flooding() else UNFINISHED
        free_detours(self.detours)
        self.detours = NULL
        return 0

    cdef bint is_flooding(self) noexcept nogil:
        cdef double length = self.heap.floor / self.keys_a_unit
        if self.best < INFINITY or length < LEAST_DETOUR * self.straight:
            return False
        return self.rivals * CELLS_A_RIVAL * self.aspect >= (length / CELL) ** 2

    cdef int learn_detours(self) except -1 nogil:
        """As far as the rivals pay for. Once they are known, the search sets out again."""
        if not self.detours:
            self.detours = new_detours(self.plane.rows, self.plane.cols, self.aspect)
        cdef int outcome = spread_to(
            self.detours, self.rows, self.goal, self.starts, self.start_count,
            DETOURS_WORK_A_RIVAL * self.rivals, &self.interrupts,
        )
        if outcome != UNFINISHED:
            self.is_guided, self.keys_a_unit = True, 1 / (CELL * max(self.aspect, 1))
            self.set_out()
        return outcome

    cdef int set_out(self) except -1 nogil:
        cdef int32_t index, row, col
        cdef Point start
        cdef Beam down, up
        cdef double straight
        clear_nodes(&self.table)
        clear_heap(&self.heap)
        self.waiting.size, self.free_slot, self.straight = 0, -1, INFINITY
        for index in range(self.start_count):
            poll(&self.interrupts, 8)
            start, self.root = self.starts[index], Root(0, -1 - index)
            row, col = start.y >> 1, start.x >> 1
            down = Beam(start, Ray(-1, 0), Ray(1, 0), row, 1, col, col)
            up = Beam(start, Ray(-1, 0), Ray(1, 0), row + 1, -1, col, col)
            straight = distance(start, self.goal, self.aspect)
            self.straight = min(self.straight, straight)
            self.postpone(&down, straight, Span(0, -1))
            self.postpone(&up, straight, Span(0, -1))
        return 0

    cdef inline int takes_next(self) except -1 nogil:
        cdef uint64_t item
        if not pop_entry(&self.heap, &item):
            return False
        if self.heap.floor >> 32 * self.is_guided >= self.best * self.keys_a_unit:
            return False
        if item & 1:
            self.resume(item >> 1)
        elif self.table.nodes[item >> 1].is_open:
            self.expand(item >> 1)
        return True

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
        cdef bint goes_on = beam.first <= beam.last
        self.rows_left = ROWS_BETWEEN_CHECKS
        while True:
            while not goes_on:
                if not self.branches.size:
                    return 0
                self.branches.size -= 1
                beam = self.branches.items[self.branches.size].beam
                self.rows_left = ROWS_BETWEEN_CHECKS
                goes_on = beam.first <= beam.last and not self.postpones(&beam)
            row = row_at(self.rows, row_ahead(&beam))
            goes_on = self.enter_row(&beam, row) and self.advance(&beam, row)
            poll(&self.interrupts, 4)
            self.rows_left -= 1 + ((beam.last - beam.first) >> 5)
            if goes_on and self.rows_left <= 0:
                self.rows_left = ROWS_BETWEEN_CHECKS
                goes_on = not self.postpones(&beam)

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
        self.survey(beam, seen, seen)
        return beam.first <= beam.last

    cdef inline int survey(self, Beam* beam, Span wanted, Span seen) except -1 nogil:
        """Offers the `wanted` corners, of those that a beam has `seen` on its line."""
        if wanted.last - wanted.first > CELLS_A_WORD and wanted.last > nth_corner(
            self.rows, beam.line, wanted, 2 * MOST_CORNERS_AT_ONCE, False
        ):
            return self.survey_a_part(beam, wanted, seen)
        return self.offer_all(beam, wanted, seen)

    cdef int survey_a_part(self, Beam* beam, Span wanted, Span seen) except -1 nogil:
        """Only the nearest. Along an aisle, each corner would offer all the others."""
        cdef int32_t x = min(max(beam.origin.x >> 1, wanted.first), wanted.last)
        cdef Span part = Span(
            nth_corner(self.rows, beam.line, Span(wanted.first, x), MOST_CORNERS_AT_ONCE, True),
            nth_corner(self.rows, beam.line, Span(x, wanted.last), MOST_CORNERS_AT_ONCE, False),
        )
        cdef Py_ssize_t index, earlier = self.branches.size
        cdef Beam* piece
        cdef Beam rest
        self.offer_all(beam, part, seen)
        appended(&self.branches).beam = beam[0]
        beam.last = beam.first - 1
        for index in range(earlier, self.branches.size):
            piece = &self.branches.items[index].beam
            if part.first > wanted.first and split_left(piece, part.first, &rest):
                self.postpone(&rest, self.least_total(&rest), seen)
            if part.last < wanted.last and split_right(piece, part.last, &rest):
                self.postpone(&rest, self.least_total(&rest), seen)
        return 0

    cdef inline int offer_all(self, Beam* beam, Span wanted, Span seen) except -1 nogil:
        cdef uint64_t corners
        cdef int32_t x, rival, heading
        while wanted.first <= wanted.last:
            corners = corners_in(self.rows, beam.line, wanted)
            while corners:
                x, corners = wanted.first + trailing_zeros(corners), corners & (corners - 1)
                heading = wall_at(self.rows, beam.line, x)
                heading += SEEN_LEFT * coded(x - seen.first) + SEEN_RIGHT * coded(seen.last - x)
                rival = self.offer(beam.origin, beam.line, x, heading)
                if rival:
                    self.rivals += 1
                    self.cut_out(beam, &self.table.nodes[rival])
                    if beam.first > beam.last:
                        return 0
                    if beam.first > x + 1:  # The corners that were cut out need no offer.
                        corners, wanted.first = 0, beam.first - CELLS_A_WORD
            wanted.first += CELLS_A_WORD
        return 0

    cdef int cut_out(self, Beam* beam, const Node* rival) except -1 nogil:
        """Drops the part of a beam round a corner that another way reaches no later.

        Without this, every corner among scattered rocks or rows of pillars would sweep all that it
        can see. Such points are sooner reached by way of the corner, or from its parent.
        """
        cdef Point before = self.point_of(rival.parent)
        cdef Ray own = ray_to(beam, rival.col)
        cdef Ray other = Ray(2 * rival.col - before.x, abs(2 * rival.row - before.y))
        cdef double near = length_of(own.onward, own.across, self.aspect)
        cdef double excess = (self.root.cost + near) * CLEARLY_SHORTER - number_of(rival.cost)
        cdef int32_t left = rival.col - beaten(
            Ray(-own.across, own.onward), Ray(-other.across, other.onward), near, excess,
            rival.col - beam.first, decoded(rival.heading // SEEN_LEFT % CODES), self.aspect,
        )
        cdef int32_t right = rival.col + beaten(
            own, other, near, excess,
            beam.last + 1 - rival.col, decoded(rival.heading // SEEN_RIGHT), self.aspect,
        )
        cdef Beam rest
        if left < right:
            if split_left(beam, left, &rest):
                appended(&self.branches).beam = rest
            split_left(beam, right, &rest)
        return 0

    cdef void look_for_goal(self, const Beam* beam, const uint8_t* row) noexcept nogil:
        cdef int32_t col = self.goal.x >> 1, first = min(col, beam.first)
        cdef int32_t length = abs(col - beam.first)
        cdef double cost = self.root.cost + distance(beam.origin, self.goal, self.aspect)
        if cost < self.best and lies_between(beam, self.goal):
            if run_right(row, first, length, True) == length:
                self.best, self.last_bend = cost, self.root.node

    cdef inline int offer(self, Point origin, int32_t line, int32_t x, int wall) except -1 nogil:
        """The corner's node if it has been reached as soon already, or else 0."""
        cdef Point at = Point(2 * line, 2 * x)
        cdef int32_t to_side = at.x - origin.x if wall & WALL_RIGHT else origin.x - at.x
        cdef int32_t to_end = at.y - origin.y if wall & WALL_BELOW else origin.y - at.y
        # A line that heads into the wall, or along its side, cannot bend round it here.
        cdef bint can_bend = to_side < 0 or to_end < 0
        cdef double ahead, cost = self.root.cost + distance(origin, at, self.aspect)
        cdef int32_t index = ensure_node(&self.table, line, x)
        cdef Node* node = &self.table.nodes[index]
        if node.cost != UINT64_MAX and cost >= number_of(node.cost) * CLEARLY_SHORTER:
            return index
        node.cost, node.parent, node.heading = bits_of(cost), self.root.node, wall
        node.is_open = can_bend
        if can_bend:
            self.rows_left -= ROWS_A_CORNER
            ahead = distance(at, self.goal, self.aspect)
            if self.is_guided:
                ahead = max(ahead, least_from(self.detours, line, x))
            self.enqueue(cost + ahead, cost + CELL, <uint64_t>index << 1)
        return 0

    cdef inline int enqueue(self, double total, double cost, uint64_t item) except -1 nogil:
        if total < self.best:
            push_entry(&self.heap, max(self.key_of(total, cost), self.heap.floor), item)
        return 0

    cdef inline uint64_t key_of(self, double total, double cost) noexcept nogil:
        """Guided totals nearly all tie. So those within a cell go by cost, and beams first."""
        cdef uint64_t key = <int64_t>(total * self.keys_a_unit)
        if self.is_guided:
            return key << 32 | <uint32_t><int64_t>(cost / (CELL * min(self.aspect, 1)))
        return key

    cdef inline double least_total(self, const Beam* beam) noexcept nogil:
        cdef double least = least_length(beam, self.goal, self.aspect)
        if self.is_guided:
            least = max(least, least_through(self.detours, beam))
        return self.root.cost + least

    cdef inline double least_cost(self, const Beam* beam) noexcept nogil:
        if not self.is_guided:
            return 0
        cdef int32_t x = min(max(beam.origin.x, CELL * beam.first), CELL * (beam.last + 1))
        return self.root.cost + distance(beam.origin, Point(CELL * beam.line, x), self.aspect)

    cdef inline int postpones(self, const Beam* beam) except -1 nogil:
        cdef double total = self.least_total(beam)
        if self.key_of(total, self.least_cost(beam)) <= self.heap.floor:
            return False
        self.postpone(beam, total, Span(0, -1))
        return True

    cdef inline int postpone(self, const Beam* beam, double total, Span seen) except -1 nogil:
        cdef int32_t slot = self.free_slot
        if slot < 0:
            slot = self.waiting.size
            appended(&self.waiting)
        else:
            self.free_slot = self.waiting.items[slot].root.node
        self.waiting.items[slot] = Waiting(beam[0], self.root, seen)
        return self.enqueue(total, self.least_cost(beam), <uint64_t>slot << 1 | 1)

    cdef inline int resume(self, int32_t slot) except -1 nogil:
        cdef Waiting* waiting = &self.waiting.items[slot]
        self.root = waiting.root
        waiting.root.node, self.free_slot = self.free_slot, slot
        if self.root.node > 0 and self.table.nodes[self.root.node].cost != bits_of(self.root.cost):
            return 0  # Its corner has since been reached by a shorter way.
        cdef Beam beam = waiting.beam
        cdef Span seen = waiting.seen
        self.survey(&beam, Span(max(seen.first, beam.first), min(seen.last, beam.last + 1)), seen)
        return self.sweep(beam)

    cdef inline Point point_of(self, int32_t index) noexcept nogil:
        if index < 0:
            return self.starts[-1 - index]
        return Point(2 * self.table.nodes[index].row, 2 * self.table.nodes[index].col)

    cdef tuple traced(self):
        if self.best == INFINITY:
            return None
        cdef Py_ssize_t count = self.trace(NULL, NULL)
        cdef double length = 0
        points = np.empty((count, 2))
        self.trace(<double*>data_of(points, 16 * count) + 2 * count, &length)
        return points, length / 2

    cdef Py_ssize_t trace(self, double* end, double* length) noexcept nogil:
        """Counts the ends and the true bends, and writes them back from `end` if it is given."""
        cdef Point at, later = self.goal
        cdef int32_t index = self.last_bend
        cdef Py_ssize_t count = 1
        cdef bint is_still
        write_before(end, count, later)
        while index:
            at = self.point_of(index)
            index = self.table.nodes[index].parent if index > 0 else 0
            is_still = at.y == later.y and at.x == later.x
            if is_still or (index and are_in_line(self.point_of(index), at, later)):
                continue
            count += 1
            write_before(end, count, at)
            if length:
                length[0] += hypot((at.y - later.y) * self.height, (at.x - later.x) * self.width)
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


cdef inline int coded(int32_t cells) noexcept nogil:
    """From half of CODES up, it is rounded down to a power of two."""
    return cells if cells < CODES // 2 else CODES // 2 + 58 - leading_zeros(cells)


cdef inline int32_t decoded(int code) noexcept nogil:
    return code if code < CODES // 2 else CODES // 2 << code - CODES // 2


cdef inline void write_before(double* end, Py_ssize_t places, Point point) noexcept nogil:
    if end:
        end[-2 * places], end[1 - 2 * places] = (point.y - 1) / 2.0, (point.x - 1) / 2.0


cdef inline bint are_in_line(Point a, Point b, Point c) noexcept nogil:
    return <int64_t>(b.x - a.x) * (c.y - b.y) == <int64_t>(b.y - a.y) * (c.x - b.x)


cdef inline Waiting* appended(BeamList* beams) except NULL nogil:
    if beams.size == beams.capacity:
        beams.items = <Waiting*>grown(beams.items, &beams.capacity, beams.size + 1, sizeof(Waiting))
    beams.size += 1
    return &beams.items[beams.size - 1]
