/* Elementary functions from exactly rounded operations alone, so that they give the same
 * bits everywhere. Those that reach the ends of float64's range are in wide.h. */
#ifndef PHILOX_MATH_VMATH_H
#define PHILOX_MATH_VMATH_H

#include <math.h>

#include "math/coefficients.h"
#include "simd/simd.h"

#define LN_2 0x1.62e42fefa39efp-1
#define LN_2_REMAINDER 0x1.abc9e3b39803fp-56
#define SQRT_2 0x1.6a09e667f3bcdp+0
/* Adding this to a number of moderate size rounds it to an integer. */
#define ROUNDING_SHIFT 0x1.8p52

#define POLYNOMIAL(coefficients, x) f64_polynomial(coefficients, LENGTH(coefficients), x, 1)
#define SPLIT_POLYNOMIAL(coefficients, x)                                                          \
    f64_split_polynomial(coefficients, LENGTH(coefficients), x)

/* A constant factor is free here. */
INLINE vf64 f64_polynomial(const double *coefficients, int length, vf64 x, double factor)
{
    vf64 sum = f64_splat(factor * coefficients[length - 1]);
    UNROLL
    for (int i = length - 2; i >= 0; i--) {
        sum = f64_fma(sum, x, f64_splat(factor * coefficients[i]));
    }
    return sum;
}

/* Four short chains in place of Horner's long one, for a polynomial that the rest waits on. */
INLINE vf64 f64_split_polynomial(const double *coefficients, int length, vf64 x)
{
    const vf64 square = f64_mul(x, x), fourth = f64_mul(square, square);
    vf64 sums[4];
    UNROLL
    for (int i = length - 1; i >= 0; i--) {
        const vf64 coefficient = f64_splat(coefficients[i]);
        sums[i % 4] = i + 4 < length ? f64_fma(sums[i % 4], fourth, coefficient) : coefficient;
    }
    return f64_fma(f64_fma(sums[3], x, sums[2]), square, f64_fma(sums[1], x, sums[0]));
}

INLINE vf64 f64_times(vf64 a, double factor) { return f64_mul(a, f64_splat(factor)); }
INLINE vf64 f64_plus(vf64 a, double term) { return f64_add(a, f64_splat(term)); }
INLINE vf64 f64_negate(vf64 a) { return f64_times(a, -1.0); }
INLINE vf64 f64_clamp(vf64 a, vf64 low, vf64 high) { return f64_min(f64_max(a, low), high); }
INLINE vf64 f64_from(double minuend, vf64 a) { return f64_sub(f64_splat(minuend), a); }
INLINE vf64 f64_inverse(vf64 a) { return f64_div(f64_splat(1), a); }
INLINE vf64 f64_ceil(vf64 a) { return f64_negate(f64_floor(f64_negate(a))); }
INLINE vf64 f64_or_zero(vmask mask, vf64 a) { return f64_select(mask, a, f64_splat(0)); }
INLINE vf64 f64_negate_if(vmask mask, vf64 a) { return f64_select(mask, f64_negate(a), a); }
INLINE vmask f64_below(vf64 a, double bound) { return f64_less(a, f64_splat(bound)); }
INLINE vmask f64_above(vf64 a, double bound) { return f64_less(f64_splat(bound), a); }
INLINE vmask f64_is(vf64 a, double value) { return f64_equal(a, f64_splat(value)); }
/* False for NaN. */
INLINE vmask f64_within(vf64 a, double bound) { return f64_at_most(f64_abs(a), f64_splat(bound)); }

/* Unlike f64_clamp, these keep a NaN. */
INLINE vf64 f64_confine(vf64 a, vf64 low, vf64 high) { return f64_min(high, f64_max(low, a)); }
INLINE vf64 f64_saturate(vf64 a, double bound)
{
    return f64_confine(a, f64_splat(-bound), f64_splat(bound));
}

/* The nearest whole number to a * factor. Above 2^51 it is one of the nearest few, and below
 * -2^51 it need not be whole. */
INLINE vf64 f64_round_product(vf64 a, double factor)
{
    return f64_plus(f64_fma(a, f64_splat(factor), f64_splat(ROUNDING_SHIFT)), -ROUNDING_SHIFT);
}

INLINE vf64 f64_copy_sign(vf64 magnitude, vf64 sign)
{
    const vu64 sign_bit = u64_and(f64_to_bits(sign), f64_to_bits(f64_splat(-0.0)));
    return f64_from_bits(u64_or(f64_to_bits(f64_abs(magnitude)), sign_bit));
}

/* odds / (1 + odds). The smaller share keeps its digits, so a value near 1 is rounded only once. */
INLINE vf64 f64_share_of_odds(vf64 odds)
{
    const vf64 one = f64_splat(1), smaller_share = f64_div(f64_min(odds, one), f64_add(odds, one));
    return f64_select(f64_less(odds, one), smaller_share, f64_sub(one, smaller_share));
}

INLINE double f64_first_lane(vf64 a)
{
    double lanes[F64_LANES];
    f64_store(lanes, a);
    return lanes[0];
}

/* 2^n for a whole number n from -1022 to 1023. */
INLINE vf64 f64_power_of_two(vf64 n) { return f64_scale(f64_splat(1), n); }

/* The greatest power of two that is not above a positive, normal x. */
INLINE vf64 f64_binade(vf64 x)
{
    return f64_from_bits(u64_and(f64_to_bits(x), f64_to_bits(f64_splat(INFINITY))));
}

/* Return x - n log(2), for the whole n that makes it least. */
INLINE vf64 reduce_exponent(vf64 x, vf64 *n)
{
    *n = f64_round_product(x, 1 / LN_2);
    return f64_fma(*n, f64_splat(-LN_2_REMAINDER), f64_fma(*n, f64_splat(-LN_2), x));
}

/* For x from -700 to 700. */
INLINE vf64 f64_exp(vf64 x)
{
    vf64 n;
    const vf64 rest = reduce_exponent(x, &n);
    return f64_scale(SPLIT_POLYNOMIAL(EXP, rest), n);
}

/* e^x is power + step * slope, so e^x - 1 comes with it. */
typedef struct {
    vf64 power, step, slope;
} exp_parts;

/* For x from -700 to 700. */
INLINE exp_parts split_exp(vf64 x)
{
    vf64 n;
    const vf64 rest = reduce_exponent(x, &n), power = f64_power_of_two(n);
    return (exp_parts){power, f64_mul(power, rest), SPLIT_POLYNOMIAL(EXPM1, rest)};
}

INLINE vf64 exp_of(exp_parts x) { return f64_fma(x.step, x.slope, x.power); }
INLINE vf64 expm1_of(exp_parts x) { return f64_fma(x.step, x.slope, f64_plus(x.power, -1)); }
INLINE vf64 f64_expm1(vf64 x) { return expm1_of(split_exp(x)); }

/* Half of the work of log(x): the nearest power of two, and (x - power) / (x + power). */
typedef struct {
    vf64 power, ratio;
} log_parts;

/* The binade of x sqrt(2). The addition carries from the least significand at which that product
 * rounds to 2. */
INLINE vf64 nearest_power(vf64 x)
{
    const vu64 room =
        u64_sub(f64_to_bits(f64_splat(2)), f64_to_bits(f64_splat(0x1.6a09e667f3bccp+0)));
    return f64_binade(f64_from_bits(u64_add(f64_to_bits(x), room)));
}

/* For x from 1e-300 to 1e300. */
INLINE log_parts start_log(vf64 x)
{
    const vf64 power = nearest_power(x);
    return (log_parts){power, f64_div(f64_sub(x, power), f64_add(x, power))};
}

/* log(head + tail) keeps its digits near 1, although the sum does not. */
INLINE log_parts start_log_of_sum(vf64 head, vf64 tail)
{
    const vf64 x = f64_add(head, tail), power = nearest_power(x);
    return (log_parts){power, f64_div(f64_add(f64_sub(head, power), tail), f64_add(x, power))};
}

/* The logarithm times a constant power of two, of either sign. */
INLINE vf64 finish_log_times(log_parts parts, double factor)
{
    const vf64 ratio = parts.ratio;
    const vf64 slope = f64_polynomial(LOG, LENGTH(LOG), f64_mul(ratio, ratio), factor);
    return f64_fma(f64_exponent(parts.power), f64_splat(factor * LN_2), f64_mul(ratio, slope));
}

INLINE vf64 finish_log(log_parts parts) { return finish_log_times(parts, 1); }

INLINE vf64 f64_log(vf64 x) { return finish_log(start_log(x)); }

/* For x above -1, up to 1e300. */
INLINE vf64 f64_log1p(vf64 x) { return finish_log(start_log_of_sum(f64_splat(1), x)); }

#endif
