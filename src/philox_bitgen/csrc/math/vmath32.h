/* Elementary functions in float32, for moderate arguments. They are off by a few units in the last
 * place, and like those of vmath.h they give the same bits everywhere. */
#ifndef PHILOX_MATH_VMATH32_H
#define PHILOX_MATH_VMATH32_H

#include "math/trigonometry.h"

#define SIGN_BIT32 UINT32_C(0x80000000)
#define POLYNOMIAL32(coefficients, x) f32_polynomial(coefficients, LENGTH(coefficients), x, 1)

/* A constant factor is free here. */
INLINE vf32 f32_polynomial(const float *coefficients, int length, vf32 x, float factor)
{
    vf32 sum = f32_splat(factor * coefficients[length - 1]);
    UNROLL
    for (int i = length - 2; i >= 0; i--) {
        sum = f32_fma(sum, x, f32_splat(factor * coefficients[i]));
    }
    return sum;
}

INLINE vf32 f32_times(vf32 a, float factor) { return f32_mul(a, f32_splat(factor)); }
INLINE vf32 f32_plus(vf32 a, float term) { return f32_add(a, f32_splat(term)); }
INLINE vf32 f32_negate(vf32 a) { return f32_times(a, -1.0f); }
INLINE vf32 f32_abs(vf32 a)
{
    return f32_from_bits(u32_and(f32_to_bits(a), u32_splat(~SIGN_BIT32)));
}

/* -a where `sign` is negative. */
INLINE vf32 f32_flip_sign(vf32 a, vf32 sign)
{
    const vu32 sign_bit = u32_and(f32_to_bits(sign), u32_splat(SIGN_BIT32));
    return f32_from_bits(u32_xor(f32_to_bits(a), sign_bit));
}

/* top / bottom is 2^n times top / near, which is from 2/3 to 3/2. */
typedef struct {
    vu32 shifted_n; /* n 2^23 */
    vf32 near;
} log32_parts;

INLINE log32_parts split_ratio32(vf32 top, vf32 bottom)
{
    const vu32 rounded =
        u32_sub(f32_to_bits(top), u32_sub(f32_to_bits(bottom), u32_splat(1 << 22)));
    const vu32 shifted_n = u32_and(rounded, u32_splat(UINT32_MAX << 23));
    return (log32_parts){shifted_n, f32_from_bits(u32_add(f32_to_bits(bottom), shifted_n))};
}

INLINE vf32 finish_minus_log32(log32_parts parts, vf32 top, vf32 near_less_top, bool is_fine)
{
    const vf32 ratio = f32_div(near_less_top, f32_add(parts.near, top));
    const vf32 square = f32_mul(ratio, ratio);
    const vf32 slope = is_fine ? POLYNOMIAL32(FINE_LOG32, square) : POLYNOMIAL32(LOG32, square);
    return f32_fma(f32_from_i32(parts.shifted_n), f32_splat((float)(-LN_2 * 0x1p-23)),
                   f32_mul(ratio, slope));
}

/* For x from 2^-100 to 2^100. */
INLINE vf32 f32_minus_log(vf32 x)
{
    const log32_parts parts = split_ratio32(x, f32_splat(1));
    return finish_minus_log32(parts, x, f32_sub(parts.near, x), false);
}

/* The same with one more term, so that only rounding errors are left. */
INLINE vf32 f32_fine_minus_log(vf32 x)
{
    const log32_parts parts = split_ratio32(x, f32_splat(1));
    return finish_minus_log32(parts, x, f32_sub(parts.near, x), true);
}

/* -log(top / bottom). `gap` is bottom - top, with the digits that those two lack when they are
 * close. */
INLINE vf32 f32_minus_log_of_ratio(vf32 top, vf32 bottom, vf32 gap)
{
    const log32_parts parts = split_ratio32(top, bottom);
    return finish_minus_log32(parts, top,
                              f32_if_zero(parts.shifted_n, gap, f32_sub(parts.near, top)), false);
}

/* e^x + term, for x from -87 to 87. */
INLINE vf32 exp32_plus(vf32 x, float term)
{
    /* Adding this rounds to a whole number, and leaves a biased exponent in the low bits. */
    const float shift = 0x1.8p23f + 127;
    const vf32 shifted_n = f32_fma(x, f32_splat((float)(1 / LN_2)), f32_splat(shift));
    const vf32 rest = f32_fma(f32_plus(shifted_n, -shift), f32_splat((float)-LN_2), x);
    const vf32 power = f32_from_bits(u32_shift_left(f32_to_bits(shifted_n), 23));
    return f32_fma(f32_mul(power, rest), POLYNOMIAL32(EXPM1_32, rest),
                   term == 0 ? power : f32_plus(power, term));
}

INLINE vf32 f32_exp(vf32 x) { return exp32_plus(x, 0); }
INLINE vf32 f32_expm1(vf32 x) { return exp32_plus(x, -1); }

/* sin(x + pi phase), for x from -8 to 8. A phase of 1/2 gives the cosine. */
INLINE vf32 f32_sin_with_phase(vf32 x, float phase)
{
    /* Adding this rounds to a whole number of half turns, and leaves its parity in the last bit. */
    const float shift = 0x1.8p23f;
    const vf32 shifted_n =
        f32_plus(f32_fma(x, f32_splat((float)(1 / PI)), f32_splat(phase)), shift);
    const vf32 half_turns = f32_plus(f32_plus(shifted_n, -shift), -phase);
    const vf32 rest = f32_fma(half_turns, f32_splat((float)((float)PI - PI)),
                              f32_fma(half_turns, f32_splat((float)-PI), x));
    return f32_flip_sign(f32_mul(rest, POLYNOMIAL32(SIN32, f32_mul(rest, rest))),
                         f32_from_bits(u32_shift_left(f32_to_bits(shifted_n), 31)));
}

/* As f64_tanpi, for an x that is `unit` times too large, and the `room` of such an x. */
INLINE vf32 f32_tanpi(vf32 x, vf32 room, float unit)
{
    const vf32 plain = f32_times(x, 1 / unit);
    return f32_mul(f32_div(x, room),
                   f32_polynomial(TANPI32, LENGTH(TANPI32), f32_mul(plain, plain), unit));
}

#endif
