/* What a jitted function has of a bit generator: its stream, its keys, and values drawn ahead.
 * Only the scope that has claimed a handle draws from it. */
#ifndef PHILOX_HANDLE_H
#define PHILOX_HANDLE_H

#include "calls/ahead.h"
#include "calls/scopes.h"
#include "stream/stream.h"

#define PHILOX_AHEAD_VALUES (PHILOX_BUFFER_WORDS / 2)

/* values[i] is the call's value where the stream's stamp + next is first + (i << shift). */
typedef struct {
    uint64_t first, shift, count;
    philox_latest latest; /* for standard values, only its call is set */
    /* What decides on the next values. Places count words, modulo 2^64. */
    unsigned misses;
    uint64_t first_miss, gap_bits, place_after, batch;
    philox_number values[PHILOX_AHEAD_VALUES];
} philox_ahead;

/* The first three have standard values, and the third serves the latest sampler that starts from
 * another kind. The last serves the latest call that is not a scaled standard value. */
enum { PHILOX_NORMALS, PHILOX_EXPONENTIALS, PHILOX_STANDARDS, PHILOX_OTHERS, PHILOX_AHEADS };

typedef struct {
    philox_owner owner;
    philox_stream *stream;
    philox_keys root;
    philox_ahead ahead[PHILOX_AHEADS];
    /* For the engine: who holds the bit generator's lock, and that scope's previous handle. */
    uint64_t locker;
    void *locked_before, *bit_generator;
} philox_handle;

/* The memory must be all zeros. */
void philox_handle_init(philox_handle *handle, philox_stream *stream, void *bit_generator);
/* Call it when a scope has claimed the handle. */
void philox_handle_resume(philox_handle *handle);

/* Draw one value. */
const char *philox_handle_draw(const philox_call *call, philox_handle *handle,
                               const philox_number *parameters, unsigned marks,
                               philox_number *value);

#endif
