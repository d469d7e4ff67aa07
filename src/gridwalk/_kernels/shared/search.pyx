"""What every route search shares: the calls from Python, and turning moves into cells."""

import numpy as np

from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free

from ..basics.interrupts cimport WORK_BETWEEN_CHECKS, poll
from ..basics.memory cimport data_of
from .steps cimport cost_of_step, costs_are_lengths
from .terrain cimport BY_LINK, COST, MEAN, Link, Move, col_of, pair_for, row_of

cdef object frombuffer = np.frombuffer, PAIR = np.dtype((np.int32, 2))


cdef class Search:
    """One thread's workspace. After an exception it is left half used, and must be dropped."""

    def __cinit__(self, Terrain terrain not None, *settings):
        self.terrain = terrain
        self.plane = &terrain.plane

    def __init__(self, *settings):
        self.read_costs()

    def __dealloc__(self):
        free(self.trail.items)
        free(self.link_trail.items)

    cdef int find(self, Ends ends) except -1 nogil:
        """Appends a route's moves to `trail`, last move first. Returns 0 if there is none."""
        with gil:
            raise NotImplementedError

    cdef int find_if_open(self, Ends ends) except -1 nogil:
        self.work_before_last = self.interrupts.earlier_work + self.interrupts.work
        if not are_open(self.plane, ends):
            return 0
        if ends.start_row == ends.goal_row and ends.start_col == ends.goal_col:
            return 1
        return self.find(ends)

    cpdef object route(self, tuple start, tuple goal):
        """(cells, cost), or None."""
        cdef int found
        cdef Ends ends
        ends.start_row, ends.start_col = pair_for(self.plane, start)
        ends.goal_row, ends.goal_col = pair_for(self.plane, goal)
        self.trail.size = self.link_trail.size = 0
        with nogil:
            found = self.find_if_open(ends)
        return self.follow(ends.start_row, ends.start_col) if found else None

    def route_with(self, dict changes, tuple start, tuple goal):
        """`route` on a flat map with some cells opened or closed, which are not its ends."""
        cdef int32_t row, col
        for (row, col), is_open in changes.items():
            self.set_open(row, col, is_open)
        found = self.route(start, goal)
        for row, col in changes:
            self.set_open(row, col, self.plane.passable[row * self.plane.cols + col])
        return found

    cdef object route_on(self, Ground ground, bint takes_mean, tuple start, tuple goal):
        """`route` on any map, for a search whose terrain is its own and has no other rules.

        `work` then counts from here.
        """
        self.interrupts.earlier_work = self.interrupts.work = 0
        self.plane.takes_mean = takes_mean and ground.cells.cost_size != 0
        self.plane.rules = COST * (ground.cells.cost_size != 0) | MEAN * self.plane.takes_mean
        self.terrain.lay_out(ground)
        self.start_afresh()
        self.read_costs()
        found = self.route(start, goal)
        self.terrain.ground = None
        return found

    cdef int start_afresh(self) except -1:
        """Renews whatever it has worked out from the terrain's walls."""
        return 0

    cdef int read_costs(self) except -1:
        """Takes its settings from the terrain's costs."""
        return 0

    def routes(self, queries, bint until_failure):
        """`route` for each int32 start and goal. The GIL is held only to make the arrays.

        With `until_failure`, the list ends at the first search that fails. An end on a wall needs
        no search.
        """
        cdef Py_ssize_t index, count = len(queries)
        queries = self.terrain.folded(queries)
        cdef const Ends* ends = <Ends*>data_of(queries, count * sizeof(Ends))
        scratch = bytearray(count * sizeof(Walk))
        cdef Walk* walks = <Walk*>data_of(scratch, len(scratch))
        self.trail.size = self.link_trail.size = 0
        with nogil:
            for index in range(count):
                walks[index].first = self.trail.size
                walks[index].last = self.trail.size if self.find_if_open(ends[index]) else -1
                walks[index].last_link = self.link_trail.size
                if until_failure and walks[index].last < 0 and are_open(self.plane, ends[index]):
                    count = index + 1
                    break
        arrays = [room_for(&walks[i]) if walks[i].last >= 0 else None for i in range(count)]
        with nogil:
            for index in range(count):
                if walks[index].last >= 0:
                    self.write_out(&walks[index], ends[index].start_row, ends[index].start_col)
        return [
            None if arrays[i] is None else (self.terrain.unfolded(arrays[i]), walks[i].cost)
            for i in range(count)
        ]

    cdef int set_open(self, int32_t row, int32_t col, bint is_open) except -1:
        raise NotImplementedError

    def close(self, cells):
        """Makes walls of some cells, for this workspace alone, until they are reopened."""
        cells = self.terrain.folded(cells)
        cdef const int32_t* pairs = <int32_t*>data_of(cells, 8 * len(cells))
        cdef Py_ssize_t index
        for index in range(len(cells)):
            self.set_open(pairs[2 * index], pairs[2 * index + 1], False)

    def reopen(self, cells):
        """Puts them back as the grid has them."""
        cells = self.terrain.folded(cells)
        cdef const int32_t* pairs = <int32_t*>data_of(cells, 8 * len(cells))
        cdef Py_ssize_t index
        cdef int32_t row, col
        for index in range(len(cells)):
            row, col = pairs[2 * index], pairs[2 * index + 1]
            self.set_open(row, col, self.plane.passable[row * self.plane.cols + col])

    @property
    def work(self):
        """All that it has done, at about a unit a cell. The same query always adds the same."""
        return self.interrupts.earlier_work + self.interrupts.work

    @property
    def last_work(self):
        """The share of `work` that is the last query's."""
        return self.work - self.work_before_last

    def halt(self):
        """Makes the search that another thread is running here raise InterruptedError."""
        self.interrupts.halted = True

    cdef tuple follow(self, int32_t row, int32_t col):
        """(cells, cost) of the route from a cell whose moves are the whole trail."""
        cdef Walk walk = Walk(0, self.trail.size, self.link_trail.size, NULL, 0)
        cells = room_for(&walk)
        self.write_out(&walk, row, col)
        return self.terrain.unfolded(cells), walk.cost

    cdef int write_out(self, Walk* walk, int32_t row, int32_t col) except -1 nogil:
        cdef Py_ssize_t stop, last = walk.last
        cdef int32_t* cells = walk.cells
        cdef const uint8_t* trail = self.trail.items
        cdef const Plane* plane = self.plane
        cdef const Move* move
        cdef bint costed = not costs_are_lengths(plane)
        cdef double cost = 0
        cells[0], cells[1] = row, col
        if plane.link_count:
            return self.write_out_with_links(walk, row, col)
        while last > walk.first:
            stop = max(walk.first, last - WORK_BETWEEN_CHECKS)
            poll(&self.interrupts, last - stop)
            while last > stop:
                last -= 1
                move = &plane.moves[trail[last]]
                cost += cost_of_step(plane, row * plane.cols + col, move) if costed else move.length
                row += move.down
                col += move.right
                cells += 2
                cells[0], cells[1] = row, col
        walk.cost = cost
        return 0

    cdef int write_out_with_links(self, Walk* walk, int32_t row, int32_t col) except -1 nogil:
        cdef const Plane* plane = self.plane
        cdef Py_ssize_t step, last_link = walk.last_link
        cdef int32_t* cells = walk.cells
        cdef const Move* move
        cdef const Link* link
        walk.cost = 0
        for step in range(walk.last - 1, walk.first - 1, -1):
            poll(&self.interrupts, 1)
            if self.trail.items[step] == BY_LINK:
                last_link -= 1
                link = plane.links + self.link_trail.items[last_link]
                walk.cost += link.cost
                row, col = row_of(plane, link.end), col_of(plane, link.end)
            else:
                move = &plane.moves[self.trail.items[step]]
                walk.cost += cost_of_step(plane, row * plane.cols + col, move)
                row, col = row + move.down, col + move.right
            cells += 2
            cells[0], cells[1] = row, col
        return 0


cdef inline bint are_open(const Plane* plane, Ends ends) noexcept nogil:
    return (
        plane.passable[ends.start_row * plane.cols + ends.start_col]
        and plane.passable[ends.goal_row * plane.cols + ends.goal_col]
    )


cdef object room_for(Walk* walk):
    """An array for the walk's cells. Over bytes it is read-only for good, and cheap to make."""
    cdef Py_ssize_t count = walk.last - walk.first + 1
    data = PyBytes_FromStringAndSize(NULL, 8 * count)
    walk.cells = <int32_t*>PyBytes_AsString(data)
    return frombuffer(data, PAIR)
