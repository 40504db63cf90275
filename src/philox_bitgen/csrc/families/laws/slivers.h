/* A sliver is an interval with too little mass for chances to tell its ends apart. Unless it is in
 * a valley, it is a small part of one piece or two, and their densities give its distribution. */
#ifndef PHILOX_LAWS_SLIVERS_H
#define PHILOX_LAWS_SLIVERS_H

#include "families/laws/intervals.h"

/* What one piece has of a sliver, in the result's units. */
typedef struct {
    vf64 start, length;
    vf64 share; /* of the piece's width */
    vf64 mass, bend;
} sliver_part;

typedef struct {
    sliver_part first, second;
    vmask is_trusted;
} sliver;

INLINE vf64 slope_at_value(const piece *own, vf64 x)
{
    return slope_at(own, shares_of_mass(own, shares_of_width(own, x)));
}

INLINE sliver_part part_of(const piece *own, const law_interval *interval, size_t i, vf64 start,
                           vf64 end, vf64 scale)
{
    const vf64 early = slope_at_value(own, LOAD_BOUND(interval->low, x, i));
    const vf64 late = slope_at_value(own, LOAD_BOUND(interval->high, x, i));
    const vf64 length = f64_sub(end, start), slopes = f64_add(early, late);
    const vf64 share =
        f64_select(f64_is(length, 0), length, f64_div(f64_div(length, scale), width_of(own)));
    return (sliver_part){start, length, share,
                         f64_div(f64_times(f64_mul(share, mass_of(own)), 2), slopes),
                         f64_div(f64_sub(early, late), slopes)};
}

INLINE piece piece_of_bound(const philox_law_table *table, const law_bound *bound, size_t i)
{
    return load_piece(table, bound->points.rows + (i & bound->index_mask), table->bends);
}

RARELY_CALLED void measure_sliver(const law_columns *given, const law_interval *interval, size_t i,
                                  sliver *found)
{
    const philox_law_table *table = given->laws.records->table;
    const piece first = piece_of_bound(table, &interval->low, i);
    const piece second = piece_of_bound(table, &interval->high, i);
    const vf64 low = load_column(given->low, i), high = load_column(given->high, i);
    const vf64 scale = load_column(given->scale, i);
    const vmask is_one = f64_less(LOAD_BOUND(interval->high, x, i), first.end.x);
    const vf64 joint = f64_fma(scale, first.end.x, load_column(given->loc, i));
    const vf64 middle = f64_select(is_one, high, f64_clamp(joint, low, high));
    found->first = part_of(&first, interval, i, low, middle, scale);
    found->second = part_of(&second, interval, i, middle, high, scale);

    const vmask are_neighbours = mask_and(f64_equal(first.end.x, second.start.x),
                                          f64_equal(first.end.chance, second.start.chance));
    const vf64 least = f64_times(chances_of(interval, i).tail, PHILOX_TRUSTED_SHARE);
    const vf64 covered = f64_add(found->first.share, found->second.share);
    const vmask has_digits = mask_and(
        f64_at_most(f64_mul(covered, least), f64_add(found->first.mass, found->second.mass)),
        f64_at_most(least, f64_max(mass_of(&first), mass_of(&second))));
    found->is_trusted = mask_and(mask_or(is_one, are_neighbours), has_digits);
}

INLINE vf64 value_in_part(const sliver_part *part, vf64 u)
{
    const vf64 way = f64_fma(f64_mul(u, f64_from(1, u)), part->bend, u);
    return f64_fma(part->length, way, part->start);
}

INLINE vf64 value_in_sliver(const sliver *own, vf64 u)
{
    const vf64 total = f64_add(own->first.mass, own->second.mass);
    /* The mass of the narrowest can underflow. */
    const vf64 split = f64_select(f64_above(total, 0), f64_div(own->first.mass, total),
                                  f64_select(f64_above(own->first.length, 0), f64_splat(1), total));
    return f64_select(f64_at_most(u, split), value_in_part(&own->first, f64_div(u, split)),
                      value_in_part(&own->second, f64_div(f64_sub(u, split), f64_from(1, split))));
}

#endif
