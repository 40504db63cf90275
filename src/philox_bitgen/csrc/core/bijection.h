/* A keyed order of range(length), any item of which is found alone. */
#ifndef PHILOX_BIJECTION_H
#define PHILOX_BIJECTION_H

#include "core/kernels.h"

/* Up to this length, a network's sides would be too short to pass for a shuffle. */
#define PHILOX_LONGEST_SHUFFLED 16384

/* The length is above PHILOX_LONGEST_SHUFFLED and below 2^63. */
void philox_bijection_init(philox_network *network, const philox_kernels *kernels, uint64_t length,
                           uint64_t key, uint64_t lane);
/* Replace each place with its item. */
void philox_bijection_apply(const philox_network *network, const philox_kernels *kernels,
                            uint64_t *places, size_t count);
/* Write the items from place `first` on. */
void philox_bijection_read(const philox_network *network, const philox_kernels *kernels,
                           uint64_t first, uint64_t *items, size_t count);

#endif
