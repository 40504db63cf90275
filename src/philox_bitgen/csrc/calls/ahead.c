#include "calls/ahead.h"

#include <stdlib.h>
#include <string.h>

#include "calls/scopes.h"

#define SPARE_BITS 6

/* Scratch is kept between batches, since some allocators would map and unmap it each time. */
typedef struct {
    CACHE_ALIGNED uint64_t is_taken;
    char *memory;
    size_t bytes;
} spare_scratch;

static spare_scratch spares[1 << SPARE_BITS];

/* The words of one call in a loop's body, without those of the others. */
typedef struct {
    philox_source source;
    const uint32_t *buffer;
    size_t next, words, stride;
} spaced_source;

INLINE void gather(spaced_source *spaced, uint32_t *words, size_t count, size_t each)
{
    const uint32_t *buffer = spaced->buffer;
    size_t next = spaced->next;
    for (size_t done = 0, stride = spaced->stride; done < count; done += each, next += stride) {
        memcpy(words + done, buffer + next, each * sizeof words[0]);
    }
    spaced->next = next;
}

static void read_spaced(philox_source *source, uint32_t *words, size_t count)
{
    spaced_source *spaced = (spaced_source *)source;
    if (spaced->words == 2) {
        gather(spaced, words, count, 2);
    } else {
        gather(spaced, words, count, spaced->words);
    }
}

static const uint32_t *lend_adjacent(philox_source *source, size_t count)
{
    spaced_source *spaced = (spaced_source *)source;
    spaced->next += count;
    return spaced->buffer + spaced->next - count;
}

/* Return NULL if another thread is using the one that this thread has. */
static spare_scratch *take_spare(void)
{
    const uint64_t hash = (uintptr_t)philox_this_thread() * UINT64_C(0x9E3779B97F4A7C15);
    spare_scratch *spare = spares + (hash >> (64 - SPARE_BITS));
    return replace_if_equal(&spare->is_taken, false, true) ? spare : NULL;
}

bool philox_draw_spaced(const philox_call *call, const philox_number *parameters, unsigned marks,
                        const uint32_t *first, size_t stride, philox_number *values, size_t count)
{
    spare_scratch own = {0}, *taken = take_spare(), *spare = taken ? taken : &own;
    const size_t bytes = philox_scratch_bytes(call, count);
    if (spare->bytes < bytes) {
        free(spare->memory);
        spare->memory = malloc(bytes);
        spare->bytes = spare->memory ? bytes : 0;
    }
    const bool has_memory = spare->memory != NULL;
    if (has_memory) {
        spaced_source spaced = {{read_spaced, stride == call->words ? lend_adjacent : NULL},
                                first,
                                0,
                                call->words,
                                stride};
        philox_fill_numbers(call, &spaced.source, parameters, marks, values, count, spare->memory);
    }
    free(own.memory);
    store_release(&spare->is_taken, false);
    return has_memory;
}
