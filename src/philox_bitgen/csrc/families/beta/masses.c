/* Choose each lane's regime. "Own" is the view in which x is at most 1/2.
 *
 *   expansion   large shapes, near the peak
 *   pole        a small own shape, near its pole
 *   series      any other point of small shapes, until the mass above is too small to subtract for
 *   fraction    the tails that remain */
#include "families/beta/masses.h"

/* The most that the series' sum may be, over the mass above the point. */
#define MOST_CANCELLATION 80

RARELY_CALLED void weigh_near_pole(const beta_point *point, const vmask *lanes, beta_masses *masses)
{
    const vmask turned = f64_less(point->y, point->x);
    const beta_point own = mirrored(turned, point);
    const pole_masses found = near_pole(&own, *lanes);
    const vf64 other = f64_sub(masses_at_end(&own, true).past, found.past);
    masses->below = f64_select(*lanes, f64_select(turned, other, found.below), masses->below);
    masses->above = f64_select(*lanes, f64_select(turned, found.below, other), masses->above);
    masses->past = f64_select(*lanes, f64_negate_if(turned, found.past), masses->past);
}

void weigh_beta_point(const beta_point *point, const vmask *lanes, beta_masses *masses)
{
    const vmask is_upper_half = f64_less(point->y, point->x);
    const beta_point own = mirrored(is_upper_half, point);
    const vf64 sum = f64_add(own.a, own.b), product = f64_mul(own.a, own.b);
    const vmask large =
        mask_and(*lanes, f64_less(f64_times(sum, LEAST_EXPANDED_CURVATURE), product));
    const vmask expansion = mask_and(
        large, f64_less(f64_mul(own.drop, sum), f64_times(product, DEEPEST_EXPANDED_SHARE)));
    const vmask pole = mask_and(*lanes, mask_and(f64_below(own.a, POLE_SHAPE),
                                                 f64_below(f64_mul(own.b, own.x), POLE_REACH)));
    const vmask ordinary = mask_without(*lanes, pole);
    const vmask subtracts = f64_less(f64_mul(own.total, f64_from(1, own.slope)),
                                     f64_times(own.density, MOST_CANCELLATION));
    const vmask series =
        mask_and(mask_without(ordinary, large), mask_or(f64_above(own.slope, 0), subtracts));
    const vmask fraction = mask_without(ordinary, mask_or(series, expansion));

    const vmask turned =
        mask_or(mask_and(series, is_upper_half), mask_without(f64_below(point->slope, 0), series));
    const beta_point lower = mirrored(turned, point);
    vf64 ratio = by_series(&lower, series);
    if (mask_any(expansion)) {
        ratio = f64_select(expansion, by_expansion(&lower), ratio);
    }
    if (mask_any(fraction)) {
        ratio = f64_select(fraction, by_fraction(&lower, fraction), ratio);
    }
    const vf64 near = f64_mul(ratio, point->density), other = f64_sub(point->total, near);
    masses->below = f64_select(ordinary, f64_select(turned, other, near), masses->below);
    masses->above = f64_select(ordinary, f64_select(turned, near, other), masses->above);
    if (UNLIKELY(mask_any(pole))) {
        weigh_near_pole(point, &pole, masses);
    }
}
