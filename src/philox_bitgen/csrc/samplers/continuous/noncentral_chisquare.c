/* The noncentral chi-square distribution. */
#include "families/gamma/noncentral.h"

enum { DF, NONC, PARAMETERS };

static void kernel(real_tile tile)
{
    const gammas halves = draw_noncentral(tile, tile.columns[DF], tile.columns[NONC], tile.rows);
    FOR_EACH_VECTOR (i, tile.count) {
        put_result(&tile, i, load_scaled(halves, i, f64_splat(2)));
    }
}

static const real_method method = {PARAMETERS, kernel,
                                   .unbounded_at_infinity = 1 << DF | 1 << NONC};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(noncentral_chisquare) = {
    .name = "noncentral_chisquare",
    .parameters = {[DF] = {"df", POSITIVE, 5}, [NONC] = {"nonc", NOT_NEGATIVE, 3}},
    REAL_LOOPS(fill, 8, 8, 7.2),
};
