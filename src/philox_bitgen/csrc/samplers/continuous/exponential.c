/* The exponential distribution's quantile. */
#include "families/fractions.h"

enum { SCALE, PARAMETERS };

static void kernel(real_tile tile)
{
    prepare_logs(&tile, log_above);
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 standard = f64_negate(load_log(tile.rows, i));
        put_result(&tile, i, f64_mul(load_parameter(&tile, SCALE, i), standard));
    }
}

static const real_method method = {PARAMETERS, kernel, .unbounded_at_infinity = 1 << SCALE};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(exponential) = {
    .name = "exponential",
    .parameters = {[SCALE] = {"scale", NOT_NEGATIVE, 1.5}},
    REAL_LOOPS(fill, 2, 1, 0.5),
};
