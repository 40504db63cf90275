/* A source that takes the same stretch of words from each of many streams in turn. */
#ifndef PHILOX_KEYED_H
#define PHILOX_KEYED_H

#include "stream/stream.h"

#define PHILOX_KEYED_BLOCKS (8 * PHILOX_BATCH_BLOCKS)

/* Stream i has the key keys[i * key_step]. Its substream, the counter's upper half, is alike. */
typedef struct {
    const uint64_t *keys, *substreams;
    size_t key_step, substream_step;
    uint64_t block; /* where each stretch starts in its substream */
    unsigned offset;
    uint64_t words; /* in each stretch */
    /* If these are set, substream i is base + offsets[i] instead, and its step is 1. */
    const uint32_t *offsets;
    uint64_t base;
} philox_streams;

/* It can be cast to its source. */
typedef struct {
    philox_source source;
    philox_streams streams;
    size_t next;   /* the first stream that has not been started */
    uint64_t left; /* of the stretch that `current` is in */
    philox_stream current;
    uint64_t widened[2 * PHILOX_KEYED_BLOCKS];
    uint32_t blocks[4 * PHILOX_KEYED_BLOCKS], keys[4 * PHILOX_KEYED_BLOCKS];
} philox_keyed_reader;

/* Start after that many words of all the stretches. */
void philox_keyed_open(philox_keyed_reader *reader, const philox_backends *backends,
                       const philox_streams *streams, uint64_t skipped);

#endif
