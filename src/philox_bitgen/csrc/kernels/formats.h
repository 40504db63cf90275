/* Rounding doubles onto the grid of a result's format, so that bounds hold after the final
 * conversion. */
#ifndef PHILOX_KERNELS_FORMATS_H
#define PHILOX_KERNELS_FORMATS_H

#include "kernels.h"
#include "kernels/vmath.h"

typedef struct {
    vf64 low, high;
} range;

INLINE double largest_finite(philox_format format)
{
    return format == PHILOX_FLOAT64 ? DBL_MAX : format == PHILOX_FLOAT32 ? FLT_MAX : 65504.0;
}

/* The distance between the float32 or float16 values around x. */
INLINE vf64 spacing(vf64 x, philox_format format)
{
    const bool is_half = format == PHILOX_FLOAT16;
    const vf64 magnitude = f64_max(f64_abs(x), f64_splat(is_half ? 0x1p-14 : 0x1p-126));
    return f64_power_of_two(f64_plus(f64_exponent(magnitude), is_half ? -10 : -23));
}

INLINE vf64 round_to_multiple(vf64 x, vf64 step)
{
    const vf64 shift = f64_times(step, ROUNDING_SHIFT);
    return f64_copy_sign(f64_sub(f64_add(x, shift), shift), x);
}

INLINE vf64 round_to_nearest(vf64 x, philox_format format)
{
    return format == PHILOX_FLOAT64 ? x : round_to_multiple(x, spacing(x, format));
}

/* The least finite value of the format that is not below x; beyond the format if there is
 * none. */
INLINE vf64 round_up(vf64 x, philox_format format)
{
    const double largest = largest_finite(format);
    x = f64_max(f64_splat(-largest), x);
    if (format == PHILOX_FLOAT64) {
        return x;
    }
    x = f64_min(f64_splat(2 * largest), x);
    const vf64 step = spacing(x, format), nearest = round_to_multiple(x, step);
    return f64_select(f64_less(nearest, x), f64_add(nearest, step), nearest);
}

/* The ends cross if the bounds hold no value, and are NaN where the bounds are. */
INLINE range round_inward(vf64 low, vf64 high, philox_format format)
{
    return (range){round_up(low, format), f64_negate(round_up(f64_negate(high), format))};
}

static size_t first_empty_interval(const double *low, const double *high, philox_format format,
                                   size_t count)
{
    size_t i = 0;
    for (; i + F64_LANES <= count; i += F64_LANES) {
        const range inner = round_inward(f64_load(low + i), f64_load(high + i), format);
        if (!mask_all(f64_at_most(inner.low, inner.high))) {
            break;
        }
    }
    for (; i < count; i++) {
        const range inner = round_inward(f64_splat(low[i]), f64_splat(high[i]), format);
        if (!mask_all(f64_at_most(inner.low, inner.high))) {
            break;
        }
    }
    return i;
}

#endif
