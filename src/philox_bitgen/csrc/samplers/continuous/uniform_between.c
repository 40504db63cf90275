/* Uniform values on [low, high): low + (high - low) random, as in NumPy. */
#include "families/uniform/scaled_units.h"

/* A `random` of 11 or 8 bits would skip most of the values near 0, and lower the mean. */
INLINE vf64 load_share(const real_tile *tile, size_t index)
{
    if (tile->type == PHILOX_FLOAT64 || tile->type == PHILOX_FLOAT32) {
        return load_unit(tile, index);
    }
    return scale_word(u64_load_words(tile->words + index), 0x1p-32, -0.5);
}

static void kernel(real_tile tile) { scale_units(tile, load_share); }

static const real_method method = {PARAMETERS, kernel, .is_tame = true, .streams = true};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(uniform_between) = {.name = "uniform_between", .quantile = ITSELF, SCALED_UNITS(fill)};
