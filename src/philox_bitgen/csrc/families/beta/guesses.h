/* First guesses at a beta quantile, as offsets from the center. They decide how many rounds a
 * search takes, and so its last bits, but not its accuracy. */
#ifndef PHILOX_BETA_GUESSES_H
#define PHILOX_BETA_GUESSES_H

#include "families/beta/masses.h"
#include "families/fractions.h"

/* Beyond this drop, a search had better start at its interval's near end. */
#define DEEPEST_GUESS 12

/* base + log(head + tail) */
typedef struct {
    vf64 base, head, tail;
} guess;

INLINE vf64 offset_of(guess made)
{
    return f64_add(made.base, finish_log(start_log_of_sum(made.head, made.tail)));
}

/* From the shares of the mass that are below and above it. */
INLINE vf64 normal_quantile(vf64 below, vf64 above)
{
    const vf64 gap = f64_sub(below, above);
    const vf64 product = f64_max(f64_mul(below, above), f64_splat(1e-26));
    const vf64 z = within_body(gap, product);
    return UNLIKELY(any_beyond_body(&product, 1)) ? mend_far_normals(z, gap, product) : z;
}

/* Paulson (1942): the cube root of each of two gamma values is nearly normal. Where that has no
 * solution, or a shape is too small for it, the guess is the center. */
INLINE guess guess_by_cube_roots(vf64 a, vf64 b, vf64 z)
{
    const vf64 p = f64_div(f64_splat(1. / 9), a), q = f64_div(f64_splat(1. / 9), b);
    const vf64 top_mean = f64_from(1, p), bottom_mean = f64_from(1, q);
    const vf64 pull = f64_mul(q, f64_mul(z, z));
    const vf64 divisor = f64_sub(f64_mul(bottom_mean, bottom_mean), pull);
    const vf64 root = f64_sqrt(
        f64_max(f64_fma(p, divisor, f64_mul(q, f64_mul(top_mean, top_mean))), f64_splat(0)));
    const vf64 excess =
        f64_div(f64_fma(z, root, f64_fma(bottom_mean, f64_sub(q, p), pull)), divisor);
    const vmask holds = mask_and(mask_and(f64_above(divisor, 0.05), f64_above(excess, -0.95)),
                                 f64_above(f64_min(a, b), POLE_SHAPE));
    const vf64 cubed = f64_mul(excess, f64_fma(excess, f64_plus(excess, 3), f64_splat(3)));
    const vf64 peak = f64_div(f64_mul(a, lifted(b)), f64_mul(b, lifted(a)));
    return (guess){f64_splat(0), f64_select(holds, peak, f64_splat(1)),
                   f64_or_zero(holds, f64_mul(peak, cubed))};
}

/* In the view of `center`, the mass below x starts as x^a / a. This inverts that term, and gives
 * the logarithm of x over the center's. */
INLINE vf64 log_of_power_guess(const beta_point *center, vf64 share_below)
{
    const vf64 a = center->a, b = center->b;
    const vf64 scaled = f64_max(f64_mul(share_below, f64_mul(a, center->total)), f64_splat(1e-300));
    const vf64 log_y = log_with_gap(f64_negate(center->x), center->y).log;
    return f64_div(f64_fma(b, log_y, f64_log(scaled)), a);
}

/* The same for a shape below POLE_SHAPE, from the masses over E. */
INLINE vf64 log_of_pole_guess(const beta_point *center, vf64 below, vf64 past)
{
    const vf64 a = center->a, power = f64_max(f64_mul(a, below), f64_splat(1e-300));
    return f64_sub(f64_div(log_with_gap(f64_mul(a, past), power).log, a),
                   pole_log(a, center->b, center->x));
}

/* Correct that x by a Pade form of the inverse series' next two terms, and set where it holds. */
INLINE guess guess_by_power(const beta_point *center, vf64 log, vmask *holds)
{
    const vf64 a = center->a, b = center->b, next = f64_plus(a, 1);
    const vf64 first = f64_mul(center->x, f64_exp(f64_saturate(log, DEEPEST_FALL)));
    const vf64 unit = f64_div(first, f64_mul(next, f64_plus(a, 2)));
    const vf64 bend =
        f64_mul(f64_times(unit, 0.5), f64_fma(b, f64_fma(a, f64_splat(3), f64_splat(5)),
                                              f64_fma(a, f64_plus(a, -1), f64_splat(-4))));
    const vf64 kept = f64_from(1, bend);
    const vf64 raised = f64_fma(f64_mul(unit, f64_plus(a, 2)), f64_plus(b, -1), kept);
    const vf64 left = f64_sub(kept, f64_mul(first, raised));
    /* A smaller shape has a worse alternative. */
    const vf64 reach = f64_div(f64_splat(1), f64_plus(f64_times(a, 0.6), 1.9));
    *holds = mask_and(f64_less(bend, reach),
                      mask_and(f64_less(f64_times(kept, 0.3), left), f64_above(raised, 0)));
    return (guess){log, f64_div(f64_mul(raised, center->y), left), f64_splat(0)};
}

#endif
