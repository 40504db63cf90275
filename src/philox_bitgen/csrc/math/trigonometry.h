/* Circular functions, from exactly rounded operations alone. */
#ifndef PHILOX_MATH_TRIGONOMETRY_H
#define PHILOX_MATH_TRIGONOMETRY_H

#include "math/vmath.h"

#define PI 0x1.921fb54442d18p+1
#define PI_REMAINDER 0x1.1a62633145c07p-53

/* sin(pi x), for x from -1/2 to 1/2. */
INLINE vf64 f64_sinpi(vf64 x) { return f64_mul(x, POLYNOMIAL(SINPI, f64_mul(x, x))); }

typedef struct {
    vf64 sine, cosine;
} direction;

/* sin(pi x) and cos(pi x), for |x| up to 2^51. */
INLINE direction f64_sincospi(vf64 x)
{
    const vf64 shifted_n = f64_plus(x, ROUNDING_SHIFT);
    const vf64 rest = f64_sub(x, f64_plus(shifted_n, -ROUNDING_SHIFT));
    const vu64 sign = u64_shift_left(f64_to_bits(shifted_n), 63);
    const vf64 sine = f64_sinpi(rest), cosine = f64_sinpi(f64_from(0.5, f64_abs(rest)));
    return (direction){f64_from_bits(u64_xor(f64_to_bits(sine), sign)),
                       f64_from_bits(u64_xor(f64_to_bits(cosine), sign))};
}

/* tan(pi x), for x between -1/2 and 1/2. `room` is 1/4 - x^2, which has the digits that x lacks
 * near the poles. */
INLINE vf64 f64_tanpi(vf64 x, vf64 room)
{
    return f64_mul(f64_div(x, room), POLYNOMIAL(TANPI, f64_mul(x, x)));
}

INLINE vf64 f64_atan(vf64 x)
{
    /* Turn by 0, 1 or 2 eighths of a circle, to within a sixteenth of the axis. */
    const vf64 size = f64_abs(x), one = f64_splat(1);
    const vmask flat = f64_below(size, SQRT_2 - 1), steep = f64_above(size, SQRT_2 + 1);
    const vf64 rise = f64_select(flat, size, f64_select(steep, f64_splat(-1), f64_sub(size, one)));
    const vf64 run = f64_select(flat, one, f64_select(steep, size, f64_add(size, one)));
    const vf64 turn =
        f64_select(flat, f64_splat(0), f64_select(steep, f64_splat(PI / 2), f64_splat(PI / 4)));
    const vf64 slope = f64_div(rise, run);
    return f64_copy_sign(f64_fma(slope, SPLIT_POLYNOMIAL(ATAN, f64_mul(slope, slope)), turn), x);
}

INLINE vf64 subtract_turns(vf64 angle, vf64 turns)
{
    return f64_fma(turns, f64_splat(-2 * PI_REMAINDER), f64_fma(turns, f64_splat(-2 * PI), angle));
}

/* The same angle, from -4 to 4. Beyond rounding, it is off by about 1e-32 of the given one. */
INLINE vf64 f64_reduce_angle(vf64 angle)
{
    for (vmask large; mask_any(large = f64_above(f64_abs(angle), 4));) {
        const vf64 turns = f64_copy_sign(f64_round_product(f64_abs(angle), 0.5 / PI), angle);
        angle = f64_select(large, subtract_turns(angle, turns), angle);
    }
    return angle;
}

#endif
