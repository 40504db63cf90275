/* NEON on little-endian AArch64. portable.h says what each operation means. */
#include <arm_neon.h>

#define BACKEND_NAME "neon"
#define BACKEND_SYMBOL(name) philox_neon_##name
/* Estimates: twice those of AVX2. */
#define WORD_NS 1.3
#define ARITHMETIC_SLOWDOWN 3.0
#define STAGGERS_PASSES 0

#define WORD_LANES 4
#define WORD_INTERLEAVE 4
typedef uint32x4_t vword;

INLINE vword word_splat(uint32_t value) { return vdupq_n_u32(value); }
INLINE vword word_add(vword a, vword b) { return vaddq_u32(a, b); }
INLINE vword word_count_from(uint32_t first)
{
    static const uint32_t lanes[] = {0, 1, 2, 3};
    return word_add(word_splat(first), vld1q_u32(lanes));
}
INLINE vword word_xor3(vword a, vword b, vword c) { return veorq_u32(a, veorq_u32(b, c)); }
INLINE void word_multiply(vword a, vword b, vword *high, vword *low)
{
    const uint32x4_t front = vreinterpretq_u32_u64(vmull_u32(vget_low_u32(a), vget_low_u32(b)));
    const uint32x4_t back = vreinterpretq_u32_u64(vmull_high_u32(a, b));
    *high = vuzp2q_u32(front, back);
    *low = vuzp1q_u32(front, back);
}
INLINE void word_load_blocks(const uint32_t *blocks, vword words[4])
{
    const uint32x4x4_t loaded = vld4q_u32(blocks);
    for (int i = 0; i < 4; i++) {
        words[i] = loaded.val[i];
    }
}
INLINE void word_store_blocks(uint32_t *blocks, const vword words[4])
{
    const uint32x4x4_t gathered = {{words[0], words[1], words[2], words[3]}};
    vst4q_u32(blocks, gathered);
}

#define F64_LANES 2
typedef uint64x2_t vu64;
typedef float64x2_t vf64;
typedef uint64x2_t vmask;

INLINE vu64 u64_splat(uint64_t value) { return vdupq_n_u64(value); }
INLINE vu64 u64_load_pairs(const uint32_t *words)
{
    return vreinterpretq_u64_u32(vld1q_u32(words));
}
INLINE vu64 u64_load_words(const uint32_t *words) { return vmovl_u32(vld1_u32(words)); }
INLINE void u64_store_pairs(uint32_t *words, vu64 a) { vst1q_u32(words, vreinterpretq_u32_u64(a)); }
INLINE void u64_store_words(uint32_t *words, vu64 a) { vst1_u32(words, vmovn_u64(a)); }
INLINE void u64_load_groups(const uint32_t *words, size_t stride, vu64 *front, vu64 *back)
{
    const vu64 first = u64_load_pairs(words), second = u64_load_pairs(words + stride);
    *front = vzip1q_u64(first, second);
    *back = vzip2q_u64(first, second);
}
INLINE vu64 u64_not(vu64 a) { return veorq_u64(a, vdupq_n_u64(UINT64_MAX)); }
INLINE vu64 u64_shift_right(vu64 a, int bits) { return vshlq_u64(a, vdupq_n_s64(-bits)); }
INLINE vu64 u64_shift_left(vu64 a, int bits) { return vshlq_u64(a, vdupq_n_s64(bits)); }
INLINE vu64 u64_and(vu64 a, vu64 b) { return vandq_u64(a, b); }
INLINE vu64 u64_or(vu64 a, vu64 b) { return vorrq_u64(a, b); }
INLINE vu64 u64_xor(vu64 a, vu64 b) { return veorq_u64(a, b); }
INLINE vu64 u64_add(vu64 a, vu64 b) { return vaddq_u64(a, b); }
INLINE vu64 u64_sub(vu64 a, vu64 b) { return vsubq_u64(a, b); }
INLINE vu64 u64_mul_words(vu64 a, vu64 b) { return vmull_u32(vmovn_u64(a), vmovn_u64(b)); }
INLINE vu64 f64_to_bits(vf64 a) { return vreinterpretq_u64_f64(a); }
INLINE vf64 f64_from_bits(vu64 bits) { return vreinterpretq_f64_u64(bits); }

INLINE vf64 f64_from_u64(vu64 a) { return vcvtq_f64_u64(a); }
INLINE vf64 f64_splat(double value) { return vdupq_n_f64(value); }
INLINE vf64 f64_load(const double *values) { return vld1q_f64(values); }
INLINE vf64 f64_load_floats(const float *values) { return vcvt_f64_f32(vld1_f32(values)); }
INLINE void f64_load_rows(const double *table, size_t stride, const uint32_t *rows, vf64 columns[4])
{
    for (int k = 0; k < 4; k += 2) {
        const vf64 first = vld1q_f64(table + stride * rows[0] + k);
        const vf64 second = vld1q_f64(table + stride * rows[1] + k);
        columns[k] = vzip1q_f64(first, second);
        columns[k + 1] = vzip2q_f64(first, second);
    }
}
INLINE void f64_store(double *values, vf64 a) { vst1q_f64(values, a); }
INLINE void f64_store_floats(float *values, vf64 a) { vst1_f32(values, vcvt_f32_f64(a)); }
INLINE vf64 f64_add(vf64 a, vf64 b) { return vaddq_f64(a, b); }
INLINE vf64 f64_sub(vf64 a, vf64 b) { return vsubq_f64(a, b); }
INLINE vf64 f64_mul(vf64 a, vf64 b) { return vmulq_f64(a, b); }
INLINE vf64 f64_div(vf64 a, vf64 b) { return vdivq_f64(a, b); }
INLINE vf64 f64_fma(vf64 a, vf64 b, vf64 c) { return vfmaq_f64(c, a, b); }
INLINE vf64 f64_sqrt(vf64 a) { return vsqrtq_f64(a); }
INLINE vf64 f64_abs(vf64 a) { return vabsq_f64(a); }
INLINE vf64 f64_floor(vf64 a) { return vrndmq_f64(a); }
INLINE vmask f64_less(vf64 a, vf64 b) { return vcltq_f64(a, b); }
INLINE vmask f64_at_most(vf64 a, vf64 b) { return vcleq_f64(a, b); }
INLINE vmask f64_equal(vf64 a, vf64 b) { return vceqq_f64(a, b); }
INLINE vf64 f64_select(vmask mask, vf64 yes, vf64 no) { return vbslq_f64(mask, yes, no); }
/* NEON's own minimum and maximum treat NaN and signed zeros differently. */
INLINE vf64 f64_min(vf64 a, vf64 b) { return f64_select(f64_less(a, b), a, b); }
INLINE vf64 f64_max(vf64 a, vf64 b) { return f64_select(f64_less(b, a), a, b); }

INLINE vmask mask_and(vmask a, vmask b) { return vandq_u64(a, b); }
INLINE vmask mask_or(vmask a, vmask b) { return vorrq_u64(a, b); }
INLINE vmask mask_without(vmask a, vmask b) { return vbicq_u64(a, b); }
INLINE unsigned mask_bits(vmask mask)
{
    return (unsigned)((vgetq_lane_u64(mask, 0) & 1) | (vgetq_lane_u64(mask, 1) & 2));
}

#define F32_LANES 4
typedef uint32x4_t vu32;
typedef float32x4_t vf32;

INLINE vu32 u32_load(const uint32_t *words) { return vld1q_u32(words); }
INLINE vu32 u32_not(vu32 a) { return vmvnq_u32(a); }
INLINE vu32 u32_splat(uint32_t value) { return vdupq_n_u32(value); }
INLINE void u32_store(uint32_t *words, vu32 a) { vst1q_u32(words, a); }
INLINE vu32 u32_and(vu32 a, vu32 b) { return vandq_u32(a, b); }
INLINE vu32 u32_xor(vu32 a, vu32 b) { return veorq_u32(a, b); }
INLINE vu32 u32_shift_right(vu32 a, int bits) { return vshlq_u32(a, vdupq_n_s32(-bits)); }
INLINE vu32 u32_add(vu32 a, vu32 b) { return vaddq_u32(a, b); }
INLINE vu32 u32_sub(vu32 a, vu32 b) { return vsubq_u32(a, b); }
INLINE vu32 u32_min(vu32 a, vu32 b) { return vminq_u32(a, b); }
INLINE vu32 u32_mul(vu32 a, vu32 b) { return vmulq_u32(a, b); }
INLINE vu32 u32_mul_high(vu32 a, vu32 b)
{
    return vuzp2q_u32(vreinterpretq_u32_u64(vmull_u32(vget_low_u32(a), vget_low_u32(b))),
                      vreinterpretq_u32_u64(vmull_high_u32(a, b)));
}
INLINE vu32 u32_shift_left(vu32 a, int bits) { return vshlq_u32(a, vdupq_n_s32(bits)); }
INLINE vu32 f32_to_bits(vf32 a) { return vreinterpretq_u32_f32(a); }
INLINE vf32 f32_from_bits(vu32 bits) { return vreinterpretq_f32_u32(bits); }

INLINE vf32 f32_from_i32(vu32 a) { return vcvtq_f32_s32(vreinterpretq_s32_u32(a)); }
INLINE vf32 f32_from_u32(vu32 a) { return vcvtq_f32_u32(a); }
INLINE vf32 f32_from_top_24_bits(vu32 a) { return vcvtq_f32_u32(vshrq_n_u32(a, 8)); }
INLINE vf32 f32_splat(float value) { return vdupq_n_f32(value); }
INLINE vf32 f32_load(const float *values) { return vld1q_f32(values); }
INLINE void f32_store(float *values, vf32 a) { vst1q_f32(values, a); }
INLINE vf32 f32_add(vf32 a, vf32 b) { return vaddq_f32(a, b); }
INLINE vf32 f32_sub(vf32 a, vf32 b) { return vsubq_f32(a, b); }
INLINE vf32 f32_mul(vf32 a, vf32 b) { return vmulq_f32(a, b); }
INLINE vf32 f32_div(vf32 a, vf32 b) { return vdivq_f32(a, b); }
INLINE vf32 f32_fma(vf32 a, vf32 b, vf32 c) { return vfmaq_f32(c, a, b); }
INLINE vf32 f32_sqrt(vf32 a) { return vsqrtq_f32(a); }
INLINE vf32 f32_min(vf32 a, vf32 b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
INLINE vf32 f32_max(vf32 a, vf32 b) { return vbslq_f32(vcltq_f32(b, a), a, b); }
INLINE vf32 f32_if_zero(vu32 a, vf32 yes, vf32 no) { return vbslq_f32(vceqzq_u32(a), yes, no); }
INLINE bool f32_any_less(vf32 a, vf32 b) { return vmaxvq_u32(vcltq_f32(a, b)) != 0; }
INLINE void f32_store_halves(uint16_t *halves, vf32 a)
{
    vst1_u16(halves, vreinterpret_u16_f16(vcvt_f16_f32(a)));
}
