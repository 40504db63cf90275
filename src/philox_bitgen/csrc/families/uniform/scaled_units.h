/* Values on [low, high), as low + (high - low) times a share of 1. */
#ifndef PHILOX_SCALED_UNITS_H
#define PHILOX_SCALED_UNITS_H

#include "families/uniform/unit.h"
#include "frames/rules.h"

enum { LOW, HIGH, PARAMETERS };

#define BOUND {PHILOX_FLOAT64, -DBL_MAX, DBL_MAX, "be finite", .overflows = true}

/* Just over half a step down rounds to a whole one, except among the subnormals. */
INLINE vf64 next_below(vf64 x)
{
    return f64_min(f64_fma(f64_abs(x), f64_splat(-0x1.0000000000001p-53), x),
                   f64_plus(x, -0x1p-1074));
}

INLINE void scale_units(real_tile tile, vf64 (*load_share)(const real_tile *tile, size_t index))
{
    const size_t mask = tile.columns[LOW].index_mask | tile.columns[HIGH].index_mask;
    const column lowest = column_like(tile.rows[0], mask),
                 highest = column_like(tile.rows[1], mask);
    FOR_EACH_VECTOR (i, distinct_values(lowest, tile.count)) {
        const range limits = round_inward(load_parameter(&tile, LOW, i),
                                          next_below(load_parameter(&tile, HIGH, i)), tile.type);
        f64_store(tile.rows[0] + i, limits.low);
        /* If only `high` itself is left, so be it. */
        f64_store(tile.rows[1] + i, f64_max(limits.high, limits.low));
    }
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 low = load_parameter(&tile, LOW, i),
                   width = f64_sub(load_parameter(&tile, HIGH, i), low);
        const vf64 x = f64_add(low, f64_mul(width, load_share(&tile, i)));
        put_result(&tile, i, f64_clamp(x, load_column(lowest, i), load_column(highest, i)));
    }
}

static vmask too_far_above(vf64 first, vf64 second, philox_type type)
{
    (void)type;
    return f64_above(f64_sub(first, second), DBL_MAX);
}

static bool is_not_too_wide(const philox_job *job)
{
    return no_pair_is(too_far_above, job, HIGH, LOW);
}
static bool is_not_too_crossed(const philox_job *job)
{
    return no_pair_is(too_far_above, job, LOW, HIGH);
}
static bool holds_a_value(const philox_job *job)
{
    return no_pair_is(holding_no_value, job, LOW, HIGH);
}

/* All of a descriptor but its name. */
#define SCALED_UNITS(fill)                                                                         \
    .parameters = {[LOW] = {"low", BOUND, -1}, [HIGH] = {"high", BOUND, 2}},                       \
    .rules = {{"high - low must be finite",                                                        \
               is_not_too_wide,                                                                    \
               {[LOW] = PHILOX_UPPER, [HIGH] = PHILOX_LOWER},                                      \
               .overflows = true},                                                                 \
              {"high - low must be finite",                                                        \
               is_not_too_crossed,                                                                 \
               {[LOW] = PHILOX_LOWER, [HIGH] = PHILOX_UPPER},                                      \
               .overflows = true},                                                                 \
              {"low must not be above high, and they must have a finite %s between them",          \
               holds_a_value,                                                                      \
               {[LOW] = PHILOX_LOWER, [HIGH] = PHILOX_UPPER}}},                                    \
    REAL_LOOPS(fill, 2, 1, 0.2)

#endif
