/* The narrow regime: an interval on which the density changes little.
 *
 * Masses from the normal's distribution function would cancel here. Map the interval to r in
 * [-1, 1], where the density is proportional to exp(-tilt r - bend r^2 / 2), and invert the
 * Taylor series F of its integral. */
#ifndef PHILOX_NORMAL_NARROW_H
#define PHILOX_NORMAL_NARROW_H

#include "families/normal/parameters.h"

#define NARROW_TERMS 11
#define NARROW_HALLEY_STEPS 2

typedef struct {
    vf64 tilt, bend;
    vf64 terms[NARROW_TERMS]; /* F(r) is the sum of terms[n] r^(n + 1) */
    vf64 start, mass;         /* F(-1) and F(1) - F(-1) */
    vf64 low, span;           /* of the interval, in the data's units */
} narrow_plan;

INLINE vf64 narrow_integral(const narrow_plan *plan, vf64 r, vf64 *derivative)
{
    vf64 sum = plan->terms[NARROW_TERMS - 1], slope = f64_splat(0.0);
    UNROLL
    for (int n = NARROW_TERMS - 2; n >= 0; n--) {
        slope = f64_fma(slope, r, sum);
        sum = f64_fma(sum, r, plan->terms[n]);
    }
    *derivative = f64_fma(slope, r, sum);
    return f64_mul(sum, r);
}

INLINE narrow_plan plan_narrow(distribution normal, range sigmas, vf64 width)
{
    narrow_plan plan;
    const vf64 half_width = f64_times(width, 0.5);
    plan.tilt = f64_mul(f64_add(sigmas.low, half_width), half_width);
    plan.bend = f64_mul(half_width, half_width);

    /* The density's coefficients obey (n + 1) c[n + 1] = -tilt c[n] - bend c[n - 1]. */
    vf64 previous = f64_splat(0.0), current = f64_splat(1.0), unused;
    UNROLL
    for (int n = 0; n < NARROW_TERMS; n++) {
        const double reciprocal = 1.0 / (n + 1);
        const vf64 next =
            f64_times(f64_fma(plan.tilt, current, f64_mul(plan.bend, previous)), -reciprocal);
        plan.terms[n] = f64_times(current, reciprocal);
        previous = current;
        current = next;
    }
    plan.start = narrow_integral(&plan, f64_splat(-1.0), &unused);
    plan.mass = f64_sub(narrow_integral(&plan, f64_splat(1.0), &unused), plan.start);

    plan.low = normal.low;
    plan.span = f64_sub(normal.high, normal.low);
    return plan;
}

/* Vector v has the plan plans[v * step]. */
INLINE void narrow_quantiles(const narrow_plan *restrict plans, size_t step, const uint32_t *words,
                             philox_type type, vf64 *results, size_t vectors, tile_row spare[1])
{
    vf64 *targets = spare[0], *r = results;
    for (size_t v = 0; v < vectors; v++) {
        const narrow_plan *plan = plans + v * step;
        const rank draw = load_rank(words, v * F64_LANES, type);
        r[v] = targets[v] = f64_fma(rank_fraction(draw.below, type), plan->mass, plan->start);
    }
    /* F'' / F' is -(tilt + bend r). */
    for (int turn = 0; turn < NARROW_HALLEY_STEPS; turn++) {
        for (size_t v = 0; v < vectors; v++) {
            const narrow_plan *plan = plans + v * step;
            vf64 slope;
            const vf64 excess = f64_sub(narrow_integral(plan, r[v], &slope), targets[v]);
            const vf64 decay = f64_fma(plan->bend, r[v], plan->tilt);
            r[v] = f64_sub(r[v], f64_div(excess, f64_fma(f64_times(excess, 0.5), decay, slope)));
        }
    }
    for (size_t v = 0; v < vectors; v++) {
        const narrow_plan *plan = plans + v * step;
        results[v] = f64_fma(plan->span, f64_times(f64_plus(r[v], 1.0), 0.5), plan->low);
    }
}

#endif
