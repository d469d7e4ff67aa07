# What a step costs in changes, and the least that changes and steps can weigh together.

from libc.stdint cimport INT32_MAX, INT64_MAX, int32_t, int64_t, uint8_t
from libc.string cimport memmove

from ..basics.bits cimport prefetch
from ..basics.interrupts cimport Interrupts, poll
from ..basics.memory cimport CellList, reserve_cells
from ..shared.terrain cimport Plane

# A cell holds its letter's place in the model's LETTERS, which ends in the star, or a kind after.
cdef enum:
    STAR = 4
    OPEN = 5
    BLOCKED = 6
    OUTSIDE = 7

    # In int32s, of which an entry in a queue has two.
    LOOK_AHEAD = 16


# The fewest and the most changes of the walks that tie for lightest.
cdef struct Span:
    int32_t fewest
    int32_t most


# A node is a cell times `modulus`, plus the remainder of a walk's changes.
cdef struct Scales:
    int32_t per_change
    int32_t per_step
    int32_t modulus
    # For each node, no more than any walk from it to the goal weighs.
    int32_t* weights
    # For each node, or NULL where any lightest walk will do.
    Span* spans
    # Of nodes and their weights, after a free step and after a change. Each stays in order.
    CellList queues[2]


cdef inline int change_cost(uint8_t here, uint8_t there, int move) noexcept nogil:
    return (there == BLOCKED) | ((here < STAR) & (here != move))


cdef inline bint can_leave(uint8_t kind) noexcept nogil:
    return (kind != OUTSIDE) & (kind != STAR)


cdef inline int weigh_from(
    Scales* scales, const Plane* plane, const uint8_t* kinds, int32_t goal, Interrupts* interrupts
) except -1 nogil:
    """Dijkstra's algorithm back from the goal. With two step costs, two queues do for a heap."""
    cdef int32_t* weights = scales.weights
    cdef Span* spans = scales.spans
    cdef CellList* queue
    cdef Py_ssize_t heads[2]
    cdef int32_t cell, node, before, carry, weight, heavier, spare, which = 0
    cdef int32_t per_step = scales.per_step, per_change = scales.per_change
    cdef int32_t modulus = scales.modulus, ceiling = INT32_MAX - per_change - per_step
    cdef int move, paid, is_lighter, move_count = plane.move_count
    for cell in range(plane.size):
        for node in range(cell * modulus, (cell + 1) * modulus):
            weights[node] = ceiling if can_leave(kinds[cell]) else -1
        if cell % 4096 == 0:
            poll(interrupts, 4096 * modulus)
    heads[0] = heads[1] = scales.queues[0].size = scales.queues[1].size = 0
    node = goal * modulus
    weight = weights[node] = 0
    if spans != NULL:
        spans[node] = Span(0, 0)
    while True:
        for which in range(2):
            make_room(&scales.queues[which], &heads[which], 2 * move_count + LOOK_AHEAD + 2)
        cell = node // modulus if modulus > 1 else node
        carry = 1 - modulus if node + 1 == (cell + 1) * modulus else 1
        for move in range(move_count if weights[node] == weight else 0):
            paid = change_cost(kinds[cell - plane.moves[move].offset], kinds[cell], move)
            before = node - plane.moves[move].offset * modulus
            if carry:  # A branch, so that the usual address need not wait for `paid`.
                before += paid * carry
            heavier, queue = weight + per_step + paid * per_change, &scales.queues[paid]
            is_lighter = heavier < weights[before]
            if spans != NULL and heavier <= weights[before]:
                widen(&spans[before], spans[node], paid, is_lighter)
            weights[before] = min(heavier, weights[before])
            queue.items[queue.size], queue.items[queue.size + 1] = before, heavier
            queue.size += 2 * is_lighter
        for which in range(2):
            scales.queues[which].items[scales.queues[which].size + 1] = INT32_MAX
        which = scales.queues[1].items[heads[1] + 1] < scales.queues[0].items[heads[0] + 1]
        queue = &scales.queues[which]
        if heads[which] == queue.size:
            return 0
        node, weight = queue.items[heads[which]], queue.items[heads[which] + 1]
        heads[which] += 2
        spare = queue.items[min(heads[which] + LOOK_AHEAD, queue.size - 2)]
        prefetch(weights + spare - plane.origin * modulus)
        prefetch(weights + spare)
        prefetch(weights + spare + plane.origin * modulus)
        poll(interrupts, move_count)


cdef inline void widen(Span* span, Span onward, int paid, bint is_first) noexcept nogil:
    span.fewest = onward.fewest + paid if is_first else min(span.fewest, onward.fewest + paid)
    span.most = onward.most + paid if is_first else max(span.most, onward.most + paid)


cdef inline int make_room(CellList* queue, Py_ssize_t* head, Py_ssize_t extra) except -1 nogil:
    if queue.size + extra > queue.capacity:
        queue.size -= head[0]
        if queue.size:
            memmove(queue.items, queue.items + head[0], 4 * queue.size)
        head[0] = 0
        reserve_cells(queue, queue.size + extra)
    return 0


cdef inline int lightest_move(
    const Scales* scales, const Plane* plane, const uint8_t* kinds, int32_t cell, int64_t aim
) noexcept nogil:
    """The first of a lightest walk with `aim` changes, or else more. -1 if all weigh too much."""
    cdef int32_t target, node, weight = scales.weights[node_of(scales, cell, aim)]
    cdef int64_t miss = 0, least_miss = INT64_MAX
    cdef int move, paid, best = -1
    for move in range(plane.move_count):
        target = cell + plane.moves[move].offset
        paid = change_cost(kinds[cell], kinds[target], move)
        node = node_of(scales, target, aim - paid)
        if 0 <= scales.weights[node] == weight - scales.per_step - scales.per_change * paid:
            if scales.spans != NULL:
                miss = aim - paid - scales.spans[node].most
                miss = miss << 32 if miss > 0 else max(miss, scales.spans[node].fewest + paid - aim)
            if miss < least_miss:
                best, least_miss = move, miss
    return best


cdef inline int32_t node_of(const Scales* scales, int32_t cell, int64_t changes) noexcept nogil:
    return cell * scales.modulus + (changes % scales.modulus + scales.modulus) % scales.modulus
