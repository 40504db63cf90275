/* The central regime in float32 arithmetic, at twice the lanes, for the distributions on which
 * that is accurate enough. */
#ifndef PHILOX_NORMAL_CENTRAL32_H
#define PHILOX_NORMAL_CENTRAL32_H

#include "families/normal/central.h"
#include "frames/floats.h"

typedef struct {
    vf32 below, above, step;
} central32_plan;

typedef struct {
    vf32 below, above;
} masses32;

/* The interval must reach within one sigma of loc and be half a sigma wide. Such a one is central.
 */
INLINE vmask suits_float32(distribution normal, range sigmas)
{
    const vmask shape = mask_and(f64_at_most(steepness(sigmas), f64_splat(1.0)),
                                 f64_at_most(f64_splat(0.5), f64_sub(sigmas.high, sigmas.low)));
    return mask_and(shape, fits_float32(normal.loc, normal.scale));
}

RARELY_CALLED vf32 mend_far_lanes32(vf32 z, vf32 below, vf32 above)
{
    float zs[F32_LANES], belows[F32_LANES], aboves[F32_LANES];
    f32_store(zs, z);
    f32_store(belows, below);
    f32_store(aboves, above);
    for (int i = 0; i < F32_LANES; i += F64_LANES) {
        const vf64 low = f64_load_floats(belows + i), high = f64_load_floats(aboves + i);
        if (mask_any(f64_below(f64_mul(low, high), BODY_EDGE))) {
            f64_store_floats(zs + i, mend_far_lanes(f64_load_floats(zs + i), low, high));
        }
    }
    return f32_load(zs);
}

INLINE masses32 central32_masses(central32_plan plan, vu32 k)
{
    return (masses32){f32_fma(f32_from_u32(k), plan.step, plan.below),
                      f32_fma(f32_from_u32(u32_not(k)), plan.step, plan.above)};
}

INLINE void central32_bunch(const masses32 *beside, vf32 *z, int vectors)
{
    vf32 gap[BUNCH], product[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        gap[v] = f32_sub(beside[v].below, beside[v].above);
        product[v] = f32_mul(beside[v].below, beside[v].above);
    }
    bunch_within_body32(gap, product, z, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        /* The margin covers the rounding of the product. Without it, a lane at the very edge would
         * be mended or not depending on its neighbours. */
        if (UNLIKELY(f32_any_less(product[v], f32_splat((float)(BODY_EDGE * 1.001))))) {
            z[v] = mend_far_lanes32(z[v], beside[v].below, beside[v].above);
        }
    }
}

INLINE vf32 central32_quantile(masses32 beside, vf32 loc, vf32 scale)
{
    vf32 z;
    central32_bunch(&beside, &z, 1);
    return f32_fma(scale, z, loc);
}

/* The quantiles of a bunch of words, for one distribution. */
INLINE void central32_quantiles(central32_plan plan, vf32 loc, vf32 scale, const uint32_t *words,
                                vf32 *x, int vectors)
{
    masses32 beside[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        beside[v] = central32_masses(plan, u32_load(words + v * F32_LANES));
    }
    central32_bunch(beside, x, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        x[v] = f32_fma(scale, x[v], loc);
    }
}

#endif
