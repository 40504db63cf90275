/* The power distribution's quantile: u^(1 / a). */
#include "families/fractions.h"
#include "math/wide.h"

enum { A, PARAMETERS };

static void kernel(real_tile tile)
{
    const column powers = quotients(1, tile.columns[A], tile.count, tile.rows[2]);
    prepare_logs(&tile, log_below);
    const double *exponents = scale_logs(&tile, powers);
    FOR_EACH_VECTOR (i, tile.count) {
        put_result(&tile, i, f64_any_exp(f64_load(exponents + i)));
    }
}

static const real_method method = {PARAMETERS, kernel};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(power) = {
    .name = "power",
    .parameters = {[A] = {"a", POSITIVE, 2.5}},
    REAL_LOOPS(fill, 2, 1, 0.9),
};
