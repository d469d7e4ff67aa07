# Lets Ctrl-C stop a loop that has released the GIL. Loops report their work, a unit a cell.

from cpython.exc cimport PyErr_CheckSignals


cdef enum:
    WORK_BETWEEN_CHECKS = 1 << 20


cdef struct Pulse:
    Py_ssize_t work
    # Signals reach only the main thread, which sets this to stop a worker.
    bint halted


cdef inline int beat(Pulse* pulse, Py_ssize_t work) except -1 nogil:
    pulse.work += work
    if pulse.work > WORK_BETWEEN_CHECKS:
        check_signals(pulse)
    return 0


cdef inline int check_signals(Pulse* pulse) except -1 with gil:
    pulse.work = 0
    if pulse.halted:
        raise InterruptedError
    return PyErr_CheckSignals()
