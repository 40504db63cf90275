/* Philox4x32-10 on many counters at once. */
#ifndef PHILOX_BLOCKS_H
#define PHILOX_BLOCKS_H

#include "core/kernels.h"
#include "philox_bitgen/philox.h"
#include "simd/simd.h"

#define GROUP_BLOCKS (WORD_LANES * WORD_INTERLEAVE)

typedef struct {
    vword words[PHILOX_ROUNDS][2];
} round_keys;

INLINE void expand_key(uint64_t key, round_keys *keys)
{
    UNROLL
    for (uint32_t i = 0; i < PHILOX_ROUNDS; i++) {
        keys->words[i][0] = word_splat((uint32_t)key + i * PHILOX_KEY_STEP_0);
        keys->words[i][1] = word_splat((uint32_t)(key >> 32) + i * PHILOX_KEY_STEP_1);
    }
}

INLINE void encrypt_group(const round_keys *keys, vword group[WORD_INTERLEAVE][4], uint32_t *blocks)
{
    UNROLL
    for (int round = 0; round < PHILOX_ROUNDS; round++) {
        UNROLL
        for (int i = 0; i < WORD_INTERLEAVE; i++) {
            vword *words = group[i], high_0, low_0, high_1, low_1;
            word_multiply(words[0], word_splat(PHILOX_MULTIPLIER_0), &high_0, &low_0);
            word_multiply(words[2], word_splat(PHILOX_MULTIPLIER_1), &high_1, &low_1);
            words[0] = word_xor3(high_1, words[1], keys->words[round][0]);
            words[1] = low_1;
            words[2] = word_xor3(high_0, words[3], keys->words[round][1]);
            words[3] = low_0;
        }
    }
    UNROLL
    for (int i = 0; i < WORD_INTERLEAVE; i++) {
        word_store_blocks(blocks + 4 * WORD_LANES * i, group[i]);
    }
}

static void scattered_blocks(uint64_t key, uint32_t *counters, size_t batches)
{
    round_keys keys;
    expand_key(key, &keys);
    for (size_t done = 0; done < batches * PHILOX_BATCH_BLOCKS; done += GROUP_BLOCKS) {
        vword group[WORD_INTERLEAVE][4];
        UNROLL
        for (int i = 0; i < WORD_INTERLEAVE; i++) {
            word_load_blocks(counters + 4 * (done + WORD_LANES * i), group[i]);
        }
        encrypt_group(&keys, group, counters + 4 * done);
    }
}

/* Only the low word varies here, which lets the compiler lift part of the first rounds out
 * of the loop. */
static void blocks_without_carry(uint64_t key, philox_uint128 counter, uint32_t *blocks,
                                 size_t batches)
{
    round_keys keys;
    expand_key(key, &keys);
    uint32_t first[4];
    uint128_to_words(counter, first);
    vword low_words = word_count_from(first[0]);
    for (size_t done = 0; done < batches * PHILOX_BATCH_BLOCKS; done += GROUP_BLOCKS) {
        vword group[WORD_INTERLEAVE][4];
        UNROLL
        for (int i = 0; i < WORD_INTERLEAVE; i++) {
            group[i][0] = low_words;
            group[i][1] = word_splat(first[1]);
            group[i][2] = word_splat(first[2]);
            group[i][3] = word_splat(first[3]);
            low_words = word_add(low_words, word_splat(WORD_LANES));
        }
        encrypt_group(&keys, group, blocks + 4 * done);
    }
}

RARELY_CALLED void batch_across_carry(uint64_t key, philox_uint128 counter, uint32_t *blocks)
{
    for (uint64_t i = 0; i < PHILOX_BATCH_BLOCKS; i++) {
        uint128_to_words(uint128_add(counter, uint128_from(i)), blocks + 4 * i);
    }
    scattered_blocks(key, blocks, 1);
}

static void consecutive_blocks(uint64_t key, philox_uint128 counter, uint32_t *blocks,
                               size_t batches)
{
    while (batches > 0) {
        const uint64_t blocks_before_carry = (UINT64_C(1) << 32) - (uint32_t)counter.low;
        size_t taken = smaller(batches, (size_t)(blocks_before_carry / PHILOX_BATCH_BLOCKS));
        if (taken > 0) {
            blocks_without_carry(key, counter, blocks, taken);
        } else {
            batch_across_carry(key, counter, blocks);
            taken = 1;
        }
        counter = uint128_add(counter, uint128_from(taken * PHILOX_BATCH_BLOCKS));
        blocks += taken * PHILOX_BATCH_WORDS;
        batches -= taken;
    }
}

#endif
