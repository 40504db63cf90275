/* The chi-square distribution's quantile: twice that of a gamma of shape df / 2. */
#include "families/beta/quantiles.h"
#include "families/gamma/draws.h"

enum { DF, PARAMETERS };

INLINE beta_interval interval(const real_tile *tile, size_t i)
{
    return whole_beta(shape_for(load_parameter(tile, DF, i)), f64_splat(HUGE_SHAPE));
}

INLINE vf64 value(const real_tile *tile, size_t i, vf64 anchor, vf64 offset)
{
    (void)anchor;
    return f64_times_exp(lifted(shape_for(load_parameter(tile, DF, i))), f64_splat(2), offset);
}

static void kernel(real_tile tile)
{
    put_beta_quantiles(tile, (beta_method){PARAMETERS, interval, value});
}

static const real_method method = {PARAMETERS, kernel, .unbounded_at_infinity = 1 << DF};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(chisquare_quantile) = {
    .name = "chisquare_quantile",
    .quantile = ITSELF,
    .parameters = {[DF] = {"df", POSITIVE, 5}},
    REAL_LOOPS(fill, 2, 1, BETA_QUANTILE_NS),
};
