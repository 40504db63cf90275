#include "compat/cuda_grid.h"

#include <string.h>

static const uint32_t *lend_words(philox_source *source, size_t count)
{
    philox_grid_reader *reader = (philox_grid_reader *)source;
    reader->next_words += count;
    return reader->next_words - count;
}

static void read_words(philox_source *source, uint32_t *words, size_t count)
{
    memcpy(words, lend_words(source, count), count * sizeof words[0]);
}

void philox_grid_open(philox_grid_reader *reader, const philox_kernels *kernels,
                      const philox_grid *grid, size_t first_block)
{
    reader->source = (philox_source){.read = read_words, .lend = lend_words};
    reader->grid = *grid;
    reader->kernels = kernels;
    reader->first_block = first_block;
}

/* Line up the first `kept` words of one block of each thread, for the kernel to read. */
static void make_words(philox_grid_reader *reader, uint64_t turn, size_t first_thread, size_t count,
                       size_t kept)
{
    const size_t batches = (count + PHILOX_BATCH_BLOCKS - 1) / PHILOX_BATCH_BLOCKS;
    const philox_uint128 counter = {reader->grid.block + turn, first_thread};
    uint32_t *words = reader->words;
    reader->kernels->neighbouring_blocks(reader->grid.key, counter, words, batches);
    for (size_t i = 1; kept < 4 && i < count; i++) {
        memcpy(words + kept * i, words + 4 * i, 2 * sizeof words[0]);
    }
    reader->next_words = words;
}

INLINE void copy_spaced(char *restrict out, const char *restrict values, size_t count, size_t size,
                        size_t each)
{
    for (size_t i = 0; i < count; i++) {
        memcpy(out + i * size, values + i * each * size, size);
    }
}

INLINE void copy_sized(char *out, const char *values, size_t count, size_t size, size_t each)
{
    if (each == 2) {
        copy_spaced(out, values, count, size, 2);
    } else {
        copy_spaced(out, values, count, size, 4);
    }
}

/* Take one of every two or four values. Constants let the compiler use vectors. */
static void copy_stripe(char *out, const char *values, size_t count, size_t size, size_t each)
{
    switch (size) {
    case 1:
        copy_sized(out, values, count, 1, each);
        break;
    case 2:
        copy_sized(out, values, count, 2, each);
        break;
    case 4:
        copy_sized(out, values, count, 4, each);
        break;
    default:
        copy_sized(out, values, count, 8, each);
    }
}

/* Do one block of each of `count` neighbouring threads. */
static void fill_tile(const philox_loop *loop, const philox_job *job, size_t block, size_t count)
{
    philox_grid_reader *reader = (philox_grid_reader *)job->source;
    const size_t threads = reader->grid.threads, size = philox_size_of(job->type);
    const size_t turn = block / threads, thread = block % threads, most = 4 / job->words;
    const size_t first = turn * most * threads + thread, left = reader->grid.elements - first;
    /* A short tensor is one stripe, and wastes the rest of each block. */
    const size_t each = left > 2 * threads                         ? most
                        : left > threads || reader->grid.has_pairs ? 2
                                                                   : 1;
    char *out = (char *)job->out + first * size;

    philox_job own = *job;
    own.out = each == 1 ? (void *)out : reader->values;
    own.count = count * each;
    make_words(reader, turn, thread, count, each * job->words);
    loop->fill(&own);
    for (size_t i = 0; each > 1 && i < each && i * threads < left; i++) {
        copy_stripe(out + i * threads * size, (char *)reader->values + i * size,
                    smaller(count, left - i * threads), size, each);
    }
}

void philox_grid_run(const philox_loop *loop, const philox_job *job)
{
    const philox_grid_reader *reader = (philox_grid_reader *)job->source;
    const size_t threads = reader->grid.threads, stop = reader->first_block + job->count;
    for (size_t block = reader->first_block, count; block < stop; block += count) {
        count = smaller(PHILOX_GRID_TILE_BLOCKS, smaller(stop - block, threads - block % threads));
        fill_tile(loop, job, block, count);
    }
}
