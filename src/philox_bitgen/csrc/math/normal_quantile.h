/* The standard normal's quantile z. With p and q the masses below and above it, `gap` is p - q and
 * `product` is p q. */
#ifndef PHILOX_MATH_NORMAL_QUANTILE_H
#define PHILOX_MATH_NORMAL_QUANTILE_H

#include "math/vmath.h"

/* One rational function covers the body, out to 3.1 sigma, with no logarithm or root. */
INLINE vf64 within_body(vf64 gap, vf64 product)
{
    return f64_div(f64_mul(gap, POLYNOMIAL(BODY_NUMERATOR, product)),
                   POLYNOMIAL(BODY_DENOMINATOR, product));
}

/* Replace z in the lanes beyond the body, about one in 500 of a whole normal. */
INLINE vf64 beyond_body(vf64 z, vf64 product, vf64 smaller_mass)
{
    const vf64 root = f64_plus(f64_sqrt(f64_negate(f64_log(smaller_mass))), -FAR_ORIGIN);
    const vf64 far = f64_div(POLYNOMIAL(FAR_NUMERATOR, root), POLYNOMIAL(FAR_DENOMINATOR, root));
    return f64_select(f64_below(product, BODY_EDGE), f64_copy_sign(far, z), z);
}

#endif
