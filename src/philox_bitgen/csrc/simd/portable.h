/* Vectors of one lane, in plain C. This file is the definition of each operation. */
#include <math.h>
#include <string.h>

#include "base/position.h"

#if defined(PHILOX_FUSED) && (defined(__GNUC__) || defined(__clang__))
#define FUSED(name) __builtin_##name /* the instruction, even without optimization */
#elif defined(_WIN32) && !defined(PHILOX_FUSED)
#include "simd/exact_fma.h"
#define FUSED(name) philox_exact_##name
#else
#define FUSED(name) name
#endif

#define BACKEND_NAME "portable"
#define BACKEND_SYMBOL(name) philox_portable_##name
/* The cost model: the time to make a word, and that of arithmetic as a multiple of the time on
 * AVX-512. Most of this factor is the call of fma on a CPU without the instruction. */
#define WORD_NS 2.7
#define ARITHMETIC_SLOWDOWN 26.0
/* Whether it pays to run several passes in one loop: see STAGGERED. */
#define STAGGERS_PASSES 0

/* A vword holds the same word of WORD_LANES blocks, in whatever layout multiplies best.
 * WORD_INTERLEAVE of them are worked on together, to hide the multiplier's latency. */
#define WORD_LANES 1
#define WORD_INTERLEAVE 2
typedef uint32_t vword;

INLINE vword word_splat(uint32_t value) { return value; }
/* first, first + 1, ..., in the order in which word_store_blocks writes the lanes. */
INLINE vword word_count_from(uint32_t first) { return first; }
INLINE vword word_add(vword a, vword b) { return a + b; }
INLINE vword word_xor3(vword a, vword b, vword c) { return a ^ b ^ c; }
INLINE void word_multiply(vword a, vword b, vword *high, vword *low)
{
    const uint64_t product = (uint64_t)a * b;
    *high = (uint32_t)(product >> 32);
    *low = (uint32_t)product;
}
INLINE void word_load_blocks(const uint32_t *blocks, vword words[4]) { memcpy(words, blocks, 16); }
/* Words 0 and 1, and words 2 and 3, must each be as a round left them. */
INLINE void word_store_blocks(uint32_t *blocks, const vword words[4]) { memcpy(blocks, words, 16); }

/* F32_LANES is a multiple of F64_LANES. No load or store needs alignment. */
#define F64_LANES 1
typedef uint64_t vu64;
typedef double vf64;
typedef bool vmask;

INLINE vu64 u64_splat(uint64_t value) { return value; }
INLINE vu64 u64_load_pairs(const uint32_t *words) { return join_words(words); }
INLINE vu64 u64_load_words(const uint32_t *words) { return *words; }
INLINE void u64_store_pairs(uint32_t *words, vu64 a)
{
    words[0] = (uint32_t)a;
    words[1] = (uint32_t)(a >> 32);
}
/* The low 32 bits of each. */
INLINE void u64_store_words(uint32_t *words, vu64 a) { *words = (uint32_t)a; }
/* Lane i gets the first and the second pair of the four words at words + i * stride. */
INLINE void u64_load_groups(const uint32_t *words, size_t stride, vu64 *front, vu64 *back)
{
    (void)stride;
    *front = join_words(words);
    *back = join_words(words + 2);
}
INLINE vu64 u64_not(vu64 a) { return ~a; }
INLINE vu64 u64_shift_right(vu64 a, int bits) { return a >> bits; }
INLINE vu64 u64_shift_left(vu64 a, int bits) { return a << bits; }
INLINE vu64 u64_and(vu64 a, vu64 b) { return a & b; }
INLINE vu64 u64_or(vu64 a, vu64 b) { return a | b; }
INLINE vu64 u64_xor(vu64 a, vu64 b) { return a ^ b; }
INLINE vu64 u64_add(vu64 a, vu64 b) { return a + b; }
INLINE vu64 u64_sub(vu64 a, vu64 b) { return a - b; }
/* Of the low 32 bits of each. */
INLINE vu64 u64_mul_words(vu64 a, vu64 b) { return (uint64_t)(uint32_t)a * (uint32_t)b; }
INLINE vu64 f64_to_bits(vf64 a) { return bits_of(a); }
INLINE vf64 f64_from_bits(vu64 bits)
{
    vf64 a;
    memcpy(&a, &bits, sizeof a);
    return a;
}

/* (double)a. On x86 that cast is a branch on the top bit, which is random here. */
INLINE vf64 f64_from_u64(vu64 a) { return (double)(uint32_t)(a >> 32) * 0x1p32 + (uint32_t)a; }
INLINE vf64 f64_splat(double value) { return value; }
INLINE vf64 f64_load(const double *values) { return *values; }
INLINE vf64 f64_load_floats(const float *values) { return *values; }
/* Lane i of columns[k] is table[stride * rows[i] + k]. */
INLINE void f64_load_rows(const double *table, size_t stride, const uint32_t *rows, vf64 columns[4])
{
    for (int k = 0; k < 4; k++) {
        columns[k] = table[stride * *rows + k];
    }
}
INLINE void f64_store(double *values, vf64 a) { *values = a; }
INLINE void f64_store_floats(float *values, vf64 a) { *values = (float)a; }
INLINE vf64 f64_add(vf64 a, vf64 b) { return a + b; }
INLINE vf64 f64_sub(vf64 a, vf64 b) { return a - b; }
INLINE vf64 f64_mul(vf64 a, vf64 b) { return a * b; }
INLINE vf64 f64_div(vf64 a, vf64 b) { return a / b; }
INLINE vf64 f64_fma(vf64 a, vf64 b, vf64 c) { return FUSED(fma)(a, b, c); }
INLINE vf64 f64_sqrt(vf64 a) { return sqrt(a); }
INLINE vf64 f64_abs(vf64 a) { return fabs(a); }
INLINE vf64 f64_floor(vf64 a) { return floor(a); }
/* A NaN on either side, or two zeros, give b. */
INLINE vf64 f64_min(vf64 a, vf64 b) { return a < b ? a : b; }
INLINE vf64 f64_max(vf64 a, vf64 b) { return a > b ? a : b; }
INLINE vmask f64_less(vf64 a, vf64 b) { return a < b; }
INLINE vmask f64_at_most(vf64 a, vf64 b) { return a <= b; }
INLINE vmask f64_equal(vf64 a, vf64 b) { return a == b; }
INLINE vf64 f64_select(vmask mask, vf64 yes, vf64 no) { return mask ? yes : no; }

INLINE vmask mask_and(vmask a, vmask b) { return a && b; }
INLINE vmask mask_or(vmask a, vmask b) { return a || b; }
INLINE vmask mask_without(vmask a, vmask b) { return a && !b; }
/* Lane i in bit i. */
INLINE unsigned mask_bits(vmask mask) { return mask; }

#define F32_LANES 1
typedef uint32_t vu32;
typedef float vf32;

INLINE vu32 u32_load(const uint32_t *words) { return *words; }
INLINE vu32 u32_not(vu32 a) { return ~a; }
INLINE vu32 u32_splat(uint32_t value) { return value; }
INLINE void u32_store(uint32_t *words, vu32 a) { *words = a; }
INLINE vu32 u32_and(vu32 a, vu32 b) { return a & b; }
INLINE vu32 u32_xor(vu32 a, vu32 b) { return a ^ b; }
INLINE vu32 u32_shift_right(vu32 a, int bits) { return a >> bits; }
INLINE vu32 u32_add(vu32 a, vu32 b) { return a + b; }
INLINE vu32 u32_sub(vu32 a, vu32 b) { return a - b; }
INLINE vu32 u32_min(vu32 a, vu32 b) { return a < b ? a : b; }
INLINE vu32 u32_mul(vu32 a, vu32 b) { return a * b; }
INLINE vu32 u32_mul_high(vu32 a, vu32 b) { return (uint32_t)((uint64_t)a * b >> 32); }
INLINE vu32 u32_shift_left(vu32 a, int bits) { return a << bits; }
INLINE vu32 f32_to_bits(vf32 a)
{
    vu32 bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}
INLINE vf32 f32_from_bits(vu32 bits)
{
    vf32 a;
    memcpy(&a, &bits, sizeof a);
    return a;
}

/* The word is read in two's complement. */
INLINE vf32 f32_from_i32(vu32 a) { return (float)(int32_t)a; }
INLINE vf32 f32_from_u32(vu32 a) { return (float)a; }
INLINE vf32 f32_from_top_24_bits(vu32 a) { return (float)(a >> 8); }
INLINE vf32 f32_splat(float value) { return value; }
INLINE vf32 f32_load(const float *values) { return *values; }
INLINE void f32_store(float *values, vf32 a) { *values = a; }
INLINE vf32 f32_add(vf32 a, vf32 b) { return a + b; }
INLINE vf32 f32_sub(vf32 a, vf32 b) { return a - b; }
INLINE vf32 f32_mul(vf32 a, vf32 b) { return a * b; }
INLINE vf32 f32_div(vf32 a, vf32 b) { return a / b; }
INLINE vf32 f32_fma(vf32 a, vf32 b, vf32 c) { return FUSED(fmaf)(a, b, c); }
INLINE vf32 f32_sqrt(vf32 a) { return sqrtf(a); }
INLINE vf32 f32_min(vf32 a, vf32 b) { return a < b ? a : b; }
INLINE vf32 f32_max(vf32 a, vf32 b) { return a > b ? a : b; }
INLINE vf32 f32_if_zero(vu32 a, vf32 yes, vf32 no) { return a == 0 ? yes : no; }
INLINE bool f32_any_less(vf32 a, vf32 b) { return a < b; }

/* Round to the nearest float16, ties to even. If `a` is a NaN, it is the plain one. */
INLINE void f32_store_halves(uint16_t *halves, vf32 a)
{
    /* Adding `shift` leaves the half's significand in the low bits of a double. */
    const uint64_t exponent = f64_to_bits(f64_max(fabs(a), 0x1p-14)) >> 52;
    const double shift = f64_from_bits((exponent + 42) << 52);
    const uint64_t significand = f64_to_bits(fabs(a) + shift) & 0xFFF;
    const uint64_t finite = ((exponent - (1023 - 14)) << 10) + significand;
    const uint64_t magnitude = fabs(a) < 65520 ? finite : a == a ? 0x7C00 : 0x7E00;
    *halves = (uint16_t)((f64_to_bits(a) >> 63 << 15) + magnitude);
}
