"""A grid as the kernels see it: padded and flat, with its moves as offsets."""

import numpy as np

from gridwalk.model.arrays import empty_bytes
from gridwalk.model.moves import COMPASS

from libc.stdint cimport int32_t, uint8_t, uint64_t

from gridwalk._kernels.memory cimport data_of
from gridwalk._kernels.steps cimport step_price

LINK = np.dtype([("cost", "f8"), ("start", "i4"), ("end", "i4"), ("end_index", "i4")], align=True)


cdef class Terrain:
    """`moves` holds (down, right, length, needs open sides), and `links` (starts, ends, costs).

    `exits` maps a move's offset to where it may be made and to its factors, or None for those.
    All are in the direction of the search.
    """

    def __cinit__(
        self,
        passable,
        cost,
        moves,
        bint inward=False,
        bint takes_mean=False,
        exits=None,
        links=None,
    ):
        cdef Plane* plane = &self.plane
        rows, cols = passable.shape
        # Dropping moves that cannot fit bounds the padding. Short moves all stay, in their order.
        if any([abs(move[0]) > 1 or abs(move[1]) > 1 for move in moves]):
            moves = [move for move in moves if abs(move[0]) < rows and abs(move[1]) < cols]
        if len(moves) > MOST_MOVES:
            raise ValueError("too many moves for a kernel")
        border_rows = max([abs(move[0]) for move in moves], default=0)
        border_cols = max([abs(move[1]) for move in moves], default=0)
        # One border serves as a row's right edge and as the next row's left.
        stride = cols + border_cols
        if cols >= 512:
            # An odd number of cache lines a row spreads a diagonal front over all cache sets.
            stride = (stride + 63) // 128 * 128 + 64
        origin = border_rows * stride + border_cols
        shift = 31 + (stride - 1).bit_length()
        plane.rows, plane.cols, plane.stride, plane.origin = rows, cols, stride, origin
        plane.size = 2 * origin + rows * stride
        plane.shift = shift
        plane.reciprocal = <uint64_t>(((1 << shift) + stride - 1) // stride)

        self.arrays, self.spare_marks = [passable, cost, exits], []
        plane.passable = <uint8_t*>data_of(passable, rows * cols)
        if cost is not None and cost.itemsize == 1:
            plane.small_cost = <uint8_t*>data_of(cost, rows * cols)
        elif cost is not None:
            plane.cost = <double*>data_of(cost, 8 * rows * cols)

        plane.inward, plane.takes_mean = inward, takes_mean and cost is not None
        if tuple([move[:2] for move in moves]) == COMPASS[: len(moves)]:
            plane.compass_moves = len(moves)
        for down, right, length, guarded in moves:
            allowed, factors = (exits or {}).get((down, right), (None, None))
            plane.moves[plane.move_count] = Move(
                down=down,
                right=right,
                offset=down * stride + right,
                plain_offset=down * cols + right,
                first_side=down * stride if guarded else 0,
                second_side=right if guarded else 0,
                to_exit=down * cols + right if inward else 0,
                to_entry=0 if inward else down * cols + right,
                length=length,
                may_exit=NULL,
                factor=NULL,
            )
            move = &plane.moves[plane.move_count]
            if allowed is not None:
                move.may_exit = <uint8_t*>data_of(allowed, rows * cols)
            if factors is not None:
                move.factor = <double*>data_of(factors, 8 * rows * cols)
            plane.move_count += 1
            plane.has_exits |= allowed is not None
            plane.has_factors |= factors is not None
            plane.limits_moves |= guarded or allowed is not None
        if links is not None:
            self.add_links(links[0], links[1], links[2])

    cdef int add_links(self, object starts, object ends, object costs) except -1:
        cdef Plane* plane = &self.plane
        starts = plane.origin + starts[:, 0] * plane.stride + starts[:, 1]
        ends = plane.origin + ends[:, 0] * plane.stride + ends[:, 1]
        order = np.argsort(starts, kind="stable")
        distinct_ends, end_indices = np.unique(ends[order].astype(np.int32), return_inverse=True)
        links = np.zeros(len(order) + 1, LINK)
        columns = costs[order], starts[order], ends[order], end_indices
        for name, values in zip(LINK.names, columns):
            links[name][: len(order)] = values
        links["start"][len(order)] = -1
        bits = np.zeros(plane.size // 8 + 1, np.uint8)
        np.bitwise_or.at(bits, starts >> 3, (1 << (starts & 7)).astype(np.uint8))
        self.arrays += [links, bits, distinct_ends]
        plane.links = <Link*>data_of(links, len(links) * sizeof(Link))
        plane.link_starts = <uint8_t*>data_of(bits, len(bits))
        plane.link_ends = <int32_t*>data_of(distinct_ends, 4 * len(distinct_ends))
        plane.link_count, plane.end_count = len(order), len(distinct_ends)
        return 0

    def new_marks(self):
        """A padded array with FRESH at the passable cells and WALL everywhere else."""
        cdef Plane* plane = &self.plane
        if self.spare_marks:  # No other thread can run between the test and the pop.
            return self.spare_marks.pop()
        array = empty_bytes(plane.size)
        cdef uint8_t* marks = <uint8_t*>data_of(array, plane.size)
        with nogil:
            copy_into_padding(plane, marks, WALL)
        return array

    def prices(self, walk):
        """The price of each step of a legal walk with no link, which is an N×2 int32 array."""
        cdef Plane* plane = &self.plane
        cdef const int32_t* cells = <int32_t*>data_of(walk, 8 * len(walk))
        array = np.empty(len(walk) - 1)
        cdef double* prices = <double*>data_of(array, array.nbytes)
        cdef Py_ssize_t step
        cdef int move
        for step in range(len(array)):
            move = move_towards(plane, cells[2] - cells[0], cells[3] - cells[1])
            prices[step] = step_price(plane, cells[0] * plane.cols + cells[1], &plane.moves[move])
            cells += 2
        return array

    def unpadded(self, marks):
        """A view of a padded array, without its border."""
        cdef Plane* plane = &self.plane
        rows = marks[plane.origin : plane.origin + plane.rows * plane.stride]
        return rows.reshape(plane.rows, plane.stride)[:, : plane.cols]
