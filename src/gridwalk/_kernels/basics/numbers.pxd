# The four types that costs and heights are kept in. The size of one tells which it is.

from libc.stdint cimport uint8_t, uint16_t


ctypedef fused number:
    uint8_t
    uint16_t
    float
    double


cdef inline double number_at(const void* numbers, int size, Py_ssize_t index) noexcept nogil:
    if size >= 4:
        return (<double*>numbers)[index] if size == 8 else (<float*>numbers)[index]
    return (<uint8_t*>numbers)[index] if size == 1 else (<uint16_t*>numbers)[index]
