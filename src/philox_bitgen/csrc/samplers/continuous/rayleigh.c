/* The Rayleigh distribution's quantile: scale sqrt(-2 log(1 - u)). */
#include "families/fractions.h"

enum { SCALE, PARAMETERS };

static void kernel(real_tile tile)
{
    prepare_logs(&tile, log_above);
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 standard = f64_sqrt(f64_times(load_log(tile.rows, i), -2));
        put_result(&tile, i, f64_mul(load_parameter(&tile, SCALE, i), standard));
    }
}

static const real_method method = {PARAMETERS, kernel, .unbounded_at_infinity = 1 << SCALE};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(rayleigh) = {
    .name = "rayleigh",
    .parameters = {[SCALE] = {"scale", NOT_NEGATIVE, 1.5}},
    REAL_LOOPS(fill, 2, 1, 0.6),
};
