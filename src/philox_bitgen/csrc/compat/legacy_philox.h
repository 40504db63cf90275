/* MindSpore 1.x's PhiloxGenerator. It has Philox's round, but it feeds each block back in as
 * the next counter, and uses one key word for both. */
#ifndef PHILOX_COMPAT_LEGACY_PHILOX_H
#define PHILOX_COMPAT_LEGACY_PHILOX_H

#include <stddef.h>

#include "base/position.h"

typedef struct {
    uint32_t key;
    philox_uint128 counter;
    uint32_t block[4]; /* the last one made; a jump changes the counter but not this */
    size_t used;       /* words of the block that have been drawn */
} legacy_philox;

void legacy_seed(legacy_philox *state, uint64_t seed, uint64_t seed2);
void legacy_jump(legacy_philox *state, uint64_t step);

/* The functions of NumPy's bitgen_t. */
uint32_t legacy_next_uint32(void *state);
uint64_t legacy_next_uint64(void *state);
uint64_t legacy_next_raw(void *state);
double legacy_next_double(void *state);

void legacy_normal(legacy_philox *state, float *out, size_t count);

#endif
