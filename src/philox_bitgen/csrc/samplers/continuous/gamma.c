/* The gamma distribution. */
#include "families/gamma/draws.h"

enum { SHAPE, SCALE, PARAMETERS };

static void kernel(real_tile tile)
{
    const gammas drawn = draw_gammas(tile, 0, tile.columns[SHAPE], tile.rows);
    FOR_EACH_VECTOR (i, tile.count) {
        put_result(&tile, i, load_scaled(drawn, i, load_parameter(&tile, SCALE, i)));
    }
}

static const real_method method = {
    PARAMETERS, kernel, .unbounded_at_infinity = 1 << SHAPE | 1 << SCALE, .is_tame = true};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(gamma) = {
    .name = "gamma",
    .quantile = "truncated_gamma",
    .standard = "fraction_normal",
    .parameters = {[SHAPE] = {"shape", NOT_NEGATIVE, 2.5}, [SCALE] = {"scale", NOT_NEGATIVE, 1.5}},
    REAL_LOOPS(fill, 4, 4, 3.1),
    .array_cost = COST(0, 1.2),
};
