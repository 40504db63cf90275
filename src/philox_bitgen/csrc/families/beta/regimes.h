/* Three ways to find the mass below a point, over the density there. Each works on the lanes that
 * it is given, and a lane that has converged no longer changes. */
#ifndef PHILOX_BETA_REGIMES_H
#define PHILOX_BETA_REGIMES_H

#include "families/beta/points.h"

#define NEGLIGIBLE_TERM 0x1p-55
/* No valid point needs half as many. */
#define MOST_TERMS 400

/* The hypergeometric series of DLMF 8.17.8. Its terms are positive, and four share a division.
 * Once they are negligible they keep falling, and no four of them can change the sum. */
INLINE vf64 by_series(const beta_point *point, vmask lanes)
{
    const vf64 x = point->x, first = f64_mul(f64_add(point->a, point->b), x);
    vf64 sum = f64_splat(1), term = f64_or_zero(lanes, sum), n = f64_splat(0);
    for (int terms = 0; terms < MOST_TERMS; terms += 8) {
        if (!mask_any(f64_less(f64_times(sum, NEGLIGIBLE_TERM / 4), term))) {
            break;
        }
        UNROLL
        for (int group = 0; group < 2; group++, n = f64_plus(n, 4)) {
            const vf64 rising = f64_fma(x, n, first), falling = f64_add(point->a, n);
            vf64 top = rising, bottom = f64_plus(falling, 1), part = top;
            for (int i = 1; i < 4; i++) {
                top = f64_mul(top, f64_fma(x, f64_splat(i), rising));
                bottom = f64_mul(bottom, f64_plus(falling, i + 1));
                part = f64_fma(part, f64_plus(falling, i + 1), top);
            }
            const vf64 inverse = f64_inverse(bottom);
            sum = f64_fma(term, f64_mul(part, inverse), sum);
            term = f64_mul(term, f64_mul(top, inverse));
        }
    }
    return f64_div(sum, point->a);
}

/* The continued fraction of DiDonato and Morris (1992), for a point below the peak.
 * Steed's method makes it a sum. */
INLINE vf64 by_fraction(const beta_point *point, vmask lanes)
{
    const vf64 a = point->a, b = point->b, x = point->x;
    const vf64 steepness = f64_plus(point->slope, 1), rise = f64_plus(point->y, 1);
    vf64 earlier = f64_inverse(f64_plus(a, 1));
    vf64 ratio = f64_inverse(f64_mul(f64_mul(a, earlier), steepness)), term = ratio, sum = ratio;
    for (int step = 1; step < MOST_TERMS && mask_any(lanes); step++) {
        const vf64 n = f64_splat(step), later = f64_inverse(f64_plus(a, 2 * step + 1));
        const vf64 last_a = f64_plus(a, step - 1);
        const vf64 shared = f64_mul(f64_mul(f64_sub(b, n), x), f64_mul(n, earlier));
        const vf64 top =
            f64_mul(f64_mul(shared, last_a), f64_mul(f64_mul(f64_add(last_a, b), x), earlier));
        const vf64 bottom =
            f64_fma(f64_mul(f64_add(a, n), later), f64_fma(n, rise, steepness), f64_add(n, shared));
        const vf64 carried = f64_negate(f64_mul(top, ratio));
        ratio = f64_inverse(f64_fma(top, ratio, bottom));
        term = f64_mul(term, f64_mul(carried, ratio));
        sum = f64_select(lanes, f64_add(sum, term), sum);
        lanes = mask_and(lanes, f64_less(f64_times(sum, NEGLIGIBLE_TERM), f64_abs(term)));
        earlier = later;
    }
    return sum;
}

/* The expansion needs this much curvature at the peak, and a drop of at most that share of it. */
#define LEAST_EXPANDED_CURVATURE 20
#define DEEPEST_EXPANDED_SHARE 0.25

/* Temme's uniform expansion (DLMF 8.18(ii)), for large shapes and a point below the peak.
 *
 * With v the curvature a b / (a + b), the drop is v z^2 / 2, and dt / dz is z / w(z), whose series
 * depends on d = (a - b) / (a + b). Integration by parts leaves a normal tail and a polynomial. */
INLINE vf64 by_expansion(const beta_point *point)
{
    const vf64 a = point->a, b = point->b, spread = f64_add(f64_inverse(a), f64_inverse(b));
    const vf64 d = f64_div(f64_sub(a, b), f64_add(a, b)), square = f64_mul(d, d);
    const vf64 sigmas = f64_sqrt(f64_times(point->drop, 2)), deviation = f64_sqrt(spread);
    const vf64 z = f64_mul(sigmas, deviation);
    vf64 next = f64_splat(0), after_next = next, polynomial = next;
    UNROLL
    for (int n = LENGTH(TEMME); n > 0; n--) {
        vf64 term = f64_splat(TEMME[n - 1][n / 2]);
        for (int power = n / 2 - 1; power >= 0; power--) {
            term = f64_fma(term, square, f64_splat(TEMME[n - 1][power]));
        }
        term = f64_fma(after_next, f64_splat(n + 1), n % 2 ? f64_mul(term, d) : term);
        after_next = next;
        next = f64_mul(term, spread);
        polynomial = f64_fma(polynomial, z, next);
    }
    const vf64 inverse = f64_inverse(f64_plus(sigmas, MILLS_PIVOT));
    const vf64 mills = SPLIT_POLYNOMIAL(MILLS, f64_mul(f64_plus(sigmas, -MILLS_PIVOT), inverse));
    return f64_fma(f64_mul(f64_plus(after_next, 1), deviation), f64_mul(mills, inverse),
                   polynomial);
}

#endif
