/* A law that is conditioned to an interval, for a block of elements. */
#ifndef PHILOX_LAWS_INTERVALS_H
#define PHILOX_LAWS_INTERVALS_H

#include "families/laws/chances.h"

/* Below this share of its tail, the difference of an interval's two chances has too few digits. */
#define SLIVER_SHARE 0x1p-30

/* A discrete law has only the first three. */
enum { LAW, LOW, HIGH, LOC, SCALE };

typedef struct {
    law_column laws;
    column low, high, loc, scale;
} law_columns;

INLINE law_columns columns_from(const law_columns *whole, size_t start)
{
    return (law_columns){laws_from(whole->laws, start), column_from(whole->low, start),
                         column_from(whole->high, start), column_from(whole->loc, start),
                         column_from(whole->scale, start)};
}

/* A bound in the law's own units. */
typedef struct {
    law_points points;
    size_t index_mask;
} law_bound;

typedef struct {
    law_bound low, high;
} law_interval;

INLINE vf64 standardize(vf64 bound, vf64 loc, vf64 scale, bool is_high)
{
    const vf64 gap = f64_sub(bound, loc);
    const vf64 halved = f64_div(f64_sub(f64_times(bound, 0.5), f64_times(loc, 0.5)), scale);
    const vf64 x = f64_select(f64_within(gap, DBL_MAX), f64_div(gap, scale), f64_times(halved, 2));
    /* With a scale of 0, a bound at `loc` leaves the whole law. */
    return f64_select(f64_equal(x, x), x, f64_splat(is_high ? INFINITY : -INFINITY));
}

INLINE bool is_open(column bound, bool is_high)
{
    return bound.index_mask == 0 && bound.values[0] == (is_high ? INFINITY : -INFINITY);
}

INLINE size_t points_of(const law_bound *bound, size_t count)
{
    return bound->index_mask != 0 ? count : F64_LANES;
}

INLINE void place_bound(const law_columns *given, bool is_high, law_bound *bound, size_t count)
{
    const column own = is_high ? given->high : given->low;
    const size_t others =
        given->laws.numbers.index_mask | given->loc.index_mask | given->scale.index_mask;
    bound->index_mask = is_open(own, is_high) ? 0 : own.index_mask | others;
    FOR_EACH_VECTOR (i, points_of(bound, count)) {
        f64_store(bound->points.x + i, standardize(load_column(own, i), load_column(given->loc, i),
                                                   load_column(given->scale, i), is_high));
    }
}

INLINE void weigh_bound(const law_columns *given, bool is_high, law_bound *bound, size_t count)
{
    if (!is_open(is_high ? given->high : given->low, is_high)) {
        find_chances(given->laws, is_high, &bound->points, points_of(bound, count));
        return;
    }
    f64_store(bound->points.below, f64_splat(is_high));
    f64_store(bound->points.above, f64_splat(!is_high));
    memset(bound->points.rows, 0, F64_LANES * sizeof bound->points.rows[0]);
}

#define LOAD_BOUND(bound, name, index)                                                             \
    f64_load((bound).points.name + ((index) & (bound).index_mask))

typedef struct {
    vf64 mass;
    vf64 tail; /* the greatest share that a point of the interval has on its nearer side */
} interval_chances;

INLINE interval_chances chances_of(const law_interval *own, size_t i)
{
    const vf64 before = LOAD_BOUND(own->low, below, i), from = LOAD_BOUND(own->low, above, i);
    const vf64 upto = LOAD_BOUND(own->high, below, i), after = LOAD_BOUND(own->high, above, i);
    return (interval_chances){
        f64_select(f64_less(before, after), f64_sub(upto, before), f64_sub(from, after)),
        f64_min(upto, from)};
}

INLINE vmask is_sliver(interval_chances own)
{
    return f64_less(own.mass, f64_times(own.tail, SLIVER_SHARE));
}

/* The law's own chance at that fraction of the interval's mass. It is always past the lower end,
 * which may be the chance of a value below the interval. */
INLINE vf64 chance_within(const law_interval *own, size_t i, vf64 mass, vf64 u, vf64 rest)
{
    const vf64 before = LOAD_BOUND(own->low, below, i), after = LOAD_BOUND(own->high, above, i);
    const vf64 below = f64_clamp(f64_fma(u, mass, before), f64_times(before, 1 + 0x1p-52),
                                 LOAD_BOUND(own->high, below, i));
    const vf64 most = f64_times(LOAD_BOUND(own->low, above, i), 1 - 0x1p-53);
    return as_chance(below, f64_min(f64_fma(rest, mass, after), most));
}

#endif
