/* The F distribution: the ratio of two chi-square values, each over its degrees of freedom. */
#include "families/gamma/variance_ratio.h"

enum { DFNUM, DFDEN, PARAMETERS };

static void kernel(real_tile tile)
{
    const column top_shape = shapes_for(tile.columns[DFNUM], tile.count, tile.rows[4]);
    const column bottom_shape = shapes_for(tile.columns[DFDEN], tile.count, tile.rows[5]);
    const gammas tops = draw_gammas(tile, 0, top_shape, tile.rows);
    const gammas bottoms = draw_gammas(tile, 4, bottom_shape, tile.rows + 2);
    put_variance_ratios(tile, tops, top_shape, bottoms, bottom_shape);
}

static const real_method method = {PARAMETERS, kernel};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(f) = {
    .name = "f",
    .quantile = "f_quantile",
    .parameters = {[DFNUM] = {"dfnum", POSITIVE, 5}, [DFDEN] = {"dfden", POSITIVE, 8}},
    REAL_LOOPS(fill, 8, 8, 6.5),
    .array_cost = COST(0, 1.6),
};
