/* A keyed order of range(length), any item of which is found alone. */
#ifndef PHILOX_BIJECTION_H
#define PHILOX_BIJECTION_H

#include "base/kernels.h"

/* Up to this length, a network's sides would be too short to pass for a shuffle. */
#define PHILOX_LONGEST_SHUFFLED 16384

#define PHILOX_NETWORK_CELLS 512

/* Cell i is in row i >> column_bits. There are at most 2^31 rows. */
typedef struct philox_network {
    uint64_t last_cell;
    uint32_t rows;
    int column_bits, rounds;
    uint32_t blocks[PHILOX_BATCH_WORDS]; /* one keys each round */
} philox_network;

/* The length is above PHILOX_LONGEST_SHUFFLED and below 2^63. */
void philox_bijection_init(philox_network *network, const philox_kernels *kernels, uint64_t length,
                           uint64_t key, uint64_t substream);
/* Replace each place with its item. */
void philox_bijection_apply(const philox_network *network, const philox_kernels *kernels,
                            uint64_t *places, size_t count);
/* Write the items from place `first` on. */
void philox_bijection_read(const philox_network *network, const philox_kernels *kernels,
                           uint64_t first, uint64_t *items, size_t count);

#endif
