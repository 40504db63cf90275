/* Find and read the pieces of a table of laws. base/laws.h has its layout. */
#ifndef PHILOX_LAWS_PIECES_H
#define PHILOX_LAWS_PIECES_H

#include "base/laws.h"
#include "frames/tiles.h"
#include "math/vmath.h"

/* So many searches take each step together, since a search's next read waits for its last. */
#define LAW_BLOCK (TILE_VALUES > 1 ? 64 : 1)

/* Each element has the law of its number. */
typedef struct {
    const philox_law_record *records;
    column numbers;
} law_column;

INLINE const philox_law_record *law_at(law_column laws, size_t index)
{
    return laws.records + (int64_t)laws.numbers.values[index & laws.numbers.index_mask];
}

INLINE column column_from(column whole, size_t start)
{
    return column_like(whole.values + (start & whole.index_mask), whole.index_mask);
}

INLINE law_column laws_from(law_column laws, size_t start)
{
    return (law_column){laws.records, column_from(laws.numbers, start)};
}

#define LOAD_LAW_FIELD(laws, index, name)                                                          \
    load_law_field(laws, index, offsetof(philox_law_record, name))

INLINE vf64 load_law_field(law_column laws, size_t index, size_t offset)
{
    double values[F64_LANES];
    for (size_t lane = 0; lane < (laws.numbers.index_mask ? F64_LANES : 1); lane++) {
        memcpy(values + lane, (const char *)law_at(laws, index + lane) + offset, sizeof values[0]);
    }
    return laws.numbers.index_mask ? f64_load(values) : f64_splat(values[0]);
}

/* Move each piece on to the first whose end reaches the number that is sought, or with `passes` is
 * above it. That is among the `left` from there, and the last is taken without a look. Then turn
 * each into its *row*, the place of its first number in `knots`, which is quicker to load from. */
INLINE void search_pieces(const double *knots, int field, bool passes, const double *sought,
                          uint32_t *pieces, uint32_t *left, size_t count)
{
    uint32_t widest = 0;
    for (size_t i = 0; i < count; i++) {
        widest = left[i] > widest ? left[i] : widest;
    }
    for (; widest > 1; widest -= widest / 2) {
        for (size_t i = 0; i < count; i++) {
            const uint32_t half = left[i] / 2;
            const double end = knots[PHILOX_KNOT_FIELDS * (size_t)(pieces[i] + half) + field];
            pieces[i] += half & (0 - (uint32_t)(passes ? end <= sought[i] : end < sought[i]));
            left[i] -= half;
        }
    }
    for (size_t i = 0; i < count; i++) {
        pieces[i] *= PHILOX_KNOT_FIELDS;
    }
}

typedef struct {
    vf64 chance, x;
} knot;

typedef struct {
    knot start, end;
    vf64 bend[PHILOX_BEND_TERMS]; /* only if the table has bends */
} piece;

INLINE piece load_piece(const philox_law_table *table, const uint32_t *rows, bool with_bend)
{
    vf64 fields[4];
    f64_load_rows(table->knots, 1, rows, fields);
    piece loaded = {{fields[0], fields[1]}, {fields[2], fields[3]}};
    if (with_bend) {
        f64_load_rows(table->bends, PHILOX_BEND_TERMS / PHILOX_KNOT_FIELDS, rows, loaded.bend);
    }
    return loaded;
}

/* A half, with the chance's sign. */
INLINE vf64 side_of(vf64 chance)
{
    const vu64 sign = u64_and(f64_to_bits(chance), u64_splat(UINT64_C(1) << 63));
    return f64_from_bits(u64_or(sign, u64_splat(UINT64_C(0x3FE) << 52)));
}

INLINE vf64 chance_below(vf64 chance) { return f64_add(chance, f64_from(0.5, side_of(chance))); }
INLINE vf64 chance_above(vf64 chance) { return f64_sub(f64_plus(side_of(chance), 0.5), chance); }

/* A number from 0 to 1 as a knot would have it, from both of its tails. */
INLINE vf64 as_chance(vf64 below, vf64 above)
{
    return f64_select(f64_below(below, 0.5), below, f64_negate(f64_min(above, f64_splat(0.5))));
}

INLINE vf64 mass_between(vf64 first, vf64 second)
{
    return f64_add(f64_sub(second, first), f64_sub(side_of(first), side_of(second)));
}

INLINE vf64 mass_of(const piece *own) { return mass_between(own->start.chance, own->end.chance); }
INLINE vf64 width_of(const piece *own) { return f64_sub(own->end.x, own->start.x); }

/* How a point divides a piece's mass or width. The two add up to 1, and each has its own digits. */
typedef struct {
    vf64 before, after;
} shares;

INLINE vf64 bend_at(const piece *own, shares mass)
{
    const vf64 v = f64_sub(mass.before, mass.after), *bend = own->bend;
    return f64_fma(f64_fma(f64_fma(bend[3], v, bend[2]), v, bend[1]), v, bend[0]);
}

/* How far the share of the width is ahead of the share of the mass. */
INLINE vf64 lead_at(const piece *own, shares mass)
{
    return f64_mul(f64_mul(mass.before, mass.after), bend_at(own, mass));
}

/* How fast the share of the width grows with that of the mass. */
INLINE vf64 slope_at(const piece *own, shares mass)
{
    const vf64 v = f64_sub(mass.before, mass.after), *bend = own->bend;
    const vf64 rise =
        f64_fma(f64_fma(f64_times(bend[3], 6), v, f64_times(bend[2], 4)), v, f64_times(bend[1], 2));
    return f64_fma(f64_mul(mass.before, mass.after), rise,
                   f64_from(1, f64_mul(v, bend_at(own, mass))));
}

#endif
