"""Jump point search (Harabor and Grastien, 2011) for the eight moves of the compass.

Among equal routes it follows only those that take diagonals first. Such a route bends only at the
end of a wall, so those cells are the only nodes, and bit scans find them. A node is reached from
its parent by some diagonal steps and then some straight ones.

Cells of an odd cost, and their neighbours, are all nodes, and are crossed a step at a time. Along
a road or a river each of them runs a diagonal of its own, which can be slower than visiting every
cell. A query that comes to that is handed to another search.
"""

from gridwalk.model.limits import MAX_CELLS

from libc.math cimport INFINITY, ilogb, ldexp, sqrt
from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy, memset

from ..basics.bits cimport leading_zeros, trailing_zeros
from ..basics.heap cimport clear_heap, free_heap, pop_entry
from ..basics.interrupts cimport poll
from ..basics.memory cimport MoveList, reserve_moves
from ..basics.node_table cimport Node, clear_nodes, ensure_node, fit_nodes_to, free_nodes
from ..preparing.bit_map cimport CUTS_CORNERS, HAS_ODD_CELLS, BitMap, pattern_around, set_bit
from ..shared.compass cimport LEFT, UP, UP_LEFT
from ..shared.search cimport Ends, Search
from ..shared.steps cimport cost_at, cost_per_length
from ..shared.terrain cimport Move, Terrain
from .jump_rules cimport (
    ANY_WAY, PATTERNS, StepCosts, diagonal_heading, down_of, list_ways, right_of
)
from .jumps cimport (
    MAY_OVERFLOW, PLAIN, TOTAL_BITS, Jumper, drops, heuristic, is_rough, offer, run_along_sides,
    run_diagonally
)

cdef enum:
    # Their ratio is a convergent of the root of 2, so no fraction with a denominator below
    # STRAIGHT lies between the two. Two routes differ by at most MAX_CELLS diagonals, which is
    # fewer, so these totals order them exactly as real ones would. A total stays below 2**60.
    STRAIGHT = 1311738121
    DIAGONAL = 1855077841

    # Other step costs are rounded to a unit that a route has at least 2**PRECISION of. That errs by
    # less than adding them as floats would, and not at all for whole numbers.
    PRECISION = 55

    # The effort allowed is one step for so many of the cells that a plain search might visit.
    CELLS_AN_EFFORT = 12
    LEAST_EFFORT = 256
    GAVE_UP = 2

assert 2 * MAX_CELLS < STRAIGHT

cdef uint8_t WAYS[2][(ANY_WAY + 1) * PATTERNS]
list_ways(WAYS[False], False)
list_ways(WAYS[True], True)


cdef class JumpPointSearch(Search):
    """Costs are read only if it has a `fallback`, which searches the same terrain."""

    cdef BitMap bit_map
    cdef Search fallback
    cdef bint owns_bit_map
    cdef double usual
    cdef double lowest
    cdef double units  # In a total of 1.
    # Whether a diagonal is as long as a side. It gets one unit more, so that routes do not zigzag.
    cdef bint has_ties
    cdef const uint8_t* ways
    cdef Jumper jumper

    def __cinit__(self, Terrain terrain, BitMap bit_map not None, Search fallback=None):
        if self.plane.compass_moves != 8:
            raise ValueError("this kernel needs the eight moves of COMPASS, in that order")
        cdef Jumper* jumper = &self.jumper
        cdef const Move* moves = self.plane.moves
        cdef double side = moves[UP].length, diagonal = moves[UP_LEFT].length
        self.bit_map, self.fallback, self.usual, self.lowest = bit_map, fallback, 1, 1
        self.has_ties = diagonal == max(side, moves[LEFT].length)
        self.ways = WAYS[not moves[UP_LEFT].is_guarded]
        jumper.style = PLAIN if moves[UP_LEFT].is_guarded else CUTS_CORNERS
        if fallback is not None:
            jumper.style |= HAS_ODD_CELLS | MAY_OVERFLOW
        elif side == moves[LEFT].length and (diagonal == side or diagonal == side * sqrt(2)):
            jumper.step_costs = StepCosts(
                STRAIGHT, STRAIGHT, STRAIGHT + 1 if self.has_ties else DIAGONAL
            )
            self.set_least(jumper.step_costs)
        else:
            jumper.style |= MAY_OVERFLOW
        self.read_bit_map()

    def __dealloc__(self):
        free_nodes(&self.jumper.table)
        free_heap(&self.jumper.heap)

    cdef void read_bit_map(self) noexcept:
        cdef Jumper* jumper = &self.jumper
        jumper.rows.bits, jumper.rows.stride = self.bit_map.rows.bits, self.bit_map.rows.stride
        jumper.cols.bits, jumper.cols.stride = self.bit_map.cols.bits, self.bit_map.cols.stride
        fit_nodes_to(&jumper.table, self.plane.rows, self.plane.cols)

    cdef int own_the_bit_map(self) except -1:
        if not self.owns_bit_map:
            self.bit_map, self.owns_bit_map = self.bit_map.copy(), True
            self.read_bit_map()
        return 0

    cdef int start_afresh(self) except -1:
        self.own_the_bit_map()
        self.bit_map.pack(self.plane.passable, self.plane.rows, self.plane.cols)
        self.read_bit_map()
        return 0 if self.fallback is None else self.fallback.start_afresh()

    cdef int read_costs(self) except -1:
        if self.fallback is None:
            return 0
        cdef BitMap odd_cells = self.terrain.ground.odd_cells()
        self.jumper.rows.odd, self.jumper.cols.odd = odd_cells.rows.bits, odd_cells.cols.bits
        self.usual, self.lowest = self.terrain.ground.usual, self.terrain.ground.lowest
        return self.fallback.read_costs()

    cdef int set_open(self, int32_t row, int32_t col, bint opens) except -1:
        self.own_the_bit_map()
        set_bit(self.jumper.rows, row, col, opens)
        set_bit(self.jumper.cols, col, row, opens)
        return 0 if self.fallback is None else self.fallback.set_open(row, col, opens)

    def halt(self):
        self.interrupts.halted = True
        if self.fallback is not None:
            self.fallback.halt()

    cdef int find(self, Ends ends) except -1 nogil:
        cdef Jumper* jumper = &self.jumper
        jumper.goal_row, jumper.goal_col = ends.goal_row, ends.goal_col
        if jumper.style & MAY_OVERFLOW:
            self.choose_unit(self.lowest * self.least_length(ends))
        cdef int found = self.search(ends.start_row, ends.start_col)
        while not found and jumper.least_dropped < INFINITY:
            self.choose_unit(jumper.least_dropped / self.units)
            found = self.search(ends.start_row, ends.start_col)
        if found == GAVE_UP:
            return self.fall_back(ends)
        if found:
            self.trace(ensure_node(&jumper.table, ends.goal_row, ends.goal_col))
        return found

    cdef int fall_back(self, Ends ends) except -1 nogil:
        cdef MoveList* moves = &self.fallback.trail
        moves.size = self.fallback.interrupts.earlier_work = self.fallback.interrupts.work = 0
        cdef int found = self.fallback.find(ends)
        reserve_moves(&self.trail, moves.size + 1)
        if found:
            memcpy(self.trail.items + self.trail.size, moves.items, moves.size)
            self.trail.size += moves.size
        self.interrupts.earlier_work += self.fallback.interrupts.earlier_work
        poll(&self.interrupts, self.fallback.interrupts.work)
        return found

    cdef bint is_too_slow(self) noexcept nogil:
        cdef const Jumper* jumper = &self.jumper
        cdef double reach = <double>(jumper.heap.floor << jumper.coarseness) / jumper.least.diagonal
        cdef double cells = min(3 * reach * reach, <double>self.plane.size)
        return jumper.effort > LEAST_EFFORT + cells / CELLS_AN_EFFORT and self.fallback is not None

    cdef double least_length(self, Ends ends) noexcept nogil:
        cdef const Move* moves = self.plane.moves
        cdef int32_t rows = abs(ends.goal_row - ends.start_row)
        cdef int32_t cols = abs(ends.goal_col - ends.start_col), both = min(rows, cols)
        cdef double sides = moves[UP].length * (rows - both) + moves[LEFT].length * (cols - both)
        return sides + moves[UP_LEFT].length * both

    cdef void choose_unit(self, double least_total) noexcept nogil:
        self.units = ldexp(1, PRECISION - ilogb(least_total))
        self.jumper.step_costs = self.step_costs_at(self.usual)
        self.set_least(self.step_costs_at(self.lowest))

    cdef void set_least(self, StepCosts least) noexcept nogil:
        cdef int bits = 64 - leading_zeros(min(least.vertical, least.horizontal))
        self.jumper.least, self.jumper.coarseness = least, 0 if self.has_ties else bits - 2

    cdef inline StepCosts step_costs_at(self, double cost) noexcept nogil:
        """A diagonal's stays from the dearer side's to below both sides', as the rules need."""
        cdef const Move* moves = self.plane.moves
        cdef uint64_t vertical = whole(moves[UP].length * cost * self.units)
        cdef uint64_t horizontal = whole(moves[LEFT].length * cost * self.units)
        cdef uint64_t diagonal = whole(moves[UP_LEFT].length * cost * self.units)
        # With coarser units, all of a route's extra ones could outweigh half of a whole cost.
        diagonal += self.has_ties and self.units > STRAIGHT
        return StepCosts(vertical, horizontal, min(diagonal, vertical + horizontal - 1))

    cdef int search(self, int32_t row, int32_t col) except -1 nogil:
        cdef Jumper* jumper = &self.jumper
        cdef uint64_t item
        cdef Node* node
        jumper.best, jumper.least_dropped, jumper.parent = UINT64_MAX, INFINITY, 0
        jumper.effort = 0
        clear_nodes(&jumper.table)
        clear_heap(&jumper.heap)
        offer(jumper, row, col, 0, ANY_WAY)
        while pop_entry(&jumper.heap, &item):
            if jumper.heap.floor << jumper.coarseness >= jumper.best:
                break
            jumper.parent = item
            node = &jumper.table.nodes[item]
            if node.is_open and node.cost + heuristic(jumper, node.row, node.col) < jumper.best:
                if jumper.effort and self.is_too_slow():
                    return GAVE_UP
                node.is_open = False
                poll(&self.interrupts, 64)
                self.expand(node.row, node.col, node.cost, node.heading)
        return jumper.best != UINT64_MAX

    cdef inline int expand(
        self, int32_t row, int32_t col, uint64_t cost, int heading
    ) except -1 nogil:
        cdef Jumper* jumper = &self.jumper
        cdef int pattern = pattern_around(jumper.rows.bits, jumper.rows.stride, row, col)
        cdef int ways = self.ways[heading * PATTERNS + pattern], first
        if jumper.style & HAS_ODD_CELLS and is_rough(jumper, row, col):
            ways = self.step_on_rough_ground(row, col, cost, heading, pattern)
        elif heading == ANY_WAY:  # A clear line to the goal settles the query.
            first = ways & towards(jumper.goal_row - row, jumper.goal_col - col)
            run(jumper, row, col, cost, first)
            ways = 0 if jumper.best == heuristic(jumper, row, col) else ways - first
        return run(jumper, row, col, cost, ways)

    cdef int step_on_rough_ground(
        self, int32_t row, int32_t col, uint64_t cost, int heading, int pattern
    ) except -1 nogil:
        """Offers the rough neighbours, and returns the ways to run towards the others."""
        cdef Jumper* jumper = &self.jumper
        cdef int32_t position = row * self.plane.cols + col
        cdef int index, legal = self.ways[ANY_WAY * PATTERNS + pattern], ways = legal
        cdef const Move* move = self.plane.moves + heading
        jumper.effort += 1
        cdef double ground
        cdef StepCosts costs
        cdef uint64_t step_cost
        if heading != ANY_WAY and cost_at(self.plane, position - move.plain_offset) == self.usual:
            ways = self.ways[heading * PATTERNS + pattern]
        while legal:
            index, legal = trailing_zeros(legal), legal & (legal - 1)
            move = self.plane.moves + index
            if not is_rough(jumper, row + move.down, col + move.right):
                continue
            ways &= ~(1 << index)
            ground = cost_per_length(self.plane, position, move)
            if not drops(jumper, cost + move.length * ground * self.units):
                costs = jumper.step_costs if ground == self.usual else self.step_costs_at(ground)
                step_cost = costs.horizontal if index >= LEFT else costs.vertical
                step_cost = costs.diagonal if index >= UP_LEFT else step_cost
                offer(jumper, row + move.down, col + move.right, cost + step_cost, index)
        return ways

    cdef int trace(self, int32_t goal) except -1 nogil:
        cdef const Node* node = &self.jumper.table.nodes[goal]
        cdef const Node* parent
        cdef int32_t down, right, diagonal, straight
        while node.parent:
            parent = &self.jumper.table.nodes[node.parent]
            down, right = node.row - parent.row, node.col - parent.col
            diagonal, straight = min(abs(down), abs(right)), abs(abs(down) - abs(right))
            reserve_moves(&self.trail, diagonal + straight)
            memset(self.trail.items + self.trail.size, node.heading, straight)
            self.trail.size += straight
            memset(self.trail.items + self.trail.size, diagonal_heading(down, right), diagonal)
            self.trail.size += diagonal
            node = parent
        return 0


cdef inline int run(
    Jumper* jumper, int32_t row, int32_t col, uint64_t cost, int ways
) except -1 nogil:
    """With constants for the style and the directions, the compiler makes a tight loop for each."""
    if jumper.style != PLAIN:
        return run_in_style(jumper, row, col, cost, ways)
    run_along_sides(jumper, row, col, cost, ways, PLAIN)
    if ways & 3 << UP_LEFT:
        run_slanting_up(jumper, row, col, cost, ways)
    if ways & 12 << UP_LEFT:
        run_slanting_down(jumper, row, col, cost, ways)
    return 0


cdef int run_slanting_up(
    Jumper* jumper, int32_t row, int32_t col, uint64_t cost, int ways
) except -1 nogil:
    if ways & 1 << UP_LEFT:
        run_diagonally(jumper, row, col, cost, -1, -1, PLAIN)
    return ways & 2 << UP_LEFT and run_diagonally(jumper, row, col, cost, -1, 1, PLAIN)


cdef int run_slanting_down(
    Jumper* jumper, int32_t row, int32_t col, uint64_t cost, int ways
) except -1 nogil:
    if ways & 4 << UP_LEFT:
        run_diagonally(jumper, row, col, cost, 1, -1, PLAIN)
    return ways & 8 << UP_LEFT and run_diagonally(jumper, row, col, cost, 1, 1, PLAIN)


cdef int run_in_style(
    Jumper* jumper, int32_t row, int32_t col, uint64_t cost, int ways
) except -1 nogil:
    cdef int heading
    run_along_sides(jumper, row, col, cost, ways, jumper.style)
    ways = ways >> UP_LEFT << UP_LEFT
    while ways:
        heading, ways = trailing_zeros(ways), ways & (ways - 1)
        run_diagonally(jumper, row, col, cost, down_of(heading), right_of(heading), jumper.style)
    return 0


cdef inline int towards(int32_t down, int32_t right) noexcept nogil:
    return 1 << UP + (down > 0) | 1 << LEFT + (right > 0) | 1 << diagonal_heading(down, right)


cdef inline uint64_t whole(double units) noexcept nogil:
    return <int64_t>min(max(units + 0.5, 2), <double>(1ULL << TOTAL_BITS))
