/* From values to chances: a search for the piece, and then the inverse of its polynomial. */
#ifndef PHILOX_LAWS_CHANCES_H
#define PHILOX_LAWS_CHANCES_H

#include "families/laws/pieces.h"

#define NEWTON_STEPS 3

/* A block of values, with the mass on each side of them. */
typedef struct {
    double x[LAW_BLOCK], below[LAW_BLOCK], above[LAW_BLOCK];
    uint32_t rows[LAW_BLOCK];
} law_points;

/* With `includes`, an atom at x counts as below it. */
INLINE void find_pieces(law_column laws, bool includes, law_points *points, size_t count)
{
    uint32_t left[LAW_BLOCK];
    for (size_t i = 0; i < count; i++) {
        points->rows[i] = law_at(laws, i)->first;
        left[i] = law_at(laws, i)->last - points->rows[i];
    }
    search_pieces(laws.records->table->knots, PHILOX_X, includes, points->x, points->rows, left,
                  count);
}

/* An x outside the piece has the shares of the nearer end. */
INLINE shares shares_of_width(const piece *own, vf64 x)
{
    const vf64 width = f64_max(width_of(own), f64_splat(DBL_TRUE_MIN));
    x = f64_clamp(x, own->start.x, own->end.x);
    return (shares){f64_div(f64_sub(x, own->start.x), width),
                    f64_div(f64_sub(own->end.x, x), width)};
}

INLINE shares shares_of_mass(const piece *own, shares width)
{
    shares mass = width;
    vf64 lead = f64_splat(0);
    UNROLL
    for (int step = 0; step < NEWTON_STEPS; step++) {
        lead = f64_add(lead, f64_div(f64_sub(lead_at(own, mass), lead), slope_at(own, mass)));
        mass = (shares){f64_sub(width.before, lead), f64_add(width.after, lead)};
    }
    return mass;
}

INLINE void weigh_sides(const philox_law_table *table, bool is_bent, bool includes,
                        law_points *points, size_t index)
{
    const piece own = load_piece(table, points->rows + index, is_bent);
    const vf64 x = f64_load(points->x + index), zero = f64_splat(0);
    shares mass = table->is_discrete ? (shares){zero, zero} : shares_of_width(&own, x);
    mass = is_bent ? shares_of_mass(&own, mass) : mass;
    const vmask is_past = includes ? f64_at_most(own.end.x, x) : f64_less(own.end.x, x);
    const vmask is_late = mask_or(is_past, f64_less(mass.after, mass.before));
    const vf64 nearer = f64_select(is_late, own.end.chance, own.start.chance);
    const vf64 step = f64_select(is_late, f64_negate(mass.after), mass.before);
    const vf64 between = f64_mul(step, mass_of(&own));
    f64_store(points->below + index, f64_add(chance_below(nearer), between));
    f64_store(points->above + index, f64_sub(chance_above(nearer), between));
}

/* Fill in all but `x`. */
INLINE void find_chances(law_column laws, bool includes, law_points *points, size_t count)
{
    const philox_law_table table = *laws.records->table;
    find_pieces(laws, includes, points, count);
    FOR_EACH_VECTOR (i, count) {
        if (table.bends) {
            weigh_sides(&table, true, includes, points, i);
        } else {
            weigh_sides(&table, false, includes, points, i);
        }
    }
}

#endif
