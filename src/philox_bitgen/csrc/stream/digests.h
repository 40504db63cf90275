/* The 8-byte BLAKE2b digests (RFC 7693) of many short texts, one in each lane. */
#ifndef PHILOX_DIGESTS_H
#define PHILOX_DIGESTS_H

#include <string.h>

#include "base/kernels.h"
#include "simd/simd.h"

#define DIGEST_BLOCK_BYTES 128
#define DIGEST_BLOCK_WORDS (DIGEST_BLOCK_BYTES / 4)
#define DIGEST_ROUNDS 12
/* No key, no tree, and a digest of 8 bytes. */
#define DIGEST_SETTINGS 0x01010008

static const uint64_t DIGEST_START[8] = {
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
};

/* The order in which each round reads a block: one hexadecimal digit for each of its numbers. */
static const uint64_t DIGEST_ORDERS[10] = {
    0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8,
    0x905724afe1bc683d, 0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a,
    0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
};

/* The state is four rows of four. Mix the column that starts at `a`, or with `slant` a diagonal. */
INLINE void mix_four(vu64 state[16], int a, int slant, vu64 first, vu64 second)
{
    const int b = 4 + (a + slant) % 4, c = 8 + (a + 2 * slant) % 4, d = 12 + (a + 3 * slant) % 4;
    UNROLL
    for (int half = 0; half < 2; half++) {
        state[a] = u64_add(u64_add(state[a], half ? second : first), state[b]);
        state[d] = u64_rotate_right(u64_xor(state[d], state[a]), half ? 16 : 32);
        state[c] = u64_add(state[c], state[d]);
        state[b] = u64_rotate_right(u64_xor(state[b], state[c]), half ? 63 : 24);
    }
}

/* `read` counts each text's bytes up to the end of this block. `is_last` has all bits, or none. */
INLINE void absorb_block(vu64 chain[8], const vu64 block[16], vu64 read, vu64 is_last)
{
    vu64 state[16];
    UNROLL
    for (int i = 0; i < 8; i++) {
        state[i] = chain[i];
        state[8 + i] = u64_splat(DIGEST_START[i]);
    }
    state[12] = u64_xor(state[12], read);
    state[14] = u64_xor(state[14], is_last);
    NO_UNROLL
    for (int round = 0; round < DIGEST_ROUNDS; round++) {
        const uint64_t order = DIGEST_ORDERS[round % LENGTH(DIGEST_ORDERS)];
        UNROLL
        for (int i = 0; i < 8; i++) {
            const unsigned digits = (unsigned)(order >> (56 - 8 * i));
            mix_four(state, i % 4, i / 4, block[digits >> 4 & 15], block[digits & 15]);
        }
    }
    UNROLL
    for (int i = 0; i < 8; i++) {
        chain[i] = u64_xor(chain[i], u64_xor(state[i], state[8 + i]));
    }
}

/* Read that many bytes as little-endian words, which are 0 to begin with. */
INLINE void read_text(uint32_t *words, const uint8_t *bytes, size_t length)
{
    size_t i = 0;
    for (; i + 4 <= length; i += 4) {
        words[i / 4] =
            bytes[i] | bytes[i + 1] << 8 | bytes[i + 2] << 16 | (uint32_t)bytes[i + 3] << 24;
    }
    for (; i < length; i++) {
        words[i / 4] |= (uint32_t)bytes[i] << i % 4 * 8;
    }
}

/* A lane whose text has ended runs on, but its digest has been taken. */
INLINE void digest_lanes(const philox_span *texts, uint64_t *digests, size_t lanes)
{
    vu64 chain[8], block[16];
    size_t longest = 0;
    for (int i = 0; i < 8; i++) {
        chain[i] = u64_splat(DIGEST_START[i] ^ (i == 0 ? DIGEST_SETTINGS : 0));
    }
    for (size_t lane = 0; lane < lanes; lane++) {
        longest = texts[lane].bytes > longest ? texts[lane].bytes : longest;
    }
    for (size_t done = 0; done == 0 || done < longest; done += DIGEST_BLOCK_BYTES) {
        uint32_t words[F64_LANES * DIGEST_BLOCK_WORDS] = {0}, firsts[2 * F64_LANES];
        uint32_t counts[4 * F64_LANES] = {0}; /* for each lane, `read` and `is_last` */
        for (size_t lane = 0; lane < lanes; lane++) {
            const size_t whole = texts[lane].bytes, start = smaller(done, whole);
            const size_t length = smaller(whole - start, DIGEST_BLOCK_BYTES);
            const bool is_last = start == done && start + length == whole && (length || !done);
            read_text(words + lane * DIGEST_BLOCK_WORDS, (const uint8_t *)texts[lane].start + start,
                      length);
            uint128_to_words((philox_uint128){start + length, 0 - (uint64_t)is_last},
                             counts + 4 * lane);
        }
        for (int i = 0; i < 16; i += 2) {
            u64_load_groups(words + 2 * i, DIGEST_BLOCK_WORDS, block + i, block + i + 1);
        }
        vu64 read, is_last;
        u64_load_groups(counts, 4, &read, &is_last);
        absorb_block(chain, block, read, is_last);
        u64_store_pairs(firsts, chain[0]);
        for (size_t lane = 0; lane < lanes; lane++) {
            digests[lane] = counts[4 * lane + 2] ? join_words(firsts + 2 * lane) : digests[lane];
        }
    }
}

static void digest_texts(const philox_span *texts, uint64_t *digests, size_t count)
{
    FOR_EACH_VECTOR (i, count) {
        digest_lanes(texts + i, digests + i, smaller(count - i, F64_LANES));
    }
}

#endif
