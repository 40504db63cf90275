/* The logarithm of a standard gamma value. */
#include "families/gamma/draws.h"

enum { SHAPE, PARAMETERS };

static void kernel(real_tile tile)
{
    const gammas drawn = draw_gammas(tile, 0, tile.columns[SHAPE], tile.rows);
    FOR_EACH_VECTOR (i, tile.count) {
        put_result(&tile, i,
                   f64_add(f64_any_log(f64_load(drawn.bulk + i)), load_gamma_log(drawn, i)));
    }
}

static const real_method method = {PARAMETERS, kernel, .unbounded_at_infinity = 1 << SHAPE,
                                   .unbounded_at_zero = 1 << SHAPE};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(loggamma) = {
    .name = "loggamma",
    .standard = "fraction_normal",
    .parameters = {[SHAPE] = {"shape", NOT_NEGATIVE, 2.5}},
    REAL_LOOPS(fill, 4, 4, 3.5),
    .array_cost = COST(0, 1.4),
};
