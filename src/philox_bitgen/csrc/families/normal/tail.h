/* The tail regime: an interval more than TAIL_DISTANCE sigmas from loc.
 *
 * loc + scale z would cancel here, so solve for the offset t from the near bound, in units of
 * scale / a, where a is that bound's distance in sigmas. With z = a + t / a,
 *
 *     g(t) = -log(Q(z) / Q(a)) = t + t^2 / (2 a^2) + log(h(t) / h(0)),
 *
 * where h = g' = phi(z) / (a Q(z)) is the hazard. Nothing in it overflows or underflows as a
 * grows: it tends to the exponential distribution. */
#ifndef PHILOX_NORMAL_TAIL_H
#define PHILOX_NORMAL_TAIL_H

#include "families/normal/parameters.h"

/* Beyond these, a larger distance or width changes no bit of t. */
#define FARTHEST_SIGMAS 1e50
#define WIDEST_OFFSET 100.0
#define TAIL_HALLEY_STEPS 2

typedef struct {
    vmask above_loc;
    vf64 near_bound;
    vf64 unit;             /* scale / a, signed to point away from loc */
    vf64 curvature, pivot; /* 1 / a^2 and MILLS_PIVOT / a */
    vf64 near_hazard;      /* h(0) */
    vf64 beyond, inside;   /* the shares of Q(a) past the far bound and before it */
} tail_plan;

INLINE vf64 hazard(const tail_plan *plan, vf64 t)
{
    const vf64 shifted = f64_add(f64_fma(plan->curvature, t, f64_splat(1.0)), plan->pivot);
    const vf64 y = f64_fma(f64_div(plan->pivot, shifted), f64_splat(-2.0), f64_splat(1.0));
    return f64_div(shifted, SPLIT_POLYNOMIAL(MILLS, y));
}

/* t + t^2 / (2 a^2) + term */
INLINE vf64 density_decay(const tail_plan *plan, vf64 t, vf64 term)
{
    return f64_fma(f64_mul(f64_times(plan->curvature, 0.5), t), t, f64_add(t, term));
}

INLINE tail_plan plan_tail(distribution normal, range sigmas, vf64 width)
{
    /* The lower limits matter only in lanes of other regimes, and keep those finite. */
    const vf64 distance = f64_max(steepness(sigmas), f64_splat(TAIL_DISTANCE));
    const vf64 far =
        f64_clamp(f64_mul(width, distance), f64_splat(NARROW_WIDTH), f64_splat(WIDEST_OFFSET));
    const vf64 inverse = f64_div(f64_splat(1.0), f64_min(distance, f64_splat(FARTHEST_SIGMAS)));

    tail_plan plan;
    plan.above_loc = f64_less(f64_splat(0.0), sigmas.low);
    plan.near_bound = f64_select(plan.above_loc, normal.low, normal.high);
    plan.unit = f64_div(normal.scale, f64_select(plan.above_loc, distance, f64_negate(distance)));
    plan.curvature = f64_mul(inverse, inverse);
    plan.pivot = f64_times(inverse, MILLS_PIVOT);
    plan.near_hazard = hazard(&plan, f64_splat(0.0));
    plan.beyond = f64_splat(0);
    if (mask_any(f64_below(far, WIDEST_OFFSET))) {
        plan.beyond = f64_mul(f64_exp(f64_negate(density_decay(&plan, far, f64_splat(0.0)))),
                              f64_div(plan.near_hazard, hazard(&plan, far)));
    }
    plan.inside = f64_sub(f64_splat(1.0), plan.beyond);
    return plan;
}

/* The value of g at the result. */
INLINE vf64 tail_target(const tail_plan *plan, rank draw, philox_type type)
{
    const vf64 from_near = rank_fraction(f64_select(plan->above_loc, draw.below, draw.above), type);
    const vf64 from_far = rank_fraction(f64_select(plan->above_loc, draw.above, draw.below), type);
    /* The logarithm would round the smallest ranks onto the bound itself. */
    const vf64 passed = f64_mul(from_near, plan->inside);
    return f64_select(f64_less(passed, f64_splat(0x1p-30)), passed,
                      f64_negate(f64_log(f64_fma(from_far, plan->inside, plan->beyond))));
}

/* Vector v has the plan plans[v * step]. */
INLINE void tail_quantiles(const tail_plan *restrict plans, size_t step, const uint32_t *words,
                           philox_type type, vf64 *results, size_t vectors, tile_row spare[3])
{
    vf64 *targets = spare[0], *slopes = spare[1], *logs = spare[2], *t = results;
    for (size_t v = 0; v < vectors; v++) {
        const tail_plan *plan = plans + v * step;
        targets[v] = tail_target(plan, load_rank(words, v * F64_LANES, type), type);
    }
    /* Start where h(0) t + t^2 / (2 a^2) meets the target. */
    for (size_t v = 0; v < vectors; v++) {
        const tail_plan *plan = plans + v * step;
        const vf64 twice = f64_add(targets[v], targets[v]), start = plan->near_hazard;
        const vf64 root = f64_sqrt(f64_fma(plan->curvature, twice, f64_mul(start, start)));
        t[v] = f64_div(twice, f64_add(start, root));
    }
    for (int turn = 0; turn < TAIL_HALLEY_STEPS; turn++) {
        for (size_t v = 0; v < vectors; v++) {
            const tail_plan *plan = plans + v * step;
            slopes[v] = hazard(plan, t[v]);
        }
        for (size_t v = 0; v < vectors; v++) {
            const tail_plan *plan = plans + v * step;
            logs[v] = f64_log(f64_div(slopes[v], plan->near_hazard));
        }
        /* g'' / g' is h - z / a. */
        for (size_t v = 0; v < vectors; v++) {
            const tail_plan *plan = plans + v * step;
            const vf64 excess = f64_add(density_decay(plan, t[v], f64_negate(targets[v])), logs[v]);
            const vf64 bend = f64_sub(slopes[v], f64_fma(plan->curvature, t[v], f64_splat(1.0)));
            t[v] =
                f64_sub(t[v], f64_div(excess, f64_fma(f64_times(excess, -0.5), bend, slopes[v])));
        }
    }
    for (size_t v = 0; v < vectors; v++) {
        const tail_plan *plan = plans + v * step;
        results[v] = f64_fma(plan->unit, t[v], plan->near_bound);
    }
}

#endif
