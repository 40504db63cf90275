/* A point of a beta distribution, on the scale t = log(x / y) with y = 1 - x.
 *
 * There the density is a multiple of x^a y^b. Its logarithm is concave for all shapes, and its peak
 * is at x / y = a / b. A gamma value is b x / y for a huge b, so the same code serves both. */
#ifndef PHILOX_BETA_POINTS_H
#define PHILOX_BETA_POINTS_H

#include "math/logarithms.h"
#include "math/stirling.h"

/* A larger shape would change no result. */
#define HUGE_SHAPE 0x1p200
#define TINY_SHAPE 0x1p-400
/* Where the density's logarithm has fallen by more than this, no mass is left. */
#define DEEPEST_FALL 700

typedef struct {
    vf64 a, b, x, y;
    vf64 slope;          /* of the density's logarithm: a y - b x, found without cancellation */
    vf64 offset, drop;   /* from the center: the change of t, and the fall of that logarithm */
    vf64 density, total; /* in one unit, which may be any */
} beta_point;

/* The *center* is the peak for the lifted shapes. The true peak of a tiny shape can be so far from
 * the values that offsets from it would lose digits. */
INLINE vf64 lift_of(vf64 shape) { return f64_or_zero(f64_below(shape, 1), f64_splat(1)); }
INLINE vf64 lifted(vf64 shape) { return f64_add(shape, lift_of(shape)); }

/* The whole mass over the density at (x, y), apart from a factor: the lifted shapes' density at the
 * center, over theirs at (x, y). */
INLINE vf64 beta_width(vf64 a, vf64 b, vf64 x, vf64 y)
{
    const vf64 width = beta_over_peak(lifted(a), lifted(b)), one = f64_splat(1);
    const vmask lifts_a = f64_below(a, 1), lifts_b = f64_below(b, 1);
    if (!mask_any(mask_or(lifts_a, lifts_b))) {
        return width;
    }
    const vf64 for_a = f64_select(lifts_a, f64_div(f64_mul(x, f64_add(a, b)), a), one);
    const vf64 for_b = f64_select(lifts_b, f64_div(f64_mul(y, f64_add(lifted(a), b)), b), one);
    return f64_mul(width, f64_mul(for_a, for_b));
}

INLINE beta_point beta_center(vf64 a, vf64 b)
{
    const vf64 share = f64_inverse(f64_add(lifted(a), lifted(b))), zero = f64_splat(0);
    const vf64 x = f64_mul(lifted(a), share), y = f64_mul(lifted(b), share);
    const vf64 slope = f64_sub(f64_mul(lift_of(b), x), f64_mul(lift_of(a), y));
    return (beta_point){a, b, x, y, slope, zero, zero, f64_splat(1), beta_width(a, b, x, y)};
}

/* In the chosen lanes, look at the distribution of y. */
INLINE beta_point mirrored(vmask chosen, const beta_point *point)
{
    return (beta_point){f64_select(chosen, point->b, point->a),
                        f64_select(chosen, point->a, point->b),
                        f64_select(chosen, point->y, point->x),
                        f64_select(chosen, point->x, point->y),
                        f64_negate_if(chosen, point->slope),
                        f64_negate_if(chosen, point->offset),
                        point->drop,
                        point->density,
                        point->total};
}

/* Half of the work of a move along t. The coordinate that shrinks changes by the factor
 * decay * growth, and the other by `growth`. */
typedef struct {
    vf64 step, decay, growth, change; /* `change` is that of x over x y, made negative */
} beta_move;

#define LONGEST_DECAY 650

INLINE beta_move start_move(const beta_point *from, vf64 step)
{
    const beta_point own = mirrored(f64_above(step, 0), from);
    const exp_parts parts = split_exp(f64_negate(f64_min(f64_abs(step), f64_splat(LONGEST_DECAY))));
    const vf64 decay = exp_of(parts), loss = expm1_of(parts);
    const vf64 growth = f64_inverse(f64_select(
        f64_above(decay, 0.5), f64_fma(own.x, loss, f64_splat(1)), f64_fma(own.x, decay, own.y)));
    return (beta_move){step, decay, growth, f64_mul(loss, growth)};
}

/* Leave the density unset, and return how far its logarithm has fallen. Nothing cancels in a move
 * away from the center, however steep or flat the density is. */
INLINE vf64 finish_move(const beta_point *from, beta_move move, beta_point *to)
{
    const vmask rises = f64_above(move.step, 0);
    const beta_point own = mirrored(rises, from);
    const vf64 shrinkage = f64_mul(move.decay, move.growth);
    const vf64 beyond = f64_max(f64_plus(f64_abs(move.step), -LONGEST_DECAY), f64_splat(0));
    const vf64 for_x = f64_add(log_with_gap(f64_mul(own.y, move.change), shrinkage).gap, beyond);
    const vf64 gain = f64_negate(f64_mul(own.x, move.change));
    const vf64 for_y = log_with_gap(gain, move.growth).gap;
    const vf64 fall =
        f64_sub(f64_fma(own.a, for_x, f64_mul(own.b, for_y)), f64_mul(own.slope, move.change));

    const vf64 x = f64_mul(own.x, shrinkage), y = f64_mul(own.y, move.growth);
    const vf64 slope = f64_select(f64_above(move.decay, 0.5),
                                  f64_fma(f64_mul(f64_add(own.a, own.b), own.y), gain, own.slope),
                                  f64_sub(f64_mul(own.a, y), f64_mul(own.b, x)));
    *to = (beta_point){from->a,
                       from->b,
                       f64_select(rises, y, x),
                       f64_select(rises, x, y),
                       f64_negate_if(rises, slope),
                       f64_add(from->offset, move.step),
                       f64_add(from->drop, fall),
                       .total = from->total};
    return fall;
}

/* It is exactly 1 where nothing has fallen. */
INLINE vf64 density_after(vf64 fall)
{
    return exp_of(split_exp(f64_negate(f64_saturate(fall, DEEPEST_FALL))));
}

/* The whole mass, where the density at a point with that drop is 1. Far out it is only too large to
 * matter. */
INLINE vf64 total_after(vf64 drop, vf64 width)
{
    const vf64 rise = exp_of(split_exp(f64_min(drop, f64_splat(DEEPEST_FALL))));
    return f64_min(f64_mul(width, rise), f64_splat(0x1p1000));
}

#endif
