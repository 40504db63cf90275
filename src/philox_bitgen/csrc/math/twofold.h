/* Numbers of twice a double's digits, for counts that a double cannot hold. */
#ifndef PHILOX_MATH_TWOFOLD_H
#define PHILOX_MATH_TWOFOLD_H

#include "math/vmath.h"

/* high + low, where low is a few of high's last places at most. */
typedef struct {
    vf64 high, low;
} twofold;

INLINE twofold twofold_of(double value) { return (twofold){f64_splat(value), f64_splat(0)}; }

INLINE twofold exact_sum(vf64 a, vf64 b)
{
    const vf64 sum = f64_add(a, b), from_b = f64_sub(sum, a);
    return (twofold){sum, f64_add(f64_sub(a, f64_sub(sum, from_b)), f64_sub(b, from_b))};
}

INLINE twofold exact_product(vf64 a, vf64 b)
{
    const vf64 product = f64_mul(a, b);
    return (twofold){product, f64_fma(a, b, f64_negate(product))};
}

INLINE twofold twofold_add(twofold a, twofold b)
{
    const twofold sum = exact_sum(a.high, b.high);
    return (twofold){sum.high, f64_add(sum.low, f64_add(a.low, b.low))};
}

INLINE twofold twofold_select(vmask mask, twofold yes, twofold no)
{
    return (twofold){f64_select(mask, yes.high, no.high), f64_select(mask, yes.low, no.low)};
}

/* a - b, rounded. */
INLINE vf64 twofold_difference(twofold a, twofold b)
{
    return f64_add(f64_sub(a.high, b.high), f64_sub(a.low, b.low));
}

INLINE twofold twofold_mul(twofold a, twofold b)
{
    const twofold product = exact_product(a.high, b.high);
    return (twofold){product.high, f64_fma(a.high, b.low, f64_fma(a.low, b.high, product.low))};
}

INLINE twofold twofold_div(twofold a, twofold b)
{
    const vf64 inverse = f64_div(f64_splat(1), b.high), quotient = f64_mul(a.high, inverse);
    const vf64 negated = f64_negate(quotient);
    const vf64 left = f64_fma(negated, b.low, f64_add(f64_fma(negated, b.high, a.high), a.low));
    return (twofold){quotient, f64_mul(left, inverse)};
}

/* log(head + tail) to 22 digits. The head must differ from the sum's nearest power of two by an
 * exact double. */
INLINE twofold twofold_log_of_sum(vf64 head, vf64 tail)
{
    /* The series of 105 atanh(r) / r in r^2. Its first terms are then exact. */
    static const double first[] = {105, 35, 21, 15};
    static const double later[] = {105. / 9,  105. / 11, 105. / 13, 105. / 15, 105. / 17, 105. / 19,
                                   105. / 21, 105. / 23, 105. / 25, 105. / 27, 105. / 29};
    const vf64 power = f64_binade(f64_times(f64_add(head, tail), SQRT_2));
    const twofold ratio =
        twofold_div(exact_sum(f64_sub(head, power), tail), exact_sum(f64_add(head, power), tail));
    const twofold square = twofold_mul(ratio, ratio);
    twofold sum = {POLYNOMIAL(later, square.high), f64_splat(0)};
    UNROLL
    for (int i = LENGTH(first) - 1; i >= 0; i--) {
        sum = twofold_add(twofold_mul(sum, square), twofold_of(first[i]));
    }
    const twofold exponent = {f64_exponent(power), f64_splat(0)};
    const twofold ln_2 = {f64_splat(LN_2), f64_splat(LN_2_REMAINDER)};
    return twofold_add(twofold_mul(exponent, ln_2),
                       twofold_div(twofold_mul(ratio, sum), twofold_of(105. / 2)));
}

/* For an x from -30 to 0. Newton's method mends the rounded value. */
INLINE twofold twofold_expm1(twofold x)
{
    const vf64 rough = f64_expm1(x.high);
    const vf64 miss = twofold_difference(x, twofold_log_of_sum(f64_splat(1), rough));
    return (twofold){rough, f64_fma(rough, miss, miss)};
}

#endif
