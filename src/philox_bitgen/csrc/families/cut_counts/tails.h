/* The tails of a count, as incomplete beta functions (DLMF 8.17.5, 8.17.24 and 8.4.10).
 *
 * The *cut* c lies between the counts c - 1 and c. The chance from c on is the mass below x of a
 * beta whose first shape is c:
 *
 *                         second shape    x
 *     Poisson             huge            the mean over that shape
 *     binomial            n + 1 - c       p
 *     negative binomial   n               1 - p
 *
 * The beta's density at x, over its whole mass, is c times the chance of c, and for a binomial also
 * times 1 - p. Cuts are twofold, since a count can have more digits than a double. */
#ifndef PHILOX_CUT_COUNTS_TAILS_H
#define PHILOX_CUT_COUNTS_TAILS_H

#include "families/beta/masses.h"
#include "families/cut_counts/laws.h"

/* A smaller chance or mean would change no result. */
#define TINY_CHANCE 0x1p-300

typedef struct {
    twofold size; /* the second shape; for a binomial, the sum of the shapes */
    twofold mean; /* the cut at which x is the beta's peak */
    vf64 x, y;
    vf64 growth;  /* of the beta's slope at x, from one cut to the next */
    vf64 failure; /* 1 - p for a binomial, and otherwise 1 */
} count_tails;

/* A whole number with another added. */
INLINE twofold count_plus(twofold count, vf64 step)
{
    const twofold sum = twofold_add(count, (twofold){step, f64_splat(0)});
    return exact_sum(sum.high, sum.low);
}

INLINE twofold as_count(vf64 whole) { return (twofold){whole, f64_splat(0)}; }

INLINE twofold count_within(twofold count, twofold least, twofold greatest)
{
    count = twofold_select(f64_below(twofold_difference(count, greatest), 0), count, greatest);
    return twofold_select(f64_above(twofold_difference(count, least), 0), count, least);
}

INLINE count_tails tails_of(count_family family, const cut_count *count)
{
    const vf64 one = f64_splat(1), tiny = f64_splat(TINY_CHANCE), p = count->chance;
    if (family == POISSON) {
        const vf64 mean = f64_max(count->size, tiny);
        return (count_tails){
            twofold_of(HUGE_SHAPE), as_count(mean), f64_times(mean, 1 / HUGE_SHAPE), one, one, one};
    }
    twofold q = exact_sum(one, f64_negate(p));
    q.high = f64_max(q.high, tiny);
    if (family == BINOMIAL) {
        const twofold size = count_plus(trials_of(count), one);
        const vf64 x = f64_max(p, tiny);
        return (count_tails){size, twofold_mul(size, as_count(x)), x, q.high, one, q.high};
    }
    const twofold n =
        as_count(f64_clamp(count->size, f64_splat(TINY_SHAPE), f64_splat(HUGE_SHAPE)));
    return (count_tails){n, twofold_div(twofold_mul(n, q), as_count(p)), q.high, p, p, one};
}

/* It has only its shapes, its coordinates and its slope. */
INLINE beta_point point_at_cut(count_family family, const count_tails *tails, twofold cut)
{
    const vf64 b = family == BINOMIAL ? twofold_difference(tails->size, cut) : tails->size.high;
    return (beta_point){cut.high, b, tails->x, tails->y,
                        f64_mul(tails->growth, twofold_difference(cut, tails->mean))};
}

/* How far x^a y^b has fallen from its peak; and the logarithms of x and y over the peak's. */
typedef struct {
    vf64 drop, log_x, log_y;
} deviance;

INLINE deviance deviance_of(vf64 a, vf64 b, vf64 x, vf64 y, vf64 slope)
{
    const vf64 sum = f64_add(a, b), per_a = f64_inverse(a), per_b = f64_inverse(b);
    const gapped_log for_x =
        log_with_gap(f64_negate(f64_mul(slope, per_a)), f64_mul(f64_mul(sum, per_a), x));
    const gapped_log for_y = log_with_gap(f64_mul(slope, per_b), f64_mul(f64_mul(sum, per_b), y));
    return (deviance){f64_fma(a, for_x.gap, f64_mul(b, for_y.gap)), for_x.log, for_y.log};
}

INLINE deviance lifted_deviance(const beta_point *point)
{
    return deviance_of(point->a, lifted(point->b), point->x, point->y,
                       f64_sub(point->slope, f64_mul(lift_of(point->b), point->x)));
}

/* The cut of an interval that is nearest to the center. Its density is the unit of all masses. */
typedef struct {
    count_tails tails;
    twofold cut;
    vf64 peak_x, peak_y; /* for its lifted shapes */
    deviance from_peak;
    vf64 width, total;
} count_anchor;

INLINE void place_anchor(count_family family, count_anchor *anchor, twofold first, twofold last)
{
    const count_tails *tails = &anchor->tails;
    twofold center = tails->mean;
    if (family == NEGATIVE_BINOMIAL) {
        center.high = f64_fma(lift_of(tails->size.high), f64_div(tails->x, tails->y), center.high);
    }
    const vf64 whole = f64_floor(center.high);
    const vf64 rest = f64_floor(f64_plus(twofold_difference(center, as_count(whole)), 0.5));
    anchor->cut = count_within(exact_sum(whole, rest), first, last);
    const beta_point point = point_at_cut(family, tails, anchor->cut);
    const vf64 share = f64_inverse(f64_add(point.a, lifted(point.b)));
    anchor->peak_x = f64_mul(point.a, share);
    anchor->peak_y = f64_mul(lifted(point.b), share);
    anchor->from_peak = lifted_deviance(&point);
    anchor->width = beta_width(point.a, point.b, point.x, point.y);
    anchor->total = total_after(anchor->from_peak.drop, anchor->width);
}

/* Give the point at a cut its density, and return how far the logarithm of that has fallen. The
 * drops at the cut and at the anchor can both be huge. So their difference is put together from the
 * deviance between the two peaks, and terms of the same sign. The cut need not be whole. */
static vf64 reach_cut(count_family family, const count_anchor *anchor, const twofold *cut,
                      beta_point *point)
{
    *point = point_at_cut(family, &anchor->tails, *cut);
    const vf64 more_a = twofold_difference(*cut, anchor->cut);
    const vf64 more_b = family == BINOMIAL ? f64_negate(more_a) : f64_splat(0);
    const vf64 slope = f64_sub(f64_mul(more_a, anchor->peak_y), f64_mul(more_b, anchor->peak_x));
    const vf64 between =
        deviance_of(point->a, lifted(point->b), anchor->peak_x, anchor->peak_y, slope).drop;
    const vf64 fall = f64_sub(between, f64_fma(more_a, anchor->from_peak.log_x,
                                               f64_mul(more_b, anchor->from_peak.log_y)));
    const vf64 width = beta_width(point->a, point->b, point->x, point->y);
    point->density = f64_mul(density_after(fall), f64_div(anchor->width, width));
    point->total = anchor->total;
    return fall;
}

INLINE vf64 chance_after(const count_tails *tails, const beta_point *point)
{
    return f64_div(point->density, f64_mul(point->a, tails->failure));
}

INLINE vf64 chance_before(count_family family, const beta_point *point)
{
    const vf64 ways = family == BINOMIAL ? point->b : f64_add(f64_plus(point->a, -1), point->b);
    return f64_div(point->density, f64_mul(point->x, ways));
}

/* Set the chances below the cut and from it on, in the given lanes. */
INLINE void weigh_cut(beta_point *point, vmask lanes, beta_masses *chances)
{
    if (mask_any(
            mask_and(lanes, f64_above(f64_min(point->a, point->b), LEAST_EXPANDED_CURVATURE)))) {
        point->drop = lifted_deviance(point).drop;
    }
    beta_masses masses = {chances->above, chances->below, chances->past};
    weigh_beta_point(point, &lanes, &masses);
    chances->below = masses.above;
    chances->above = masses.below;
}

/* A bound on the slope of the chances' logarithm near a cut, and on the roots of its derivatives.
 */
INLINE vf64 rate_of_change(const count_tails *tails, const beta_point *point)
{
    const vf64 unit = f64_mul(point->a, tails->failure);
    const vf64 bend = f64_sqrt(f64_mul(tails->growth, unit));
    return f64_div(f64_add(f64_plus(f64_abs(point->slope), 2), bend), unit);
}

/* The chance of `length` counts from `first` on, by the Gauss rule of three points for a sum. */
RARELY_CALLED vf64 chance_of_stretch(count_family family, const count_anchor *anchor,
                                     const twofold *first, vf64 length)
{
    const vf64 square = f64_mul(length, length), middle = f64_times(f64_plus(length, -1), 0.5);
    const vf64 spread = f64_abs(f64_fma(square, f64_splat(3), f64_splat(-7)));
    const vf64 outer = f64_div(f64_times(f64_plus(square, -1), 5. / 6), spread);
    const vf64 reach = f64_sqrt(f64_times(spread, 1. / 20));
    vf64 sum = f64_splat(0);
    for (int node = -1; node <= 1; node++) {
        const twofold cut = count_plus(*first, f64_fma(reach, f64_splat(node), middle));
        beta_point point;
        reach_cut(family, anchor, &cut, &point);
        sum = f64_fma(node == 0 ? f64_fma(outer, f64_splat(-2), f64_splat(1)) : outer,
                      chance_after(&anchor->tails, &point), sum);
    }
    return f64_mul(sum, length);
}

/* Up to this length, in units of the rate of change, two tails are too alike to subtract. */
#define LONGEST_STRETCH 0.0625

/* The chance between two cuts, from the chances at each. */
INLINE vf64 chance_between(count_family family, const count_anchor *anchor, const twofold cuts[2],
                           const beta_masses at[2], vf64 rate, vmask lanes)
{
    const vf64 length = twofold_difference(cuts[1], cuts[0]);
    const vf64 chance =
        f64_select(f64_less(at[1].below, at[0].above), f64_sub(at[1].below, at[0].below),
                   f64_sub(at[0].above, at[1].above));
    const vmask is_short = mask_and(lanes, f64_below(f64_mul(length, rate), LONGEST_STRETCH));
    return mask_any(is_short)
               ? f64_select(is_short, chance_of_stretch(family, anchor, cuts, length), chance)
               : chance;
}

#endif
