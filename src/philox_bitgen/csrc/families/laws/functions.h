/* A law's distribution functions and their inverses, for any numbers that a caller gives. */
#ifndef PHILOX_LAWS_FUNCTIONS_H
#define PHILOX_LAWS_FUNCTIONS_H

#include "families/laws/chances.h"
#include "families/laws/quantiles.h"
#include "math/formats.h"

INLINE void tail_block(law_column laws, bool is_upper, column given, double *out, size_t count)
{
    law_points points;
    FOR_EACH_VECTOR (i, count) {
        f64_store(points.x + i, load_column(given, i));
    }
    find_chances(laws, true, &points, count);
    FOR_EACH_VECTOR (i, count) {
        const vf64 x = f64_load(points.x + i);
        const vf64 tail = f64_load((is_upper ? points.above : points.below) + i);
        const vmask is_lost = f64_less(tail, LOAD_LAW_FIELD(laws, i, smallest_tail));
        f64_store(out + i, f64_select(f64_equal(x, x), f64_select(is_lost, f64_splat(0), tail),
                                      plain_nan()));
    }
}

INLINE void quantile_tile(law_column laws, bool is_upper, column given, double *out, size_t count,
                          quantile_work *work)
{
    /* A q from 1/2 on that a discrete law's own function gave has been rounded by up to this. */
    const double rounding = laws.records->table->is_discrete ? 0x1p-54 : 0;
    FOR_EACH_VECTOR (i, count) {
        const vf64 q = f64_clamp(load_column(given, i), f64_splat(DBL_MIN), f64_splat(1 - 0x1p-53));
        const vf64 rest = f64_from(1, q);
        const vf64 nudge = f64_select(f64_below(q, 0.5), f64_splat(0), f64_splat(rounding));
        ask_for_quantile(work, i,
                         is_upper ? as_chance(f64_sub(rest, nudge), q)
                                  : as_chance(q, f64_add(rest, nudge)));
    }
    find_quantiles(laws, work, count, out);
    FOR_EACH_VECTOR (i, count) {
        const vf64 q = load_column(given, i), rest = f64_from(1, q);
        const vf64 least = LOAD_LAW_FIELD(laws, i, smallest_tail);
        vf64 x = f64_load(out + i);
        if (!mask_all(mask_and(f64_at_most(least, q), f64_at_most(least, rest)))) {
            x = f64_select(f64_less(is_upper ? rest : q, least), LOAD_LAW_FIELD(laws, i, low), x);
            x = f64_select(f64_less(is_upper ? q : rest, least), LOAD_LAW_FIELD(laws, i, high), x);
            x = f64_select(mask_and(f64_at_most(f64_splat(0), q), f64_at_most(q, f64_splat(1))), x,
                           plain_nan());
        }
        f64_store(out + i, x);
    }
}

static void evaluate_laws(philox_law_function function, const philox_argument *law,
                          const philox_argument *given, double *out, size_t count, void *scratch)
{
    const size_t most = function == PHILOX_CDF || function == PHILOX_SF ? LAW_BLOCK : TILE_VALUES;
    double padded[2][F32_LANES], last[F32_LANES];
    for (size_t start = 0, taken; start < count; start += taken) {
        const size_t left = count - start;
        const law_column laws = {law->laws, open_column(law, start, left, padded[0])};
        const column numbers = open_column(given, start, left, padded[1]);
        double *results = left < F32_LANES ? last : out + start;
        taken = left < F32_LANES ? F32_LANES : smaller(left, most) / F32_LANES * F32_LANES;
        if (most == LAW_BLOCK) {
            tail_block(laws, function == PHILOX_SF, numbers, results, taken);
        } else {
            quantile_tile(laws, function == PHILOX_ISF, numbers, results, taken, scratch);
        }
        if (left < F32_LANES) {
            memcpy(out + start, last, left * sizeof last[0]);
        }
    }
}

#endif
