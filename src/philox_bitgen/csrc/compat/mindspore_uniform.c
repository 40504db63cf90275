/* MindSpore 2.x's Uniform initializer. */
#include "frames/tiles.h"

enum { LOW, HIGH };

static void transform(const void *plan, const tile *tile)
{
    const philox_argument *arguments = plan;
    const double low = arguments[LOW].real, high = arguments[HIGH].real;
    float *out = tile->out;
    for (size_t i = 0; i < tile->count; i++) {
        out[i] = (float)((high - low) * (tile->words[i] * 0x1p-32) + low);
    }
}

static void fill(const philox_job *job) { transform_tiles(job, 0, transform, job->arguments); }

SAMPLER(mindspore_uniform) = {
    .name = "mindspore_uniform",
    .parameters = {[LOW] = {"low", NOT_NAN, -1}, [HIGH] = {"high", NOT_NAN, 2}},
    .loops = {{PHILOX_FLOAT32, 1, fill, COST(1.5, 0)}},
    .scalars_only = true,
};
