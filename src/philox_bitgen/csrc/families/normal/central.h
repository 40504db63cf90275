/* The central regime: an interval that is wide and not far from loc. The quantile is
 * loc + scale z, where z is the standard normal's quantile at the mass below the result. */
#ifndef PHILOX_NORMAL_CENTRAL_H
#define PHILOX_NORMAL_CENTRAL_H

#include "families/normal/parameters.h"
#include "math/normal_quantile.h"

#define INVERSE_SQRT_2_PI 0x1.9884533d43651p-2
/* Mass beyond this many sigmas is below the rounding error of the smallest rank's mass. */
#define NEGLIGIBLE_SIGMAS 14.0

/* The normal mass below the result is below + rank.below * step, and likewise above it. */
typedef struct {
    vf64 below, above, step;
} central_plan;

typedef struct {
    vf64 below, above;
} masses;

/* An interval by how many sigmas loc is outside each bound, which is negative if it is inside. In
 * this order, one-sided intervals can skip the far end, whichever side each has open. */
typedef struct {
    vf64 near, far;
    vmask low_is_near;
} ends;

INLINE ends sort_ends(vf64 low, vf64 minus_high)
{
    return (ends){f64_max(low, minus_high), f64_min(minus_high, low), f64_less(minus_high, low)};
}

INLINE ends ends_of(range sigmas) { return sort_ends(sigmas.low, f64_negate(sigmas.high)); }

/* False for NaN, which a zero scale can give: one of the ends keeps it. */
INLINE vmask is_central(ends outside)
{
    const vf64 slope = f64_max(outside.near, f64_splat(1));
    const vf64 minus_width = f64_add(outside.near, outside.far);
    return mask_and(f64_at_most(outside.near, f64_splat(TAIL_DISTANCE)),
                    f64_at_most(f64_mul(minus_width, slope), f64_splat(-NARROW_WIDTH)));
}

/* Replace each of a bunch of z with Q(|z|), the standard normal's mass above that. */
INLINE void upper_masses(vf64 *z, int vectors)
{
    vf64 inverse[BUNCH], density[BUNCH];
    /* The divider works while the other units compute the exponential. */
    FOR_EACH_IN_BUNCH (v, vectors) {
        z[v] = f64_min(f64_abs(z[v]), f64_splat(NEGLIGIBLE_SIGMAS));
        inverse[v] = f64_inverse(f64_plus(z[v], MILLS_PIVOT));
    }
    FOR_EACH_IN_BUNCH (v, vectors) {
        density[v] = f64_mul(f64_exp(f64_mul(f64_times(z[v], -0.5), z[v])),
                             f64_times(inverse[v], INVERSE_SQRT_2_PI));
    }
    FOR_EACH_IN_BUNCH (v, vectors) {
        const vf64 mills =
            SPLIT_POLYNOMIAL(MILLS, f64_mul(f64_plus(z[v], -MILLS_PIVOT), inverse[v]));
        z[v] = f64_or_zero(f64_below(z[v], NEGLIGIBLE_SIGMAS), f64_mul(density[v], mills));
    }
}

/* The same for ends of central intervals, which are often all too far away to matter. */
INLINE void masses_beyond(vf64 *outside, int vectors)
{
    const vf64 negligible = f64_splat(-NEGLIGIBLE_SIGMAS);
    vf64 greatest = negligible;
    FOR_EACH_IN_BUNCH (v, vectors) {
        greatest = f64_max(outside[v], greatest);
    }
    if (mask_any(f64_less(negligible, greatest))) {
        upper_masses(outside, vectors);
        return;
    }
    FOR_EACH_IN_BUNCH (v, vectors) {
        outside[v] = f64_splat(0);
    }
}

/* `near` and `far` are the masses beyond those ends. */
INLINE central_plan plan_from_masses(ends outside, vf64 near, vf64 far, philox_type type)
{
    const vmask holds_loc = f64_at_most(outside.near, f64_splat(0));
    const vf64 before_near = f64_select(holds_loc, near, f64_from(1, near));
    const vf64 inside = f64_sub(f64_select(holds_loc, f64_from(1, near), near), far);
    const vf64 step = f64_times(inside, rank_unit(type)), half = f64_splat(0.5);
    return (central_plan){f64_fma(step, half, f64_select(outside.low_is_near, before_near, far)),
                          f64_fma(step, half, f64_select(outside.low_is_near, far, before_near)),
                          step};
}

INLINE void plan_central(const ends *outside, philox_type type, central_plan *plans, int vectors)
{
    vf64 near[BUNCH], far[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        near[v] = outside[v].near;
        far[v] = outside[v].far;
    }
    masses_beyond(far, vectors);
    masses_beyond(near, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        plans[v] = plan_from_masses(outside[v], near[v], far[v], type);
    }
}

RARELY_CALLED vf64 mend_far_lanes(vf64 z, vf64 below, vf64 above)
{
    return beyond_body(z, f64_mul(below, above), f64_min(below, above));
}

INLINE masses central_masses(central_plan plan, rank draw)
{
    return (masses){f64_fma(draw.below, plan.step, plan.below),
                    f64_fma(draw.above, plan.step, plan.above)};
}

/* This finds the masses again, so that no register has to keep them. The plan comes in parts,
 * since the copy of a struct would stall the usual case too. */
RARELY_CALLED vf64 mend_far_words(vf64 z, vf64 below, vf64 above, vf64 step, philox_type type,
                                  const uint32_t *words, size_t index)
{
    const masses beside =
        central_masses((central_plan){below, above, step}, load_rank(words, index, type));
    return mend_far_lanes(z, beside.below, beside.above);
}

/* The lanes of z whose product of masses is below BODY_EDGE have yet to be mended. */
INLINE void central_body(central_plan plan, philox_type type, const uint32_t *words, size_t index,
                         vf64 *product, vf64 *z, int vectors)
{
    vf64 gap[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        const masses beside = central_masses(plan, load_rank(words, index + v * F64_LANES, type));
        gap[v] = f64_sub(beside.below, beside.above);
        product[v] = f64_mul(beside.below, beside.above);
    }
    bunch_within_body(gap, product, z, vectors);
}

/* The standard values of a bunch of draws from one distribution. */
INLINE void central_bunch(central_plan plan, philox_type type, const uint32_t *words, size_t index,
                          vf64 *z, int vectors)
{
    vf64 product[BUNCH];
    central_body(plan, type, words, index, product, z, vectors);
    if (UNLIKELY(any_beyond_body(product, vectors))) {
        FOR_EACH_IN_BUNCH (v, vectors) {
            if (any_beyond_body(product + v, 1)) {
                z[v] = mend_far_words(z[v], plan.below, plan.above, plan.step, type, words,
                                      index + v * F64_LANES);
            }
        }
    }
}

#endif
