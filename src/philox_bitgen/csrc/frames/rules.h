/* What samplers build the rules between their parameters from. */
#ifndef PHILOX_RULES_H
#define PHILOX_RULES_H

#include "frames/tiles.h"
#include "math/formats.h"

/* The lanes in which two parameters break a rule. A NaN breaks none. */
typedef vmask violation(vf64 first, vf64 second, philox_type type);

INLINE bool no_pair_is(violation *breaks, const philox_job *job, int first, int second)
{
    double padded[2][F32_LANES];
    for (size_t start = 0, count; start < job->count; start += count) {
        const size_t left = job->count - start;
        const column a = open_column(job->arguments + first, start, left, padded[0]);
        const column b = open_column(job->arguments + second, start, left, padded[1]);
        count = left < F32_LANES ? left : left - left % F32_LANES;
        FOR_EACH_VECTOR (i, count) {
            if (mask_any(breaks(load_column(a, i), load_column(b, i), job->type))) {
                return false;
            }
        }
    }
    return true;
}

static inline vmask holding_no_value(vf64 low, vf64 high, philox_type type)
{
    /* Most intervals are far wider than any type's spacing at their end that is nearer to 0. */
    const vf64 end = f64_min(f64_abs(low), f64_abs(high));
    const vf64 roomy = f64_fma(end, f64_splat(0x1p-6), f64_splat(0x1p-14));
    if (type != PHILOX_FLOAT64 &&
        mask_all(mask_and(f64_below(end, 0x1p15), f64_less(roomy, f64_sub(high, low))))) {
        return f64_less(high, low);
    }
    const range inner = round_inward(low, high, type);
    return f64_less(inner.high, inner.low);
}

static inline vmask holding_no_integer(vf64 low, vf64 high, philox_type type)
{
    const double end = type == PHILOX_INT32 ? 0x1p31 : 0x1p63;
    const vf64 least = f64_max(f64_ceil(low), f64_splat(-end));
    return mask_or(f64_less(high, least), f64_at_most(f64_splat(end), least));
}

/* For a parameter whose 0 makes every value 0. */
static inline vmask leaving_out_zero(vf64 parameter, vf64 low, philox_type type)
{
    (void)type;
    return mask_and(f64_is(parameter, 0), f64_above(low, 0));
}

#endif
