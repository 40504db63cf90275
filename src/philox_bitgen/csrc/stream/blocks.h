/* Philox4x32-10 on many counters at once. */
#ifndef PHILOX_BLOCKS_H
#define PHILOX_BLOCKS_H

#include "base/kernels.h"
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

INLINE void apply_round(vword words[4], vword key_0, vword key_1)
{
    vword high_0, low_0, high_1, low_1;
    word_multiply(words[0], word_splat(PHILOX_MULTIPLIER_0), &high_0, &low_0);
    word_multiply(words[2], word_splat(PHILOX_MULTIPLIER_1), &high_1, &low_1);
    words[0] = word_xor3(high_1, words[1], key_0);
    words[1] = low_1;
    words[2] = word_xor3(high_0, words[3], key_1);
    words[3] = low_0;
}

INLINE void apply_rounds(const round_keys *keys, vword group[WORD_INTERLEAVE][4])
{
    UNROLL
    for (int round = 0; round < PHILOX_ROUNDS; round++) {
        UNROLL
        for (int i = 0; i < WORD_INTERLEAVE; i++) {
            apply_round(group[i], keys->words[round][0], keys->words[round][1]);
        }
    }
}

INLINE void encrypt_group(const round_keys *keys, vword group[WORD_INTERLEAVE][4], uint32_t *blocks)
{
    apply_rounds(keys, group);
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

/* Two upper halves of counters load as one block, so they land in neighbouring vectors. */
INLINE void load_counters(uint64_t low, const uint64_t *highs, vword group[WORD_INTERLEAVE][4])
{
    vword both[WORD_INTERLEAVE / 2][4];
    UNROLL
    for (int i = 0; i < WORD_INTERLEAVE / 2; i++) {
        word_load_blocks((const uint32_t *)(highs + 2 * WORD_LANES * i), both[i]);
    }
    UNROLL
    for (int i = 0; i < WORD_INTERLEAVE; i++) {
        group[i][0] = word_splat((uint32_t)low);
        group[i][1] = word_splat((uint32_t)(low >> 32));
        group[i][2] = both[i / 2][i % 2 * 2 + is_big_endian()];
        group[i][3] = both[i / 2][i % 2 * 2 + !is_big_endian()];
    }
}

/* Two pairs of words are stored as one block. */
INLINE void store_pairs(uint32_t *pairs, vword group[WORD_INTERLEAVE][4], int offset)
{
    UNROLL
    for (int i = 0; i < WORD_INTERLEAVE; i += 2) {
        const vword *even = group[i] + offset, *odd = group[i + 1] + offset;
        word_store_blocks(pairs + 2 * WORD_LANES * i, (vword[]){even[0], even[1], odd[0], odd[1]});
    }
}

static void pairs_across(uint64_t key, uint64_t low, const uint64_t *highs, uint32_t *fronts,
                         uint32_t *backs, size_t batches)
{
    round_keys keys;
    expand_key(key, &keys);
    for (size_t done = 0; done < batches * PHILOX_BATCH_BLOCKS; done += GROUP_BLOCKS) {
        vword group[WORD_INTERLEAVE][4];
        load_counters(low, highs + done, group);
        apply_rounds(&keys, group);
        if (fronts) {
            store_pairs(fronts + 2 * done, group, 0);
        }
        if (backs) {
            store_pairs(backs + 2 * done, group, 2);
        }
    }
}

/* A backend may keep a block's odd words in another order of lanes than its even ones, and swap the
 * two orders in each round. A key's doubled words load in both. */
static void keyed_blocks(const uint32_t *keys, uint32_t *counters, size_t batches)
{
    for (size_t done = 0; done < batches * PHILOX_BATCH_BLOCKS; done += 2 * WORD_LANES) {
        vword words[2][4], own[2][4];
        UNROLL
        for (int i = 0; i < 2; i++) {
            word_load_blocks(counters + 4 * (done + WORD_LANES * i), words[i]);
            word_load_blocks(keys + 4 * (done + WORD_LANES * i), own[i]);
        }
        UNROLL
        for (uint32_t round = 0; round < PHILOX_ROUNDS; round++) {
            UNROLL
            for (int i = 0; i < 2; i++) {
                const vword *key = own[i] + (round + 1) % 2;
                apply_round(words[i], word_add(key[0], word_splat(round * PHILOX_KEY_STEP_0)),
                            word_add(key[2], word_splat(round * PHILOX_KEY_STEP_1)));
            }
        }
        UNROLL
        for (int i = 0; i < 2; i++) {
            word_store_blocks(counters + 4 * (done + WORD_LANES * i), words[i]);
        }
    }
}

/* Only one word counts up, 0 or 2, which lets the compiler lift part of the first rounds out of
 * the loop. */
INLINE void blocks_without_carry(uint64_t key, philox_uint128 counter, int rising, uint32_t *blocks,
                                 size_t batches, philox_span other)
{
    const size_t lines = 16 * GROUP_BLOCKS / CACHE_LINE; /* that a group fills */
    const size_t step = other.bytes / (batches * PHILOX_BATCH_BLOCKS * 16 / CACHE_LINE);
    uintptr_t fetched = (uintptr_t)other.start;
    round_keys keys;
    expand_key(key, &keys);
    uint32_t first[4];
    uint128_to_words(counter, first);
    vword counts = word_count_from(first[rising]);
    for (size_t done = 0; done < batches * PHILOX_BATCH_BLOCKS; done += GROUP_BLOCKS) {
        for (size_t line = 0; step > 0 && line < lines; line++, fetched += step) {
            PREFETCH((const void *)fetched);
        }
        vword group[WORD_INTERLEAVE][4];
        UNROLL
        for (int i = 0; i < WORD_INTERLEAVE; i++) {
            group[i][0] = word_splat(first[0]);
            group[i][1] = word_splat(first[1]);
            group[i][2] = word_splat(first[2]);
            group[i][3] = word_splat(first[3]);
            group[i][rising] = counts;
            counts = word_add(counts, word_splat(WORD_LANES));
        }
        encrypt_group(&keys, group, blocks + 4 * done);
    }
}

static void neighbouring_blocks(uint64_t key, philox_uint128 counter, uint32_t *blocks,
                                size_t batches)
{
    blocks_without_carry(key, counter, 2, blocks, batches, (philox_span){0});
}

RARELY_CALLED void batch_across_carry(uint64_t key, philox_uint128 counter, uint32_t *blocks)
{
    for (uint64_t i = 0; i < PHILOX_BATCH_BLOCKS; i++) {
        uint128_to_words(uint128_add(counter, uint128_from(i)), blocks + 4 * i);
    }
    scattered_blocks(key, blocks, 1);
}

static void consecutive_blocks(uint64_t key, philox_uint128 counter, uint32_t *blocks,
                               size_t batches, philox_span other)
{
    for (uint64_t done = 0; done < batches;) {
        const philox_uint128 next = uint128_add(counter, uint128_from(done * PHILOX_BATCH_BLOCKS));
        const uint64_t blocks_before_carry = (UINT64_C(1) << 32) - (uint32_t)next.low;
        size_t taken = smaller(batches - done, (size_t)(blocks_before_carry / PHILOX_BATCH_BLOCKS));
        if (taken > 0) {
            blocks_without_carry(key, next, 0, blocks + done * PHILOX_BATCH_WORDS, taken, other);
        } else {
            batch_across_carry(key, next, blocks + done * PHILOX_BATCH_WORDS);
            taken = 1;
        }
        done += taken;
    }
}

#endif
