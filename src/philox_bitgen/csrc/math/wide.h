/* Products, exponentials and logarithms over all of float64's range. Only a final result overflows
 * or underflows, and it rounds once. */
#ifndef PHILOX_MATH_WIDE_H
#define PHILOX_MATH_WIDE_H

#include "math/vmath.h"

/* mantissa 2^exponent. The mantissa is near 1, unless it is zero, infinite or NaN.
 *
 * Scaling by a power of two is exact. So where plain doubles stay in range, they give the same
 * bits, and a vector may take either way. */
typedef struct {
    vf64 mantissa, exponent;
} wide;

INLINE wide wide_from(vf64 x)
{
    const vf64 shift = f64_select(f64_below(f64_abs(x), 1), f64_splat(128), f64_splat(-128));
    const vf64 shifted = f64_mul(x, f64_power_of_two(shift));
    const vf64 exponent = f64_saturate(f64_exponent(f64_abs(shifted)), 1000);
    return (wide){f64_mul(shifted, f64_power_of_two(f64_negate(exponent))),
                  f64_sub(exponent, shift)};
}

INLINE vf64 wide_round(wide x)
{
    const vf64 exponent = f64_saturate(x.exponent, 2000), half = f64_round_product(exponent, 0.5);
    return f64_mul(f64_mul(x.mantissa, f64_power_of_two(half)),
                   f64_power_of_two(f64_sub(exponent, half)));
}

INLINE wide wide_mul(wide a, wide b)
{
    return (wide){f64_mul(a.mantissa, b.mantissa), f64_add(a.exponent, b.exponent)};
}

INLINE wide wide_div(wide a, wide b)
{
    return (wide){f64_div(a.mantissa, b.mantissa), f64_sub(a.exponent, b.exponent)};
}

INLINE wide wide_exp(vf64 x)
{
    wide result;
    const vf64 rest = reduce_exponent(f64_saturate(x, 1e4), &result.exponent);
    result.mantissa = SPLIT_POLYNOMIAL(EXP, rest);
    return result;
}

/* Whether a product of four such numbers, or of one and an exponential up to e^500, is in range. */
INLINE vmask is_moderate(vf64 x)
{
    return mask_and(f64_above(f64_abs(x), 0x1p-250), f64_below(f64_abs(x), 0x1p250));
}

RARELY_CALLED vf64 wide_times_exp(vf64 a, vf64 b, vf64 y)
{
    const vf64 x = wide_round(wide_mul(wide_mul(wide_from(a), wide_from(b)), wide_exp(y)));
    /* A subnormal product has been rounded twice by now. */
    return f64_select(f64_is(y, 0), f64_mul(a, b), x);
}

/* a b e^y, which is exactly a * b where y is 0. */
INLINE vf64 f64_times_exp(vf64 a, vf64 b, vf64 y)
{
    const vf64 product = f64_mul(a, b);
    if (UNLIKELY(!mask_all(mask_and(is_moderate(product), f64_within(y, 500))))) {
        return wide_times_exp(a, b, y);
    }
    return f64_mul(product, f64_exp(y));
}

INLINE vf64 f64_any_exp(vf64 x)
{
    if (UNLIKELY(!mask_all(f64_within(x, 700)))) {
        return wide_times_exp(f64_splat(1), f64_splat(1), x);
    }
    return f64_exp(x);
}

INLINE vf64 f64_any_expm1(vf64 x)
{
    const vmask ordinary = f64_within(x, 700);
    if (UNLIKELY(!mask_all(ordinary))) {
        return f64_select(ordinary, f64_expm1(x), f64_plus(f64_any_exp(x), -1));
    }
    return f64_expm1(x);
}

RARELY_CALLED vf64 wide_log(vf64 x)
{
    const wide split = wide_from(x);
    const vf64 finite = f64_fma(split.exponent, f64_splat(LN_2), f64_log(split.mantissa));
    return f64_select(f64_is(x, 0), f64_splat(-INFINITY),
                      f64_select(f64_within(x, DBL_MAX), finite, x));
}

/* For any x that is not negative. */
INLINE vf64 f64_any_log(vf64 x)
{
    const vmask ordinary = is_moderate(x);
    if (UNLIKELY(!mask_all(ordinary))) {
        return f64_select(ordinary, f64_log(x), wide_log(x));
    }
    return f64_log(x);
}

#endif
