/* The words of uniforms that a caller made: the first 32 or 64 binary digits of each. */
#ifndef PHILOX_UNIFORMS_H
#define PHILOX_UNIFORMS_H

#include <string.h>

#include "math/vmath.h"

/* Above the error of any count's step, as a share of the nearer tail. */
#define STEP_SHARE 0x1p-44

/* Raise a u that is at a step, to within rounding, past that step. The farthest tails have more
 * steps than u has digits for, so there the rise fades to nothing. */
INLINE vf64 past_steps(vf64 u, double rounding)
{
    const vf64 tail = f64_min(u, f64_from(1, u));
    const vf64 own_error = f64_fma(f64_binade(u), f64_splat(rounding), f64_splat(0x1p-64));
    const vf64 rise = f64_fma(tail, f64_splat(STEP_SHARE), own_error);
    const vf64 most = f64_fma(tail, f64_splat(0x1p-7), f64_splat(-0x1p-55));
    return f64_add(u, f64_max(f64_min(rise, most), f64_splat(0)));
}

/* The first 32 digits, as a whole number. Those of 1 are all ones. */
INLINE vf64 leading_digits(vf64 shifted)
{
    return f64_min(f64_floor(shifted), f64_splat(UINT32_MAX));
}

/* In the low 32 bits. */
INLINE vu64 as_word(vf64 whole) { return f64_to_bits(f64_add(whole, f64_splat(0x1p52))); }

INLINE void store_digits(const double *uniforms, uint32_t *words, size_t width, double rounding)
{
    const vf64 u = f64_load(uniforms);
    const vf64 shifted = f64_mul(rounding > 0 ? past_steps(u, rounding) : u, f64_splat(0x1p32));
    const vf64 high = leading_digits(shifted);
    if (width == 1) {
        u64_store_words(words, as_word(high));
        return;
    }
    const vf64 low = leading_digits(f64_mul(f64_sub(shifted, high), f64_splat(0x1p32)));
    u64_store_pairs(words, u64_or(u64_shift_left(as_word(high), 32),
                                  u64_and(as_word(low), u64_splat(UINT32_MAX))));
}

static void words_of_uniforms(const double *uniforms, uint32_t *words, size_t count, size_t width,
                              double rounding)
{
    const size_t whole = count - count % F64_LANES;
    FOR_EACH_VECTOR (i, whole) {
        prefetch_at(uniforms + i, 4096);
        store_digits(uniforms + i, words + i * width, width, rounding);
    }
    if (whole < count) {
        double last[F64_LANES] = {0};
        uint32_t its_words[2 * F64_LANES];
        memcpy(last, uniforms + whole, (count - whole) * sizeof last[0]);
        store_digits(last, its_words, width, rounding);
        memcpy(words + whole * width, its_words, (count - whole) * width * sizeof words[0]);
    }
}

#endif
