/* The Lomax distribution's quantile, (1 - u)^(-1 / a) - 1. NumPy calls it Pareto's. */
#include "families/fractions.h"
#include "math/wide.h"

enum { A, PARAMETERS };

static void kernel(real_tile tile)
{
    const column powers = quotients(-1, tile.columns[A], tile.count, tile.rows[2]);
    prepare_logs(&tile, log_above);
    const double *exponents = scale_logs(&tile, powers);
    FOR_EACH_VECTOR (i, tile.count) {
        put_result(&tile, i, f64_any_expm1(f64_load(exponents + i)));
    }
}

static const real_method method = {PARAMETERS, kernel};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(pareto) = {
    .name = "pareto",
    .parameters = {[A] = {"a", POSITIVE, 2.5}},
    REAL_LOOPS(fill, 2, 1, 0.9),
};
