/* cuRAND's uniform values on (0, 1], from which PyTorch makes its floats on a GPU. */
#ifndef PHILOX_COMPAT_CURAND_UNITS_H
#define PHILOX_COMPAT_CURAND_UNITS_H

#include "simd/simd.h"

/* One of those times `span`. NVIDIA's compiler fuses a multiply and an add. */
INLINE vf32 unit_of_word(vu32 word, float span)
{
    return f32_fma(f32_from_u32(word), f32_splat(span * 0x1p-32f), f32_splat(span * 0x1p-33f));
}

INLINE vf64 unit_of_pair(vu64 pair)
{
    const vu64 first = u64_and(pair, u64_splat(UINT32_MAX)), second = u64_shift_right(pair, 32);
    const vu64 bits = u64_xor(first, u64_shift_left(second, 21));
    return f64_fma(f64_from_u64(bits), f64_splat(0x1p-53), f64_splat(0x1p-54));
}

#endif
