/* The gamma function, by way of what Stirling's formula leaves of it. */
#ifndef PHILOX_MATH_STIRLING_H
#define PHILOX_MATH_STIRLING_H

#include "math/vmath.h"

#define TWO_PI 0x1.921fb54442d18p+2

/* B(a, b) over x^a y^b at its peak, where x + y is 1. Neither shape is below 1. */
INLINE vf64 beta_over_peak(vf64 a, vf64 b)
{
    const vf64 p = f64_inverse(a), q = f64_inverse(b), r = f64_inverse(f64_add(a, b));
    const vf64 top =
        f64_mul(f64_mul(POLYNOMIAL(STIRLING_NUMERATOR, p), POLYNOMIAL(STIRLING_NUMERATOR, q)),
                POLYNOMIAL(STIRLING_DENOMINATOR, r));
    const vf64 bottom =
        f64_mul(f64_mul(POLYNOMIAL(STIRLING_DENOMINATOR, p), POLYNOMIAL(STIRLING_DENOMINATOR, q)),
                POLYNOMIAL(STIRLING_NUMERATOR, r));
    return f64_mul(f64_sqrt(f64_times(f64_add(p, q), TWO_PI)), f64_div(top, bottom));
}

#define LEAST_STIRLING_ARGUMENT 11

/* log(Gamma(z + a) / Gamma(z)) / a - log(z), for z from LEAST_STIRLING_ARGUMENT on, and a below 1.
 * Stirling's series is differenced term by term, so a tiny a loses nothing. */
INLINE vf64 log_gamma_slope(vf64 z, vf64 a)
{
    static const double series[] = {1. / 12,   -1. / 360,      1. / 1260, -1. / 1680,
                                    1. / 1188, -691. / 360360, 1. / 156};
    const vf64 later = f64_add(z, a), p = f64_inverse(z), q = f64_inverse(later);
    vf64 at_q = f64_splat(0), divided = at_q;
    for (int power = 2 * LENGTH(series) - 1; power > 0; power--) {
        at_q = f64_fma(at_q, q, f64_splat(power % 2 ? series[power / 2] : 0));
        divided = f64_fma(divided, p, at_q);
    }
    const vf64 step = f64_max(f64_mul(a, p), f64_splat(0x1p-100));
    const vf64 leading = f64_mul(f64_mul(f64_plus(later, -0.5), p), f64_div(f64_log1p(step), step));
    return f64_sub(f64_plus(leading, -1), f64_mul(f64_mul(p, q), divided));
}

#endif
