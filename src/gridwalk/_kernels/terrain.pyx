"""A grid as the kernels see it: padded and flat, with its moves as offsets."""

from gridwalk.model.arrays import empty_bytes

from libc.stdint cimport uint8_t, uint64_t

from gridwalk._kernels.memory cimport data_of


cdef class Terrain:
    """`moves` holds (down, right, length, needs open sides)."""

    def __cinit__(self, passable, cost, moves):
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

        plane.has_four_sides = [move[:2] for move in moves] == [(-1, 0), (1, 0), (0, -1), (0, 1)]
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
