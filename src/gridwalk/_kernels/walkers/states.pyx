"""A* and Dijkstra's algorithm over (state, cell) nodes, with a walker's rule as a table of arcs.

A node whose label improves is queued again, so the order of work affects only the speed. Keys that
are whole numbers of some unit wait in Dial's buckets, and others in a radix heap. The nodes with
the lowest key are in `front`.

A node's number is, from the highest bits down, its state's group, its cell, and its state's index
in the group. So the few states of a simple walker share their cell's cache line.

A search for one route need not label every node. It drops a node that another at the same cell
dominates. It passes straight through a node whose state has only one way in, with no record.

Nodes are expanded in batches, in passes that filter a list without a branch. Whether a step
improves a label is hard to predict, and the processor would otherwise wait for memory at each one.
"""

import numpy as np

from gridwalk.model.rounding import SPARE_STEPS

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from ..basics.bits cimport bits_of, number_of, prefetch
from ..basics.heap cimport Heap, clear_heap, free_heap, has_tie, pop_entry, push_entry
from ..basics.interrupts cimport poll
from ..basics.memory cimport CellList, data_of, grown, push_cell, reserve_cells
from ..basics.ring cimport Ring, add_item, clear_ring, free_ring, take_lowest
from ..general.heuristic cimport (
    Heuristic, Weights, heuristic_of, heuristic_towards, no_heuristic, weights_at
)
from ..shared.marks cimport box_round
from ..shared.search cimport Search
from ..shared.steps cimport cost_of_step, first_link_from, may_step, may_take
from ..shared.terrain cimport (
    FRESH, WALL, Link, Move, Plane, Terrain, cell_at, cell_for, position_of
)
from .pages cimport PAGE, Pages, Record, add_page, clear_pages, free_pages, node_at, place_of

cdef enum:
    # A mark, beside WALL and FRESH.
    GOAL = 2
    LARGEST_BATCH = 64

ARC = np.dtype([("extra", "f8"), ("state", "i4"), ("is_only_way_in", "i4")])
RECORD = np.dtype([("label", "f8"), ("parent", "u4"), ("rest", "u4")])
PAGE_SIZE = PAGE
cdef double spare_steps = SPARE_STEPS


cdef struct Arc:
    double extra
    int32_t state
    int32_t is_only_way_in


cdef struct Numbering:
    int group_bits
    int cell_bits


cdef struct Rule:
    # The arcs of a state and a column are arcs[first_arcs[i]:first_arcs[i + 1]],
    # for i = state * columns + column.
    const Arc* arcs
    const int64_t* first_arcs
    int64_t columns
    Py_ssize_t states
    Numbering numbering
    # Each state has a row of the moves that it may make, which ends at the move count.
    const uint8_t* moves
    const uint8_t* may_end
    # A move's column is its index times `kind_count`, plus the kind of the tile entered.
    int64_t kind_count
    const uint8_t* tiles
    const uint8_t* kinds
    const int64_t* link_columns
    # For each state, a row of the most that each of its group can still pay above it. Or NULL.
    const double* handicaps
    # For each state that has only one way in, the state that it comes from and the move.
    const int64_t* ways_in
    double buckets_a_unit  # 0 if the keys are not whole numbers of any unit.
    bint has_free_steps


cdef struct Query:
    bint is_route
    double lowest
    double limit
    double error_a_step
    # No label within the limit, and no key on the way to one, is above this.
    double ceiling
    Heuristic heuristic
    const double* guide
    const double* handicaps
    double best
    uint32_t best_place
    double key  # That of `front`, from `lowest`.


# A node on its way through a batch.
cdef struct Visit:
    double label
    int32_t cell
    int32_t position
    uint32_t place
    uint32_t parent  # As in a record. For a node that is being expanded, that of its children.
    uint16_t state
    uint16_t last_state
    bint is_only_way_in


cdef struct Visits:
    Visit* items
    Py_ssize_t size
    Py_ssize_t capacity


cdef class StateSearch(Search):
    cdef readonly object table
    cdef object arrays, marks_array
    cdef uint8_t* marks
    cdef Rule rule
    cdef Query query
    cdef Pages pages
    cdef Ring ring
    cdef Heap heap
    cdef CellList front
    cdef Py_ssize_t oldest, rises
    # The nodes to expand, their legal steps as (index << 8 | move), and the nodes that they offer.
    # A batch has at most LARGEST_BATCH nodes for each state, so an index has 22 bits.
    cdef Visits batch, offers
    cdef CellList steps
    cdef Weights weights

    def __cinit__(self, Terrain terrain, weights):
        self.weights.far, self.weights.near, self.weights.nearest = weights
        self.weights = weights_at(self.weights, terrain.ground.lowest)
        self.marks_array = terrain.new_marks()
        self.marks = <uint8_t*>data_of(self.marks_array, self.plane.size)
        self.rule.numbering.cell_bits = max(int(self.plane.size).bit_length(), 6)

    def __dealloc__(self):
        free_pages(&self.pages)
        free_ring(&self.ring)
        free_heap(&self.heap)
        free(self.front.items)
        free(self.batch.items)
        free(self.offers.items)
        free(self.steps.items)

    cdef int set_open(self, int32_t row, int32_t col, bint is_open) except -1:
        self.marks[cell_at(self.plane, row, col)] = FRESH if is_open else WALL
        return 0

    @property
    def offsets(self):
        """The walker's own, in the order of the columns that `load` expects."""
        cdef int way = -1 if self.plane.inward else 1
        made = [self.terrain.offset_of(self.plane.moves + i) for i in range(self.plane.move_count)]
        return [tuple([way * span for span in offset]) for offset in made]

    @property
    def layout(self):
        """The bits of a node's number, the first padded cell, and the terrain's strides."""
        cdef Numbering numbering = self.rule.numbering
        return numbering.group_bits, numbering.cell_bits, self.plane.origin, self.terrain.strides

    def load(self, table, given):
        """`given` has the arrays of a `Rule`. `table` says whose they are."""
        cdef Rule* rule = &self.rule
        cdef Plane* plane = self.plane
        self.table, self.arrays = table, given
        rule.states, rule.kind_count = len(given.may_end), given.kind_count
        rule.columns = (len(given.first_arcs) - 1) // rule.states
        rule.first_arcs = <int64_t*>data_of(given.first_arcs, 8 * (rule.states * rule.columns + 1))
        rule.arcs = <Arc*>data_of(given.arcs, sizeof(Arc) * len(given.arcs))
        rule.moves = <uint8_t*>data_of(given.moves, rule.states * (plane.move_count + 1))
        rule.may_end = <uint8_t*>data_of(given.may_end, rule.states)
        rule.link_columns = <int64_t*>data_of(given.link_columns, 8 * plane.link_count)
        rule.kinds, rule.tiles = <uint8_t*>data_of(given.kinds, 256), NULL
        if rule.kind_count > 1:
            rule.tiles = <uint8_t*>data_of(given.tiles, <Py_ssize_t>plane.rows * plane.cols)
        rule.ways_in = <int64_t*>data_of(given.ways_in, 16 * rule.states)
        rule.numbering.group_bits, rule.handicaps = given.group_bits, NULL
        if given.handicaps is not None:
            rule.handicaps = <double*>data_of(given.handicaps, 8 * rule.states << given.group_bits)
        rule.buckets_a_unit, rule.has_free_steps = given.buckets_a_unit, given.has_free_steps

    def walk(self, start, goals, double limit, double error_a_step, patience, better_guide):
        """(nodes, cost) from the last state to the nearest goal, or None.

        The cost may pass `limit` by any sum's rounding. After `patience` nodes, it passes its
        heuristic at the start to `better_guide`. If that gives a lower bound for every cell, the
        search begins again with those.
        """
        cdef const Plane* plane = self.plane
        goals = self.terrain.folded(goals)
        cdef const int32_t* pairs = <int32_t*>data_of(goals, 8 * len(goals))
        cdef Py_ssize_t most = patience
        cdef int32_t cell = cell_for(plane, start)
        cdef bint has_ended
        self.mark(pairs, len(goals), GOAL)
        self.begin(True, 0, limit, error_a_step)
        box = box_round(plane, pairs, len(goals))
        self.query.heuristic = heuristic_towards(plane, box, self.weights)
        with nogil:
            self.seed(self.rule.states - 1, cell, 0)
            has_ended = self.spread(most)
        if not has_ended:
            guide = better_guide(heuristic_of(&self.query.heuristic, plane, cell))
            if guide is not None:
                self.begin(True, 0, limit, error_a_step)
                self.query.guide = <double*>data_of(guide, 8 * <Py_ssize_t>plane.rows * plane.cols)
                self.seed(self.rule.states - 1, cell, 0)
            with nogil:
                self.spread(PY_SSIZE_T_MAX)
        self.mark(pairs, len(goals), FRESH)
        return (self.chain(), self.query.best) if self.query.best_place else None

    def fill(self, sources, initial, states, double limit, double error_a_step):
        """From each source in each of `states`: every page's first node, and the records."""
        cdef Py_ssize_t index, at, count = len(sources), state_count = len(states)
        sources = self.terrain.folded(sources)
        cdef const int32_t* pairs = <int32_t*>data_of(sources, 8 * count)
        cdef const double* distances = <double*>data_of(initial, 8 * count)
        cdef const int64_t* numbers = <int64_t*>data_of(states, 8 * state_count)
        cdef int32_t cell
        self.begin(False, initial.min(), limit, error_a_step)
        with nogil:
            for index in range(count):
                cell = cell_at(self.plane, pairs[2 * index], pairs[2 * index + 1])
                for at in range(state_count if distances[index] <= limit else 0):
                    self.seed(numbers[at], cell, distances[index])
                poll(&self.interrupts, state_count)
            self.spread(PY_SSIZE_T_MAX)
        count = self.pages.count
        firsts = copied(self.pages.firsts, count, np.int64)
        return firsts, copied(self.pages.records, count * PAGE, RECORD)

    cdef int begin(self, bint is_route, double lowest, double limit, double error_a_step) except -1:
        cdef uint64_t last = node_of(self.rule.numbering, self.rule.states - 1, self.plane.size)
        clear_pages(&self.pages, last, self.plane.size)
        clear_ring(&self.ring)
        clear_heap(&self.heap)
        self.front.size = self.oldest = self.rises = 0
        cdef double ceiling = limit
        if limit < INFINITY and error_a_step:
            ceiling += (fabs(limit) + fabs(lowest)) * error_a_step * 2.0**32
        cdef Heuristic none = no_heuristic()
        limit = ceiling if is_route else limit
        cdef const double* handicaps = self.rule.handicaps if is_route else NULL
        self.query = Query(
            is_route, lowest, limit, error_a_step, ceiling, none, NULL, handicaps, INFINITY, 0, 0
        )
        return 0

    cdef void mark(self, const int32_t* cells, Py_ssize_t count, uint8_t mark) noexcept:
        cdef Py_ssize_t index
        for index in range(count):
            cell = cell_at(self.plane, cells[2 * index], cells[2 * index + 1])
            self.marks[cell] = WALL if self.marks[cell] == WALL else mark

    cdef int seed(self, int32_t state, int32_t cell, double distance) except -1 nogil:
        cdef Visit source = Visit(distance, cell, position_of(self.plane, cell), 0, 0, state, 0, 0)
        return self.marks[cell] != WALL and accept(self, &source)

    cdef int spread(self, Py_ssize_t patience) except -1 nogil:
        """Returns False if it paused, after about `patience` nodes."""
        while self.query.key < self.query.best:
            if patience < 0:
                return False
            if self.oldest == self.front.size:
                self.oldest = self.front.size = 0
                self.rises += 1
                if not refill(self):
                    break
                continue
            take_batch(self)
            while self.batch.size:
                patience -= self.batch.size
                poll(&self.interrupts, 2 * self.plane.move_count * self.batch.size)
                list_steps(self)
                list_offers(self)
                accept_offers(self)
        return True

    cdef list chain(self):
        """The nodes from the best goal back to the start."""
        cdef const Record* record = self.pages.records + self.query.best_place
        cdef Numbering numbering = self.rule.numbering
        cdef const int64_t* ways_in = self.rule.ways_in
        cdef uint64_t above
        cdef int32_t state, cell
        nodes = [node_at(&self.pages, self.query.best_place)]
        while record.parent:
            above, state, passed = node_at(&self.pages, record.parent), record.last_state, []
            cell = cell_of(numbering, above)
            while state != state_of(numbering, above):
                cell += self.plane.moves[ways_in[2 * state + 1]].offset
                passed.append(state)
                state = ways_in[2 * state]
            for state in passed:
                nodes.append(node_of(numbering, state, cell))
                cell -= self.plane.moves[ways_in[2 * state + 1]].offset
            nodes.append(above)
            record = self.pages.records + record.parent
            poll(&self.interrupts, 16)
        return nodes


cdef inline uint64_t node_of(Numbering numbering, uint64_t state, uint64_t cell) noexcept nogil:
    cdef uint64_t group = state >> numbering.group_bits
    cdef uint64_t within = state - (group << numbering.group_bits)
    return (group << numbering.cell_bits | cell) << numbering.group_bits | within


cdef inline int32_t state_of(Numbering numbering, uint64_t node) noexcept nogil:
    cdef uint64_t group = node >> (numbering.group_bits + numbering.cell_bits)
    return group << numbering.group_bits | node & ((1 << numbering.group_bits) - 1)


cdef inline int32_t cell_of(Numbering numbering, uint64_t node) noexcept nogil:
    return node >> numbering.group_bits & ((1ULL << numbering.cell_bits) - 1)


cdef inline double label_to_beat(StateSearch search, uint32_t place, int32_t state) noexcept nogil:
    """The node's label, or a lower one above which another state of its group does as well."""
    if search.query.handicaps == NULL:
        return search.pages.records[place].label
    cdef int size = 1 << search.rule.numbering.group_bits
    cdef const Record* group = search.pages.records + (place & -size)
    cdef const double* handicaps = search.query.handicaps + state * size
    cdef double least = least_of_four(group, handicaps)
    return least if size == 4 else min(least, least_of_four(group + 4, handicaps + 4))


cdef inline double least_of_four(const Record* group, const double* handicaps) noexcept nogil:
    return min(
        min(group[0].label + handicaps[0], group[1].label + handicaps[1]),
        min(group[2].label + handicaps[2], group[3].label + handicaps[3]),
    )


cdef inline int reserve(Visits* visits, Py_ssize_t size) except -1 nogil:
    if size > visits.capacity:
        visits.items = <Visit*>grown(visits.items, &visits.capacity, size, sizeof(Visit))
    return 0


cdef inline int take_batch(StateSearch search) except -1 nogil:
    """Newest first dives towards the goal, and does so best a node at a time. So batches grow as
    the key rises. Over free ground a dive would wander, and the oldest are taken."""
    cdef Py_ssize_t index, kept = 0, waiting = search.front.size - search.oldest
    cdef Py_ssize_t count = min(waiting, 1 + search.rises // 2, LARGEST_BATCH)
    cdef const int32_t* places = search.front.items + search.oldest
    if search.rule.has_free_steps:
        search.oldest += count
    else:
        search.front.size -= count
        places += waiting - count
    reserve(&search.batch, count)
    cdef Record* record
    cdef Visit* visit
    cdef uint64_t node
    cdef bint is_useful
    for index in range(count):
        prefetch(search.pages.records + places[index])
    for index in range(count):
        visit, record = search.batch.items + kept, search.pages.records + places[index]
        node = node_at(&search.pages, places[index])
        visit.label, visit.parent = record.label, places[index]
        visit.state = state_of(search.rule.numbering, node)
        visit.cell = cell_of(search.rule.numbering, node)
        visit.position = position_of(search.plane, visit.cell)
        prefetch(search.marks + max(visit.cell - search.plane.stride, 0))
        prefetch(search.marks + visit.cell)
        prefetch(search.marks + min(visit.cell + search.plane.stride, search.plane.size))
        is_useful = visit.label <= label_to_beat(search, visit.parent, visit.state)
        kept += record.is_waiting & is_useful
        record.is_waiting = False
    search.batch.size = kept
    return 0


cdef inline int list_steps(StateSearch search) except -1 nogil:
    cdef const Plane* plane = search.plane
    cdef Py_ssize_t index, listed = 0, count = plane.move_count
    cdef const uint8_t* move
    cdef int32_t cell, is_legal
    search.steps.size = 0
    reserve_cells(&search.steps, search.batch.size * count)
    cdef int32_t* steps = search.steps.items
    for index in range(search.batch.size):
        cell = search.batch.items[index].cell
        move = search.rule.moves + search.batch.items[index].state * (count + 1)
        while move[0] != count:
            if plane.limits_moves:
                is_legal = may_step(plane, search.marks, cell, plane.moves + move[0])
            else:
                is_legal = search.marks[cell + plane.moves[move[0]].offset] != WALL
            steps[listed] = index << 8 | move[0] | (is_legal - 1)
            move, listed = move + 1, listed + 1
    search.steps.size = drop_negatives(steps, listed)
    return 0


cdef inline Py_ssize_t drop_negatives(int32_t* items, Py_ssize_t count) noexcept nogil:
    """In a pass of its own, so that no store waits for a cache miss to learn its address."""
    cdef Py_ssize_t index, kept = 0
    cdef int32_t item
    for index in range(count):
        item = items[index]
        items[kept], kept = item, kept + (item >= 0)
    return kept


cdef inline int list_offers(StateSearch search) except -1 nogil:
    cdef const Plane* plane = search.plane
    cdef const Rule* rule = &search.rule
    cdef const Visit* visit
    cdef const Move* move
    cdef const Link* link
    cdef Py_ssize_t index, column, kept = 0
    for index in range(search.steps.size):
        visit = search.batch.items + (search.steps.items[index] >> 8)
        column = search.steps.items[index] & 255
        move, column = plane.moves + column, column * rule.kind_count
        if rule.tiles != NULL:
            column += rule.kinds[rule.tiles[visit.position + move.to_entry]]
        kept = offer(
            search,
            kept,
            visit,
            column,
            visit.cell + move.offset,
            visit.position + move.plain_offset,
            cost_of_step(plane, visit.position, move),
        )
    for index in range(search.batch.size if plane.link_count else 0):
        visit = search.batch.items + index
        link = first_link_from(plane, visit.cell)
        while link != NULL and link.start == visit.cell:
            if may_take(search.marks, link):
                column = rule.link_columns[link - plane.links]
                kept = offer(
                    search, kept, visit, column, link.end, position_of(plane, link.end), link.cost
                )
            link += 1
    search.offers.size = kept
    return 0


cdef inline Py_ssize_t offer(
    StateSearch search,
    Py_ssize_t kept,
    const Visit* visit,
    Py_ssize_t column,
    int32_t cell,
    int32_t position,
    double step_cost,
) except -1 nogil:
    """Forwards a step has one arc at most. Backwards, many states may lead to the same one."""
    cdef const int64_t* bounds = search.rule.first_arcs + visit.state * search.rule.columns + column
    cdef const Arc* arc = search.rule.arcs + bounds[0]
    cdef const Arc* end = search.rule.arcs + bounds[1]
    cdef Visit* child
    cdef double label
    cdef uint32_t place
    while arc != end:
        reserve(&search.offers, kept + 1)
        child, label = search.offers.items + kept, visit.label + (step_cost + arc.extra)
        place = 0
        if not (arc.is_only_way_in and search.query.is_route):
            place = place_of(&search.pages, node_of(search.rule.numbering, arc.state, cell))
            prefetch(search.pages.records + place)
        child.label, child.cell, child.position, child.place = label, cell, position, place
        child.parent, child.state, child.last_state = visit.parent, arc.state, visit.state
        child.is_only_way_in = arc.is_only_way_in
        kept, arc = kept + 1, arc + 1
    return kept


cdef inline int accept_offers(StateSearch search) except -1 nogil:
    """Those that improve a label. If they need no record, they become the next batch."""
    cdef const Visit* visit
    cdef Py_ssize_t index, kept = 0
    cdef int32_t is_better
    reserve(&search.batch, search.offers.size)
    search.steps.size = 0
    reserve_cells(&search.steps, search.offers.size)
    cdef int32_t* better = search.steps.items
    for index in range(search.offers.size):
        visit = search.offers.items + index
        is_better = visit.label < label_to_beat(search, visit.place, visit.state)
        better[index] = index | (is_better - 1)
        if search.query.guide != NULL:
            prefetch(search.query.guide + visit.position)
    for index in range(drop_negatives(better, search.offers.size)):
        visit = search.offers.items + better[index]
        if visit.is_only_way_in and search.query.is_route and search.marks[visit.cell] != GOAL:
            search.batch.items[kept] = visit[0]
            kept += visit.label < search.query.best
        else:
            accept(search, visit)
    search.batch.size = kept
    return 0


cdef inline int accept(StateSearch search, const Visit* visit) except -1 nogil:
    cdef Query* query = &search.query
    cdef double label = visit.label, key = label
    if query.guide != NULL:
        key += query.guide[visit.position]
    elif query.heuristic.weights.far:
        key += heuristic_of(&query.heuristic, search.plane, visit.cell)
    if key >= query.best or key > query.ceiling:
        return 0
    if label > query.limit and not is_rounding(search, visit.parent, label):
        return 0
    cdef uint32_t place = visit.place
    cdef uint64_t node
    if place < PAGE:
        node = node_of(search.rule.numbering, visit.state, visit.cell)
        place = place_of(&search.pages, node)
        place = place if place >= PAGE else add_page(&search.pages, node)
    cdef Record* record = search.pages.records + place
    if label >= record.label:  # Another of this batch came first.
        return 0
    record.label, record.parent, record.last_state = label, visit.parent, visit.last_state
    record.is_waiting = True
    if search.marks[visit.cell] == GOAL and search.rule.may_end[visit.state]:
        query.best, query.best_place = label, place
        return 0
    key -= query.lowest
    if visit.is_only_way_in or key <= query.key:
        return push_cell(&search.front, place)
    if search.rule.buckets_a_unit:
        return add_item(&search.ring, <int64_t>(key * search.rule.buckets_a_unit), place)
    return push_entry(&search.heap, bits_of(key), place)


cdef inline int refill(StateSearch search) except -1 nogil:
    """Moves the nodes with the lowest key to `front`. Returns False if none is left."""
    cdef uint64_t item
    cdef Py_ssize_t index, count
    if not search.rule.buckets_a_unit:
        while (not search.front.size or has_tie(&search.heap)) and pop_entry(&search.heap, &item):
            push_cell(&search.front, item)
        search.query.key = number_of(search.heap.floor)
    elif take_lowest(&search.ring):
        count = search.ring.taken.end - search.ring.taken.first
        reserve_cells(&search.front, count)
        for index in range(count):
            search.front.items[index] = search.ring.taken.first[index]
        search.front.size = count
        search.query.key = search.ring.current / search.rule.buckets_a_unit
    return search.front.size > 0


cdef int is_rounding(StateSearch search, uint32_t parent, double label) except -1 nogil:
    """Whether the rounding of this route's own sum could be all that puts it past the limit."""
    cdef const Query* query = &search.query
    cdef double scale = max(fabs(query.limit), fabs(query.lowest), query.limit - query.lowest)
    cdef Py_ssize_t steps = 0
    while parent:
        parent, steps = search.pages.records[parent].parent, steps + 1
    poll(&search.interrupts, steps)
    return label - query.limit <= scale * query.error_a_step * (steps + spare_steps)


cdef object copied(const void* data, Py_ssize_t count, object dtype):
    array = np.empty(count, dtype)
    memcpy(data_of(array, array.nbytes), data, array.nbytes)
    return array


def least_by_cell(firsts, records, counted, int group_bits, int cell_bits, Py_ssize_t cells):
    """Each padded cell's least label among the `counted` states, and its place, or 0."""
    cdef Py_ssize_t place, count = len(records)
    cdef Numbering numbering = Numbering(group_bits, cell_bits)
    cdef const int64_t* nodes = <int64_t*>data_of(firsts, 8 * count // PAGE)
    cdef const Record* given = <Record*>data_of(records, sizeof(Record) * count)
    cdef const uint8_t* counts = <uint8_t*>data_of(counted, len(counted))
    found = np.full(cells, np.inf), np.zeros(cells, np.uint32)
    cdef double* least = <double*>data_of(found[0], 8 * cells)
    cdef uint32_t* places = <uint32_t*>data_of(found[1], 4 * cells)
    cdef uint64_t node
    cdef int32_t cell
    with nogil:
        for place in range(count):
            if given[place].label < INFINITY:
                node = nodes[place // PAGE] + place % PAGE
                cell = cell_of(numbering, node)
                if counts[state_of(numbering, node)] and given[place].label < least[cell]:
                    least[cell], places[cell] = given[place].label, place
    return found
