/* What every regime of the truncated normal starts from: a vector of distributions, their
 * bounds in sigmas, and a vector of random ranks. */
#ifndef PHILOX_NORMAL_PARAMETERS_H
#define PHILOX_NORMAL_PARAMETERS_H

#include "frames/tiles.h"
#include "math/formats.h"

/* An interval is narrow if its width in sigmas, times max(1, its distance from loc), is below
 * NARROW_WIDTH. Otherwise it is a tail if that distance is above TAIL_DISTANCE. */
#define NARROW_WIDTH 0.25
#define TAIL_DISTANCE 3.5

/* The most rows that a regime needs for its passes. */
#define SPARE_ROWS 5

enum { LOC, SCALE, LOW, HIGH, PARAMETERS };

typedef struct {
    vf64 loc, scale, low, high;
} distribution;

INLINE distribution load_distribution(const tile *tile, size_t index)
{
    return (distribution){
        load_column(tile->columns[LOC], index), load_column(tile->columns[SCALE], index),
        load_column(tile->columns[LOW], index), load_column(tile->columns[HIGH], index)};
}

/* A draw k out of 2^b, counted from both ends: the quantile is taken at
 * u = (below + 1/2) 2^-b, and 1 - u = (above + 1/2) 2^-b is as precise in the upper tail. */
typedef struct {
    vf64 below, above;
} rank;

INLINE size_t rank_words(philox_type type) { return type == PHILOX_FLOAT64 ? 2 : 1; }
INLINE double rank_unit(philox_type type) { return type == PHILOX_FLOAT64 ? 0x1p-64 : 0x1p-32; }

INLINE rank load_rank(const uint32_t *words, size_t index, philox_type type)
{
    if (type == PHILOX_FLOAT64) {
        const vu64 k = u64_load_pairs(words + 2 * index);
        return (rank){f64_from_u64(k), f64_from_u64(u64_not(k))};
    }
    const vf64 k = f64_from_u64(u64_load_words(words + index));
    return (rank){k, f64_sub(f64_splat(UINT32_MAX), k)};
}

INLINE vf64 rank_fraction(vf64 count, philox_type type)
{
    return f64_times(f64_plus(count, 0.5), rank_unit(type));
}

/* (a - b) / scale. The shortcuts give the same bits as the general case. */
INLINE vf64 sigmas_between(vf64 a, vf64 b, vf64 scale)
{
    const vf64 difference = f64_sub(a, b), largest = f64_splat(DBL_MAX);
    scale = f64_abs(scale); /* it may be -0.0 */
    if (mask_all(f64_within(b, PHILOX_BOUND))) {
        const bool stays = mask_all(f64_is(scale, 1)) ||
                           (F64_LANES > 1 && mask_all(f64_less(largest, f64_abs(a))));
        return stays ? difference : f64_div(difference, scale);
    }
    if (mask_all(f64_less(largest, f64_abs(a)))) {
        return a;
    }
    /* Halving loses subnormal bits, so it is only for differences that overflow. */
    const vmask fits = f64_within(difference, DBL_MAX);
    const vf64 guard = f64_select(fits, f64_splat(1.0), f64_splat(0.5));
    return f64_div(f64_sub(f64_mul(a, guard), f64_mul(b, guard)), f64_mul(scale, guard));
}

INLINE range bounds_in_sigmas(distribution normal, bool two_sigma)
{
    if (two_sigma) {
        return (range){f64_splat(-2.0), f64_splat(2.0)};
    }
    return (range){sigmas_between(normal.low, normal.loc, normal.scale),
                   sigmas_between(normal.high, normal.loc, normal.scale)};
}

/* As in probit models. The bounds in sigmas then take no division, and no guard. */
INLINE bool has_unit_scale(const tile *tile)
{
    return tile->columns[SCALE].index_mask == 0 && tile->columns[SCALE].values[0] == 1;
}

/* The distance from loc to the interval in sigmas, but at least 1. */
INLINE vf64 steepness(range sigmas)
{
    return f64_max(f64_max(sigmas.low, f64_negate(sigmas.high)), f64_splat(1.0));
}

INLINE vf64 width_in_sigmas(distribution normal)
{
    return sigmas_between(normal.high, normal.low, normal.scale);
}

/* These two sort the intervals that are not central. A point's result is loc, clamped. */
INLINE vmask is_point(distribution normal)
{
    return mask_or(f64_equal(normal.scale, f64_splat(0.0)), f64_equal(normal.low, normal.high));
}

INLINE vmask is_tail(range sigmas, vf64 width)
{
    const vf64 slope = steepness(sigmas);
    return mask_and(f64_less(f64_splat(TAIL_DISTANCE), slope),
                    f64_at_most(f64_splat(NARROW_WIDTH), f64_mul(width, slope)));
}

INLINE range bounds_of(distribution normal, bool two_sigma)
{
    return two_sigma ? (range){f64_fma(normal.scale, f64_splat(-2.0), normal.loc),
                               f64_fma(normal.scale, f64_splat(2.0), normal.loc)}
                     : (range){normal.low, normal.high};
}

/* The least and greatest result allowed. */
INLINE range result_limits(distribution normal, bool two_sigma, philox_type type)
{
    const range bounds = bounds_of(normal, two_sigma);
    const range inner = round_inward(bounds.low, bounds.high, type);
    const vmask holds_value = f64_at_most(inner.low, inner.high);
    if (!two_sigma || mask_all(holds_value)) {
        return inner;
    }
    const vf64 largest = f64_splat(largest_finite(type));
    const vf64 nearest =
        round_to_nearest(f64_clamp(normal.loc, f64_negate(largest), largest), type);
    return (range){f64_select(holds_value, inner.low, nearest),
                   f64_select(holds_value, inner.high, nearest)};
}

/* Bring x within the limits and onto the type's grid. Types narrower than float64 are
 * stored as floats. */
INLINE void store_result(void *out, size_t index, vf64 x, range limits, philox_type type)
{
    x = f64_clamp(x, limits.low, limits.high);
    if (type == PHILOX_FLOAT64) {
        f64_store((double *)out + index, x);
    } else {
        f64_store_floats((float *)out + index, before_narrowing(x, type));
    }
}

#endif
