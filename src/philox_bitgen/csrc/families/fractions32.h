/* The uniform number u = (k + 1/2) 2^-32 of one word k, in float32. Each of its masses is made from
 * the word itself, so that both tails and the middle keep their digits. */
#ifndef PHILOX_FRACTIONS32_H
#define PHILOX_FRACTIONS32_H

#include "families/fractions.h"
#include "frames/floats.h"

/* The masses here are this many times too large, which costs a ratio of them nothing. */
#define WHOLE_MASS 0x1p32f

INLINE vu32 load_word(const float_tile *tile, size_t index)
{
    return u32_load(tile->words + index);
}

INLINE vf32 mass_below32(vu32 k) { return f32_plus(f32_from_u32(k), 0.5f); }
INLINE vf32 mass_above32(vu32 k) { return mass_below32(u32_not(k)); }
INLINE vf32 smaller_mass32(vu32 k) { return f32_plus(f32_from_i32(u32_min(k, u32_not(k))), 0.5f); }
INLINE vf32 past_median32(vu32 k)
{
    return f32_plus(f32_from_i32(u32_xor(k, u32_splat(SIGN_BIT32))), 0.5f);
}

/* -log(u) */
INLINE vf32 minus_log_below32(vu32 k)
{
    return f32_minus_log_of_ratio(mass_below32(k), f32_splat(WHOLE_MASS), mass_above32(k));
}

/* -log(1 - u) */
INLINE vf32 minus_log_above32(vu32 k)
{
    return f32_minus_log_of_ratio(mass_above32(k), f32_splat(WHOLE_MASS), mass_below32(k));
}

#endif
