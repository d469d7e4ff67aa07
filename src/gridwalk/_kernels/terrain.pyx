"""A grid as the kernels see it: padded and flat, with its moves as offsets."""

import numpy as np

from gridwalk.model.arrays import empty_bytes
from gridwalk.model.moves import COMPASS

from libc.stdint cimport int32_t, uint8_t, uint64_t

from gridwalk._kernels.memory cimport data_of
from gridwalk._kernels.steps cimport step_price


cdef class Terrain:
    """`moves` holds (down, right, length, needs open sides)."""

    def __cinit__(self, passable, cost, moves, bint inward=False):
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

        self.passable, self.cost, self.spare_marks = passable, cost, []
        plane.passable = <uint8_t*>data_of(passable, rows * cols)
        if cost is not None and cost.itemsize == 1:
            plane.small_cost = <uint8_t*>data_of(cost, rows * cols)
        elif cost is not None:
            plane.cost = <double*>data_of(cost, 8 * rows * cols)

        plane.inward = inward
        if tuple([move[:2] for move in moves]) == COMPASS[: len(moves)]:
            plane.compass_moves = len(moves)
        for down, right, length, guarded in moves:
            plane.moves[plane.move_count] = Move(
                down=down,
                right=right,
                offset=down * stride + right,
                plain_offset=down * cols + right,
                first_side=down * stride if guarded else 0,
                second_side=right if guarded else 0,
                length=length,
            )
            plane.move_count += 1
            plane.guards_corners |= guarded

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
        """The price of each step of a legal walk, which is an N×2 int32 array."""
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
