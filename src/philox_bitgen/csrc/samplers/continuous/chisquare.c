/* The chi-square distribution: twice a gamma value of shape df / 2. */
#include "families/gamma/draws.h"

enum { DF, PARAMETERS };

static void kernel(real_tile tile)
{
    const column shape = shapes_for(tile.columns[DF], tile.count, tile.rows[2]);
    const gammas drawn = draw_gammas(tile, 0, shape, tile.rows);
    FOR_EACH_VECTOR (i, tile.count) {
        put_result(&tile, i, load_scaled(drawn, i, f64_splat(2)));
    }
}

static const real_method method = {PARAMETERS, kernel, .unbounded_at_infinity = 1 << DF,
                                   .is_tame = true};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(chisquare) = {
    .name = "chisquare",
    .quantile = "chisquare_quantile",
    .standard = "fraction_normal",
    .parameters = {[DF] = {"df", POSITIVE, 5}},
    REAL_LOOPS(fill, 4, 4, 3.1),
    .array_cost = COST(0, 1.3),
};
