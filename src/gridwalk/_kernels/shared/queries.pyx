"""The steps around a plain route, which in Python would take longer than a short search."""

from gridwalk.model.arguments import as_cell

from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.object cimport PyObject, PyObject_GenericSetAttr, PyTypeObject, newfunc

from ..preparing.ground cimport Ground
from .search cimport Search


cdef extern from "Python.h":
    int Py_tp_new
    void* PyType_GetSlot(PyTypeObject* kind, int slot)

cdef enum:
    # These bound the memory that a lent workspace keeps. With costs it may have nine bytes a cell.
    MOST_WORK = 1 << 24
    MOST_CELLS = 1 << 21
    MOST_COSTED_CELLS = 1 << 20

# Cython's own form of it is not atomic where Python has no GIL.
cdef object take_last = getattr(list, "pop")


def as_ends(start, goal, tuple shape):
    """`as_cell` for both."""
    if is_plain_cell(start, shape) and is_plain_cell(goal, shape):
        return start, goal
    return as_cell(start, shape, "the start"), as_cell(goal, shape, "the goal")


cdef bint is_plain_cell(object cell, tuple shape) except -1:
    cdef int overflow
    if type(cell) is not tuple or len(<tuple>cell) != len(shape):
        return False
    for axis in range(len(shape)):
        part = (<tuple>cell)[axis]
        if type(part) is not int:
            return False
        if not 0 <= PyLong_AsLongAndOverflow(part, &overflow) < <long>shape[axis]:
            return False
    return True


def lent_route(list pools, Ground ground not None, bint takes_mean, tuple start, tuple goal):
    """(cells, cost), None if there is no route, or False if no pool takes this map.

    A pool is a test of the ground, a way to make a search, and the idle ones. One that raised is
    not given back.
    """
    cdef Search search
    if ground.cells.size > (MOST_CELLS if ground.has_one_cost else MOST_COSTED_CELLS):
        return False
    for takes_ground, make, idle in pools:
        if takes_ground(ground):
            try:
                search = take_last(idle)
            except IndexError:
                search = make(ground)
            found = search.route_on(ground, takes_mean, start, goal)
            if search.interrupts.earlier_work + search.interrupts.work < MOST_WORK:
                (<list>idle).append(search)
            return found
    return False


cdef class RouteMaker:
    """Makes a dataclass of cells, cost and question, with no call to a constructor.

    The question is a named tuple of a grid, two ends, and `rest`.
    """

    cdef type route_type
    cdef type question_type
    cdef tuple rest

    def __cinit__(self, type route_type, type question_type, tuple rest):
        self.route_type, self.question_type, self.rest = route_type, question_type, rest

    def make(self, grid, start, goal, tuple found):
        route = new_of(object, self.route_type, ())
        question = new_of(tuple, self.question_type, ((grid, start, goal) + self.rest,))
        PyObject_GenericSetAttr(route, "cells", found[0])
        PyObject_GenericSetAttr(route, "cost", found[1])
        PyObject_GenericSetAttr(route, "question", question)
        return route


cdef inline object new_of(type base, type kind, tuple arguments):
    """`base.__new__(kind, *arguments)`."""
    cdef newfunc make = <newfunc>PyType_GetSlot(<PyTypeObject*>base, Py_tp_new)
    return make(kind, <PyObject*>arguments, NULL)
