/* A Feistel network on the rows and columns of a rectangle. A round moves each cell along its row,
 * or its column, by a hash of the other coordinate. Unlike XOR, such a rotation can be odd. */
#ifndef PHILOX_NETWORK_H
#define PHILOX_NETWORK_H

#include "orders/bijection.h"
#include "simd/simd.h"

typedef struct {
    vu32 first, addend, second;
} round_hash;

INLINE round_hash hash_of_round(const philox_network *network, int round)
{
    const uint32_t *block = network->blocks + 4 * round;
    return (round_hash){u32_splat(block[0] | 1), u32_splat(block[1]), u32_splat(block[2] | 1)};
}

INLINE vu32 apply_hash(round_hash hash, const uint32_t *coordinates)
{
    const vu32 spread = u32_add(u32_mul(u32_load(coordinates), hash.first), hash.addend);
    return u32_mul(u32_xor(spread, u32_shift_right(spread, 16)), hash.second);
}

/* Without `places`, they count from `first`. */
INLINE bool send_through(const philox_network *network, const uint64_t *places, uint64_t first,
                         uint64_t *cells, size_t count)
{
    CACHE_ALIGNED uint32_t rows[PHILOX_NETWORK_CELLS], columns[PHILOX_NETWORK_CELLS];
    const int bits = network->column_bits;
    const uint32_t last_column = UINT32_MAX >> (32 - bits);
    for (size_t i = 0; i < count; i++) {
        const uint64_t place = places ? places[i] : first + i;
        rows[i] = (uint32_t)(place >> bits);
        columns[i] = (uint32_t)place & last_column;
    }
    for (size_t i = count; i % F32_LANES != 0; i++) {
        rows[i] = columns[i] = 0;
    }
    const vu32 height = u32_splat(network->rows), mask = u32_splat(last_column);
    for (int round = 0; round < network->rounds; round += 2) {
        const round_hash of_row = hash_of_round(network, round);
        for (size_t i = 0; i < count; i += F32_LANES) {
            const vu32 move = u32_shift_right(apply_hash(of_row, rows + i), 32 - bits);
            u32_store(columns + i, u32_and(u32_add(u32_load(columns + i), move), mask));
        }
        const round_hash of_column = hash_of_round(network, round + 1);
        for (size_t i = 0; i < count; i += F32_LANES) {
            const vu32 move = u32_mul_high(apply_hash(of_column, columns + i), height);
            const vu32 sum = u32_add(u32_load(rows + i), move);
            u32_store(rows + i, u32_min(sum, u32_sub(sum, height)));
        }
    }
    const uint64_t last_cell = network->last_cell;
    uint64_t signs = 0;
    for (size_t i = 0; i < count; i++) {
        cells[i] = (uint64_t)rows[i] << bits | columns[i];
        signs |= last_cell - cells[i];
    }
    return signs >> 63;
}

static bool encipher(const philox_network *network, uint64_t *cells, size_t count)
{
    return send_through(network, cells, 0, cells, count);
}

static bool encipher_range(const philox_network *network, uint64_t first, uint64_t *cells,
                           size_t count)
{
    return send_through(network, NULL, first, cells, count);
}

#endif
