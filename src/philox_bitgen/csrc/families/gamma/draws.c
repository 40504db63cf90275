/* Marsaglia and Tsang's method. With d = shape - 1/3 and t = z / sqrt(9 d) for a normal z, the
 * value is d (1 + t)^3, kept with chance e^h, where h = 3 d (log(1 + t) - t + t^2 / 2 - t^3 / 3).
 */
#include "families/gamma/draws.h"

/* The row of a trial in which a one-value form has its first normal, or NaN. */
enum { GIVEN_NORMAL = TRIAL_ROWS - 1 };

INLINE vf64 proposal(vf64 d, vf64 t)
{
    /* 1 + t would drop the digits of a small t, which are all that a huge shape's values differ in.
     */
    const vf64 growth = f64_mul(t, f64_fma(t, f64_plus(t, 3), f64_splat(3)));
    const vf64 root = f64_plus(t, 1);
    return f64_blend(f64_below(t, -0.25), f64_mul(f64_mul(d, root), f64_mul(root, root)),
                     f64_fma(f64_min(d, f64_splat(DBL_MAX)), growth, d));
}

/* Since -h is below (z t)^2 / (12 min(1, 1 + t)), few values need a logarithm. */
INLINE vmask needs_exact_test(vf64 z, vf64 t, vf64 mass_above_u)
{
    const vf64 product = f64_mul(z, t);
    const vf64 allowed = f64_fma(f64_min(t, f64_splat(0)), f64_splat(12), f64_splat(12));
    return f64_at_most(f64_mul(mass_above_u, allowed), f64_mul(product, product));
}

INLINE vmask fails_exact_test(vf64 d, vf64 t, vf64 mass_above_u)
{
    const vf64 cubic = f64_fma(f64_fma(t, f64_splat(-1.0 / 3), f64_splat(0.5)), t, f64_splat(-1));
    const vf64 h = f64_mul(f64_times(d, 3), f64_fma(cubic, t, f64_log1p(t)));
    return mask_or(f64_at_most(t, f64_splat(-1)),
                   f64_at_most(h, f64_log(f64_from(1, mass_above_u))));
}

INLINE vf64 mass_above_test(vf64 back_pair)
{
    return mass_above(fraction_of_word(low_word(f64_to_bits(back_pair))));
}

/* As normals_of_groups. */
INLINE void take_normals(trial trial)
{
    double *given = trial.rows[GIVEN_NORMAL];
    if (TILE_VALUES > 1 || *given != *given) {
        normals_of_groups(trial.words, trial.stride, trial.count, trial.rows);
        return;
    }
    *trial.rows[0] = *given;
    *given = NAN;
    f64_store(trial.rows[1], f64_from_bits(load_group(trial.words, trial.stride, 0).back));
}

INLINE size_t attempt(trial trial, uint16_t *rejected)
{
    const column normals = column_like(trial.rows[0], SIZE_MAX),
                 backs = column_like(trial.rows[1], SIZE_MAX);
    take_normals(trial);
    lane_marks marks;
    FOR_EACH_VECTOR (i, trial.count) {
        const vf64 z = load_column(normals, i),
                   t = f64_mul(z, load_column(trial.constants[GAMMA_SLOPE], i));
        f64_store(trial.values + i, proposal(load_column(trial.constants[GAMMA_D], i), t));
        mark_lanes(&marks, i,
                   mask_bits(needs_exact_test(z, t, mass_above_test(load_column(backs, i)))));
    }
    const size_t doubtful = list_marked(&marks, trial.count, rejected);
    pad_list(rejected, doubtful, F64_LANES);
    FOR_EACH_VECTOR (i, doubtful) {
        const uint16_t *lanes = rejected + i;
        const vf64 t = f64_mul(gather_lanes(normals, lanes),
                               gather_lanes(trial.constants[GAMMA_SLOPE], lanes));
        const vf64 d = gather_lanes(trial.constants[GAMMA_D], lanes);
        mark_lanes(&marks, i,
                   mask_bits(fails_exact_test(d, t, mass_above_test(gather_lanes(backs, lanes)))));
    }
    return keep_marked(&marks, rejected, doubtful);
}

/* Below 1, a value is one of shape + 1 times u^(1 / shape). */
INLINE column draw_logs(const uint32_t *words, size_t stride, column shape, size_t count,
                        double *logs, real_row spare[3])
{
    const column factors = column_like(spare[2], shape.index_mask);
    FOR_EACH_VECTOR (i, distinct_values(shape, count)) {
        const vf64 a = load_column(shape, i),
                   factor = f64_div(f64_splat(1 / LOG_SCALE), f64_abs(a));
        f64_store(spare[2] + i, f64_select(f64_below(a, 1), factor, f64_splat(0)));
    }
    STAGGERED (2, count) {
        PASS (0, i) {
            const group own = load_group(words, stride, i);
            const fraction u = fraction_of_words(low_word(own.front), high_word(own.back));
            prepare_log(spare, i, log_below(u));
        }
        PASS (1, i) {
            f64_store(logs + i, f64_mul(load_log(spare, i), load_column(factors, i)));
        }
    }
    return column_like(logs, SIZE_MAX);
}

gammas draw_planned_gammas(real_tile tile, size_t first, column shape, bool has_small,
                           real_row into[2])
{
    real_row *constants = tile.retries->constants;
    const trial all = {
        .words = tile.words + first,
        .stride = tile.width,
        .constants = {column_like(constants[GAMMA_D], shape.index_mask),
                      column_like(constants[GAMMA_SLOPE], shape.index_mask)},
        .count = tile.count,
        .values = into[0],
    };
    *tile.retries->rows[GIVEN_NORMAL] = first == 0 && has_standard(&tile) ? tile.standard : NAN;
    attempt_until_accepted(attempt, all, tile.retries);
    if (has_small) {
        return (gammas){into[0], draw_logs(all.words, all.stride, shape, tile.count, into[1],
                                           tile.retries->rows)};
    }
    f64_store(into[1], f64_splat(0));
    return (gammas){into[0], column_like(into[1], 0)};
}
