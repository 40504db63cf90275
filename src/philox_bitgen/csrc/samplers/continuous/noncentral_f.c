/* The F distribution with a noncentral chi-square value on top. */
#include "families/gamma/noncentral.h"
#include "families/gamma/variance_ratio.h"

enum { DFNUM, DFDEN, NONC, PARAMETERS };

static void kernel(real_tile tile)
{
    const gammas tops = draw_noncentral(tile, tile.columns[DFNUM], tile.columns[NONC], tile.rows);
    const column top_shape = shapes_for(tile.columns[DFNUM], tile.count, tile.rows[4]);
    const column bottom_shape = shapes_for(tile.columns[DFDEN], tile.count, tile.rows[5]);
    const gammas bottoms = draw_gammas(tile, 8, bottom_shape, tile.rows + 2);
    put_variance_ratios(tile, tops, top_shape, bottoms, bottom_shape);
}

static const real_method method = {PARAMETERS, kernel, .unbounded_at_infinity = 1 << NONC};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(noncentral_f) = {
    .name = "noncentral_f",
    .parameters = {[DFNUM] = {"dfnum", POSITIVE, 5},
                   [DFDEN] = {"dfden", POSITIVE, 8},
                   [NONC] = {"nonc", NOT_NEGATIVE, 3}},
    REAL_LOOPS(fill, 12, 12, 10),
};
