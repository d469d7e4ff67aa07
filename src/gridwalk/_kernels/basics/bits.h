/* Everything that the kernels ask of a compiler or a system, each with a portable form. */
#ifndef GRIDWALK_BITS_H
#define GRIDWALK_BITS_H

#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) && !defined(GRIDWALK_PORTABLE) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

static inline int trailing_zeros(uint64_t word) { return __builtin_ctzll(word); }

#ifdef __x86_64__
/* The compiler's BSR is slow on AMD's processors. One that lacks LZCNT runs this as BSR, whose
   answer is the right one XOR 63. Its answer for the top bit tells which it was. */
static inline uint64_t lzcnt_or_bsr(uint64_t word) {
    __asm__("lzcnt %0, %0" : "+r"(word) : : "cc");
    return word;
}
static inline int leading_zeros(uint64_t word) {
    return (int)(lzcnt_or_bsr(word) ^ lzcnt_or_bsr(UINT64_C(1) << 63));
}
#else
static inline int leading_zeros(uint64_t word) { return __builtin_clzll(word); }
#endif

static inline void prefetch(const void *address) { __builtin_prefetch(address); }

static inline uint64_t load_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, 8);
    return word;
}

static inline void store_word(uint8_t *bytes, uint64_t word) { memcpy(bytes, &word, 8); }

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

static inline void store_word(uint8_t *bytes, uint64_t word) {
    for (int i = 0; i < 8; i++) bytes[i] = (uint8_t)(word >> (8 * i));
}

#endif

/* Eight bytes that are each 0 or 1, as eight bits, first byte lowest. */
static inline uint64_t pack_eight(const uint8_t *bytes) {
    return (load_word(bytes) * UINT64_C(0x0102040810204080)) >> 56;
}

/* Two doubles at once, and several bytes. */
#if (defined(__SSE2__) || defined(_M_X64)) && !defined(GRIDWALK_PORTABLE)
#include <emmintrin.h>

typedef __m128d Pair;

static inline Pair pair_of(double first, double second) { return _mm_set_pd(second, first); }
static inline void store_pair(double *numbers, Pair pair) { _mm_storeu_pd(numbers, pair); }
static inline Pair add_pairs(Pair a, Pair b) { return _mm_add_pd(a, b); }
static inline Pair multiply_pairs(Pair a, Pair b) { return _mm_mul_pd(a, b); }
static inline int bits_where_less(Pair a, Pair b) { return _mm_movemask_pd(_mm_cmplt_pd(a, b)); }

static inline void load_floats(const float *numbers, Pair *low, Pair *high) {
    __m128 four = _mm_loadu_ps(numbers);
    *low = _mm_cvtps_pd(four), *high = _mm_cvtps_pd(_mm_movehl_ps(four, four));
}

typedef __m128 FourFlags;

static inline FourFlags four_less(Pair low, Pair high, const double *numbers) {
    __m128 first = _mm_castpd_ps(_mm_cmplt_pd(low, _mm_loadu_pd(numbers)));
    __m128 second = _mm_castpd_ps(_mm_cmplt_pd(high, _mm_loadu_pd(numbers + 2)));
    return _mm_shuffle_ps(first, second, 0x88);
}

/* Sets the flags whose byte is `set`, and clears those whose byte is `clear`. */
static inline FourFlags with_four_marks(
    FourFlags flags, const uint8_t *bytes, uint8_t set, uint8_t clear
) {
    int32_t word;
    memcpy(&word, bytes, 4);
    __m128i four = _mm_cvtsi32_si128(word);
    four = _mm_unpacklo_epi8(four, four), four = _mm_unpacklo_epi16(four, four);
    flags = _mm_or_ps(flags, _mm_castsi128_ps(_mm_cmpeq_epi8(four, _mm_set1_epi8((char)set))));
    return _mm_andnot_ps(_mm_castsi128_ps(_mm_cmpeq_epi8(four, _mm_set1_epi8((char)clear))), flags);
}

static inline int bits_of_four(FourFlags flags) { return _mm_movemask_ps(flags); }

/* A bit for each byte that equals `value`, first byte lowest. */
static inline int bits_where_equal(uint64_t word, uint8_t value) {
    __m128i bytes = _mm_set_epi64x(0, (int64_t)word);
    return _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8((char)value))) & 255;
}

static inline int pack_sixteen(const uint8_t *bytes) {
    return _mm_movemask_epi8(_mm_slli_epi16(_mm_loadu_si128((const __m128i *)bytes), 7));
}

/* For two words of each, swaps the bits of `b` under `mask` with those `side` higher in `a`. */
static inline void swap_bits(uint64_t *a, uint64_t *b, int side, uint64_t mask) {
    __m128i first = _mm_loadu_si128((__m128i *)a), second = _mm_loadu_si128((__m128i *)b);
    __m128i swap = _mm_xor_si128(_mm_srli_epi64(first, side), second);
    swap = _mm_and_si128(swap, _mm_set1_epi64x((int64_t)mask));
    _mm_storeu_si128((__m128i *)a, _mm_xor_si128(first, _mm_slli_epi64(swap, side)));
    _mm_storeu_si128((__m128i *)b, _mm_xor_si128(second, swap));
}

#else

typedef struct { double first, second; } Pair;

static inline Pair pair_of(double first, double second) { return (Pair){first, second}; }
static inline void store_pair(double *numbers, Pair pair) { memcpy(numbers, &pair, 16); }

static inline Pair add_pairs(Pair a, Pair b) {
    return (Pair){a.first + b.first, a.second + b.second};
}

static inline Pair multiply_pairs(Pair a, Pair b) {
    return (Pair){a.first * b.first, a.second * b.second};
}

static inline int bits_where_less(Pair a, Pair b) {
    return (a.first < b.first) | (a.second < b.second) << 1;
}

static inline void load_floats(const float *numbers, Pair *low, Pair *high) {
    *low = pair_of(numbers[0], numbers[1]), *high = pair_of(numbers[2], numbers[3]);
}

typedef int FourFlags;

static inline FourFlags four_less(Pair low, Pair high, const double *numbers) {
    return bits_where_less(low, pair_of(numbers[0], numbers[1])) |
           bits_where_less(high, pair_of(numbers[2], numbers[3])) << 2;
}

static inline FourFlags with_four_marks(
    FourFlags flags, const uint8_t *bytes, uint8_t set, uint8_t clear
) {
    for (int i = 0; i < 4; i++)
        flags = (flags | (bytes[i] == set) << i) & ~((bytes[i] == clear) << i);
    return flags;
}

static inline int bits_of_four(FourFlags flags) { return flags; }

static inline int bits_where_equal(uint64_t word, uint8_t value) {
    const uint64_t low = UINT64_C(0x7F7F7F7F7F7F7F7F);
    word ^= value * UINT64_C(0x0101010101010101);
    uint64_t ones = ~(((word & low) + low) | word | low) >> 7;
    return (int)((ones * UINT64_C(0x0102040810204080)) >> 56);
}

static inline int pack_sixteen(const uint8_t *bytes) {
    return (int)(pack_eight(bytes) | pack_eight(bytes + 8) << 8);
}

static inline void swap_bits(uint64_t *a, uint64_t *b, int side, uint64_t mask) {
    for (int i = 0; i < 2; i++) {
        uint64_t swap = (a[i] >> side ^ b[i]) & mask;
        a[i] ^= swap << side, b[i] ^= swap;
    }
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

/* Three rounds of swaps among eight rows that are `side` apart, which fit in the registers. */
static inline void swap_blocks(uint64_t *rows, int side, const uint64_t *masks) {
    for (int round = 2; round >= 0; round--)
        for (int row = 0; row < 8; row++)
            if (!(row >> round & 1)) {
                uint64_t *upper = rows + 2 * side * row;
                swap_bits(upper, upper + (2 * side << round), side << round, masks[round]);
            }
}

/* Transposes two 64x64 bit matrices, whose rows alternate among the words, by swapping ever
   smaller blocks. */
static inline void transpose_bits(uint64_t *words) {
    const uint64_t wide[] = {0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    const uint64_t thin[] = {0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F};
    for (int row = 0; row < 8; row++) swap_blocks(words + 2 * row, 8, wide);
    for (int row = 0; row < 64; row += 8) swap_blocks(words + 2 * row, 1, thin);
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
