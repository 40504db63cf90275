/* The quantile of a gamma distribution that is cut to an interval. */
#include "families/beta/quantiles.h"

enum { SHAPE, SCALE, LOW, HIGH, PARAMETERS };

INLINE range load_bounds(const real_tile *tile, size_t i)
{
    return (range){f64_max(load_parameter(tile, LOW, i), f64_splat(0)),
                   load_parameter(tile, HIGH, i)};
}

INLINE beta_interval interval(const real_tile *tile, size_t i)
{
    const vf64 shape = load_finite(tile, SHAPE, i), scale = load_finite(tile, SCALE, i);
    const vf64 one = f64_splat(1);
    const range x = load_bounds(tile, i);
    const range offsets = {log_of_quotient(x.low, one, lifted(shape), scale),
                           log_of_quotient(x.high, one, lifted(shape), scale)};
    return beta_between(shape, f64_splat(HUGE_SHAPE), offsets,
                        f64_div(f64_sub(x.high, x.low), x.low));
}

INLINE vf64 value(const real_tile *tile, size_t i, vf64 anchor, vf64 offset)
{
    const vf64 shape = load_parameter(tile, SHAPE, i), scale = load_parameter(tile, SCALE, i);
    const range bounds = load_bounds(tile, i);
    const vf64 unit = f64_select(f64_is(anchor, 0), scale, f64_splat(1));
    const vf64 start = at_anchor(anchor, bounds, lifted(shape));
    const vf64 x = f64_select(is_next_to_bound(anchor, offset), f64_fma(start, offset, start),
                              f64_times_exp(start, unit, offset));
    const vf64 mean = f64_mul(shape, scale);
    const vmask is_infinite = f64_is(f64_max(shape, scale), INFINITY);
    const vf64 kept =
        within_bounds(tile, f64_or_zero(f64_above(f64_min(shape, scale), 0), x), bounds);
    return f64_select(mask_and(is_infinite, f64_is(bounds.high, INFINITY)), mean, kept);
}

static void kernel(real_tile tile)
{
    put_beta_quantiles(tile, (beta_method){PARAMETERS, interval, value});
}

static const real_method method = {PARAMETERS, kernel,
                                   .unbounded_at_infinity = 1 << SHAPE | 1 << SCALE};

static void fill(const philox_job *job) { fill_reals(job, &method); }

static vmask holding_no_gamma(vf64 low, vf64 high, philox_type type)
{
    return holding_no_value(f64_max(low, f64_splat(0)), high, type);
}

static bool bounds_hold_a_value(const philox_job *job)
{
    return no_pair_is(holding_no_gamma, job, LOW, HIGH);
}

static bool shape_reaches_low(const philox_job *job)
{
    return no_pair_is(leaving_out_zero, job, SHAPE, LOW);
}

static bool scale_reaches_low(const philox_job *job)
{
    return no_pair_is(leaving_out_zero, job, SCALE, LOW);
}

static double extra_cost(const philox_job *job) { return beta_bounds_cost(job, INFINITY); }

SAMPLER(truncated_gamma) = {
    .name = "truncated_gamma",
    .quantile = ITSELF,
    .parameters = {[SHAPE] = {"shape", NOT_NEGATIVE, 2.5},
                   [SCALE] = {"scale", NOT_NEGATIVE, 1.5},
                   [LOW] = {"low", NOT_NAN, 1, .absent = 0},
                   [HIGH] = {"high", NOT_NAN, 6, .absent = INFINITY}},
    .rules = {{"low and high must have a finite %s between them that is not negative",
               bounds_hold_a_value,
               {[LOW] = PHILOX_LOWER, [HIGH] = PHILOX_UPPER}},
              {"low must not be above 0 if shape is 0",
               shape_reaches_low,
               {[SHAPE] = PHILOX_UPPER, [LOW] = PHILOX_LOWER}},
              {"low must not be above 0 if scale is 0",
               scale_reaches_low,
               {[SCALE] = PHILOX_UPPER, [LOW] = PHILOX_LOWER}}},
    REAL_LOOPS(fill, 2, 1, BETA_QUANTILE_NS),
    .extra_cost = extra_cost,
};
