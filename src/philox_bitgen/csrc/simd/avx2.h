/* AVX2 with FMA and F16C. portable.h says what each operation means. */
#include <immintrin.h>

#define BACKEND_NAME "avx2"
#define BACKEND_SYMBOL(name) philox_avx2_##name
#define WORD_NS 0.66
#define ARITHMETIC_SLOWDOWN 1.5
#define STAGGERS_PASSES 0

INLINE __m256i load_integers(const uint32_t *words)
{
    return _mm256_loadu_si256((const __m256i *)words);
}

/* Sixteen registers are too few to give each word a 64-bit lane, as avx512.h does.
 *
 * Gathering the products' high halves in one instruction swaps the middle two of every four
 * lanes. So words 1 and 3 of a block are kept in the opposite order to words 0 and 2: each
 * round then XORs matching lanes, and every second round restores both orders. */
#define WORD_LANES 8
#define WORD_INTERLEAVE 4
typedef __m256i vword;

INLINE vword swap_middle_lanes(vword a) { return _mm256_shuffle_epi32(a, _MM_SHUFFLE(3, 1, 2, 0)); }
INLINE void transpose(vword rows[4])
{
    const vword front_low = _mm256_unpacklo_epi32(rows[0], rows[1]);
    const vword front_high = _mm256_unpackhi_epi32(rows[0], rows[1]);
    const vword back_low = _mm256_unpacklo_epi32(rows[2], rows[3]);
    const vword back_high = _mm256_unpackhi_epi32(rows[2], rows[3]);
    rows[0] = _mm256_unpacklo_epi64(front_low, back_low);
    rows[1] = _mm256_unpackhi_epi64(front_low, back_low);
    rows[2] = _mm256_unpacklo_epi64(front_high, back_high);
    rows[3] = _mm256_unpackhi_epi64(front_high, back_high);
}

INLINE vword word_splat(uint32_t value) { return _mm256_set1_epi32((int)value); }
INLINE vword word_add(vword a, vword b) { return _mm256_add_epi32(a, b); }
INLINE vword word_count_from(uint32_t first)
{
    return word_add(word_splat(first), _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
}
INLINE vword word_xor3(vword a, vword b, vword c)
{
    return _mm256_xor_si256(a, _mm256_xor_si256(b, c));
}
INLINE void word_multiply(vword a, vword b, vword *high, vword *low)
{
    const __m256i even = _mm256_mul_epu32(a, b);
    const __m256i odd = _mm256_mul_epu32(_mm256_shuffle_epi32(a, _MM_SHUFFLE(3, 3, 1, 1)), b);
    *high = _mm256_castps_si256(_mm256_shuffle_ps(
        _mm256_castsi256_ps(even), _mm256_castsi256_ps(odd), _MM_SHUFFLE(3, 1, 3, 1)));
    *low = _mm256_mullo_epi32(a, b);
}
INLINE void word_load_blocks(const uint32_t *blocks, vword words[4])
{
    for (int i = 0; i < 4; i++) {
        words[i] = load_integers(blocks + 8 * i);
    }
    transpose(words);
    words[1] = swap_middle_lanes(words[1]);
    words[3] = swap_middle_lanes(words[3]);
}
INLINE void word_store_blocks(uint32_t *blocks, const vword words[4])
{
    vword rows[4] = {words[0], swap_middle_lanes(words[1]), words[2], swap_middle_lanes(words[3])};
    transpose(rows);
    for (int i = 0; i < 4; i++) {
        _mm256_storeu_si256((__m256i *)(blocks + 8 * i), rows[i]);
    }
}

#define F64_LANES 4
typedef __m256i vu64;
typedef __m256d vf64;
typedef __m256d vmask;

INLINE vu64 u64_splat(uint64_t value) { return _mm256_set1_epi64x((long long)value); }
INLINE vu64 u64_load_pairs(const uint32_t *words) { return load_integers(words); }
INLINE vu64 u64_load_words(const uint32_t *words)
{
    return _mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i *)words));
}
INLINE void u64_store_pairs(uint32_t *words, vu64 a) { _mm256_storeu_si256((__m256i *)words, a); }
INLINE void u64_store_words(uint32_t *words, vu64 a)
{
    const __m256i evens = _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(0, 2, 4, 6, 0, 2, 4, 6));
    _mm_storeu_si128((__m128i *)words, _mm256_castsi256_si128(evens));
}
INLINE __m256i load_two_groups(const uint32_t *words, size_t stride)
{
    return _mm256_loadu2_m128i((const __m128i *)(words + stride), (const __m128i *)words);
}
INLINE void u64_load_groups(const uint32_t *words, size_t stride, vu64 *front, vu64 *back)
{
    const __m256i even = load_two_groups(words, 2 * stride);
    const __m256i odd = load_two_groups(words + stride, 2 * stride);
    *front = _mm256_unpacklo_epi64(even, odd);
    *back = _mm256_unpackhi_epi64(even, odd);
}
INLINE vu64 u64_not(vu64 a) { return _mm256_xor_si256(a, _mm256_set1_epi32(-1)); }
INLINE vu64 u64_shift_right(vu64 a, int bits) { return _mm256_srli_epi64(a, bits); }
INLINE vu64 u64_shift_left(vu64 a, int bits) { return _mm256_slli_epi64(a, bits); }
INLINE vu64 u64_and(vu64 a, vu64 b) { return _mm256_and_si256(a, b); }
INLINE vu64 u64_or(vu64 a, vu64 b) { return _mm256_or_si256(a, b); }
INLINE vu64 u64_xor(vu64 a, vu64 b) { return _mm256_xor_si256(a, b); }
INLINE vu64 u64_add(vu64 a, vu64 b) { return _mm256_add_epi64(a, b); }
INLINE vu64 u64_sub(vu64 a, vu64 b) { return _mm256_sub_epi64(a, b); }
INLINE vu64 u64_mul_words(vu64 a, vu64 b) { return _mm256_mul_epu32(a, b); }
INLINE vu64 f64_to_bits(vf64 a) { return _mm256_castpd_si256(a); }
INLINE vf64 f64_from_bits(vu64 bits) { return _mm256_castsi256_pd(bits); }

INLINE vf64 f64_splat(double value) { return _mm256_set1_pd(value); }
INLINE vf64 f64_load(const double *values) { return _mm256_loadu_pd(values); }
INLINE vf64 f64_load_floats(const float *values) { return _mm256_cvtps_pd(_mm_loadu_ps(values)); }
INLINE void f64_load_rows(const double *table, size_t stride, const uint32_t *rows, vf64 columns[4])
{
    for (int k = 0; k < 4; k += 2) {
        const double *own = table + k;
        const vf64 even = _mm256_loadu2_m128d(own + stride * rows[2], own + stride * rows[0]);
        const vf64 odd = _mm256_loadu2_m128d(own + stride * rows[3], own + stride * rows[1]);
        columns[k] = _mm256_unpacklo_pd(even, odd);
        columns[k + 1] = _mm256_unpackhi_pd(even, odd);
    }
}
INLINE void f64_store(double *values, vf64 a) { _mm256_storeu_pd(values, a); }
INLINE void f64_store_floats(float *values, vf64 a) { _mm_storeu_ps(values, _mm256_cvtpd_ps(a)); }
INLINE vf64 f64_add(vf64 a, vf64 b) { return _mm256_add_pd(a, b); }
INLINE vf64 f64_sub(vf64 a, vf64 b) { return _mm256_sub_pd(a, b); }
INLINE vf64 f64_mul(vf64 a, vf64 b) { return _mm256_mul_pd(a, b); }
INLINE vf64 f64_div(vf64 a, vf64 b) { return _mm256_div_pd(a, b); }
INLINE vf64 f64_fma(vf64 a, vf64 b, vf64 c) { return _mm256_fmadd_pd(a, b, c); }
INLINE vf64 f64_sqrt(vf64 a) { return _mm256_sqrt_pd(a); }
INLINE vf64 f64_abs(vf64 a) { return _mm256_andnot_pd(f64_splat(-0.0), a); }
INLINE vf64 f64_floor(vf64 a) { return _mm256_floor_pd(a); }
INLINE vf64 f64_min(vf64 a, vf64 b) { return _mm256_min_pd(a, b); }
INLINE vf64 f64_max(vf64 a, vf64 b) { return _mm256_max_pd(a, b); }
INLINE vmask f64_less(vf64 a, vf64 b) { return _mm256_cmp_pd(a, b, _CMP_LT_OQ); }
INLINE vmask f64_at_most(vf64 a, vf64 b) { return _mm256_cmp_pd(a, b, _CMP_LE_OQ); }
INLINE vmask f64_equal(vf64 a, vf64 b) { return _mm256_cmp_pd(a, b, _CMP_EQ_OQ); }
INLINE vf64 f64_select(vmask mask, vf64 yes, vf64 no) { return _mm256_blendv_pd(no, yes, mask); }

/* AVX2 has no such conversion. Each half goes exactly into the significand of a power of
 * two, so that only the last addition rounds. */
INLINE vf64 f64_from_u64(vu64 a)
{
    const vu64 high = u64_or(u64_shift_right(a, 32), f64_to_bits(f64_splat(0x1p84)));
    const vu64 low = _mm256_blend_epi32(a, f64_to_bits(f64_splat(0x1p52)), 0xAA);
    return f64_add(f64_sub(f64_from_bits(high), f64_splat(0x1p84 + 0x1p52)), f64_from_bits(low));
}

INLINE vmask mask_and(vmask a, vmask b) { return _mm256_and_pd(a, b); }
INLINE vmask mask_or(vmask a, vmask b) { return _mm256_or_pd(a, b); }
INLINE vmask mask_without(vmask a, vmask b) { return _mm256_andnot_pd(b, a); }
INLINE unsigned mask_bits(vmask mask) { return (unsigned)_mm256_movemask_pd(mask); }

#define F32_LANES 8
typedef __m256i vu32;
typedef __m256 vf32;

INLINE vu32 u32_load(const uint32_t *words) { return load_integers(words); }
INLINE vu32 u32_not(vu32 a) { return u64_not(a); }
INLINE vu32 u32_splat(uint32_t value) { return word_splat(value); }
INLINE void u32_store(uint32_t *words, vu32 a) { _mm256_storeu_si256((__m256i *)words, a); }
INLINE vu32 u32_and(vu32 a, vu32 b) { return u64_and(a, b); }
INLINE vu32 u32_xor(vu32 a, vu32 b) { return u64_xor(a, b); }
INLINE vu32 u32_shift_right(vu32 a, int bits)
{
    return _mm256_srlv_epi32(a, _mm256_set1_epi32(bits));
}
INLINE vu32 u32_add(vu32 a, vu32 b) { return _mm256_add_epi32(a, b); }
INLINE vu32 u32_sub(vu32 a, vu32 b) { return _mm256_sub_epi32(a, b); }
INLINE vu32 u32_min(vu32 a, vu32 b) { return _mm256_min_epu32(a, b); }
INLINE vu32 u32_mul(vu32 a, vu32 b) { return _mm256_mullo_epi32(a, b); }
INLINE vu32 u32_mul_high(vu32 a, vu32 b)
{
    const vu64 even = u64_shift_right(u64_mul_words(a, b), 32);
    const vu64 odd = u64_mul_words(u64_shift_right(a, 32), u64_shift_right(b, 32));
    return _mm256_blend_epi32(even, odd, 0xAA);
}
INLINE vu32 u32_shift_left(vu32 a, int bits) { return _mm256_slli_epi32(a, bits); }
INLINE vu32 f32_to_bits(vf32 a) { return _mm256_castps_si256(a); }
INLINE vf32 f32_from_bits(vu32 bits) { return _mm256_castsi256_ps(bits); }

INLINE vf32 f32_from_i32(vu32 a) { return _mm256_cvtepi32_ps(a); }
INLINE vf32 f32_from_top_24_bits(vu32 a) { return _mm256_cvtepi32_ps(_mm256_srli_epi32(a, 8)); }
INLINE vf32 f32_splat(float value) { return _mm256_set1_ps(value); }
INLINE vf32 f32_load(const float *values) { return _mm256_loadu_ps(values); }
INLINE void f32_store(float *values, vf32 a) { _mm256_storeu_ps(values, a); }
INLINE vf32 f32_add(vf32 a, vf32 b) { return _mm256_add_ps(a, b); }
INLINE vf32 f32_sub(vf32 a, vf32 b) { return _mm256_sub_ps(a, b); }
INLINE vf32 f32_mul(vf32 a, vf32 b) { return _mm256_mul_ps(a, b); }
INLINE vf32 f32_div(vf32 a, vf32 b) { return _mm256_div_ps(a, b); }
INLINE vf32 f32_fma(vf32 a, vf32 b, vf32 c) { return _mm256_fmadd_ps(a, b, c); }
INLINE vf32 f32_sqrt(vf32 a) { return _mm256_sqrt_ps(a); }
INLINE vf32 f32_min(vf32 a, vf32 b) { return _mm256_min_ps(a, b); }
INLINE vf32 f32_max(vf32 a, vf32 b) { return _mm256_max_ps(a, b); }
INLINE vf32 f32_if_zero(vu32 a, vf32 yes, vf32 no)
{
    return _mm256_blendv_ps(no, yes, f32_from_bits(_mm256_cmpeq_epi32(a, u32_splat(0))));
}
INLINE bool f32_any_less(vf32 a, vf32 b)
{
    return _mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LT_OQ)) != 0;
}
INLINE void f32_store_halves(uint16_t *halves, vf32 a)
{
    _mm_storeu_si128((__m128i *)halves, _mm256_cvtps_ph(a, _MM_FROUND_TO_NEAREST_INT));
}

/* Only signed integers convert. Both parts are exact, so this rounds once. */
INLINE vf32 f32_from_u32(vu32 a)
{
    const vf32 low_byte = _mm256_cvtepi32_ps(_mm256_and_si256(a, _mm256_set1_epi32(0xFF)));
    return f32_fma(f32_from_top_24_bits(a), f32_splat(256.0f), low_byte);
}
