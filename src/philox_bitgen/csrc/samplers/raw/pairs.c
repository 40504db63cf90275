/* The stream's words, two to a value. Unlike `integers` over all 64 bits, it needs no scratch. */
#include "base/position.h"
#include "frames/tiles.h"

static void join(const void *plan, const tile *tile)
{
    (void)plan;
    /* The words may lie in the result's own memory. */
    for (size_t i = 0, count = tile->count; i < count; i++) {
        const uint64_t pair = join_words(tile->words + 2 * i);
        memcpy((uint64_t *)tile->out + i, &pair, sizeof pair);
    }
}

static void fill(const philox_job *job) { transform_tiles(job, 0, join, NULL); }

SAMPLER(pairs) = {
    .name = "pairs",
    .loops = {{PHILOX_UINT64, 2, fill, COST(2, 0)}},
};
