/* The part of <philox_bitgen/samplers.h> that needs neither Python nor the library: keys, and the
 * words of a small stream. Include that header, and not this one.
 *
 * Compiled modules hold these layouts, so they never change. Their fields are private. */
#ifndef PHILOX_BITGEN_RNG_H
#define PHILOX_BITGEN_RNG_H

#include <stddef.h>

#include "philox.h"

/* A seed and the keys that have been added to it. */
typedef struct {
    uint64_t key, base;
} philox_keys;

/* One stream. A copy goes on from the same place. Two threads must not share one. */
typedef struct {
    uint64_t key, counter_low, counter_high; /* of the block after this one */
    uint32_t block[4];
    uint32_t left; /* words at the end of the block that have not been taken */
    const char *error;
} philox_rng;

/* A Tabulated. It is valid for as long as that object lives, and threads may share it. */
typedef struct {
    const struct philox_law_record *records;
    const double *numbers;
    int64_t size;
} philox_law;

/* Private: how parameters and values pass to and from the library. */
typedef union {
    double real;
    int64_t integer;
    const struct philox_list *list;
    const struct philox_law_record *law;
} philox_number;

/* Private: write the block after the stream's own, or a later one. */
static inline void philox_block_after(const philox_rng *r, uint64_t skipped, uint32_t block[4])
{
    const uint64_t low = r->counter_low + skipped, high = r->counter_high + (low < skipped);
    const uint32_t key[2] = {(uint32_t)r->key, (uint32_t)(r->key >> 32)};
    const uint32_t counter[4] = {(uint32_t)low, (uint32_t)(low >> 32), (uint32_t)high,
                                 (uint32_t)(high >> 32)};
    philox_block(key, counter, block);
}

/* Private. */
static inline void philox_skip_blocks(philox_rng *r, uint64_t blocks)
{
    r->counter_low += blocks;
    r->counter_high += r->counter_low < blocks;
}

/* Return the stream of rng.at(..., last_key), where `keys` has the keys before the last. */
static inline philox_rng philox_at(philox_keys keys, uint64_t last_key)
{
    const philox_rng r = {keys.key, 0, keys.base + last_key, {0, 0, 0, 0}, 0, NULL};
    return r;
}

/* Add a key that is not the last. It costs one block, so add it outside an inner loop. */
static inline philox_keys philox_add_key(philox_keys keys, uint64_t key)
{
    const philox_rng r = philox_at(keys, key);
    uint32_t last_block[4];
    philox_block_after(&r, UINT64_MAX, last_block);
    keys.key = last_block[0] | (uint64_t)last_block[1] << 32;
    keys.base = last_block[2] | (uint64_t)last_block[3] << 32;
    return keys;
}

/* Return NULL, or the message of the stream's first bad parameter, which lasts as long as the
 * process. That draw gave NaN or -1, and took no words. */
static inline const char *philox_error(const philox_rng *r) { return r->error; }

/* Draw a uniform value on [0, 1). Nothing here rounds, so no compiler flag can change it. */
static inline double philox_random(philox_rng *r)
{
    const uint32_t left = r->left;
    uint32_t low = r->block[(4 - left) % 4];
    if (left < 2) {
        philox_block_after(r, 0, r->block);
        philox_skip_blocks(r, 1);
        low = left == 0 ? r->block[0] : low;
    }
    r->left = (left + 2) % 4;
    const uint64_t pair = low | (uint64_t)r->block[(5 - left) % 4] << 32;
    return (double)(int64_t)(pair >> 11) * (1.0 / 9007199254740992.0);
}

#endif
