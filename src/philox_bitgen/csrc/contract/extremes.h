/* The least and greatest of an array parameter, which decide whether all of it is valid. */
#ifndef PHILOX_EXTREMES_H
#define PHILOX_EXTREMES_H

#include "base/kernels.h"
#include "math/vmath.h"

static philox_extremes extremes(const double *values, size_t count)
{
    vf64 least = f64_splat(INFINITY), greatest = f64_splat(-INFINITY);
    vmask ordered = f64_less(greatest, least);
    vu64 all_bits = u64_splat(0);
    const size_t whole = count - count % F64_LANES;
    for (size_t i = 0; i < count; i += i < whole ? F64_LANES : 1) {
        const vf64 x = i < whole ? f64_load(values + i) : f64_splat(values[i]);
        least = f64_min(x, least);
        greatest = f64_max(x, greatest);
        ordered = mask_and(ordered, f64_equal(x, x));
        all_bits = u64_or(all_bits, f64_to_bits(f64_min(x, f64_splat(1.0))));
    }
    const vf64 signs = f64_copy_sign(f64_splat(1.0), f64_from_bits(all_bits));
    double lows[F64_LANES], highs[F64_LANES];
    f64_store(lows, least);
    f64_store(highs, greatest);
    philox_extremes result = {INFINITY, -INFINITY, !mask_all(ordered),
                              mask_any(f64_below(signs, 0))};
    for (int lane = 0; lane < F64_LANES; lane++) {
        result.least = lows[lane] < result.least ? lows[lane] : result.least;
        result.greatest = highs[lane] > result.greatest ? highs[lane] : result.greatest;
    }
    return result;
}

#endif
