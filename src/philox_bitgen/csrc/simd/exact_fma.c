#include "simd/exact_fma.h"

#include "base/position.h"
#include "simd/simd.h"

#define FRACTION_BITS 52
#define LEAST_EXPONENT (-1074) /* of any double's last bit */
#define INFINITY_BITS UINT64_C(0x7FF0000000000000)

/* It stands for digits * 2^exponent. */
typedef struct {
    philox_uint128 digits;
    int exponent;
    bool is_negative;
} wide_real;

INLINE int bit_length(uint64_t positive)
{
    const int dropped = positive >> 32 ? 32 : 0;
    return dropped + (int)(f64_to_bits((double)(uint32_t)(positive >> dropped)) >> FRACTION_BITS) -
           1022;
}

/* The digits have 53 bits. */
INLINE wide_real unpack(double x)
{
    const uint64_t bits = f64_to_bits(x), one = UINT64_C(1) << FRACTION_BITS, fraction = bits % one;
    const int biased = (int)(bits >> FRACTION_BITS) & 0x7FF;
    if (UNLIKELY(biased == 0)) {
        const int lift = FRACTION_BITS + 1 - bit_length(fraction);
        return (wide_real){uint128_from(fraction << lift), LEAST_EXPONENT - lift, bits >> 63};
    }
    return (wide_real){uint128_from(one | fraction), LEAST_EXPONENT + biased - 1, bits >> 63};
}

/* The last bit is set if any that was lost was, which is all that rounding needs to know. */
INLINE philox_uint128 shift_right_sticky(philox_uint128 x, int count)
{
    if (count >= 128) {
        return uint128_from((x.low | x.high) != 0);
    }
    if (count >= 64) {
        x = uint128_from(x.high | (x.low != 0));
        count -= 64;
    }
    const uint64_t lost = x.low << 1 << (63 - count), carried = x.high << 1 << (63 - count);
    return (philox_uint128){x.low >> count | carried | (lost != 0), x.high >> count};
}

INLINE philox_uint128 negated_if(bool condition, philox_uint128 x)
{
    const uint64_t flip = 0 - (uint64_t)condition;
    return uint128_add((philox_uint128){x.low ^ flip, x.high ^ flip}, uint128_from(condition));
}

/* Each has 125 or 126 bits, and ends in 20 zeros. So digits are lost only where too few can cancel
 * for that to matter. */
INLINE wide_real add(wide_real a, wide_real b)
{
    const int exponent = a.exponent > b.exponent ? a.exponent : b.exponent;
    const philox_uint128 sum =
        uint128_add(negated_if(a.is_negative, shift_right_sticky(a.digits, exponent - a.exponent)),
                    negated_if(b.is_negative, shift_right_sticky(b.digits, exponent - b.exponent)));
    return (wide_real){negated_if(sum.high >> 63, sum), exponent, sum.high >> 63};
}

INLINE double rounded(wide_real x)
{
    if ((x.digits.low | x.digits.high) == 0) {
        return 0;
    }
    const int length = x.digits.high ? 64 + bit_length(x.digits.high) : bit_length(x.digits.low);
    int last = x.exponent + length - (FRACTION_BITS + 1);
    last = last < LEAST_EXPONENT ? LEAST_EXPONENT : last;
    const int excess = last - 2 - x.exponent;
    const uint64_t quarters =
        excess < 0 ? x.digits.low << -excess : shift_right_sticky(x.digits, excess).low;
    const uint64_t nearest_even = (quarters + 1 + (quarters >> 2 & 1)) >> 2;
    /* The leading digit adds the 1 that a normal number's biased exponent lacks here. */
    const uint64_t bits = ((uint64_t)(last - LEAST_EXPONENT) << FRACTION_BITS) + nearest_even;
    return f64_from_bits((bits < INFINITY_BITS ? bits : INFINITY_BITS) | (uint64_t)x.is_negative
                                                                             << 63);
}

INLINE bool has_digits(double x) { return (f64_to_bits(x) << 1) - 1 < (INFINITY_BITS << 1) - 1; }

double philox_exact_fma(double a, double b, double c)
{
    if (!has_digits(a) || !has_digits(b)) {
        return a * b + c;
    }
    if (!has_digits(c)) {
        return c == 0 ? a * b : c + c;
    }
    const wide_real x = unpack(a), y = unpack(b), z = unpack(c);
    const wide_real product = {uint128_product(x.digits.low << 10, y.digits.low << 10),
                               x.exponent + y.exponent - 20, x.is_negative != y.is_negative};
    return rounded(
        add(product, (wide_real){{0, z.digits.low << 8}, z.exponent - 72, z.is_negative}));
}

/* The product is exact. A sum that is rounded to an odd last bit can be rounded again. */
float philox_exact_fmaf(float a, float b, float c)
{
    const double product = (double)a * b, sum = product + c, from_c = sum - product;
    const double error = (product - (sum - from_c)) + (c - from_c);
    if (!has_digits(error)) {
        return (float)sum;
    }
    return (float)f64_from_bits((f64_to_bits(sum) - ((error < 0) != (sum < 0))) | 1);
}
