"""The route with the fewest turns among the cheapest.

A step is tight if it keeps to a cheapest route, by the totals in `left`. Round t casts straight
rays of tight steps from the cells first reached in round t - 1. A ray stops at a cell from an
earlier round, which casts its own, so no cell is crossed twice in one direction.
"""

import numpy as np

from libc.stdint cimport int32_t
from libc.stdlib cimport free

from gridwalk._kernels.marks cimport MarkingSearch
from gridwalk._kernels.memory cimport CellList, data_of, push_cell, push_move, swap_cells
from gridwalk._kernels.pulse cimport beat
from gridwalk._kernels.search cimport Ends
from gridwalk._kernels.terrain cimport (
    BY_MOVE, FRESH, SOURCE, WALL, Move, Terrain, cell_at, cost_at, position_of, sides_open
)


cdef class TurnSearch(MarkingSearch):
    """Answers one query, which must have a route. Totals within `slack` count as equal."""

    cdef object arrays
    cdef const double* left
    cdef int32_t* rounds
    cdef double slack
    cdef CellList front
    cdef CellList reached

    def __cinit__(self, Terrain terrain, left, double slack):
        rounds = np.zeros(left.shape, np.int32)
        self.arrays = left, rounds
        self.left = <double*>data_of(left, 8 * <Py_ssize_t>self.plane.rows * self.plane.cols)
        self.rounds = <int32_t*>data_of(rounds, rounds.nbytes)
        self.slack = slack

    def __dealloc__(self):
        free(self.front.items)
        free(self.reached.items)

    cdef int find(self, Ends ends) except -1 nogil:
        cdef int32_t cell = cell_at(self.plane, ends.start_row, ends.start_col)
        cdef int32_t goal = cell_at(self.plane, ends.goal_row, ends.goal_col)
        cdef int32_t round = 0
        cdef int move
        self.marks[cell] = SOURCE
        push_cell(&self.front, cell)
        while self.marks[goal] == FRESH:
            if not self.front.size:
                return 0
            round += 1
            self.reached.size = 0
            for cell in self.front.items[: self.front.size]:
                for move in range(self.plane.move_count):
                    self.cast(cell, move, round)
            swap_cells(&self.front, &self.reached)
        cell = goal
        while round:
            move = self.marks[cell] - BY_MOVE
            while self.rounds[position_of(self.plane, cell)] == round:
                push_move(&self.trail, move)
                cell -= self.plane.moves[move].offset
            round -= 1
        return 1

    cdef inline int cast(self, int32_t cell, int index, int32_t round) except -1 nogil:
        cdef const Move* move = &self.plane.moves[index]
        cdef int32_t there, here = position_of(self.plane, cell)
        cdef double through
        while True:
            beat(&self.pulse, 1)
            if self.marks[cell + move.offset] == WALL or not sides_open(self.marks, cell, move):
                return 0
            cell += move.offset
            there = here + move.plain_offset
            through = self.left[there] + move.length * cost_at(self.plane, there)
            if through > self.left[here] + self.slack:
                return 0
            if self.marks[cell] == FRESH:
                self.marks[cell] = BY_MOVE + index
                self.rounds[there] = round
                push_cell(&self.reached, cell)
            elif self.rounds[there] != round:
                return 0
            here = there
