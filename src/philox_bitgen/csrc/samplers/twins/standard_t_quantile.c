/* The quantile of Student's t, whose square has the F distribution of 1 and df. */
#include "families/beta/quantiles.h"
#include "families/gamma/draws.h"

enum { DF, PARAMETERS };

INLINE beta_interval interval(const real_tile *tile, size_t i)
{
    return whole_beta(f64_splat(0.5), shape_for(load_parameter(tile, DF, i)));
}

INLINE vf64 value(const real_tile *tile, size_t i, vf64 anchor, vf64 offset)
{
    (void)anchor;
    const beta_interval shapes = interval(tile, i);
    const vf64 center = f64_sqrt(f64_div(unlifted_share(shapes.b), unlifted_share(shapes.a)));
    return f64_times_exp(center, f64_splat(1), f64_times(offset, 0.5));
}

static void kernel(real_tile tile)
{
    put_beta_quantiles(tile, (beta_method){PARAMETERS, interval, value, .is_folded = true});
}

static const real_method method = {PARAMETERS, kernel};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(standard_t_quantile) = {
    .name = "standard_t_quantile",
    .quantile = ITSELF,
    .parameters = {[DF] = {"df", POSITIVE, 5}},
    REAL_LOOPS(fill, 2, 1, BETA_QUANTILE_NS),
};
