#include "parts/runs.h"

#include <string.h>

/* Runs up to this long share a batch; a longer one gets batches of its own. */
#define SHORT_RUN_WORDS 60
#define BUFFER_WORDS (PHILOX_RUN_BUFFER_BATCHES * PHILOX_BATCH_WORDS)

/* Whether one step along an axis of the part is that many elements of the array. */
static bool steps_by(const philox_selection *selection, size_t along, size_t elements)
{
    /* A double is exact up to the size of any part, and does not overflow beyond. */
    double stride = 1;
    for (size_t axis = selection->array_axes; axis-- > 0;) {
        const philox_index *index = selection->indices + axis;
        if (index->step != 0 && index->along == along) {
            return stride * (double)index->step == (double)elements;
        }
        stride *= (double)index->length;
    }
    return false;
}

philox_layout philox_layout_of(const philox_selection *selection, philox_position origin,
                               size_t value_words)
{
    size_t axis = selection->axes, values = 1;
    while (axis > 0 && (selection->shape[axis - 1] == 1 || steps_by(selection, axis - 1, values))) {
        values *= selection->shape[--axis];
    }
    return (philox_layout){selection, origin, value_words, axis, values};
}

INLINE philox_position take_run_start(philox_runs *runs)
{
    const philox_layout *layout = runs->layout;
    const philox_selection *selection = layout->selection;
    philox_uint128 element = {0, 0};
    for (size_t axis = 0; axis < selection->array_axes; axis++) {
        const philox_index *index = selection->indices + axis;
        element = uint128_add(uint128_times(element, index->length),
                              uint128_from(coordinate_at(index, runs->place)));
    }
    advance_place(selection, runs->place, layout->run_axis);
    return position_after(layout->origin, uint128_times(element, layout->value_words));
}

/* Read as many whole runs as fit both `count` and one batch. Return the number of words. */
static size_t read_short_runs(philox_runs *runs, uint32_t *words, size_t count)
{
    CACHE_ALIGNED uint32_t blocks[PHILOX_BATCH_WORDS] = {0};
    size_t starts[PHILOX_BATCH_BLOCKS], taken = 0, used = 0;
    const size_t length = runs->run_words, most_blocks = (length + 6) / 4;
    for (; (taken + 1) * length <= count && used + most_blocks <= PHILOX_BATCH_BLOCKS; taken++) {
        const philox_position start = take_run_start(runs);
        starts[taken] = 4 * used + start.offset;
        for (size_t i = 0; 4 * i < start.offset + length; i++) {
            uint128_to_words(uint128_add(start.counter, uint128_from(i)), blocks + 4 * used++);
        }
    }
    runs->kernels->scattered_blocks(runs->layout->origin.key, blocks, 1);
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
        runs->ahead = take_run_start(runs);
        runs->words_ahead = runs->run_words;
    }
    const size_t offset = runs->ahead.offset;
    const size_t taken = smaller(runs->words_ahead, BUFFER_WORDS - offset);
    const size_t batches = (offset + taken - 1) / PHILOX_BATCH_WORDS + 1;
    runs->kernels->consecutive_blocks(runs->ahead.key, runs->ahead.counter, runs->buffer, batches,
                                      (philox_span){0});
    runs->next = offset;
    runs->filled = offset + taken;
    runs->ahead = position_after(runs->ahead, uint128_from(taken));
    runs->words_ahead -= taken;
}

static void read_runs(philox_source *source, uint32_t *words, size_t count)
{
    philox_runs *runs = (philox_runs *)source;
    const size_t length = runs->run_words;
    while (count > 0) {
        size_t taken = 0;
        if (runs->next < runs->filled) {
            taken = smaller(count, runs->filled - runs->next);
            memcpy(words, runs->buffer + runs->next, taken * sizeof words[0]);
            runs->next += taken;
        } else if (runs->words_ahead == 0 && length <= smaller(count, SHORT_RUN_WORDS)) {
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
    if (runs->next == runs->filled && count <= runs->run_words) {
        refill(runs);
    }
    if (count > runs->filled - runs->next) {
        return NULL;
    }
    runs->next += count;
    return runs->buffer + runs->next - count;
}

void philox_runs_init(philox_runs *runs, const philox_kernels *kernels, const philox_layout *layout,
                      size_t first)
{
    runs->source = (philox_source){.read = read_runs, .lend = lend_runs};
    runs->kernels = kernels;
    runs->layout = layout;
    runs->run_words = layout->run_values * layout->value_words;
    runs->words_ahead = runs->next = runs->filled = 0;

    const size_t into_run = first % layout->run_values, skipped = into_run * layout->value_words;
    seek_place(layout->selection, runs->place, first - into_run);
    if (skipped > 0) {
        runs->ahead = position_after(take_run_start(runs), uint128_from(skipped));
        runs->words_ahead = runs->run_words - skipped;
    }
}
