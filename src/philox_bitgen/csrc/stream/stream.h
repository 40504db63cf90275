/* A position with a buffer of the words ahead of it: the state behind NumPy's capsule, and
 * the source for bulk fills. The buffer is only a cache. */
#ifndef PHILOX_STREAM_H
#define PHILOX_STREAM_H

#include "base/compiler.h"
#include "base/kernels.h"
#include "stream/source.h"

/* Enough to make the mispredicted branch of a refill cheap for each draw. More is no faster. */
#define PHILOX_BUFFER_BATCHES 8
#define PHILOX_BUFFER_WORDS (PHILOX_BUFFER_BATCHES * PHILOX_BATCH_WORDS)

typedef struct {
    philox_source source;
    philox_backends backends;
    uint64_t refilled_at; /* in ticks */
    uint64_t stamp; /* stamp + next names a buffered word; a seek moves it past all such names */
    uint64_t key;
    philox_uint128 counter; /* of the buffer's first block */
    size_t next;            /* words from the buffer's start to the position */
    size_t filled;          /* words in the buffer */
    uint32_t buffer[PHILOX_BUFFER_WORDS];
} philox_stream;

void philox_stream_init(philox_stream *stream, const philox_backends *backends,
                        philox_position start);
void philox_stream_seek(philox_stream *stream, philox_position position);
/* Say that only this many words will be read from the start of a block that was just sought. */
void philox_stream_expect(philox_stream *stream, size_t count);
philox_position philox_stream_tell(const philox_stream *stream);
void philox_stream_read(philox_stream *stream, uint32_t *words, size_t count);

/* Read `next` once, so that a racing thread cannot change it between check and use. */
static inline size_t philox_next_index(const philox_stream *stream)
{
    return *(const volatile size_t *)&stream->next;
}

/* Make at least a batch from the position's block on, and return the position's index. */
size_t philox_stream_refill(philox_stream *stream);

/* Return the index in the buffer of the next few words. The stream does not move. */
static inline size_t philox_stream_peek(philox_stream *stream, size_t count)
{
    const size_t next = philox_next_index(stream);
    return UNLIKELY(next + count > stream->filled) ? philox_stream_refill(stream) : next;
}

/* The four functions of NumPy's bitgen_t. Callers that ignore the lock, as numba does, get
 * unspecified values but never touch memory outside the buffer. */
uint32_t philox_next_uint32(void *stream);
uint64_t philox_next_uint64(void *stream);
uint64_t philox_next_raw(void *stream);
double philox_next_double(void *stream);

#endif
