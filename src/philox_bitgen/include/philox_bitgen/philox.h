/* Philox4x32-10, one block at a time, for C and C++ callers. It needs no library.
 *
 * Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011).
 */
#ifndef PHILOX_BITGEN_PHILOX_H
#define PHILOX_BITGEN_PHILOX_H

#include <stdint.h>

#define PHILOX_ROUNDS 10
#define PHILOX_MULTIPLIER_0 UINT32_C(0xD2511F53)
#define PHILOX_MULTIPLIER_1 UINT32_C(0xCD9E8D57)
#define PHILOX_KEY_STEP_0 UINT32_C(0x9E3779B9)
#define PHILOX_KEY_STEP_1 UINT32_C(0xBB67AE85)

/* Apply one round to `words`, in place. */
static inline void philox_round(uint32_t words[4], uint32_t key_0, uint32_t key_1)
{
    const uint64_t product_0 = (uint64_t)PHILOX_MULTIPLIER_0 * words[0];
    const uint64_t product_1 = (uint64_t)PHILOX_MULTIPLIER_1 * words[2];
    words[0] = (uint32_t)(product_1 >> 32) ^ words[1] ^ key_0;
    words[1] = (uint32_t)product_1;
    words[2] = (uint32_t)(product_0 >> 32) ^ words[3] ^ key_1;
    words[3] = (uint32_t)product_0;
}

/* Write the four words that PhiloxTF draws at `key` and `counter`. Both come low word first,
 * as in PhiloxTF.state. `block` may be `counter` itself. */
static inline void philox_block(const uint32_t key[2], const uint32_t counter[4], uint32_t block[4])
{
    uint32_t words[4] = {counter[0], counter[1], counter[2], counter[3]};
    for (uint32_t i = 0; i < PHILOX_ROUNDS; i++) {
        philox_round(words, key[0] + i * PHILOX_KEY_STEP_0, key[1] + i * PHILOX_KEY_STEP_1);
    }
    for (int i = 0; i < 4; i++) {
        block[i] = words[i];
    }
}

#endif
