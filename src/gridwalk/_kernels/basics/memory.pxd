# Borrowed buffers and growable lists. A list starts zeroed, and its owner frees `items`.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free, realloc

from .bits cimport prefer_huge_pages


# Cython's own hint. It keeps a call that is seldom made out of a loop's way.
cdef extern from * nogil:
    bint unlikely(bint condition)


cdef struct CellList:
    int32_t* items
    Py_ssize_t size
    Py_ssize_t capacity


cdef struct MoveList:
    uint8_t* items
    Py_ssize_t size
    Py_ssize_t capacity


cdef inline void* data_of(object array, Py_ssize_t size) except? NULL:
    """The memory of a contiguous array of `size` bytes, which the caller keeps alive."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* data = view.buf
    cdef Py_ssize_t found = view.len
    PyBuffer_Release(&view)
    if found != size:
        raise ValueError(f"a kernel expected {size} bytes and got {found}")
    return data


cdef inline void* grown(
    void* items, Py_ssize_t* capacity, Py_ssize_t needed, size_t item_size
) except NULL nogil:
    """`items`, moved to room for `needed` or more. After a MemoryError they are still valid."""
    needed += needed // 2 + 16
    cdef void* moved = realloc(items, needed * item_size)
    if moved == NULL:
        with gil:
            raise MemoryError("the search ran out of memory")
    prefer_huge_pages(moved, needed * item_size)
    capacity[0] = needed
    return moved


cdef inline void free_if_any(void* items) noexcept nogil:
    """For the many buckets that stay empty, whose calls to `free` would outlast a small search."""
    if items != NULL:
        free(items)


cdef inline int reserve_cells(CellList* cells, Py_ssize_t extra) except -1 nogil:
    if unlikely(cells.size + extra > cells.capacity):
        cells.items = <int32_t*>grown(cells.items, &cells.capacity, cells.size + extra, 4)
    return 0


cdef inline int push_cell(CellList* cells, int32_t cell) except -1 nogil:
    reserve_cells(cells, 1)
    cells.items[cells.size] = cell
    cells.size += 1
    return 0


cdef inline void swap_cells(CellList* first, CellList* second) noexcept nogil:
    first[0], second[0] = second[0], first[0]


cdef inline int reserve_moves(MoveList* moves, Py_ssize_t extra) except -1 nogil:
    if moves.size + extra > moves.capacity:
        moves.items = <uint8_t*>grown(moves.items, &moves.capacity, moves.size + extra, 1)
    return 0


cdef inline int push_move(MoveList* moves, uint8_t move) except -1 nogil:
    reserve_moves(moves, 1)
    moves.items[moves.size] = move
    moves.size += 1
    return 0
