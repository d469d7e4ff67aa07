from libc.stdint cimport uint8_t, uint64_t


cdef extern from "bits.h" nogil:
    int trailing_zeros(uint64_t word)
    int leading_zeros(uint64_t word)
    void prefetch(const void* address)
    void prefer_huge_pages(void* block, size_t size)
    uint64_t load_word(const uint8_t* data)
    uint64_t pack_eight(const uint8_t* data)
    uint64_t transpose_eight(uint64_t word)
    uint64_t bits_of(double number)
    double number_of(uint64_t bits)
