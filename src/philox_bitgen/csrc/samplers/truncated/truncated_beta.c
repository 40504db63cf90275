/* The quantile of a beta distribution that is cut to an interval. */
#include "families/beta/quantiles.h"

enum { A, B, LOW, HIGH, PARAMETERS };

INLINE range within_support(vf64 low, vf64 high)
{
    return (range){f64_max(low, f64_splat(0)), f64_min(high, f64_splat(1))};
}

INLINE range load_bounds(const real_tile *tile, size_t i)
{
    return within_support(load_parameter(tile, LOW, i), load_parameter(tile, HIGH, i));
}

INLINE beta_interval interval(const real_tile *tile, size_t i)
{
    const vf64 a = load_finite(tile, A, i), b = load_finite(tile, B, i);
    const range x = load_bounds(tile, i), y = {f64_from(1, x.low), f64_from(1, x.high)};
    const range offsets = {log_of_quotient(x.low, lifted(b), y.low, lifted(a)),
                           log_of_quotient(x.high, lifted(b), y.high, lifted(a))};
    const vf64 excess = f64_div(f64_div(f64_sub(x.high, x.low), x.low), y.high);
    beta_interval between = beta_between(a, b, offsets, excess);
    between.least_x = x.low;
    return between;
}

INLINE vf64 value(const real_tile *tile, size_t i, vf64 anchor, vf64 offset)
{
    const vf64 a = load_parameter(tile, A, i), b = load_parameter(tile, B, i);
    const range bounds = load_bounds(tile, i);
    const vf64 top = at_anchor(anchor, bounds, lifted(a));
    const vf64 bottom = f64_select(f64_is(anchor, 0), lifted(b), f64_from(1, top));
    const vf64 odds = f64_times_exp(top, f64_inverse(bottom), offset);
    const vf64 x = f64_select(is_next_to_bound(anchor, offset),
                              f64_fma(f64_mul(top, bottom), offset, top), f64_share_of_odds(odds));
    /* Two infinite shapes have no limit. */
    return f64_select(f64_is(f64_min(a, b), INFINITY), plain_nan(), within_bounds(tile, x, bounds));
}

static void kernel(real_tile tile)
{
    put_beta_quantiles(tile, (beta_method){PARAMETERS, interval, value});
}

static const real_method method = {PARAMETERS, kernel, .is_tame = true};

static void fill(const philox_job *job) { fill_reals(job, &method); }

static vmask holding_no_beta(vf64 low, vf64 high, philox_type type)
{
    const range bounds = within_support(low, high);
    return holding_no_value(bounds.low, bounds.high, type);
}

static bool bounds_hold_a_value(const philox_job *job)
{
    return no_pair_is(holding_no_beta, job, LOW, HIGH);
}

static double extra_cost(const philox_job *job) { return beta_bounds_cost(job, 1); }

SAMPLER(truncated_beta) = {
    .name = "truncated_beta",
    .quantile = ITSELF,
    .parameters = {[A] = {"a", POSITIVE, 2},
                   [B] = {"b", POSITIVE, 3},
                   [LOW] = {"low", NOT_NAN, 0.125, .absent = 0},
                   [HIGH] = {"high", NOT_NAN, 0.75, .absent = 1}},
    .rules = {{"low and high must have a %s between them that is from 0 to 1",
               bounds_hold_a_value,
               {[LOW] = PHILOX_LOWER, [HIGH] = PHILOX_UPPER}}},
    REAL_LOOPS(fill, 2, 1, BETA_QUANTILE_NS),
    .extra_cost = extra_cost,
};
