/* From chances to values. The guide gives nearly every chance its piece, and the rest search. */
#ifndef PHILOX_LAWS_QUANTILES_H
#define PHILOX_LAWS_QUANTILES_H

#include "families/laws/pieces.h"
#include "frames/lanes.h"

typedef struct {
    CACHE_ALIGNED real_row chances;
    uint32_t places[TILE_VALUES + ROW_PADDING], rows[TILE_VALUES + ROW_PADDING];
    uint16_t missed[TILE_VALUES + F64_LANES];
    lane_marks marks;
} quantile_work;

typedef enum { STEPS, STRAIGHT, BENT } piece_form;

/* The low word of `place` is about the chance's place among 2^32. It serves only for the guess. */
INLINE void ask_at_place(quantile_work *work, size_t index, vf64 chance, vu64 place)
{
    f64_store(work->chances + index, chance);
    u64_store_words(work->places + index, place);
}

INLINE void ask_for_quantile(quantile_work *work, size_t index, vf64 chance)
{
    const vf64 place = f64_fma(chance_below(chance), f64_splat(UINT32_MAX), f64_splat(0x1p52));
    ask_at_place(work, index, chance, f64_to_bits(place));
}

INLINE uint32_t guess_piece(const uint64_t *cells, uint64_t count, uint32_t place)
{
    const uint64_t spread = place * count;
    return (uint32_t)((cells[spread >> 32] + (uint32_t)spread) >> 32);
}

/* `only` is NULL if the laws vary. */
INLINE void guess_pieces(law_column laws, const philox_law_record *only, const uint64_t *guide,
                         quantile_work *work, size_t index)
{
    UNROLL
    for (size_t lane = 0; lane < F64_LANES; lane++) {
        const size_t i = index + lane;
        const philox_law_record *law = only ? only : law_at(laws, i);
        work->rows[i] =
            PHILOX_KNOT_FIELDS * guess_piece(guide + law->guide, law->cells, work->places[i]);
    }
}

/* It is measured from the nearer end, so it has all its digits there, and never passes either. */
INLINE vf64 value_in(const philox_law_table *table, piece_form form, const uint32_t *rows,
                     vf64 chance, vmask *is_inside)
{
    const piece own = load_piece(table, rows, form == BENT);
    const vf64 before = mass_between(own.start.chance, chance);
    const vf64 after = mass_between(chance, own.end.chance);
    *is_inside = f64_above(f64_min(before, after), 0);
    if (form == STEPS) {
        return own.end.x;
    }
    const vf64 unit = f64_div(f64_splat(1), f64_max(f64_add(before, after), f64_splat(DBL_MIN)));
    const shares mass = {f64_mul(before, unit), f64_mul(after, unit)};
    const vmask is_early = f64_less(before, after);
    vf64 step = f64_select(is_early, mass.before, f64_negate(mass.after));
    if (form == BENT) {
        step = f64_fma(f64_mul(mass.before, mass.after), bend_at(&own, mass), step);
    }
    const vf64 x = f64_fma(width_of(&own), step, f64_select(is_early, own.start.x, own.end.x));
    return f64_plus(x, 0); /* never -0, so that a `loc` of 0 changes no bit */
}

/* Chances are in order only on one side of the median, so a search stays on its own. */
INLINE void mend_block(law_column laws, piece_form form, const quantile_work *work,
                       const uint16_t *lanes, size_t count, double *values)
{
    const philox_law_table *table = laws.records->table;
    double chances[LAW_BLOCK];
    uint32_t pieces[LAW_BLOCK], left[LAW_BLOCK];
    for (size_t i = 0; i < count; i++) {
        const philox_law_record *law = law_at(laws, lanes[i]);
        chances[i] = work->chances[lanes[i]];
        const uint64_t *cell = table->guide + law->guide + (philox_step_of(law, chances[i]) >> 32);
        const uint32_t first = (uint32_t)(cell[0] >> 32), last = (uint32_t)(cell[1] >> 32);
        const uint32_t middle = law->median - 1;
        const bool is_upper = signbit(chances[i]);
        const uint32_t end = !is_upper && last > middle ? middle : last;
        pieces[i] = is_upper && first < middle ? middle : first;
        left[i] = end > pieces[i] ? end - pieces[i] + 1 : 1;
    }
    search_pieces(table->knots, PHILOX_CHANCE, false, chances, pieces, left, count);
    FOR_EACH_VECTOR (i, count) {
        vmask is_inside;
        const vf64 x = value_in(table, form, pieces + i, f64_load(chances + i), &is_inside);
        scatter_lanes(values, lanes + i, x);
    }
}

INLINE void guess_values(law_column laws, bool varies, piece_form form, quantile_work *work,
                         size_t count, double *values)
{
    const philox_law_table table = *laws.records->table;
    const philox_law_record first = *law_at(laws, 0);
    STAGGERED (2, count) {
        PASS (0, i) {
            guess_pieces(laws, varies ? NULL : &first, table.guide, work, i);
        }
        PASS (1, i) {
            vmask is_inside;
            const vf64 chance = f64_load(work->chances + i);
            f64_store(values + i, value_in(&table, form, work->rows + i, chance, &is_inside));
            mark_lanes(&work->marks, i, ~mask_bits(is_inside) & ALL_LANES);
        }
    }
}

INLINE void find_values(law_column laws, piece_form form, quantile_work *work, size_t count,
                        double *values)
{
    if (laws.numbers.index_mask != 0) {
        guess_values(laws, true, form, work, count, values);
    } else {
        guess_values(laws, false, form, work, count, values);
    }
    const size_t missed =
        pad_list(work->missed, list_marked(&work->marks, count, work->missed), F64_LANES);
    for (size_t start = 0; start < missed; start += LAW_BLOCK) {
        mend_block(laws, form, work, work->missed + start, smaller(missed - start, LAW_BLOCK),
                   values);
    }
}

/* Write the least value whose cumulative chance reaches each that was asked for. */
INLINE void find_quantiles(law_column laws, quantile_work *work, size_t count, double *values)
{
    if (laws.records->table->is_discrete) {
        find_values(laws, STEPS, work, count, values);
    } else if (laws.records->table->bends) {
        find_values(laws, BENT, work, count, values);
    } else {
        find_values(laws, STRAIGHT, work, count, values);
    }
}

#endif
