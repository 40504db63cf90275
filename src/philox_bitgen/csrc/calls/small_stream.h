/* The library's side of a philox_rng, the small stream that a compiled loop owns. */
#ifndef PHILOX_SMALL_STREAM_H
#define PHILOX_SMALL_STREAM_H

#include "calls/call.h"

/* Read `left` once, so that threads that race on a stream stay inside its block. */
INLINE size_t words_left(const philox_rng *r) { return *(const volatile uint32_t *)&r->left % 4; }

philox_rng philox_rng_at(philox_position position);
philox_position philox_rng_tell(const philox_rng *r);

/* Draw one value. The stream's `error` is left to the caller. */
const char *philox_rng_draw(const philox_call *call, philox_rng *r, const philox_number *parameters,
                            unsigned marks, philox_number *value);
/* The same for a C module, whose first parameter is an index into the law. That is overwritten. */
const char *philox_rng_draw_from_law(const philox_call *call, philox_rng *r, const philox_law *law,
                                     philox_number *parameters, philox_number *value);

typedef struct {
    philox_source source;
    philox_rng *rng;
} philox_rng_source;

/* Set up `memory` as a source that moves the stream. */
philox_source *philox_rng_open(philox_rng_source *memory, philox_rng *r);

#endif
