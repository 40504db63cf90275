#include "stream/stream.h"

#include <string.h>

/* Where each of the narrower backends starts to be the cheaper, measured on a Skylake. */
#define BULK_TICKS_PER_WORD 10
#define SPARSE_TICKS_PER_WORD 150
/* Up to here, blocks are made sooner one by one than in a batch. */
#define FEW_WORDS 8

static void read_and_fetch(philox_source *source, uint32_t *words, size_t count, philox_span other);

static void read_as_source(philox_source *source, uint32_t *words, size_t count)
{
    read_and_fetch(source, words, count, (philox_span){0});
}

void philox_stream_init(philox_stream *stream, const philox_backends *backends,
                        philox_position start)
{
    stream->source = (philox_source){.read = read_as_source, .read_and_fetch = read_and_fetch};
    stream->backends = *backends;
    stream->refilled_at = stream->stamp = 0;
    philox_stream_seek(stream, start);
}

void philox_stream_seek(philox_stream *stream, philox_position position)
{
    stream->stamp += PHILOX_BUFFER_WORDS;
    stream->key = position.key;
    stream->counter = position.counter;
    stream->next = position.offset;
    stream->filled = 0;
}

void philox_stream_expect(philox_stream *stream, size_t count)
{
    for (; count <= FEW_WORDS && stream->filled < count; stream->filled += 4) {
        uint32_t *block = stream->buffer + stream->filled;
        uint128_to_words(uint128_add(stream->counter, uint128_from(stream->filled / 4)), block);
        philox_one_block(stream->key, block);
    }
}

philox_position philox_stream_tell(const philox_stream *stream)
{
    const philox_position start = {stream->key, stream->counter, 0};
    return position_after(start, uint128_from(philox_next_index(stream)));
}

/* Make the buffer start with the block that holds the position. */
static void refill(philox_stream *stream, const philox_kernels *kernels, size_t batches)
{
    philox_stream_seek(stream, philox_stream_tell(stream));
    kernels->consecutive_blocks(stream->key, stream->counter, stream->buffer, batches,
                                (philox_span){0});
    stream->filled = batches * PHILOX_BATCH_WORDS;
}

static void read_and_fetch(philox_source *source, uint32_t *words, size_t count, philox_span other)
{
    philox_stream *stream = (philox_stream *)source;
    const philox_kernels *kernels =
        count <= 2 * PHILOX_BRIEF_VALUES ? stream->backends.brief : stream->backends.bulk;
    while (count > 0) {
        const size_t next = philox_next_index(stream), filled = stream->filled;
        size_t taken = 0;
        /* Whole batches are best made in one go, even if the buffer holds the first few words. */
        const bool is_whole = next % 4 == 0 && count % PHILOX_BATCH_WORDS == 0;
        if (next < filled && !(is_whole && count >= 4 * PHILOX_BATCH_WORDS)) {
            taken = smaller(count, filled - next);
            memcpy(words, stream->buffer + next, taken * sizeof words[0]);
            stream->next = next + taken;
        } else if (next % 4 == 0 && count >= PHILOX_BATCH_WORDS) {
            const size_t batches = count / PHILOX_BATCH_WORDS;
            philox_stream_seek(stream, philox_stream_tell(stream));
            kernels->consecutive_blocks(stream->key, stream->counter, words, batches, other);
            stream->next = taken = batches * PHILOX_BATCH_WORDS;
        } else {
            refill(stream, kernels, 1);
        }
        words += taken;
        count -= taken;
    }
}

void philox_stream_read(philox_stream *stream, uint32_t *words, size_t count)
{
    read_as_source(&stream->source, words, count);
}

/* Wide vectors pay only if the caller does little else with its words. */
static void refill_for_pace(philox_stream *stream)
{
    const uint64_t before = stream->refilled_at;
    stream->refilled_at = stream->backends.ticks();
    const uint64_t ticks = stream->refilled_at - before;
    if (ticks > SPARSE_TICKS_PER_WORD * stream->filled) {
        refill(stream, stream->backends.sparse, 1);
    } else if (ticks > BULK_TICKS_PER_WORD * stream->filled) {
        refill(stream, stream->backends.brief, PHILOX_BUFFER_BATCHES);
    } else {
        refill(stream, stream->backends.bulk, PHILOX_BUFFER_BATCHES);
    }
}

size_t philox_stream_refill(philox_stream *stream)
{
    if (stream->backends.sparse == stream->backends.bulk) {
        refill(stream, stream->backends.bulk, PHILOX_BUFFER_BATCHES);
    } else {
        refill_for_pace(stream);
    }
    return philox_next_index(stream) % 4;
}

RARELY_CALLED uint64_t next_after_refill(philox_stream *stream, size_t count)
{
    const size_t next = philox_stream_refill(stream);
    stream->next = next + count;
    return count == 2 ? join_words(stream->buffer + next) : stream->buffer[next];
}

INLINE uint64_t next_words(philox_stream *stream, size_t count)
{
    const size_t next = philox_next_index(stream);
    if (UNLIKELY(next + count > stream->filled)) {
        return next_after_refill(stream, count);
    }
    stream->next = next + count;
    return count == 2 ? join_words(stream->buffer + next) : stream->buffer[next];
}

uint32_t philox_next_uint32(void *stream) { return (uint32_t)next_words(stream, 1); }
uint64_t philox_next_uint64(void *stream) { return next_words(stream, 2); }
uint64_t philox_next_raw(void *stream) { return next_words(stream, 1); }

INLINE double as_double(uint64_t bits) { return (double)(bits >> 11) * 0x1p-53; }

RARELY_CALLED double double_after_refill(philox_stream *stream)
{
    return as_double(next_after_refill(stream, 2));
}

/* With the refill as a tail call, the usual path needs no stack frame. */
double philox_next_double(void *pointer)
{
    philox_stream *stream = pointer;
    const size_t next = philox_next_index(stream);
    if (UNLIKELY(next + 2 > stream->filled)) {
        return double_after_refill(stream);
    }
    stream->next = next + 2;
    return as_double(join_words(stream->buffer + next));
}
