/* Operations for which only AVX-512 has an instruction. This file defines them. */

INLINE vu64 u64_rotate_right(vu64 a, int bits)
{
    return u64_or(u64_shift_right(a, bits), u64_shift_left(a, 64 - bits));
}

/* floor(log2(x)) for a positive, normal x. */
INLINE vf64 f64_exponent(vf64 x)
{
    const vu64 biased = u64_or(u64_shift_right(f64_to_bits(x), 52), f64_to_bits(f64_splat(0x1p52)));
    return f64_sub(f64_from_bits(biased), f64_splat(0x1p52 + 1023));
}

/* x 2^n for a whole number n from -1022 to 1023. */
INLINE vf64 f64_scale(vf64 x, vf64 n)
{
    const vu64 biased = f64_to_bits(f64_add(n, f64_splat(0x1p52 + 1023)));
    return f64_mul(x, f64_from_bits(u64_shift_left(biased, 52)));
}
