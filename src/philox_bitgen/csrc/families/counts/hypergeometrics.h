/* Hypergeometric quantiles. Parameters are whole doubles, and an urn has at most 2^40 items. */
#ifndef PHILOX_COUNTS_HYPERGEOMETRICS_H
#define PHILOX_COUNTS_HYPERGEOMETRICS_H

#include "families/counts/inversion.h"
#include "math/twofold.h"

enum { GOOD, BAD, SAMPLE };

INLINE ratio hypergeometric_ratio(law urn, vf64 k)
{
    const vf64 next = f64_plus(k, 1), slack = f64_sub(urn.constants[BAD], urn.constants[SAMPLE]);
    return (ratio){f64_mul(f64_sub(urn.constants[GOOD], k), f64_sub(urn.constants[SAMPLE], k)),
                   f64_mul(next, f64_add(slack, next))};
}

typedef struct {
    vf64 base, above_base, variance;
} urn_moments;

INLINE urn_moments moments_of(law urn)
{
    const vf64 good = urn.constants[GOOD], bad = urn.constants[BAD], sample = urn.constants[SAMPLE];
    const vf64 one = f64_splat(1), total = f64_max(f64_add(good, bad), one);
    const twofold mean = twofold_div(exact_product(good, sample), (twofold){total, f64_splat(0)});
    /* Rounding must not take the base out of the support. */
    const vf64 base = f64_max(f64_floor(mean.high), f64_sub(sample, bad));
    const vf64 shrinkage = f64_div(f64_mul(bad, f64_sub(total, sample)),
                                   f64_max(f64_mul(total, f64_plus(total, -1)), one));
    return (urn_moments){base, f64_add(f64_sub(mean.high, base), mean.low),
                         f64_mul(mean.high, shrinkage)};
}

#define invert_hypergeometrics BACKEND_SYMBOL(invert_hypergeometrics)
SHARED void invert_hypergeometrics(inversion work, const column urns[LAW_CONSTANTS]);

#endif
