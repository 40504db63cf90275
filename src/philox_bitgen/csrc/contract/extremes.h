/* The least and greatest of an array parameter, which decide whether all of it is valid. */
#ifndef PHILOX_EXTREMES_H
#define PHILOX_EXTREMES_H

#include "base/kernels.h"
#include "math/vmath.h"

typedef struct {
    vf64 least, greatest;
    vmask ordered;
    vu64 all_bits;
} lane_extremes;

INLINE void include_lanes(lane_extremes *found, vf64 x)
{
    found->least = f64_min(x, found->least);
    found->greatest = f64_max(x, found->greatest);
    found->ordered = mask_and(found->ordered, f64_equal(x, x));
    found->all_bits = u64_or(found->all_bits, f64_to_bits(f64_min(x, f64_splat(1.0))));
}

static philox_extremes extremes(const double *values, size_t count)
{
    lane_extremes found = {f64_splat(INFINITY), f64_splat(-INFINITY), f64_is(f64_splat(0), 0),
                           u64_splat(0)};
    const size_t whole = count - count % F64_LANES;
    FOR_EACH_VECTOR (i, whole) {
        prefetch_at(values + i, 2048);
        include_lanes(&found, f64_load(values + i));
    }
    for (size_t i = whole; i < count; i++) {
        include_lanes(&found, f64_splat(values[i]));
    }
    const vf64 signs = f64_copy_sign(f64_splat(1.0), f64_from_bits(found.all_bits));
    double lows[F64_LANES], highs[F64_LANES];
    f64_store(lows, found.least);
    f64_store(highs, found.greatest);
    philox_extremes result = {INFINITY, -INFINITY, !mask_all(found.ordered),
                              mask_any(f64_below(signs, 0))};
    for (int lane = 0; lane < F64_LANES; lane++) {
        result.least = lows[lane] < result.least ? lows[lane] : result.least;
        result.greatest = highs[lane] > result.greatest ? highs[lane] : result.greatest;
    }
    return result;
}

#endif
