/* The standard normal that gamma and log-normal values start from, so that compiled loops can draw
 * it ahead. Its last bits differ from those of `normal`. */
#include "families/fractions.h"

static void kernel(real_tile tile) { normals_of_fractions(&tile, tile.results); }

static const real_method method = {0, kernel, .is_tame = true};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(fraction_normal) = {
    .name = "fraction_normal",
    .loops = {{PHILOX_FLOAT64, 2, fill, COST(2, 1.6)}},
    .scratch_bytes = sizeof(real_scratch),
};
