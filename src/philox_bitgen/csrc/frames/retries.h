/* Rejection that reads nothing more from the stream. Attempt r > 0 at a value takes the Philox
 * block whose counter is the value's own words, under the key RETRY_KEY + r. */
#ifndef PHILOX_RETRIES_H
#define PHILOX_RETRIES_H

#include "base/kernels.h"
#include "frames/lanes.h"

#define TRIAL_CONSTANTS 2
#define TRIAL_ROWS 3

/* One attempt at each of `count` values. */
typedef struct {
    /* Value i has the four from words[i * stride] on, or `stride` if that is fewer. */
    const uint32_t *words;
    size_t stride;
    column constants[TRIAL_CONSTANTS];
    size_t count; /* a multiple of F64_LANES */
    double *values;
    real_row *rows; /* TRIAL_ROWS of them, for the attempt's passes */
} trial;

/* Write every value, list the indices of the rejected ones in order, and return how many they are.
 * A NaN must be accepted, or it would take every retry. */
typedef size_t attempt_function(trial trial, uint16_t *rejected);

typedef struct {
    real_row constants[TRIAL_CONSTANTS]; /* for the caller */
    real_row gathered[TRIAL_CONSTANTS], values, rows[TRIAL_ROWS];
    CACHE_ALIGNED uint32_t blocks[4 * TILE_VALUES];
    uint16_t pending[TILE_VALUES], rejected[TILE_VALUES];
} retry_work;

#define attempt_until_accepted BACKEND_SYMBOL(attempt_until_accepted)
/* The trial's `rows` need not be set. */
SHARED void attempt_until_accepted(attempt_function *attempt, trial first, retry_work *work);

#define attempt_anew BACKEND_SYMBOL(attempt_anew)
/* Replace the values in the list `work->pending` by a second series of attempts, whose words are
 * unrelated to those of the first. */
SHARED void attempt_anew(attempt_function *attempt, trial first, retry_work *work, size_t pending);

#endif
