/* The Laplace distribution's quantile. */
#include "families/fractions.h"

enum { LOC, SCALE, PARAMETERS };

static void kernel(real_tile tile)
{
    double *sides = tile.rows[2];
    FOR_EACH_VECTOR (i, tile.count) {
        const fraction u = load_fraction(&tile, i);
        prepare_log(tile.rows, i, start_log(f64_times(f64_min(mass_below(u), mass_above(u)), 2)));
        f64_store(sides + i, past_median(u));
    }
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 standard = f64_copy_sign(load_log(tile.rows, i), f64_load(sides + i));
        put_result(&tile, i, located(&tile, i, standard));
    }
}

static const real_method method = {PARAMETERS, kernel,
                                   .unbounded_at_infinity = 1 << LOC | 1 << SCALE};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(laplace) = {
    .name = "laplace",
    .parameters = {[LOC] = {"loc", ANY_REAL, 0.3}, [SCALE] = {"scale", NOT_NEGATIVE, 1.5}},
    REAL_LOOPS(fill, 2, 1, 0.6),
};
