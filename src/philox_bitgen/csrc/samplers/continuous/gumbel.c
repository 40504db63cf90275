/* The Gumbel distribution's quantile: loc - scale log(-log u). */
#include "families/fractions.h"

enum { LOC, SCALE, PARAMETERS };

static void kernel(real_tile tile)
{
    prepare_logs(&tile, log_below);
    FOR_EACH_VECTOR (i, tile.count) {
        prepare_log(tile.rows, i, start_log(f64_negate(load_log(tile.rows, i))));
    }
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 standard = f64_negate(load_log(tile.rows, i));
        put_result(&tile, i, located(&tile, i, standard));
    }
}

static const real_method method = {PARAMETERS, kernel,
                                   .unbounded_at_infinity = 1 << LOC | 1 << SCALE};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(gumbel) = {
    .name = "gumbel",
    .parameters = {[LOC] = {"loc", ANY_REAL, 0.3}, [SCALE] = {"scale", NOT_NEGATIVE, 1.5}},
    REAL_LOOPS(fill, 2, 1, 0.9),
};
