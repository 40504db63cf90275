/* Standard gamma values for the distributions that are made from them. */
#ifndef PHILOX_GAMMA_DRAWS_H
#define PHILOX_GAMMA_DRAWS_H

#include "families/fractions.h"
#include "math/wide.h"

/* Logarithms are kept this many times too small, so that even the least shape's are finite. */
#define LOG_SCALE 0x1p512

/* Each value is bulk e^(LOG_SCALE logs), since the product can underflow long before what is made
 * from it does. The logarithm is 0 from a shape of 1 on, and the bulk is above 1e-18. */
typedef struct {
    double *bulk;
    column logs; /* one 0 for all, if no shape is below 1 */
} gammas;

/* The constants of draws.c for a shape. They have rows in the tile's retry_work. */
typedef struct {
    vf64 d, slope;
} gamma_plan;

enum { GAMMA_D, GAMMA_SLOPE };

INLINE gamma_plan plan_gamma(vf64 shape)
{
    const vf64 d =
        f64_add(shape, f64_select(f64_below(shape, 1), f64_splat(2.0 / 3), f64_splat(-1.0 / 3)));
    return (gamma_plan){d, f64_div(f64_splat(1.0 / 3), f64_sqrt(d))};
}

INLINE void put_gamma_plan(const real_tile *tile, size_t index, gamma_plan plan)
{
    f64_store(tile->retries->constants[GAMMA_D] + index, plan.d);
    f64_store(tile->retries->constants[GAMMA_SLOPE] + index, plan.slope);
}

#define draw_planned_gammas BACKEND_SYMBOL(draw_planned_gammas)
/* As draw_gammas, once the plans are put. `has_small` says whether any shape is below 1. */
SHARED gammas draw_planned_gammas(real_tile tile, size_t first, column shape, bool has_small,
                                  real_row into[2]);

/* Spend the four words from each value's word number `first` on. */
INLINE gammas draw_gammas(real_tile tile, size_t first, column shape, real_row into[2])
{
    vf64 least = f64_splat(1);
    FOR_EACH_VECTOR (i, distinct_values(shape, tile.count)) {
        put_gamma_plan(&tile, i, plan_gamma(load_column(shape, i)));
        least = f64_min(load_column(shape, i), least);
    }
    return draw_planned_gammas(tile, first, shape, mask_any(f64_below(least, 1)), into);
}

INLINE bool has_logs(gammas drawn) { return drawn.logs.index_mask != 0; }

INLINE vf64 load_gamma_log(gammas drawn, size_t index)
{
    return f64_times(load_column(drawn.logs, index), LOG_SCALE);
}

INLINE vf64 load_scaled(gammas drawn, size_t index, vf64 scale)
{
    const vf64 bulk = f64_load(drawn.bulk + index);
    return has_logs(drawn) ? f64_times_exp(scale, bulk, load_gamma_log(drawn, index))
                           : f64_mul(scale, bulk);
}

INLINE vf64 load_log_difference(gammas a, gammas b, size_t index)
{
    return f64_times(f64_sub(load_column(a.logs, index), load_column(b.logs, index)), LOG_SCALE);
}

/* The shape for that many degrees of freedom. It is never 0. */
INLINE vf64 shape_for(vf64 freedom)
{
    return f64_times(f64_max(f64_splat(0x1p-1073), freedom), 0.5);
}

INLINE column shapes_for(column freedom, size_t count, double *row)
{
    FOR_EACH_VECTOR (i, distinct_values(freedom, count)) {
        f64_store(row + i, shape_for(load_column(freedom, i)));
    }
    return column_like(row, freedom.index_mask);
}

#endif
