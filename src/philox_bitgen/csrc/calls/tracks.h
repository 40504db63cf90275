/* Values that are drawn ahead for small streams, which have no room for them.
 *
 * Each thread keeps them in tracks. A track follows one place in a block: across neighbouring
 * substreams if that is one of their first blocks, as in a loop over last keys, and else along one
 * substream. */
#ifndef PHILOX_TRACKS_H
#define PHILOX_TRACKS_H

#include "calls/ahead.h"

#define PHILOX_TRACKS 16
#define PHILOX_TRACK_BLOCKS 64

/* One half of its counters is `fixed`, and the other is first + i for block i. */
typedef struct {
    uint64_t key, fixed, first, count;
    size_t place;                /* the word in each block; plus 4 along a substream */
    bool has_values;             /* of the latest call that missed */
    const philox_call *standard; /* whose standard values it has instead, or NULL */
    philox_latest latest;
    /* What decides on the next values. */
    uint64_t hits, misses, first_miss, last_miss, rest;
    uint32_t blocks[4 * PHILOX_TRACK_BLOCKS];
    philox_number values[PHILOX_TRACK_BLOCKS];
} philox_track;

/* Return this thread's. A first draw has the one whose number is its key modulo PHILOX_TRACKS. */
philox_track *philox_thread_tracks(void);

#endif
