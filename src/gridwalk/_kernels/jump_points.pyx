"""Jump point search (Harabor and Grastien, 2011) for eight moves that cut no corners.

Among equal routes it follows only those that take diagonals first. Such a route bends only just
past the end of a wall, so those cells are the only nodes, and bit scans find them. A node is
reached from its parent by some diagonal steps and then some straight ones.
"""

from gridwalk.model.limits import MAX_CELLS

from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from gridwalk._kernels.bit_map cimport (
    BitMap, Lines, Scan, is_open, scan_backward, scan_forward, set_bit
)
from gridwalk._kernels.compass cimport LEFT, UP, UP_LEFT
from gridwalk._kernels.heap cimport Heap, clear_heap, free_heap, pop_entry, push_entry
from gridwalk._kernels.memory cimport reserve_moves
from gridwalk._kernels.node_table cimport Node, NodeTable, clear_nodes, ensure_node, free_nodes
from gridwalk._kernels.interrupts cimport poll
from gridwalk._kernels.search cimport Ends, Search
from gridwalk._kernels.terrain cimport Terrain

cdef enum:
    # Their ratio is a convergent of the root of 2, so no fraction with a denominator below
    # STRAIGHT lies between the two. Two routes differ by at most MAX_CELLS diagonals, which is
    # fewer, so these totals order them exactly as real ones would. A total stays below 2**60.
    STRAIGHT = 1311738121
    DIAGONAL = 1855077841

    # The heap sorts by a total's high bits only, which is far less work. A node taken a little
    # early is opened again if it improves, and the search ends only when no total can win.
    COARSENESS = 29

    # A diagonal that leads no nearer the goal rests after this many steps, as a node.
    WANDER = 12

    # A heading is a move's place in COMPASS, or this at the start.
    ANY_WAY = 8

assert 2 * MAX_CELLS < STRAIGHT


cdef struct Jumper:
    Lines rows
    Lines cols
    int32_t goal_row
    int32_t goal_col
    int32_t parent  # The node being expanded.
    uint64_t best  # The cheapest arrival at the goal so far.
    NodeTable table
    Heap heap


cdef class JumpPointSearch(Search):
    cdef BitMap bit_map
    cdef bint owns_bit_map
    cdef Jumper jumper

    def __cinit__(self, Terrain terrain, BitMap bit_map not None):
        if self.plane.compass_moves != 8:
            raise ValueError("this kernel needs the eight moves of COMPASS, in that order")
        self.bit_map = bit_map
        self.jumper.rows, self.jumper.cols = bit_map.rows, bit_map.cols
        self.jumper.table.tiles_down = (self.plane.rows + 31) // 32
        self.jumper.table.tiles_across = (self.plane.cols + 31) // 32

    def __dealloc__(self):
        free_nodes(&self.jumper.table)
        free_heap(&self.jumper.heap)

    cdef int set_open(self, int32_t row, int32_t col, bint opens) except -1:
        if not self.owns_bit_map:
            self.bit_map, self.owns_bit_map = self.bit_map.copy(), True
            self.jumper.rows, self.jumper.cols = self.bit_map.rows, self.bit_map.cols
        set_bit(self.jumper.rows, row, col, opens)
        set_bit(self.jumper.cols, col, row, opens)
        return 0

    cdef int find(self, Ends ends) except -1 nogil:
        cdef Jumper* jumper = &self.jumper
        cdef uint64_t item
        cdef Node* node
        jumper.goal_row, jumper.goal_col, jumper.best = ends.goal_row, ends.goal_col, UINT64_MAX
        jumper.parent = 0
        clear_nodes(&jumper.table)
        clear_heap(&jumper.heap)
        offer(jumper, ends.start_row, ends.start_col, 0, ANY_WAY)
        while pop_entry(&jumper.heap, &item) and jumper.heap.floor << COARSENESS < jumper.best:
            jumper.parent = item
            node = &jumper.table.nodes[item]
            if node.is_open and node.cost + estimate(jumper, node.row, node.col) < jumper.best:
                node.is_open = False
                poll(&self.interrupts, 64)
                expand(jumper, node.row, node.col, node.cost, node.heading)
        if jumper.best == UINT64_MAX:
            return 0
        self.trace(ensure_node(&jumper.table, ends.goal_row, ends.goal_col))
        return 1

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


cdef inline int diagonal_heading(int32_t down, int32_t right) noexcept nogil:
    return UP_LEFT + 2 * (down > 0) + (right > 0)


cdef inline uint64_t estimate(const Jumper* jumper, int32_t row, int32_t col) noexcept nogil:
    cdef int64_t down = abs(jumper.goal_row - row), right = abs(jumper.goal_col - col)
    return STRAIGHT * max(down, right) + (DIAGONAL - STRAIGHT) * min(down, right)


cdef int offer(
    Jumper* jumper, int32_t row, int32_t col, uint64_t cost, int heading
) except -1 nogil:
    cdef int32_t index = ensure_node(&jumper.table, row, col)
    cdef Node* node = &jumper.table.nodes[index]
    cdef uint64_t remaining
    if cost < node.cost:
        node.cost, node.parent, node.heading, node.is_open = cost, jumper.parent, heading, True
        remaining = estimate(jumper, row, col)
        if remaining:
            push_entry(&jumper.heap, (cost + remaining) >> COARSENESS, index)
        else:
            jumper.best = cost
    return 0


cdef inline int expand(
    Jumper* jumper, int32_t row, int32_t col, uint64_t cost, int heading
) except -1 nogil:
    cdef int down, right, side
    if heading < LEFT:
        down = 2 * heading - 1
        run_vertically(jumper, row, col, cost, down)
        for side in range(-1, 2, 2):
            if wall_ends(jumper.cols, col + side, row, down):
                run_horizontally(jumper, row, col, cost, side)
                run_diagonally(jumper, row, col, cost, down, side)
    elif heading < UP_LEFT:
        right = 2 * (heading - LEFT) - 1
        run_horizontally(jumper, row, col, cost, right)
        for side in range(-1, 2, 2):
            if wall_ends(jumper.rows, row + side, col, right):
                run_vertically(jumper, row, col, cost, side)
                run_diagonally(jumper, row, col, cost, side, right)
    elif heading < ANY_WAY:
        down, right = (heading & 2) - 1, 2 * (heading & 1) - 1
        run_vertically(jumper, row, col, cost, down)
        run_horizontally(jumper, row, col, cost, right)
        run_diagonally(jumper, row, col, cost, down, right)
    else:
        set_out(jumper, row, col)
    return 0


cdef inline bint wall_ends(Lines lines, int32_t line, int32_t along, int way) noexcept nogil:
    return is_open(lines, line, along) > is_open(lines, line, along - way)


cdef int set_out(Jumper* jumper, int32_t row, int32_t col) except -1 nogil:
    """Tries every way from the start, the goal's first: a clear line to it settles the query."""
    cdef int down = 1 if jumper.goal_row > row else -1, right = 1 if jumper.goal_col > col else -1
    for _ in range(2):
        run_vertically(jumper, row, col, 0, down)
        run_horizontally(jumper, row, col, 0, right)
        run_diagonally(jumper, row, col, 0, down, right)
        if jumper.best == estimate(jumper, row, col):
            break
        run_diagonally(jumper, row, col, 0, down, -right)
        down, right = -down, -right
    return 0


cdef inline int run_horizontally(
    Jumper* jumper, int32_t row, int32_t col, uint64_t cost, int right
) except -1 nogil:
    cdef Scan scan = scan_towards(jumper.rows, row, col, right)
    cdef int32_t to_goal = (jumper.goal_col - col) * right
    if row == jumper.goal_row and 0 < to_goal <= scan.length:
        scan = Scan(to_goal, True)
    if scan.is_stop:
        cost += <uint64_t>scan.length * STRAIGHT
        offer(jumper, row, col + right * scan.length, cost, LEFT + (right > 0))
    return scan.length


cdef inline int run_vertically(
    Jumper* jumper, int32_t row, int32_t col, uint64_t cost, int down
) except -1 nogil:
    cdef Scan scan = scan_towards(jumper.cols, col, row, down)
    cdef int32_t to_goal = (jumper.goal_row - row) * down
    if col == jumper.goal_col and 0 < to_goal <= scan.length:
        scan = Scan(to_goal, True)
    if scan.is_stop:
        cost += <uint64_t>scan.length * STRAIGHT
        offer(jumper, row + down * scan.length, col, cost, UP + (down > 0))
    return scan.length


cdef inline Scan scan_towards(Lines lines, int32_t line, int32_t along, int way) noexcept nogil:
    return scan_forward(lines, line, along) if way > 0 else scan_backward(lines, line, along)


cdef int run_diagonally(
    Jumper* jumper, int32_t row, int32_t col, uint64_t cost, int down, int right
) except -1 nogil:
    """With constant directions, the compiler makes a tight loop for each."""
    if down > 0 and right > 0:
        return run_one_diagonal(jumper, row, col, cost, 1, 1)
    if down > 0:
        return run_one_diagonal(jumper, row, col, cost, 1, -1)
    if right > 0:
        return run_one_diagonal(jumper, row, col, cost, -1, 1)
    return run_one_diagonal(jumper, row, col, cost, -1, -1)


cdef inline int run_one_diagonal(
    Jumper* jumper, int32_t row, int32_t col, uint64_t cost, int down, int right
) except -1 nogil:
    cdef int32_t nearer = min((jumper.goal_row - row) * down, (jumper.goal_col - col) * right)
    cdef int32_t steps_to_rest = max(nearer, 0) + WANDER
    cdef bint sides_open = is_open(jumper.rows, row + down, col)
    sides_open &= is_open(jumper.rows, row, col + right)
    while sides_open and is_open(jumper.rows, row + down, col + right):
        row += down
        col += right
        cost += DIAGONAL
        steps_to_rest -= 1
        if not steps_to_rest or (row == jumper.goal_row and col == jumper.goal_col):
            return offer(jumper, row, col, cost, diagonal_heading(down, right))
        sides_open = run_vertically(jumper, row, col, cost, down) > 0
        sides_open &= run_horizontally(jumper, row, col, cost, right) > 0
    return 0
