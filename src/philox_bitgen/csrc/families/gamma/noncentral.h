/* Half of a noncentral chi-square value, from eight words.
 *
 * It is a chi-square with 2 N more degrees of freedom, where N counts the arrivals of a Poisson
 * process up to nonc / 2. If the first, at E, comes later, N is 0. Otherwise what is left is a
 * noncentral chi-square with df + 2 and nonc - 2 E, whose noncentrality fits into one squared
 * normal. So there is no Poisson draw, whatever df is. */
#ifndef PHILOX_GAMMA_NONCENTRAL_H
#define PHILOX_GAMMA_NONCENTRAL_H

#include "families/gamma/draws.h"

/* The result is in the first two rows. */
INLINE gammas draw_noncentral(real_tile tile, column freedom, column noncentrality,
                              real_row rows[6])
{
    double *normals = rows[2], *remaining = rows[4], *shapes = rows[5];
    normals_of_groups(tile.words + 4, tile.width, tile.count, rows + 2);
    /* One df has only two plans. */
    const vf64 first = load_column(freedom, 0);
    const bool shares_plans = TILE_VALUES > 1 && freedom.index_mask == 0;
    const gamma_plan early = plan_gamma(shape_for(f64_plus(first, 1))),
                     late = plan_gamma(shape_for(first));
    vf64 least = f64_splat(1);
    STAGGERED (3, tile.count) {
        PASS (0, i) {
            prepare_log(rows, i, log_above(fraction_of_pair(f64_to_bits(f64_load(rows[3] + i)))));
        }
        PASS (1, i) {
            f64_store(remaining + i,
                      f64_fma(load_log(rows, i), f64_splat(2), load_column(noncentrality, i)));
        }
        PASS (2, i) {
            const vf64 left = f64_load(remaining + i), df = load_column(freedom, i);
            f64_store(normals + i, f64_add(f64_load(normals + i), f64_sqrt(f64_abs(left))));
            const vmask arrived = f64_above(left, 0);
            const vf64 shape = shape_for(f64_select(arrived, f64_plus(df, 1), df));
            f64_store(shapes + i, shape);
            least = f64_min(shape, least);
            const gamma_plan shared = {f64_select(arrived, early.d, late.d),
                                       f64_select(arrived, early.slope, late.slope)};
            put_gamma_plan(&tile, i, shares_plans ? shared : plan_gamma(shape));
        }
    }

    const gammas drawn = draw_planned_gammas(tile, 0, column_like(shapes, SIZE_MAX),
                                             mask_any(f64_below(least, 1)), rows);
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 left = f64_load(remaining + i), zero = f64_splat(0);
        const vmask arrived = f64_above(left, 0);
        const vf64 shifted = f64_load(normals + i);
        vf64 bulk = f64_load(drawn.bulk + i);
        if (has_logs(drawn)) {
            /* With a shape of 1/2 or more, this cannot underflow. */
            bulk = f64_mul(bulk, f64_exp(f64_select(arrived, load_gamma_log(drawn, i), zero)));
            f64_store(rows[1] + i, f64_select(arrived, zero, load_column(drawn.logs, i)));
        }
        f64_store(drawn.bulk + i,
                  f64_select(arrived, f64_fma(f64_times(shifted, 0.5), shifted, bulk), bulk));
    }
    return drawn;
}

#endif
