/* Only saved lazy arrays use this. It is uniform_between, but scales `random` in every type. */
#include "families/uniform/scaled_units.h"

static void kernel(real_tile tile) { scale_units(tile, load_unit); }

static const real_method method = {PARAMETERS, kernel};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(scaled_uniform) = {.name = "scaled_uniform", SCALED_UNITS(fill)};
