/* The logistic distribution's quantile: loc + scale log(u / (1 - u)). */
#include "families/fractions.h"

enum { LOC, SCALE, PARAMETERS };

static void kernel(real_tile tile)
{
    double *odds = tile.rows[0];
    FOR_EACH_VECTOR (i, tile.count) {
        const fraction u = load_fraction(&tile, i);
        f64_store(odds + i, f64_div(mass_below(u), mass_above(u)));
    }
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 standard = f64_log(f64_load(odds + i));
        put_result(&tile, i, located(&tile, i, standard));
    }
}

static const real_method method = {PARAMETERS, kernel,
                                   .unbounded_at_infinity = 1 << LOC | 1 << SCALE};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(logistic) = {
    .name = "logistic",
    .parameters = {[LOC] = {"loc", ANY_REAL, 0.3}, [SCALE] = {"scale", NOT_NEGATIVE, 1.5}},
    REAL_LOOPS(fill, 2, 1, 0.6),
};
