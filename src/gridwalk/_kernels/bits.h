/* Everything that the kernels ask of a compiler or a system, each with a portable form. */
#ifndef GRIDWALK_BITS_H
#define GRIDWALK_BITS_H

#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) && !defined(GRIDWALK_PORTABLE) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

static inline int trailing_zeros(uint64_t word) { return __builtin_ctzll(word); }
static inline int leading_zeros(uint64_t word) { return __builtin_clzll(word); }
static inline void prefetch(const void *address) { __builtin_prefetch(address); }

static inline uint64_t load_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, 8);
    return word;
}

#else

static inline int trailing_zeros(uint64_t word) {
    int count = 0;
    for (int width = 32; width; width >>= 1)
        if (!(word << (64 - width))) { count += width; word >>= width; }
    return count;
}

static inline int leading_zeros(uint64_t word) {
    int count = 0;
    for (int width = 32; width; width >>= 1)
        if (!(word >> (64 - width))) { count += width; word <<= width; }
    return count;
}

static inline void prefetch(const void *address) { (void)address; }

static inline uint64_t load_word(const uint8_t *bytes) {
    uint64_t word = 0;
    for (int i = 0; i < 8; i++) word |= (uint64_t)bytes[i] << (8 * i);
    return word;
}

#endif

#if defined(__linux__) && !defined(GRIDWALK_PORTABLE)
#include <sys/mman.h>

/* Only advice: a large block's first touches are then many times cheaper. */
static inline void prefer_huge_pages(void *block, size_t size) {
    size_t offset = (uintptr_t)block % 4096;
    if (size >= 1 << 22) madvise((char *)block - offset, size + offset, MADV_HUGEPAGE);
}
#else
static inline void prefer_huge_pages(void *block, size_t size) { (void)block, (void)size; }
#endif

/* Eight bytes that are each 0 or 1, as eight bits, first byte lowest. */
static inline uint64_t pack_eight(const uint8_t *bytes) {
    return (load_word(bytes) * UINT64_C(0x0102040810204080)) >> 56;
}

/* Transposes the 8x8 bit matrix whose rows are the word's bytes, by swapping ever larger blocks. */
static inline uint64_t transpose_eight(uint64_t word) {
    uint64_t swap = (word ^ (word >> 7)) & UINT64_C(0x00AA00AA00AA00AA);
    word ^= swap ^ (swap << 7);
    swap = (word ^ (word >> 14)) & UINT64_C(0x0000CCCC0000CCCC);
    word ^= swap ^ (swap << 14);
    swap = (word ^ (word >> 28)) & UINT64_C(0x00000000F0F0F0F0);
    return word ^ swap ^ (swap << 28);
}

/* Doubles from 0 up sort in the order of their bits. */
static inline uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, 8);
    return bits;
}

static inline double number_of(uint64_t bits) {
    double number;
    memcpy(&number, &bits, 8);
    return number;
}

#endif
