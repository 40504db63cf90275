/* The last pass of an F distribution: (top / its shape) / (bottom / its shape). */
#ifndef PHILOX_GAMMA_VARIANCE_RATIO_H
#define PHILOX_GAMMA_VARIANCE_RATIO_H

#include "families/gamma/draws.h"

/* With an infinite shape, a gamma value over its shape is 1. */
INLINE wide unless_infinite(vf64 shape, vf64 x)
{
    return wide_from(f64_select(f64_is(shape, INFINITY), f64_splat(1), x));
}

RARELY_CALLED vf64 wide_ratio(vf64 top, vf64 a, vf64 bottom, vf64 b, vf64 logs)
{
    const wide ratio = wide_div(wide_mul(unless_infinite(a, top), unless_infinite(b, b)),
                                wide_mul(unless_infinite(b, bottom), unless_infinite(a, a)));
    return wide_round(wide_mul(ratio, wide_exp(logs)));
}

INLINE void put_variance_ratios(real_tile tile, gammas tops, column top_shape, gammas bottoms,
                                column bottom_shape)
{
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 top = f64_load(tops.bulk + i), a = load_column(top_shape, i);
        const vf64 bottom = f64_load(bottoms.bulk + i), b = load_column(bottom_shape, i);
        const vf64 logs = load_log_difference(tops, bottoms, i);
        vf64 x = f64_div(f64_mul(top, b), f64_mul(bottom, a));
        if (UNLIKELY(
                !mask_all(mask_and(is_moderate(top), mask_and(is_moderate(a), is_moderate(b)))))) {
            x = wide_ratio(top, a, bottom, b, logs);
        } else if (has_logs(tops) || has_logs(bottoms)) {
            x = f64_times_exp(x, f64_splat(1), logs);
        }
        put_result(&tile, i, x);
    }
}

#endif
