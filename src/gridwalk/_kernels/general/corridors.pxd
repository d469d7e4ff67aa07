# Expands cells depth first, ahead of their turn. In a maze nearly every label is then final all the
# same, and a cell costs no place in a queue.
#
# Any order is exact, so long as each cell whose label improves is expanded or left to the queue.
# Where loops make many labels wrong, the credit runs out, and the queue takes over.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from ..basics.bits cimport bits_where_equal, trailing_zeros
from ..basics.numbers cimport number_at
from ..shared.steps cimport cost_at
from ..shared.terrain cimport FRESH, WALL, Plane
from .around cimport Around, Compass, Eight, Neighbour, marks_around
from .blocks cimport Block, Place, prefetch_rows

cdef enum:
    # The most cells that one run expands, and that it leaves.
    LONGEST_RUN = 1024
    MOST_LEFT = 128
    # A cell that is expanded earns 1.
    CORRECTION = 4


cdef struct Runner:
    uint64_t item
    double label
    int32_t position
    uint32_t onward


cdef struct Run:
    int32_t goal
    Py_ssize_t credit
    Py_ssize_t count
    int32_t expanded[LONGEST_RUN + 8]
    # Those left for the queue are at the start, and a stack of those that wait is at the end.
    Py_ssize_t left_count
    Runner runners[MOST_LEFT]


cdef inline void run_ahead(
    Run* run, Block* block, const Plane* plane, Compass* compass, Place root, double reach
) noexcept nogil:
    """To labels that are `reach` above the root's. No step may be free, or pass a cap."""
    cdef const Around* around = &block.around
    cdef uint8_t* marks = block.marks
    cdef double* labels = block.labels
    cdef Runner* left = run.runners
    cdef Runner* bottom = run.runners + MOST_LEFT
    cdef Runner* top = bottom
    cdef Py_ssize_t cell, at, there, stride = plane.stride, count = 0, corrections = 0
    cdef uint64_t ways, beyond, place, item
    cdef const Neighbour* neighbour
    cdef const void* far_costs = around.far_costs
    cdef int far_size = around.far_cost_size, goal = run.goal
    cdef bint has_next, is_fork, counts_own = around.counts_own_cost
    cdef double distance, label, own_cost = 0
    cdef Runner other, runner = Runner(root.cell, labels[root.position], root.position, 255)
    cdef Py_ssize_t most = LONGEST_RUN
    cdef double horizon = runner.label + reach
    while True:
        cell, at, distance, has_next = <uint32_t>runner.item, runner.position, runner.label, False
        if distance > horizon or cell == goal or count >= most:
            left[0] = runner
            left += 1
        else:
            run.expanded[count] = cell
            count += 1
            ways = ways_from(around, compass, marks + cell, stride) & runner.onward
            if Compass is Eight:  # Which way comes first at a fork waits on the costs.
                prefetch_rows(far_costs, far_size * at, 3 * far_size * plane.cols)
            is_fork = ways & ways - 1 != 0
            if counts_own:
                own_cost = cost_at(plane, at)
            while ways:
                place, ways = trailing_zeros(ways), ways & ways - 1
                neighbour = &around.neighbours[place]
                item, there = neighbour.item + cell, at + neighbour.plain_offset
                label = number_at(far_costs, far_size, there) if far_size else 0
                label = distance + around.weights[place] * (label + own_cost)
                if marks[<uint32_t>item] != FRESH:
                    if label >= labels[there]:
                        continue
                    corrections += CORRECTION
                    most = most if corrections <= run.credit + count else 0
                labels[there], marks[<uint32_t>item] = label, item >> 32
                if Compass is Eight and is_fork and <int32_t>item != goal:
                    # A king's fork is mostly a bend, whose corner leads nowhere.
                    beyond = ways_from(around, compass, marks + <uint32_t>item, stride)
                    if not beyond & neighbour.onward:
                        run.expanded[count] = <uint32_t>item
                        count += 1
                        continue
                other = Runner(item, label, there, neighbour.onward)
                if not has_next:
                    runner, has_next = other, True
                    continue
                # Where ways touch, as a king's do, the cheapest labels their neighbours rightly.
                if Compass is Eight and label < runner.label:
                    runner, other = other, runner
                top -= 1
                top[0] = other
                most = most if top - left > 8 else 0
        if not has_next:
            if top == bottom:
                break
            runner = top[0]
            top += 1
    run.count, run.left_count = count, left - run.runners
    run.credit = min(run.credit + count - corrections, <Py_ssize_t>LONGEST_RUN)


cdef inline uint64_t ways_from(
    const Around* around, Compass* compass, const uint8_t* marks, Py_ssize_t stride
) noexcept nogil:
    if Compass is Eight:
        return around.past_walls[bits_where_equal(marks_around(marks, stride, True), WALL)]
    # The next step waits on this, and for four it is the shorter wait.
    cdef uint64_t up = marks[-stride] == WALL, down = marks[stride] == WALL
    cdef uint64_t left = marks[-1] == WALL, right = marks[1] == WALL
    return 15 - (up + 2 * left + 4 * (right + 2 * down))
