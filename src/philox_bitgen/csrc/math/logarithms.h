/* Logarithms of quotients, which keep their digits where the quotient is near 1 or out of range. */
#ifndef PHILOX_MATH_LOGARITHMS_H
#define PHILOX_MATH_LOGARITHMS_H

#include "math/wide.h"

typedef struct {
    vf64 log, gap; /* log(1 + z), and z less that */
} gapped_log;

/* Near 1 only z need be accurate, and elsewhere only `sum`, which is 1 + z. That must be normal. */
INLINE gapped_log log_with_gap(vf64 z, vf64 sum)
{
    const vf64 power = nearest_power(sum);
    const vmask is_near = f64_is(power, 1);
    const vf64 ratio = f64_div(f64_select(is_near, z, f64_sub(sum, power)),
                               f64_select(is_near, f64_plus(z, 2), f64_add(sum, power)));
    const vf64 square = f64_mul(ratio, ratio);
    const vf64 later =
        f64_mul(f64_mul(ratio, square), f64_polynomial(LOG + 1, LENGTH(LOG) - 1, square, 1));
    const vf64 log =
        f64_fma(f64_exponent(power), f64_splat(LN_2), f64_fma(ratio, f64_splat(2), later));
    return (gapped_log){log,
                        f64_select(is_near, f64_fma(ratio, z, f64_negate(later)), f64_sub(z, log))};
}

RARELY_CALLED vf64 wide_log_of_quotient(vf64 a, vf64 b, vf64 c, vf64 d)
{
    const wide quotient =
        wide_div(wide_mul(wide_from(a), wide_from(b)), wide_mul(wide_from(c), wide_from(d)));
    return f64_fma(quotient.exponent, f64_splat(LN_2), f64_any_log(quotient.mantissa));
}

/* log(a b / (c d)) for numbers that are not negative. It may be off by a few times 2^-53. */
INLINE vf64 log_of_quotient(vf64 a, vf64 b, vf64 c, vf64 d)
{
    const vf64 top = f64_mul(a, b), bottom = f64_mul(c, d);
    const vmask is_zero = f64_is(a, 0), is_infinite = mask_or(f64_is(a, INFINITY), f64_is(c, 0));
    const vmask is_plain = mask_and(is_moderate(top), is_moderate(bottom));
    vf64 log = f64_splat(0);
    if (mask_any(is_plain)) {
        log = f64_log(f64_div(top, bottom));
    }
    if (UNLIKELY(!mask_all(mask_or(is_plain, mask_or(is_zero, is_infinite))))) {
        log = f64_select(is_plain, log, wide_log_of_quotient(a, b, c, d));
    }
    return f64_select(is_zero, f64_splat(-INFINITY),
                      f64_select(is_infinite, f64_splat(INFINITY), log));
}

#endif
