# The nodes of one search, in a list, with an open-addressed hash table to find a cell's.
# Its size follows the search and not the map. A table starts zeroed, and its owner frees it.

from libc.stdint cimport UINT64_MAX, int16_t, int32_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from gridwalk._kernels.bits cimport prefer_huge_pages
from gridwalk._kernels.memory cimport grown

cdef enum:
    # So sparse that the first probe nearly always settles it.
    SLOTS_A_NODE = 8
    # Odd, so that it meets every slot, and long enough to leave a crowded tile.
    PROBE_STEP = 1283


cdef struct Node:
    uint64_t cost
    int32_t row
    int32_t col
    int32_t parent
    uint32_t slot
    int16_t heading
    int16_t is_open


cdef struct NodeTable:
    Node* nodes  # Node 0 is unused, so that an empty slot can hold 0.
    Py_ssize_t size
    Py_ssize_t capacity
    uint32_t* slots
    uint64_t slot_count  # A power of two.
    # A tile's slots begin at (tile row * row_factor + tile column * col_factor) >> shift.
    uint64_t row_factor
    uint64_t col_factor
    int shift
    # The map's size in tiles of 32×32 cells, which the owner sets.
    uint64_t tiles_down
    uint64_t tiles_across


cdef inline void clear_nodes(NodeTable* table) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(1, table.size):
        table.slots[table.nodes[index].slot] = 0
    table.size = 1


cdef inline void free_nodes(NodeTable* table) noexcept nogil:
    free(table.nodes)
    free(table.slots)


cdef inline uint32_t slot_of(const NodeTable* table, int32_t row, int32_t col) noexcept nogil:
    """The slot that holds the cell's node, or the empty one where it belongs."""
    # A search works in one place for a while, so a tile of 32×32 cells gets one run of slots,
    # and in it each 4×4 cells share about a cache line.
    cdef uint64_t tile = (row >> 5) * table.row_factor + (col >> 5) * table.col_factor
    cdef uint32_t within = (row & 28) << 5 | (col & 28) << 2 | (row & 3) << 2 | (col & 3)
    cdef uint32_t slot = ((tile >> table.shift) + within) & (table.slot_count - 1)
    cdef const Node* node
    while table.slots[slot]:
        node = &table.nodes[table.slots[slot]]
        if node.row == row and node.col == col:
            break
        slot = (slot + PROBE_STEP) & (table.slot_count - 1)
    return slot


cdef inline int32_t ensure_node(NodeTable* table, int32_t row, int32_t col) except -1 nogil:
    """The index of the cell's node, made with an endless cost if it is new. Nodes may move."""
    if table.size >= table.capacity:
        enlarge(table)
    cdef uint32_t slot = slot_of(table, row, col)
    if not table.slots[slot]:
        table.nodes[table.size] = Node(UINT64_MAX, row, col, 0, slot, 0, False)
        table.slots[slot] = table.size
        table.size += 1
    return table.slots[slot]


cdef inline int enlarge(NodeTable* table) except -1 nogil:
    table.nodes = <Node*>grown(table.nodes, &table.capacity, table.size + 128, sizeof(Node))
    cdef uint64_t map_slots = 1024 * table.tiles_down * table.tiles_across
    cdef int bits = 1
    while (1ULL << bits) < min(<uint64_t>SLOTS_A_NODE * table.capacity, map_slots) and bits < 31:
        bits += 1
    if table.slot_count == 1ULL << bits:
        return 0
    free(table.slots)
    table.slot_count = 1ULL << bits
    if table.slot_count >= map_slots:  # Every cell can have a slot of its own.
        table.row_factor, table.col_factor, table.shift = 1024 * table.tiles_across, 1024, 0
    else:
        table.row_factor, table.col_factor = 0xC13FA9A902A6328FULL, 0x91E10DA5C79E7B1DULL
        table.shift = 64 - bits
    table.slots = <uint32_t*>calloc(table.slot_count, sizeof(uint32_t))
    if table.slots == NULL:
        with gil:
            raise MemoryError("the search ran out of memory")
    prefer_huge_pages(table.slots, table.slot_count * sizeof(uint32_t))
    cdef Py_ssize_t index
    cdef Node* node
    for index in range(1, table.size):
        node = &table.nodes[index]
        node.slot = slot_of(table, node.row, node.col)
        table.slots[node.slot] = index
    return 0
