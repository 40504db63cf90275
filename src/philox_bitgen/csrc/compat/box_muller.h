/* What the frameworks' Box-Muller transforms share. */
#ifndef PHILOX_COMPAT_BOX_MULLER_H
#define PHILOX_COMPAT_BOX_MULLER_H

#include <math.h>
#include <stdint.h>

/* The least uniform value whose logarithm is taken. */
#define BOX_MULLER_FLOOR 1e-7

/* A uniform value on [0, 1) from the word's low bits, not its high ones as in NumPy. */
static inline float unit_from_low_bits(uint32_t word, int bits)
{
    return (float)(int32_t)(word & ((UINT32_C(1) << bits) - 1)) * (1.0f / (float)(1 << bits));
}

/* TensorFlow's float64 on [0, 1). The first word is the high half. */
static inline double unit_from_pair(const uint32_t words[2])
{
    return (double)(int64_t)((uint64_t)(words[0] & 0xFFFFF) << 32 | words[1]) * 0x1p-52;
}

static inline float floored_unit(uint32_t word)
{
    const float unit = unit_from_low_bits(word, 23);
    return unit < (float)BOX_MULLER_FLOOR ? (float)BOX_MULLER_FLOOR : unit;
}

#endif
