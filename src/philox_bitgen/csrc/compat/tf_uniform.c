/* TensorFlow's uniform values on [0, 1). Each type takes as many bits as its fraction has. */
#include "compat/box_muller.h"
#include "frames/tiles.h"
#include "math/formats.h"

INLINE void units(const uint32_t *words, int bits, float *out, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        out[i] = unit_from_low_bits(words[i], bits);
    }
}

static void transform(const void *plan, const tile *tile)
{
    const philox_type type = *(const philox_type *)plan;
    if (type == PHILOX_FLOAT64) {
        double *out = tile->out;
        for (size_t i = 0; i < tile->count; i++) {
            out[i] = unit_from_pair(tile->words + 2 * i);
        }
    } else if (type == PHILOX_FLOAT32) {
        units(tile->words, 23, tile->out, tile->count);
    } else {
        units(tile->words, type == PHILOX_FLOAT16 ? 10 : 7, tile->scratch, tile->count);
        store_narrowed(tile->out, tile->scratch, tile->count, type);
    }
}

static void fill(const philox_job *job) { transform_tiles(job, 0, transform, &job->type); }

SAMPLER(tf_uniform) = {
    .name = "tf_uniform",
    .loops = {{PHILOX_FLOAT32, 1, fill, COST(1.1, 0)},
              {PHILOX_FLOAT64, 2, fill, COST(2.2, 0)},
              {PHILOX_FLOAT16, 1, fill, COST(1.3, 0)},
              {PHILOX_BFLOAT16, 1, fill, COST(1.3, 0)}},
    .scratch_bytes = TILE_VALUES * sizeof(float),
};
