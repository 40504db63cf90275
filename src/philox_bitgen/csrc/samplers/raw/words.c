/* The stream's words, one to a value. */
#include "frames/tiles.h"

static void widen(const void *plan, const tile *tile)
{
    (void)plan;
    const uint32_t *words = tile->words;
    uint64_t *out = tile->out;
    for (size_t i = 0, count = tile->count; i < count; i++) {
        out[i] = words[i];
    }
}

static void keep(const void *plan, const tile *tile)
{
    (void)plan;
    if (tile->words != tile->out) {
        memcpy(tile->out, tile->words, tile->count * sizeof tile->words[0]);
    }
}

static void fill_wide(const philox_job *job) { transform_tiles(job, 0, widen, NULL); }
static void fill(const philox_job *job) { transform_tiles(job, 0, keep, NULL); }

SAMPLER(words) = {
    .name = "words",
    .loops = {{PHILOX_UINT32, 1, fill, COST(1, 0)}, {PHILOX_UINT64, 1, fill_wide, COST(1.3, 0)}},
};
