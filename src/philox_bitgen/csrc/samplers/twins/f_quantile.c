/* The F distribution's quantile: a beta's odds, over those of its peak. */
#include "families/beta/quantiles.h"
#include "families/gamma/draws.h"

enum { DFNUM, DFDEN, PARAMETERS };

INLINE beta_interval interval(const real_tile *tile, size_t i)
{
    return whole_beta(shape_for(load_parameter(tile, DFNUM, i)),
                      shape_for(load_parameter(tile, DFDEN, i)));
}

INLINE vf64 value(const real_tile *tile, size_t i, vf64 anchor, vf64 offset)
{
    (void)anchor;
    /* A smaller shape has an offset that outweighs any factor. */
    const vf64 top_share = f64_max(unlifted_share(interval(tile, i).a), f64_splat(TINY_SHAPE));
    return f64_times_exp(unlifted_share(interval(tile, i).b), f64_inverse(top_share), offset);
}

static void kernel(real_tile tile)
{
    put_beta_quantiles(tile, (beta_method){PARAMETERS, interval, value});
}

static const real_method method = {PARAMETERS, kernel};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(f_quantile) = {
    .name = "f_quantile",
    .quantile = ITSELF,
    .parameters = {[DFNUM] = {"dfnum", POSITIVE, 5}, [DFDEN] = {"dfden", POSITIVE, 8}},
    REAL_LOOPS(fill, 2, 1, BETA_QUANTILE_NS),
};
