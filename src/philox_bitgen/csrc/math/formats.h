/* Rounding doubles onto the grid of a result's type, so that bounds hold after the final
 * conversion. */
#ifndef PHILOX_MATH_FORMATS_H
#define PHILOX_MATH_FORMATS_H

#include <string.h>

#include "base/types.h"
#include "math/vmath.h"

typedef struct {
    vf64 low, high;
} range;

INLINE double largest_finite(philox_type type)
{
    return type == PHILOX_FLOAT64   ? DBL_MAX
           : type == PHILOX_FLOAT32 ? FLT_MAX
           : type == PHILOX_FLOAT16 ? 65504.0
                                    : 0x1.FEp127;
}

/* CPUs differ in the NaNs that they make, so this is the only one in results. */
INLINE vf64 plain_nan(void) { return f64_from_bits(u64_splat(UINT64_C(0x7FF8000000000000))); }

INLINE int significant_bits(philox_type type)
{
    return type == PHILOX_FLOAT64   ? 53
           : type == PHILOX_FLOAT32 ? 24
           : type == PHILOX_FLOAT16 ? 11
                                    : 8;
}

/* The distance between the values around x, in a type narrower than float64. */
INLINE vf64 spacing(vf64 x, philox_type type)
{
    const vf64 least_normal = f64_splat(type == PHILOX_FLOAT16 ? 0x1p-14 : 0x1p-126);
    const vf64 epsilon = f64_splat(2.0 / (double)(UINT64_C(1) << significant_bits(type)));
    return f64_mul(f64_binade(f64_max(f64_abs(x), least_normal)), epsilon);
}

INLINE vf64 round_to_multiple(vf64 x, vf64 step)
{
    const vf64 shift = f64_times(step, ROUNDING_SHIFT);
    return f64_copy_sign(f64_sub(f64_add(x, shift), shift), x);
}

INLINE vf64 round_to_nearest(vf64 x, philox_type type)
{
    return type == PHILOX_FLOAT64 ? x : round_to_multiple(x, spacing(x, type));
}

/* The least finite value of the type that is not below x; beyond the type if there is
 * none. */
INLINE vf64 round_up(vf64 x, philox_type type)
{
    const double largest = largest_finite(type);
    x = f64_max(f64_splat(-largest), x);
    if (type == PHILOX_FLOAT64) {
        return x;
    }
    x = f64_min(f64_splat(2 * largest), x);
    const vf64 step = spacing(x, type), nearest = round_to_multiple(x, step);
    return f64_select(f64_less(nearest, x), f64_add(nearest, step), nearest);
}

/* The ends cross if the bounds hold no value, and are NaN where the bounds are. */
INLINE range round_inward(vf64 low, vf64 high, philox_type type)
{
    if (type == PHILOX_FLOAT64) {
        return (range){round_up(low, type), f64_min(f64_splat(DBL_MAX), high)};
    }
    return (range){round_up(low, type), f64_negate(round_up(f64_negate(high), type))};
}

/* What to convert to a float on the way to the type. Without this, 16 bits would round twice. */
INLINE vf64 before_narrowing(vf64 x, philox_type type)
{
    return type == PHILOX_FLOAT16 || type == PHILOX_BFLOAT16 ? round_to_nearest(x, type) : x;
}

/* Round floats to float16 or bfloat16, ties to even. Any NaN among them is the plain one.
 * `count` is a multiple of F32_LANES. */
INLINE void store_narrowed(uint16_t *out, const float *values, size_t count, philox_type type)
{
    if (type == PHILOX_FLOAT16) {
        for (size_t i = 0; i < count; i += F32_LANES) {
            f32_store_halves(out + i, f32_load(values + i));
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, values + i, sizeof bits);
        out[i] = (uint16_t)((bits + 0x7FFF + (bits >> 16 & 1)) >> 16);
    }
}

#endif
