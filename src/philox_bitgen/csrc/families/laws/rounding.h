/* Keep a law's values where it has mass, once they are rounded to a type narrower than float64. */
#ifndef PHILOX_LAWS_ROUNDING_H
#define PHILOX_LAWS_ROUNDING_H

#include "families/laws/intervals.h"
#include "math/formats.h"

/* It is the type's whole range, if the support holds none of the type's values. */
INLINE range rounded_support(const law_columns *given, size_t i, philox_type type)
{
    const vf64 loc = load_column(given->loc, i), scale = load_column(given->scale, i);
    const range inner =
        round_inward(f64_fma(scale, LOAD_LAW_FIELD(given->laws, i, low), loc),
                     f64_fma(scale, LOAD_LAW_FIELD(given->laws, i, high), loc), type);
    const vmask holds = f64_at_most(inner.low, inner.high);
    return (range){f64_select(holds, inner.low, f64_splat(-largest_finite(type))),
                   f64_select(holds, inner.high, f64_splat(largest_finite(type)))};
}

INLINE vmask is_in_gap(const law_columns *given, law_points *points, vf64 x)
{
    f64_store(points->x,
              standardize(x, load_column(given->loc, 0), load_column(given->scale, 0), false));
    find_pieces(given->laws, false, points, F64_LANES);
    const piece own = load_piece(given->laws.records->table, points->rows, false);
    return mask_and(f64_is(mass_of(&own), 0), f64_less(f64_load(points->x), own.end.x));
}

/* Round the first vector of a block the other way, where only that stays out of a gap. */
RARELY_CALLED vf64 out_of_gaps(const law_columns *given, vf64 x, philox_type type)
{
    law_points points;
    const vf64 nearest = round_to_nearest(x, type);
    const vmask has_fallen = is_in_gap(given, &points, nearest);
    if (!mask_any(has_fallen)) {
        return x;
    }
    const range around = round_inward(x, x, type);
    const vf64 other = f64_select(f64_less(nearest, x), around.low, around.high);
    return f64_select(has_fallen, f64_select(is_in_gap(given, &points, other), x, other), x);
}

#endif
