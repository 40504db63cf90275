/* The masses near the pole of a small shape a, where nearly all of the mass can lie below a point.
 *
 * Let E be B(a, b) a b / (a + b), so that the whole mass is E / a + E / b. The mass below x is
 * E e^(a l) (1 / a + R), with l = log(x) - log(E) / a and R the series of DLMF 8.17.7 after its
 * first term. Then expm1 keeps the digits of what is left, as in Gautschi (1979). */
#ifndef PHILOX_BETA_POLES_H
#define PHILOX_BETA_POLES_H

#include "families/beta/regimes.h"

#define POLE_SHAPE 0.125
/* The greatest b x. The series alternates, and would lose digits beyond it. */
#define POLE_REACH 2

/* E, in the point's unit. */
INLINE vf64 pole_weight(const beta_point *point)
{
    return f64_mul(f64_mul(point->total, f64_div(point->b, f64_add(point->a, point->b))), point->a);
}

/* l, from x. E is Gamma(1 + a) Gamma(1 + b) / Gamma(1 + a + b), and its arguments are first raised
 * to where Stirling's series holds. */
static inline vf64 pole_log(vf64 a, vf64 b, vf64 x)
{
    vf64 loss = f64_splat(0);
    for (int k = 1; k < LEAST_STIRLING_ARGUMENT; k++) {
        const vf64 share = f64_div(f64_mul(a, b), f64_mul(f64_plus(a, k), f64_plus(b, k)));
        loss = f64_fma(f64_from(1, loss), share, loss);
    }
    const vf64 near = f64_splat(LEAST_STIRLING_ARGUMENT), far = f64_add(near, b);
    const vf64 slopes = f64_sub(log_gamma_slope(far, a), log_gamma_slope(near, a));
    return f64_add(f64_log(f64_mul(x, f64_div(far, near))),
                   f64_sub(slopes, f64_div(f64_log1p(f64_negate(loss)), a)));
}

/* R, for an x of at most 1/2. */
INLINE vf64 pole_series(const beta_point *point, vmask lanes)
{
    vf64 term = f64_or_zero(lanes, f64_splat(1)), sum = f64_splat(0);
    for (int n = 1; n < MOST_TERMS && mask_any(lanes); n++) {
        term = f64_mul(term, f64_times(f64_mul(f64_from(n, point->b), point->x), 1. / n));
        sum = f64_select(lanes, f64_add(sum, f64_div(term, f64_plus(point->a, n))), sum);
        lanes = mask_and(lanes, f64_above(f64_abs(term), NEGLIGIBLE_TERM));
    }
    return sum;
}

typedef struct {
    vf64 below, past; /* `past` is `below` less E / a */
} pole_masses;

INLINE pole_masses near_pole(const beta_point *point, vmask lanes)
{
    const vf64 a = point->a, b = point->b, weight = pole_weight(point);
    /* An x that may have underflowed is the center's odds, moved by the offset. */
    const vmask is_lost = f64_below(point->x, 0x1p-900);
    const vf64 x = f64_select(is_lost, f64_div(lifted(a), lifted(b)), point->x);
    const vf64 log = f64_add(pole_log(a, b, x), f64_or_zero(is_lost, point->offset));
    const exp_parts power = split_exp(f64_saturate(f64_mul(a, log), DEEPEST_FALL));
    const vf64 rest = f64_mul(exp_of(power), pole_series(point, lanes));
    return (pole_masses){f64_mul(weight, f64_add(f64_div(exp_of(power), a), rest)),
                         f64_mul(weight, f64_add(f64_div(expm1_of(power), a), rest))};
}

#endif
