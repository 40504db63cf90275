/* The value of `random`: as many of its words' top bits as the type holds, as a share of 1. */
#ifndef PHILOX_UNIT_H
#define PHILOX_UNIT_H

#include "families/fractions.h"

INLINE vf64 unit_of_pairs(const uint32_t *words)
{
    return f64_times(f64_from_u64(u64_shift_right(u64_load_pairs(words), 11)), 0x1p-53);
}

INLINE vf64 load_unit(const real_tile *tile, size_t index)
{
    if (tile->type == PHILOX_FLOAT64) {
        return unit_of_pairs(tile->words + 2 * index);
    }
    const vu64 top_bits = u64_splat(~(UINT64_C(0xFFFFFFFF) >> significant_bits(tile->type)));
    return scale_word(u64_and(u64_load_words(tile->words + index), top_bits), 0x1p-32, 0);
}

#endif
