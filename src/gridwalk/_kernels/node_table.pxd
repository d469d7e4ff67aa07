# The nodes of one search, by position, in an open-addressed hash table. It stays in the cache on
# any map, and a new stamp empties it. A table starts zeroed, and its owner frees `nodes`.

from libc.stdint cimport UINT32_MAX, UINT64_MAX, int32_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset


cdef struct Node:
    uint64_t cost
    uint32_t stamp
    int32_t position
    int32_t parent
    int32_t heading


cdef struct NodeTable:
    Node* nodes
    uint32_t capacity  # A power of two.
    uint32_t count
    uint32_t stamp
    int shift


cdef inline void clear_nodes(NodeTable* table) noexcept nogil:
    if table.stamp == UINT32_MAX:
        memset(table.nodes, 0, table.capacity * sizeof(Node))
        table.stamp = 0
    table.stamp += 1
    table.count = 0


cdef inline Node* find_node(const NodeTable* table, int32_t position) noexcept nogil:
    """The position's node, or the free slot where it belongs."""
    cdef uint32_t slot = (position * 0x9E3779B97F4A7C15ULL) >> table.shift
    while table.nodes[slot].stamp == table.stamp and table.nodes[slot].position != position:
        slot = (slot + 1) & (table.capacity - 1)
    return &table.nodes[slot]


cdef inline Node* ensure_node(NodeTable* table, int32_t position) except NULL nogil:
    """The position's node, made with an endless cost if it is new. Other nodes may move."""
    if table.count >= table.capacity // 4:
        enlarge(table)
    cdef Node* node = find_node(table, position)
    if node.stamp != table.stamp:
        node.stamp, node.position, node.cost = table.stamp, position, UINT64_MAX
        table.count += 1
    return node


cdef inline int enlarge(NodeTable* table) except -1 nogil:
    cdef NodeTable old = table[0]
    cdef uint32_t slot, capacity = 2 * old.capacity if old.capacity else 1024
    cdef Node* nodes = <Node*>calloc(capacity, sizeof(Node))
    if nodes == NULL:
        with gil:
            raise MemoryError("the search ran out of memory")
    table.nodes, table.capacity = nodes, capacity
    table.shift = old.shift - 1 if old.capacity else 54
    for slot in range(old.capacity):
        if old.nodes[slot].stamp == old.stamp:
            find_node(table, old.nodes[slot].position)[0] = old.nodes[slot]
    free(old.nodes)
    return 0
