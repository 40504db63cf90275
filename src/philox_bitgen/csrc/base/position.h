/* A place in the word stream, and the 128-bit arithmetic that moves it. */
#ifndef PHILOX_POSITION_H
#define PHILOX_POSITION_H

#include <stdint.h>

typedef struct {
    uint64_t low, high;
} philox_uint128;

typedef struct {
    uint64_t key;
    philox_uint128 counter;
    unsigned offset; /* of the next word in its block: 0 to 3 */
} philox_position;

static inline philox_uint128 uint128_from(uint64_t value) { return (philox_uint128){value, 0}; }

/* In two's complement. */
static inline philox_uint128 uint128_from_signed(int64_t value)
{
    return (philox_uint128){(uint64_t)value, value < 0 ? UINT64_MAX : 0};
}

static inline philox_uint128 uint128_add(philox_uint128 a, philox_uint128 b)
{
    const uint64_t low = a.low + b.low;
    return (philox_uint128){low, a.high + b.high + (low < a.low)};
}

static inline philox_uint128 uint128_product(uint64_t a, uint64_t b)
{
#ifdef __SIZEOF_INT128__
    return (philox_uint128){a * b, (uint64_t)(((__uint128_t)a * b) >> 64)};
#else
    const uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
    const uint64_t first = a_high * b_low + (a_low * b_low >> 32);
    const uint64_t second = a_low * b_high + (uint32_t)first;
    return (philox_uint128){a * b, a_high * b_high + (first >> 32) + (second >> 32)};
#endif
}

/* Modulo 2^128. */
static inline philox_uint128 uint128_times(philox_uint128 a, uint64_t b)
{
    philox_uint128 product = uint128_product(a.low, b);
    product.high += a.high * b;
    return product;
}

static inline void uint128_to_words(philox_uint128 value, uint32_t words[4])
{
    words[0] = (uint32_t)value.low;
    words[1] = (uint32_t)(value.low >> 32);
    words[2] = (uint32_t)value.high;
    words[3] = (uint32_t)(value.high >> 32);
}

/* Two successive words as one number. The first is the low half, on any byte order. */
static inline uint64_t join_words(const uint32_t words[2])
{
    return words[0] | (uint64_t)words[1] << 32;
}

static inline philox_position position_after(philox_position start, philox_uint128 words)
{
    const unsigned offset = start.offset + (unsigned)(words.low & 3);
    const philox_uint128 blocks = {words.low >> 2 | words.high << 62, words.high >> 2};
    start.counter = uint128_add(uint128_add(start.counter, blocks), uint128_from(offset >> 2));
    start.offset = offset & 3;
    return start;
}

#endif
