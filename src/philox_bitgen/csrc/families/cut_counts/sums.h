/* The quick way for a small count: add up its chances from 0. The sums have an absolute error, so
 * this only settles a u that is clear of every step. */
#ifndef PHILOX_CUT_COUNTS_SUMS_H
#define PHILOX_CUT_COUNTS_SUMS_H

#include "families/cut_counts/laws.h"
#include "math/logarithms.h"

#define MOST_SUMMED 512
#define GREATEST_SUMMED_MEAN 200
/* Above all that rounding can do to such a sum, and to its first term. */
#define CUT_SUM_ERROR 0x1p-40
#define TERMS_BETWEEN_EXITS 4

/* The chance of k + 1 is that of k times factor (base + slope k) / (k + 1). */
typedef struct {
    vf64 first, factor, base, mean;
    vmask is_small;
} summands;

INLINE summands terms_of(count_family family, const cut_count *count)
{
    const vf64 p = count->chance, q = f64_from(1, p), least = f64_splat(0x1p-100);
    summands terms = {f64_negate(count->size), count->size, f64_splat(1), count->size};
    if (family == BINOMIAL) {
        const vf64 n = trials_of(count).high;
        const vf64 log = log_with_gap(f64_negate(p), f64_max(q, least)).log;
        terms = (summands){f64_mul(n, log), f64_div(p, q), n, f64_mul(n, p)};
    } else if (family == NEGATIVE_BINOMIAL) {
        const vf64 n = count->size;
        terms = (summands){f64_mul(n, f64_log(f64_max(p, least))), q, n, f64_div(f64_mul(n, q), p)};
    }
    const vmask is_brief = family == BINOMIAL            ? f64_above(q, 0)
                           : family == NEGATIVE_BINOMIAL ? f64_above(p, 0.01)
                                                         : f64_equal(p, p);
    terms.is_small = mask_and(mask_and(is_brief, f64_above(terms.first, -2 * GREATEST_SUMMED_MEAN)),
                              f64_below(f64_max(terms.mean, count->low), GREATEST_SUMMED_MEAN));
    terms.first = f64_exp(f64_or_zero(terms.is_small, terms.first));
    return terms;
}

INLINE vf64 next_term(count_family family, const summands *terms, vf64 term, int k)
{
    const vf64 ratio = f64_times(terms->factor, 1. / (k + 1));
    return f64_mul(term, family == POISSON
                             ? ratio
                             : f64_mul(ratio, f64_plus(terms->base, family == BINOMIAL ? -k : k)));
}

/* The chance of the counts below `stop`, or NaN if that takes too many terms. */
INLINE vf64 chance_below(count_family family, const summands *terms, vf64 stop, vmask lanes)
{
    vf64 term = terms->first, sum = f64_splat(0);
    lanes = mask_and(lanes, f64_above(stop, 0));
    for (int k = 0; k < MOST_SUMMED && mask_any(lanes); k++) {
        sum = f64_select(lanes, f64_add(sum, term), sum);
        const vmask is_over = mask_and(f64_below(terms->mean, k), f64_below(term, 0x1p-56));
        lanes = mask_without(mask_and(lanes, f64_above(stop, k + 1)), is_over);
        term = next_term(family, terms, term, k);
    }
    return f64_select(lanes, plain_nan(), sum);
}

/* The chance up to the quantile, if the count were not cut. It is NaN for lanes not to be summed.
 */
INLINE vf64 uncut_chance(count_family family, const summands *terms, const cut_count *count,
                         vmask lanes)
{
    lanes = mask_and(lanes, terms->is_small);
    const vmask is_closed = mask_and(lanes, f64_below(count->high, INFINITY));
    const vf64 start = chance_below(family, terms, count->low, lanes);
    const vf64 end = f64_select(
        is_closed, chance_below(family, terms, f64_plus(count->high, 1), is_closed), f64_splat(1));
    const vf64 u = mass_below(fraction_of_pair(count->rank));
    return f64_select(lanes, f64_fma(u, f64_sub(end, start), start), plain_nan());
}

/* Count the chances that leave something of the wanted one. Return the lanes for which that is
 * sure. Once a lane is overdrawn, further terms change neither its count nor its nearest step. */
INLINE vmask settle_by_sums(count_family family, const summands *terms, vf64 wanted, vu64 *found)
{
    const vmask is_tried = f64_below(wanted, 1 - CUT_SUM_ERROR);
    vf64 left = f64_or_zero(is_tried, wanted), nearest = left;
    vf64 term = f64_or_zero(is_tried, terms->first);
    vu64 overdrawn = u64_splat(0);
    int k = 0;
    while (k < MOST_SUMMED && mask_any(f64_above(left, 0))) {
        UNROLL
        for (int step = 0; step < TERMS_BETWEEN_EXITS; step++, k++) {
            left = f64_sub(left, term);
            overdrawn = u64_add(overdrawn, u64_shift_right(f64_to_bits(left), 63));
            nearest = f64_min(f64_abs(left), nearest);
            term = next_term(family, terms, term, k);
        }
    }
    *found = u64_sub(u64_splat((uint64_t)k), overdrawn);
    return mask_and(f64_below(left, 0), f64_above(nearest, CUT_SUM_ERROR));
}

#endif
