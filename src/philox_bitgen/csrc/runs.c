#include "runs.h"

#include <string.h>

#include "compiler.h"

/* Runs up to this long share a batch; a longer one gets batches of its own. */
#define SHORT_RUN_WORDS 60
#define BUFFER_WORDS (PHILOX_RUN_BUFFER_BATCHES * PHILOX_BATCH_WORDS)

static philox_position take_run_start(philox_layout *layout)
{
    philox_uint128 words = {0, 0};
    for (size_t axis = 0; axis < layout->axes; axis++) {
        const uint64_t coordinate = *layout->coordinates++;
        philox_uint128 distance = uint128_product(coordinate, layout->strides[axis].low);
        distance.high += coordinate * layout->strides[axis].high;
        words = uint128_add(words, distance);
    }
    return position_after(layout->origin, words);
}

/* Read as many whole runs as fit both `count` and one batch. Return the number of words. */
static size_t read_short_runs(philox_runs *runs, uint32_t *words, size_t count)
{
    CACHE_ALIGNED uint32_t blocks[PHILOX_BATCH_WORDS] = {0};
    size_t starts[PHILOX_BATCH_BLOCKS], taken = 0, used = 0;
    const size_t length = runs->layout.run_words, most_blocks = (length + 6) / 4;
    for (; (taken + 1) * length <= count && used + most_blocks <= PHILOX_BATCH_BLOCKS; taken++) {
        const philox_position start = take_run_start(&runs->layout);
        starts[taken] = 4 * used + start.offset;
        for (size_t i = 0; 4 * i < start.offset + length; i++) {
            uint128_to_words(uint128_add(start.counter, uint128_from(i)), blocks + 4 * used++);
        }
    }
    runs->kernels->scattered_blocks(runs->layout.origin.key, blocks, 1);
    for (size_t run = 0; run < taken; run++) {
        memcpy(words + run * length, blocks + starts[run], length * sizeof words[0]);
    }
    return taken * length;
}

/* Most runs start inside a block. Drawn tile by tile, each would take several short calls of
 * the kernel, which cost more than one long call. */
static void refill(philox_runs *runs)
{
    if (runs->words_ahead == 0) {
        runs->ahead = take_run_start(&runs->layout);
        runs->words_ahead = runs->layout.run_words;
    }
    const size_t offset = runs->ahead.offset;
    const size_t taken = smaller(runs->words_ahead, BUFFER_WORDS - offset);
    const size_t batches = (offset + taken - 1) / PHILOX_BATCH_WORDS + 1;
    runs->kernels->consecutive_blocks(runs->ahead.key, runs->ahead.counter, runs->buffer, batches);
    runs->next = offset;
    runs->filled = offset + taken;
    runs->ahead = position_after(runs->ahead, uint128_from(taken));
    runs->words_ahead -= taken;
}

static void read_runs(philox_source *source, uint32_t *words, size_t count)
{
    philox_runs *runs = (philox_runs *)source;
    const size_t length = runs->layout.run_words;
    while (count > 0) {
        size_t taken = 0;
        if (runs->next < runs->filled) {
            taken = smaller(count, runs->filled - runs->next);
            memcpy(words, runs->buffer + runs->next, taken * sizeof words[0]);
            runs->next += taken;
        } else if (length <= smaller(count, SHORT_RUN_WORDS)) {
            taken = read_short_runs(runs, words, count);
        } else {
            refill(runs);
        }
        words += taken;
        count -= taken;
    }
}

static const uint32_t *lend_runs(philox_source *source, size_t count)
{
    philox_runs *runs = (philox_runs *)source;
    if (runs->next == runs->filled && count <= runs->layout.run_words) {
        refill(runs);
    }
    if (count > runs->filled - runs->next) {
        return NULL;
    }
    runs->next += count;
    return runs->buffer + runs->next - count;
}

void philox_runs_init(philox_runs *runs, const philox_kernels *kernels, philox_layout layout)
{
    runs->source = (philox_source){.read = read_runs, .lend = lend_runs};
    runs->kernels = kernels;
    runs->layout = layout;
    runs->words_ahead = runs->next = runs->filled = 0;
}
