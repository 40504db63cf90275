/* A source that reads equally long runs of words from scattered places in one stream: the
 * words behind any part of a lazy array. */
#ifndef PHILOX_RUNS_H
#define PHILOX_RUNS_H

#include "kernels.h"

/* Few enough to stay in the first-level cache beside a tile. */
#define PHILOX_RUN_BUFFER_BATCHES 20

/* Run r starts at origin + sum over axes a of coordinates[r][a] * strides[a] words. */
typedef struct {
    philox_position origin;
    const uint64_t *coordinates;
    const philox_uint128 *strides;
    size_t axes;
    size_t run_words;
} philox_layout;

typedef struct {
    philox_source source;
    const philox_kernels *kernels;
    philox_layout layout;  /* its coordinates move on to the next run's */
    philox_position ahead; /* of the current run's first word that is not yet in the buffer */
    size_t words_ahead;    /* from there to the run's end */
    size_t next, filled;   /* the buffer's unread words */
    uint32_t buffer[PHILOX_RUN_BUFFER_BATCHES * PHILOX_BATCH_WORDS];
} philox_runs;

void philox_runs_init(philox_runs *runs, const philox_kernels *kernels, philox_layout layout);

#endif
