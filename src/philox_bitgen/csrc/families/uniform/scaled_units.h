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

typedef struct {
    vf64 low, width;
    range limits;
} interval;

INLINE interval load_interval(const real_tile *tile, size_t index)
{
    const vf64 low = load_parameter(tile, LOW, index), high = load_parameter(tile, HIGH, index);
    const range limits = round_inward(low, next_below(high), tile->type);
    /* If only `high` itself is left, so be it. */
    return (interval){low, f64_sub(high, low), {limits.low, f64_max(limits.high, limits.low)}};
}

INLINE vf64 place_within(interval bounds, vf64 share)
{
    const vf64 x = f64_add(bounds.low, f64_mul(bounds.width, share));
    return f64_clamp(x, bounds.limits.low, bounds.limits.high);
}

INLINE void scale_units(real_tile tile, vf64 (*load_share)(const real_tile *tile, size_t index))
{
    if (tile.columns[LOW].index_mask | tile.columns[HIGH].index_mask) {
        FOR_EACH_VECTOR (i, tile.count) {
            put_result(&tile, i, place_within(load_interval(&tile, i), load_share(&tile, i)));
        }
        return;
    }
    const interval shared = load_interval(&tile, 0);
    FOR_EACH_VECTOR (i, tile.count) {
        put_result(&tile, i, place_within(shared, load_share(&tile, i)));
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
    REAL_LOOPS(fill, 2, 1, 0.45), .array_cost = COST(0, 0.3), .extra_cost = narrowing_cost

#endif
