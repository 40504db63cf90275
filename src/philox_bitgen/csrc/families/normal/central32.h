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

/* Mass beyond this many sigmas changes no bit of a plan. */
#define NEGLIGIBLE_SIGMAS32 10.0f

/* The interval must reach within two sigmas of loc and be half a sigma wide, so it is central. */
INLINE vmask suits_float32(distribution normal, range sigmas)
{
    const vmask is_near =
        mask_and(f64_at_most(sigmas.low, f64_splat(2)), f64_at_most(f64_splat(-2), sigmas.high));
    const vmask is_wide = f64_at_most(f64_splat(0.5), f64_sub(sigmas.high, sigmas.low));
    return mask_and(mask_and(is_near, is_wide), fits_float32(normal.loc, normal.scale));
}

INLINE vf32 upper_mass32(vf32 distance)
{
    const vf32 z = f32_min(distance, f32_splat(NEGLIGIBLE_SIGMAS32));
    const vf32 undamped =
        f32_div(POLYNOMIAL32(MILLS32_NUMERATOR, z), POLYNOMIAL32(MILLS32_DENOMINATOR, z));
    return f32_mul(f32_exp(f32_mul(f32_times(z, -0.5f), z)), undamped);
}

/* As plan_central, for bounds in sigmas. */
INLINE central32_plan plan_central32(vf32 low, vf32 high)
{
    /* Mirror the interval, if that makes its lower bound the nearer one. */
    const vf32 mirrored = f32_negate(high), near = f32_max(low, mirrored);
    const vf32 far = f32_negate(f32_min(low, mirrored));
    const vf32 smaller_side = upper_mass32(f32_abs(near));
    const vf32 larger_side = f32_sub(f32_splat(1), smaller_side);
    const vf32 past_far =
        f32_any_less(far, f32_splat(NEGLIGIBLE_SIGMAS32)) ? upper_mass32(far) : f32_splat(0);

    const vu32 holds_loc = u32_and(f32_to_bits(near), u32_splat(SIGN_BIT32));
    const vf32 before_near = f32_if_zero(holds_loc, larger_side, smaller_side);
    const vf32 inside = f32_sub(f32_if_zero(holds_loc, smaller_side, larger_side), past_far);
    const vu32 is_mirrored = u32_xor(f32_to_bits(near), f32_to_bits(low));
    const vf32 step = f32_times(inside, 0x1p-32f), half = f32_splat(0.5f);
    return (central32_plan){f32_fma(step, half, f32_if_zero(is_mirrored, before_near, past_far)),
                            f32_fma(step, half, f32_if_zero(is_mirrored, past_far, before_near)),
                            step};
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
