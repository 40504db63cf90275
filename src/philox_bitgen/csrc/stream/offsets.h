/* Substreams that are kept as a base and one word each. The compiler puts these on vectors. */
#ifndef PHILOX_OFFSETS_H
#define PHILOX_OFFSETS_H

#include "base/kernels.h"

static bool narrow(const uint64_t *numbers, uint32_t *words, size_t count)
{
    uint64_t all_bits = 0;
    for (size_t i = 0; i < count; i++) {
        all_bits |= numbers[i];
        words[i] = (uint32_t)numbers[i];
    }
    return all_bits <= UINT32_MAX;
}

static void widen(uint64_t base, const uint32_t *words, uint64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        numbers[i] = base + words[i];
    }
}

#endif
