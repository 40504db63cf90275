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

INLINE void bunch_within_body(const vf64 *gap, const vf64 *product, vf64 *z, int vectors)
{
    _Static_assert(sizeof BODY_NUMERATOR == sizeof BODY_DENOMINATOR, "they go in step");
    const int degree = LENGTH(BODY_NUMERATOR) - 1;
    vf64 top[BUNCH], bottom[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        top[v] = f64_splat(BODY_NUMERATOR[degree]);
        bottom[v] = f64_splat(BODY_DENOMINATOR[degree]);
    }
    /* Unrolled, GCC spills the coefficients, and loads each one for every vector. */
#ifdef PHILOX_ONE_VALUE
    UNROLL
#else
    NO_UNROLL
#endif
    for (int i = degree - 1; i >= 0; i--) {
        FOR_EACH_IN_BUNCH (v, vectors) {
            top[v] = f64_fma(top[v], product[v], f64_splat(BODY_NUMERATOR[i]));
            bottom[v] = f64_fma(bottom[v], product[v], f64_splat(BODY_DENOMINATOR[i]));
        }
    }
    FOR_EACH_IN_BUNCH (v, vectors) {
        z[v] = f64_div(f64_mul(gap[v], top[v]), bottom[v]);
    }
}

INLINE void bunch_within_body32(const vf32 *gap, const vf32 *product, vf32 *z, int vectors)
{
    _Static_assert(sizeof BODY32_NUMERATOR == sizeof BODY32_DENOMINATOR, "they go in step");
    const int degree = LENGTH(BODY32_NUMERATOR) - 1;
    vf32 top[BUNCH], bottom[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        top[v] = f32_splat(BODY32_NUMERATOR[degree]);
        bottom[v] = f32_splat(BODY32_DENOMINATOR[degree]);
    }
    UNROLL
    for (int i = degree - 1; i >= 0; i--) {
        FOR_EACH_IN_BUNCH (v, vectors) {
            top[v] = f32_fma(top[v], product[v], f32_splat(BODY32_NUMERATOR[i]));
            bottom[v] = f32_fma(bottom[v], product[v], f32_splat(BODY32_DENOMINATOR[i]));
        }
    }
    FOR_EACH_IN_BUNCH (v, vectors) {
        z[v] = f32_div(f32_mul(gap[v], top[v]), bottom[v]);
    }
}

INLINE bool any_beyond_body(const vf64 *product, int vectors)
{
    vmask beyond = f64_below(product[0], BODY_EDGE);
    FOR_EACH_IN_BUNCH (v, vectors - 1) {
        beyond = mask_or(beyond, f64_below(product[v + 1], BODY_EDGE));
    }
    return mask_any(beyond);
}

/* Replace z in the lanes beyond the body, about one in 500 of a whole normal. */
INLINE vf64 beyond_body(vf64 z, vf64 product, vf64 smaller_mass)
{
    const vf64 root = f64_plus(f64_sqrt(f64_negate(f64_log(smaller_mass))), -FAR_ORIGIN);
    const vf64 far = f64_div(POLYNOMIAL(FAR_NUMERATOR, root), POLYNOMIAL(FAR_DENOMINATOR, root));
    return f64_select(f64_below(product, BODY_EDGE), f64_copy_sign(far, z), z);
}

#endif
