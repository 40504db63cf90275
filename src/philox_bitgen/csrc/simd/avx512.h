/* AVX-512 F and DQ. portable.h says what each operation means. */
#include <immintrin.h>

#define BACKEND_NAME "avx512"
#define BACKEND_SYMBOL(name) philox_avx512_##name
#define WORD_NS 0.34
#define ARITHMETIC_SLOWDOWN 1.0
#define STAGGERS_PASSES 1

/* Each word is the low half of a 64-bit lane. The multiply ignores the high half, so
 * nothing has to clear it. A round leaves words 1 and 3 in the high halves of words 0 and 2 as
 * well, which is how blocks are stored. */
#define WORD_LANES 8
#define WORD_INTERLEAVE 4
typedef __m512i vword;

INLINE vword word_splat(uint32_t value) { return _mm512_set1_epi32((int)value); }
INLINE vword word_add(vword a, vword b) { return _mm512_add_epi32(a, b); }
INLINE vword word_count_from(uint32_t first)
{
    return word_add(word_splat(first), _mm512_setr_epi64(0, 4, 1, 5, 2, 6, 3, 7));
}
INLINE vword word_xor3(vword a, vword b, vword c)
{
    return _mm512_mask_ternarylogic_epi32(a, 0x5555, b, c, 0x96);
}
INLINE void word_multiply(vword a, vword b, vword *high, vword *low)
{
    *low = _mm512_mul_epu32(a, b);
    *high = _mm512_shuffle_epi32(*low, _MM_PERM_CDAB);
}
INLINE void word_load_blocks(const uint32_t *blocks, vword words[4])
{
    const __m512i first = _mm512_loadu_si512(blocks), second = _mm512_loadu_si512(blocks + 16);
    words[0] = _mm512_unpacklo_epi64(first, second);
    words[1] = _mm512_srli_epi64(words[0], 32);
    words[2] = _mm512_unpackhi_epi64(first, second);
    words[3] = _mm512_srli_epi64(words[2], 32);
}
INLINE void word_store_blocks(uint32_t *blocks, const vword words[4])
{
    _mm512_storeu_si512(blocks, _mm512_unpacklo_epi64(words[0], words[2]));
    _mm512_storeu_si512(blocks + 16, _mm512_unpackhi_epi64(words[0], words[2]));
}

#define F64_LANES 8
typedef __m512i vu64;
typedef __m512d vf64;
typedef __mmask8 vmask;

INLINE vu64 u64_splat(uint64_t value) { return _mm512_set1_epi64((long long)value); }
INLINE vu64 u64_load_pairs(const uint32_t *words) { return _mm512_loadu_si512(words); }
INLINE vu64 u64_load_words(const uint32_t *words)
{
    return _mm512_cvtepu32_epi64(_mm256_loadu_si256((const __m256i *)words));
}
INLINE void u64_store_pairs(uint32_t *words, vu64 a) { _mm512_storeu_si512(words, a); }
INLINE void u64_store_words(uint32_t *words, vu64 a)
{
    _mm256_storeu_si256((__m256i *)words, _mm512_cvtepi64_epi32(a));
}
INLINE __m512i load_four_groups(const uint32_t *words, size_t stride)
{
    __m512i groups = _mm512_castsi128_si512(_mm_loadu_si128((const __m128i *)words));
    groups = _mm512_inserti32x4(groups, _mm_loadu_si128((const __m128i *)(words + stride)), 1);
    groups = _mm512_inserti32x4(groups, _mm_loadu_si128((const __m128i *)(words + 2 * stride)), 2);
    return _mm512_inserti32x4(groups, _mm_loadu_si128((const __m128i *)(words + 3 * stride)), 3);
}
INLINE void u64_load_groups(const uint32_t *words, size_t stride, vu64 *front, vu64 *back)
{
    const vu64 evens = _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14);
    if (stride == 4) {
        const vu64 first = u64_load_pairs(words), second = u64_load_pairs(words + 16);
        *front = _mm512_permutex2var_epi64(first, evens, second);
        *back = _mm512_permutex2var_epi64(first, _mm512_add_epi64(evens, u64_splat(1)), second);
        return;
    }
    const __m512i even = load_four_groups(words, 2 * stride);
    const __m512i odd = load_four_groups(words + stride, 2 * stride);
    *front = _mm512_unpacklo_epi64(even, odd);
    *back = _mm512_unpackhi_epi64(even, odd);
}
/* Given an XOR, GCC 12 picks this instruction with a stale third operand, which makes each
 * turn of a loop wait for the last. */
INLINE vu64 u64_not(vu64 a) { return _mm512_ternarylogic_epi64(a, a, a, 0x01); }
INLINE vu64 u64_shift_right(vu64 a, int bits) { return _mm512_srli_epi64(a, (unsigned)bits); }
INLINE vu64 u64_shift_left(vu64 a, int bits) { return _mm512_slli_epi64(a, (unsigned)bits); }
INLINE vu64 u64_rotate_right(vu64 a, int bits)
{
    return _mm512_rorv_epi64(a, u64_splat((uint64_t)bits));
}
INLINE vu64 u64_and(vu64 a, vu64 b) { return _mm512_and_si512(a, b); }
INLINE vu64 u64_or(vu64 a, vu64 b) { return _mm512_or_si512(a, b); }
INLINE vu64 u64_xor(vu64 a, vu64 b) { return _mm512_xor_si512(a, b); }
INLINE vu64 u64_add(vu64 a, vu64 b) { return _mm512_add_epi64(a, b); }
INLINE vu64 u64_sub(vu64 a, vu64 b) { return _mm512_sub_epi64(a, b); }
INLINE vu64 u64_mul_words(vu64 a, vu64 b) { return _mm512_mul_epu32(a, b); }
INLINE vu64 f64_to_bits(vf64 a) { return _mm512_castpd_si512(a); }
INLINE vf64 f64_from_bits(vu64 bits) { return _mm512_castsi512_pd(bits); }

INLINE vf64 f64_from_u64(vu64 a) { return _mm512_cvtepu64_pd(a); }
INLINE vf64 f64_splat(double value) { return _mm512_set1_pd(value); }
INLINE vf64 f64_load(const double *values) { return _mm512_loadu_pd(values); }
INLINE vf64 f64_load_floats(const float *values)
{
    return _mm512_cvtps_pd(_mm256_loadu_ps(values));
}
INLINE vf64 load_two_rows(const double *table, size_t stride, const uint32_t *rows)
{
    const vf64 first = _mm512_castpd256_pd512(_mm256_loadu_pd(table + stride * rows[0]));
    return _mm512_insertf64x4(first, _mm256_loadu_pd(table + stride * rows[2]), 1);
}
INLINE void f64_load_rows(const double *table, size_t stride, const uint32_t *rows, vf64 columns[4])
{
    const vf64 a = load_two_rows(table, stride, rows), b = load_two_rows(table, stride, rows + 1);
    const vf64 c = load_two_rows(table, stride, rows + 4),
               d = load_two_rows(table, stride, rows + 5);
    const vf64 front_even = _mm512_unpacklo_pd(a, b), back_even = _mm512_unpacklo_pd(c, d);
    const vf64 front_odd = _mm512_unpackhi_pd(a, b), back_odd = _mm512_unpackhi_pd(c, d);
    columns[0] = _mm512_shuffle_f64x2(front_even, back_even, 0x88);
    columns[1] = _mm512_shuffle_f64x2(front_odd, back_odd, 0x88);
    columns[2] = _mm512_shuffle_f64x2(front_even, back_even, 0xDD);
    columns[3] = _mm512_shuffle_f64x2(front_odd, back_odd, 0xDD);
}
INLINE void f64_store(double *values, vf64 a) { _mm512_storeu_pd(values, a); }
INLINE void f64_store_floats(float *values, vf64 a)
{
    _mm256_storeu_ps(values, _mm512_cvtpd_ps(a));
}
INLINE vf64 f64_add(vf64 a, vf64 b) { return _mm512_add_pd(a, b); }
INLINE vf64 f64_sub(vf64 a, vf64 b) { return _mm512_sub_pd(a, b); }
INLINE vf64 f64_mul(vf64 a, vf64 b) { return _mm512_mul_pd(a, b); }
INLINE vf64 f64_div(vf64 a, vf64 b) { return _mm512_div_pd(a, b); }
INLINE vf64 f64_fma(vf64 a, vf64 b, vf64 c) { return _mm512_fmadd_pd(a, b, c); }
INLINE vf64 f64_sqrt(vf64 a) { return _mm512_sqrt_pd(a); }
INLINE vf64 f64_abs(vf64 a) { return _mm512_abs_pd(a); }
INLINE vf64 f64_floor(vf64 a) { return _mm512_roundscale_pd(a, _MM_FROUND_TO_NEG_INF); }
INLINE vf64 f64_exponent(vf64 x) { return _mm512_getexp_pd(x); }
INLINE vf64 f64_scale(vf64 x, vf64 n) { return _mm512_scalef_pd(x, n); }
INLINE vf64 f64_min(vf64 a, vf64 b) { return _mm512_min_pd(a, b); }
INLINE vf64 f64_max(vf64 a, vf64 b) { return _mm512_max_pd(a, b); }
INLINE vmask f64_less(vf64 a, vf64 b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
INLINE vmask f64_at_most(vf64 a, vf64 b) { return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ); }
INLINE vmask f64_equal(vf64 a, vf64 b) { return _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ); }
INLINE vf64 f64_select(vmask mask, vf64 yes, vf64 no)
{
    return _mm512_mask_blend_pd(mask, no, yes);
}

INLINE vmask mask_and(vmask a, vmask b) { return _kand_mask8(a, b); }
INLINE vmask mask_or(vmask a, vmask b) { return _kor_mask8(a, b); }
INLINE vmask mask_without(vmask a, vmask b) { return _kandn_mask8(b, a); }
INLINE unsigned mask_bits(vmask mask) { return mask; }

#define F32_LANES 16
typedef __m512i vu32;
typedef __m512 vf32;

INLINE vu32 u32_load(const uint32_t *words) { return _mm512_loadu_si512(words); }
INLINE vu32 u32_not(vu32 a) { return u64_not(a); }
INLINE vu32 u32_splat(uint32_t value) { return word_splat(value); }
INLINE void u32_store(uint32_t *words, vu32 a) { _mm512_storeu_si512(words, a); }
INLINE vu32 u32_and(vu32 a, vu32 b) { return u64_and(a, b); }
INLINE vu32 u32_xor(vu32 a, vu32 b) { return u64_xor(a, b); }
INLINE vu32 u32_shift_right(vu32 a, int bits)
{
    return _mm512_srlv_epi32(a, _mm512_set1_epi32(bits));
}
INLINE vu32 u32_add(vu32 a, vu32 b) { return _mm512_add_epi32(a, b); }
INLINE vu32 u32_sub(vu32 a, vu32 b) { return _mm512_sub_epi32(a, b); }
INLINE vu32 u32_min(vu32 a, vu32 b) { return _mm512_min_epu32(a, b); }
INLINE vu32 u32_mul(vu32 a, vu32 b) { return _mm512_mullo_epi32(a, b); }
INLINE vu32 u32_mul_high(vu32 a, vu32 b)
{
    const vu64 even = u64_shift_right(u64_mul_words(a, b), 32);
    const vu64 odd = u64_mul_words(u64_shift_right(a, 32), u64_shift_right(b, 32));
    return _mm512_mask_blend_epi32(0xAAAA, even, odd);
}
INLINE vu32 u32_shift_left(vu32 a, int bits) { return _mm512_slli_epi32(a, (unsigned)bits); }
INLINE vu32 f32_to_bits(vf32 a) { return _mm512_castps_si512(a); }
INLINE vf32 f32_from_bits(vu32 bits) { return _mm512_castsi512_ps(bits); }

INLINE vf32 f32_from_i32(vu32 a) { return _mm512_cvtepi32_ps(a); }
INLINE vf32 f32_from_u32(vu32 a) { return _mm512_cvtepu32_ps(a); }
INLINE vf32 f32_from_top_24_bits(vu32 a) { return _mm512_cvtepi32_ps(_mm512_srli_epi32(a, 8)); }
INLINE vf32 f32_splat(float value) { return _mm512_set1_ps(value); }
INLINE vf32 f32_load(const float *values) { return _mm512_loadu_ps(values); }
INLINE void f32_store(float *values, vf32 a) { _mm512_storeu_ps(values, a); }
INLINE vf32 f32_add(vf32 a, vf32 b) { return _mm512_add_ps(a, b); }
INLINE vf32 f32_sub(vf32 a, vf32 b) { return _mm512_sub_ps(a, b); }
INLINE vf32 f32_mul(vf32 a, vf32 b) { return _mm512_mul_ps(a, b); }
INLINE vf32 f32_div(vf32 a, vf32 b) { return _mm512_div_ps(a, b); }
INLINE vf32 f32_fma(vf32 a, vf32 b, vf32 c) { return _mm512_fmadd_ps(a, b, c); }
INLINE vf32 f32_sqrt(vf32 a) { return _mm512_sqrt_ps(a); }
INLINE vf32 f32_min(vf32 a, vf32 b) { return _mm512_min_ps(a, b); }
INLINE vf32 f32_max(vf32 a, vf32 b) { return _mm512_max_ps(a, b); }
INLINE vf32 f32_if_zero(vu32 a, vf32 yes, vf32 no)
{
    return _mm512_mask_blend_ps(_mm512_testn_epi32_mask(a, a), no, yes);
}
INLINE bool f32_any_less(vf32 a, vf32 b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ) != 0; }
INLINE void f32_store_halves(uint16_t *halves, vf32 a)
{
    _mm256_storeu_si256((__m256i *)halves, _mm512_cvtps_ph(a, _MM_FROUND_TO_NEAREST_INT));
}

/* Only this backend has lanes of 16 bits, for tables that fit its registers. They need BW. */
#define U16_LANES 32
#define U16_TABLE_LENGTH 64
typedef __m512i vu16;

INLINE vu16 u16_splat(uint16_t value) { return _mm512_set1_epi16((short)value); }
/* The top 16 bits of each pair of words. */
INLINE vu16 u16_load_tops(const uint32_t *words)
{
    const vu16 tops = _mm512_broadcast_i32x8(
        _mm256_setr_epi16(3, 7, 11, 15, 19, 23, 27, 31, 35, 39, 43, 47, 51, 55, 59, 63));
    const vu16 front = _mm512_permutex2var_epi16(u32_load(words), tops, u32_load(words + 16));
    const vu16 back = _mm512_permutex2var_epi16(u32_load(words + 32), tops, u32_load(words + 48));
    return _mm512_mask_blend_epi64(0xF0, front, back);
}
INLINE void u16_store(uint16_t *halves, vu16 a) { _mm512_storeu_si512(halves, a); }
INLINE vu64 u64_load_halves(const uint16_t *halves)
{
    return _mm512_cvtepu16_epi64(_mm_loadu_si128((const __m128i *)halves));
}
INLINE vu16 u16_look_up(const uint16_t *table, vu16 index)
{
    return _mm512_permutex2var_epi16(_mm512_loadu_si512(table), index,
                                     _mm512_loadu_si512(table + 32));
}
/* Lane i in bit i. */
INLINE uint32_t u16_less(vu16 a, vu16 b) { return _mm512_cmplt_epu16_mask(a, b); }
INLINE vu16 u16_add_where(uint32_t lanes, vu16 a, vu16 b)
{
    return _mm512_mask_add_epi16(a, lanes, a, b);
}
