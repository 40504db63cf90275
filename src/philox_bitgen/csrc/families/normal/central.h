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

/* False for NaN, which a zero scale can give. */
INLINE vmask is_central(range sigmas)
{
    const vf64 slope = steepness(sigmas), width = f64_sub(sigmas.high, sigmas.low);
    return mask_and(f64_at_most(slope, f64_splat(TAIL_DISTANCE)),
                    f64_at_most(f64_splat(NARROW_WIDTH), f64_mul(width, slope)));
}

/* Replace each z >= 0 with Q(z), the standard normal's mass above it. */
INLINE void upper_masses(vf64 *z, size_t vectors, tile_row spare[2])
{
    const vf64 negligible = f64_splat(NEGLIGIBLE_SIGMAS), zero = f64_splat(0.0);
    vf64 *inverses = spare[0], *densities = spare[1];
    vf64 least = negligible;
    for (size_t v = 0; v < vectors; v++) {
        least = f64_min(z[v], least);
    }
    if (!mask_any(f64_less(least, negligible))) {
        memset(z, 0, vectors * sizeof z[0]);
        return;
    }
    /* The divider works while the other units compute the exponential. */
    for (size_t v = 0; v < vectors; v++) {
        z[v] = f64_min(z[v], negligible);
        inverses[v] = f64_div(f64_splat(1.0), f64_plus(z[v], MILLS_PIVOT));
        densities[v] = f64_mul(f64_exp(f64_mul(f64_times(z[v], -0.5), z[v])),
                               f64_times(inverses[v], INVERSE_SQRT_2_PI));
    }
    for (size_t v = 0; v < vectors; v++) {
        const vf64 mills =
            SPLIT_POLYNOMIAL(MILLS, f64_mul(f64_plus(z[v], -MILLS_PIVOT), inverses[v]));
        z[v] = f64_select(f64_less(z[v], negligible), f64_mul(densities[v], mills), zero);
    }
}

/* `near` and `far` are the masses beyond the bound nearer to loc and beyond the other. */
INLINE central_plan plan_from_masses(range sigmas, vf64 near, vf64 far, philox_type type)
{
    const vf64 one = f64_splat(1.0), zero = f64_splat(0.0);
    const vmask holds_loc = mask_and(f64_at_most(sigmas.low, zero), f64_at_most(zero, sigmas.high));
    const vf64 outside_near = f64_select(holds_loc, near, f64_sub(one, near));
    const vf64 inside = f64_sub(f64_select(holds_loc, f64_sub(one, near), near), far);

    const vmask low_is_near = f64_less(f64_abs(sigmas.low), f64_abs(sigmas.high));
    const vf64 step = f64_times(inside, rank_unit(type)), half = f64_splat(0.5);
    return (central_plan){f64_fma(step, half, f64_select(low_is_near, outside_near, far)),
                          f64_fma(step, half, f64_select(low_is_near, far, outside_near)), step};
}

INLINE void plan_central(const range *sigmas, philox_type type, central_plan *plans, size_t vectors,
                         tile_row spare[4])
{
    /* Sorting the ends lets one-sided intervals skip the far one, whichever side each has open. */
    vf64 *near = spare[2], *far = spare[3];
    for (size_t v = 0; v < vectors; v++) {
        near[v] = f64_min(f64_abs(sigmas[v].low), f64_abs(sigmas[v].high));
        far[v] = f64_max(f64_abs(sigmas[v].low), f64_abs(sigmas[v].high));
    }
    upper_masses(near, vectors, spare);
    upper_masses(far, vectors, spare);
    for (size_t v = 0; v < vectors; v++) {
        plans[v] = plan_from_masses(sigmas[v], near[v], far[v], type);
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

INLINE vf64 central_sigmas(masses beside)
{
    const vf64 below = beside.below, above = beside.above;
    const vf64 product = f64_mul(below, above);
    const vf64 z = within_body(f64_sub(below, above), product);
    if (UNLIKELY(mask_any(f64_less(product, f64_splat(BODY_EDGE))))) {
        return mend_far_lanes(z, below, above);
    }
    return z;
}

/* This finds the masses again, so that no register has to keep them. */
RARELY_CALLED vf64 mend_far_words(vf64 z, central_plan plan, philox_type type,
                                  const uint32_t *words, size_t index)
{
    const masses beside = central_masses(plan, load_rank(words, index, type));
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

/* central_sigmas for a bunch of draws from one distribution. */
INLINE void central_bunch(central_plan plan, philox_type type, const uint32_t *words, size_t index,
                          vf64 *z, int vectors)
{
    vf64 product[BUNCH];
    central_body(plan, type, words, index, product, z, vectors);
    if (UNLIKELY(any_beyond_body(product, vectors))) {
        FOR_EACH_IN_BUNCH (v, vectors) {
            if (any_beyond_body(product + v, 1)) {
                z[v] = mend_far_words(z[v], plan, type, words, index + v * F64_LANES);
            }
        }
    }
}

#endif
