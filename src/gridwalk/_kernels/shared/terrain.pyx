"""A grid as the kernels see it: padded and flat, with its moves as offsets."""

from functools import lru_cache

import numpy as np

from gridwalk.model.arrays import empty_bytes, frozen, unpadded
from gridwalk.model.errors import InputError
from gridwalk.model.moves import COMPASS, cells_crossed

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free

from ..basics.bits cimport leading_zeros
from ..basics.memory cimport data_of
from .steps cimport cost_of_step

RULE_BITS = {"cost": COST, "step_cost": MEAN, "exits": EXITS, "links": LINKS}
RULE_BITS |= {"third axis": THIRD_AXIS, "long moves": LONG_MOVES}
LINK = np.dtype([("cost", "f8"), ("start", "i4"), ("end", "i4"), ("end_index", "i4")], align=True)

# Cython's own form of it is not atomic where Python has no GIL.
cdef object take_last = getattr(list, "pop")
cdef object few_cells_crossed = lru_cache(maxsize=None)(cells_crossed)


cdef class Terrain:
    """`moves` holds (deep, down, right, length, is guarded), and `links` (starts, ends, costs).

    `exits` maps a move's offset to where it may be made and to its factors, or None for those.
    All are in the direction of the search. `rules` must name every rule, as `Layers.rules` does.
    `slopes` holds the heights, and a row for each `Knot`.
    """

    def __cinit__(
        self, Ground ground not None, moves, bint inward=False, rules=(), exits=None, links=None,
        slopes=None,
    ):
        cdef Plane* plane = &self.plane
        self.arrays, self.spare_marks = [exits, slopes], []
        for name in rules:
            plane.rules |= RULE_BITS.get(name, OTHER_RULE)
        plane.inward, plane.takes_mean = inward, plane.rules & MEAN != 0
        plane.limits_moves = not has_only(plane, COST | MEAN | LINKS | THIRD_AXIS | LONG_MOVES)
        plane.is_volume = len(ground.shape) == 3
        layers, rows, cols = ground.shape if plane.is_volume else (1, *ground.shape)
        self.add_moves(moves, layers, rows, cols)
        self.lay_out(ground)
        if exits:
            self.add_exits(exits)
        if links is not None:
            self.add_links(links[0], links[1], links[2])
        if slopes is not None:
            self.add_slopes(slopes[0], slopes[1])

    def __dealloc__(self):
        free(self.plane.moves)

    cdef int add_moves(self, object moves, int32_t layers, int32_t rows, int32_t cols) except -1:
        cdef Plane* plane = &self.plane
        cdef Move* move
        if len(moves) > MOST_MOVES:
            raise ValueError("too many moves for a kernel")
        plane.moves = <Move*>calloc(len(moves) + 1, sizeof(Move))
        if plane.moves == NULL:
            raise MemoryError
        cdef bint is_compass = len(moves) <= len(COMPASS) and not plane.is_volume
        cdef bint are_short = not plane.is_volume
        for _, down, right, _, _ in moves:
            are_short = are_short and -1 <= down <= 1 and -1 <= right <= 1
        plane.reach = 1
        for deep, down, right, length, is_guarded in moves:
            # Dropping moves that cannot fit bounds the padding.
            if not are_short and (abs(deep) >= layers or abs(down) >= rows or abs(right) >= cols):
                is_compass = False
                continue
            is_compass = is_compass and COMPASS[plane.move_count] == (down, right)
            move = &plane.moves[plane.move_count]
            move.spans[0], move.spans[1], move.spans[2] = deep, down, right
            move.down, move.right = move.spans[0] * rows + move.spans[1], move.spans[2]
            move.length, move.is_guarded = length, is_guarded
            plane.reach = max(plane.reach, longest_span(move))
            plane.limits_moves |= move.is_guarded
            plane.move_count += 1
        plane.compass_moves = plane.move_count if is_compass else 0
        return 0

    cdef int lay_out(self, Ground ground) except -1:
        """Only a terrain with short moves and no layer but costs may be laid out twice."""
        cdef Plane* plane = &self.plane
        cdef int32_t border_layers = 0, border_rows = 0, border_cols = 0, stride, cols, layers = 1
        cdef Move* move
        cdef int index
        if plane.is_volume:
            layers, plane.layer_rows, cols = ground.shape
        else:
            plane.layer_rows, cols = ground.shape
        plane.rows = layers * plane.layer_rows
        cells, self.ground = ground.compact(), ground
        plane.passable, plane.costs, plane.cost_size = cells.is_open, cells.costs, cells.cost_size
        for index in range(plane.move_count):
            border_layers = max(border_layers, abs(plane.moves[index].spans[0]))
            border_rows = max(border_rows, abs(plane.moves[index].spans[1]))
            border_cols = max(border_cols, abs(plane.moves[index].right))
        # One border serves as a row's right edge and as the next row's left.
        stride = cols + border_cols
        if cols >= 512:
            # An odd number of cache lines a row spreads a diagonal front over all cache sets.
            stride = (stride + 63) // 128 * 128 + 64
        plane.cols, plane.stride, plane.gap = cols, stride, border_rows * plane.is_volume
        cdef int64_t layer_size = <int64_t>(plane.layer_rows + plane.gap) * stride
        cdef int64_t origin = border_layers * layer_size + border_rows * stride + border_cols
        # The last 8 let a word be read from any mark.
        cdef int64_t size = 2 * origin + layers * layer_size + 8
        if size > INT32_MAX:
            raise InputError("these moves are too long for so large a volume")
        plane.origin, plane.size = origin, size
        plane.reciprocal = reciprocal_of(stride, &plane.shift)
        if plane.is_volume:
            plane.layer_reciprocal = reciprocal_of(layer_size, &plane.layer_shift)
        for index in range(plane.move_count):
            move = &plane.moves[index]
            move.offset = move.spans[0] * layer_size + move.spans[1] * stride + move.right
            move.plain_offset = move.down * cols + move.right
            move.first_side = move.spans[1] * stride * move.is_guarded
            move.second_side = move.right * move.is_guarded
            if move.is_guarded and (plane.is_volume or longest_span(move) > 1):
                self.guard_crossed_cells(move)
            move.to_exit = move.plain_offset if plane.inward else 0
            move.to_entry = move.plain_offset - move.to_exit
        return 0

    cdef int guard_crossed_cells(self, Move* move) except -1:
        cdef Plane* plane = &self.plane
        find = few_cells_crossed if longest_span(move) <= 2 else cells_crossed
        cells = find(*self.offset_of(move))
        offsets = (cells @ self.strides).astype(np.int32)
        self.arrays.append(further := offsets[1:-1].copy())
        move.first_side, move.second_side = offsets[0], offsets[len(offsets) - 1]
        move.further = <int32_t*>data_of(further, further.nbytes)
        move.further_count = len(further)
        move.has_other_limits = move.further_count > 0
        if plane.rules & LONG_MOVES and longest_span(move) > 1:
            move.crossed[0], move.crossed[1] = cells @ (plane.cols, 1)
            move.has_other_costs = True
        return 0

    cdef int add_slopes(self, object heights, object knots) except -1:
        cdef Plane* plane = &self.plane
        cdef int index
        plane.height_size, plane.last_knot = heights.itemsize, len(knots) - 1
        plane.heights = data_of(heights, <Py_ssize_t>plane.height_size * plane.rows * plane.cols)
        plane.knots = <Knot*>data_of(knots, len(knots) * sizeof(Knot))
        cdef double width = plane.knots[plane.last_knot].slope - plane.knots[0].slope
        plane.knots_a_unit = plane.last_knot / max(width, 1e-100)
        plane.least_slope_factor = knots[:, 1].min()
        for index in range(plane.move_count):
            plane.moves[index].has_other_limits = plane.moves[index].has_other_costs = True
        return 0

    cdef int add_exits(self, object exits) except -1:
        cdef Plane* plane = &self.plane
        cdef Py_ssize_t index, size = <Py_ssize_t>plane.rows * plane.cols
        for index in range(plane.move_count):
            move = &plane.moves[index]
            allowed, factors = exits.get(self.offset_of(move), (None, None))
            if allowed is not None:
                move.may_exit = <uint8_t*>data_of(allowed, size)
                move.has_other_limits = True
            if factors is not None:
                move.factor = <double*>data_of(factors, 8 * size)
                plane.has_factors = move.has_other_costs = True
        return 0

    cdef int add_links(self, object starts, object ends, object costs) except -1:
        cdef Plane* plane = &self.plane
        starts, ends = plane.origin + starts @ self.strides, plane.origin + ends @ self.strides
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

    cdef tuple offset_of(self, const Move* move):
        return (move.spans[0], move.spans[1], move.spans[2])[1 - self.plane.is_volume :]

    cdef object folded(self, object cells):
        """A caller's cells as (row, col) pairs."""
        if not self.plane.is_volume:
            return cells
        triples = cells.reshape(-1, 3)
        pairs = triples[:, 1:].copy()
        pairs[:, 0] += triples[:, 0] * self.plane.layer_rows
        return pairs

    cdef object unfolded(self, object pairs):
        """(row, col) pairs as the caller's cells, which are read-only. A pair of -1 stays -1."""
        if not self.plane.is_volume:
            return pairs
        layers, rows = np.divmod(pairs[..., 0], self.plane.layer_rows)
        return frozen(np.stack((layers, rows | layers >> 31, pairs[..., 1]), axis=-1))

    @property
    def strides(self):
        """The padded cells between neighbours along each axis."""
        cdef Plane* plane = &self.plane
        layer_size = (plane.layer_rows + plane.gap) * plane.stride
        return (layer_size, plane.stride, 1)[1 - plane.is_volume :]

    def new_marks(self):
        """A padded array with FRESH at the passable cells and WALL everywhere else."""
        cdef Plane* plane = &self.plane
        try:
            return take_last(self.spare_marks)
        except IndexError:
            pass
        array = empty_bytes(plane.size)
        cdef uint8_t* marks = <uint8_t*>data_of(array, plane.size)
        with nogil:
            copy_into_padding(plane, marks, WALL)
        return array

    def step_costs(self, walk):
        """The cost of each step of a legal walk with no link, which is an N×2 int32 array."""
        cdef Plane* plane = &self.plane
        cdef const int32_t* cells = <int32_t*>data_of(walk, 8 * len(walk))
        array = np.empty(len(walk) - 1)
        cdef double* costs = <double*>data_of(array, array.nbytes)
        cdef Py_ssize_t step
        cdef int move
        for step in range(len(array)):
            move = move_towards(plane, cells[2] - cells[0], cells[3] - cells[1])
            costs[step] = cost_of_step(plane, cells[0] * plane.cols + cells[1], &plane.moves[move])
            cells += 2
        return array

    def unpadded(self, marks):
        """A view of a padded array, without its border."""
        return unpadded(marks, self.plane.origin, self.strides, self.ground.shape)


cdef inline int32_t longest_span(const Move* move) noexcept:
    return max(abs(move.spans[0]), abs(move.spans[1]), abs(move.spans[2]))


cdef inline uint64_t reciprocal_of(uint64_t divisor, int* shift) noexcept:
    """Multiplying by it and then shifting divides any number below 2**31."""
    shift[0] = 94 - leading_zeros((divisor - 1) << 1 | 1)
    return ((<uint64_t>1 << shift[0]) + divisor - 1) // divisor
