/* The lognormal distribution's quantile. */
#include "families/fractions.h"
#include "math/wide.h"

enum { MEAN, SIGMA, PARAMETERS };

static void kernel(real_tile tile)
{
    FOR_EACH_VECTOR (i, tile.count) {
        prepare_normal(tile.rows, i, load_fraction(&tile, i));
    }
    finish_normals(tile.rows, tile.count);
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 y = located(&tile, i, f64_load(tile.rows[0] + i));
        put_result(&tile, i, f64_any_exp(y));
    }
}

static const real_method method = {PARAMETERS, kernel,
                                   .unbounded_at_infinity = 1 << MEAN | 1 << SIGMA};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(lognormal) = {
    .name = "lognormal",
    .parameters = {[MEAN] = {"mean", ANY_REAL, 0.3}, [SIGMA] = {"sigma", NOT_NEGATIVE, 1.5}},
    REAL_LOOPS(fill, 2, 1, 1.7),
};
