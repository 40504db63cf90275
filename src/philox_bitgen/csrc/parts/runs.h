/* A source that reads equally long runs of words from scattered places in one stream: the
 * words behind any part of a lazy array. */
#ifndef PHILOX_RUNS_H
#define PHILOX_RUNS_H

#include "base/compiler.h"
#include "base/kernels.h"
#include "parts/selection.h"
#include "stream/source.h"

/* Few enough to stay in the first-level cache beside a tile. */
#define PHILOX_RUN_BUFFER_BATCHES 20

/* Where the words of a part lie. */
typedef struct {
    const philox_selection *selection;
    philox_position origin; /* of the whole array */
    size_t value_words;
    size_t run_axis; /* from this axis of the part on, its elements are neighbours in the array */
    size_t run_values;
} philox_layout;

typedef struct {
    philox_source source;
    const philox_kernels *kernels;
    const philox_layout *layout;
    size_t run_words;
    size_t place[PHILOX_MOST_AXES]; /* of the next run's first element */
    philox_position ahead; /* of the current run's first word that is not yet in the buffer */
    size_t words_ahead;    /* from there to the run's end */
    size_t next, filled;   /* the buffer's unread words */
    CACHE_ALIGNED uint32_t buffer[PHILOX_RUN_BUFFER_BATCHES * PHILOX_BATCH_WORDS];
} philox_runs;

/* The part must not be empty. */
philox_layout philox_layout_of(const philox_selection *selection, philox_position origin,
                               size_t value_words);
/* Start at the part's element number `first`. */
void philox_runs_init(philox_runs *runs, const philox_kernels *kernels, const philox_layout *layout,
                      size_t first);

#endif
