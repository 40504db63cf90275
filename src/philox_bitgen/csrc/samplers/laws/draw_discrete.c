/* The quantile of a discrete law that is conditioned to an interval. */
#include "families/laws/draws.h"
#include "frames/rules.h"

static vmask holding_no_integer(vf64 low, vf64 high, philox_type type)
{
    const double end = type == PHILOX_INT32 ? 0x1p31 : 0x1p63;
    return f64_less(f64_min(f64_floor(high), f64_splat(end - 1)), f64_max(low, f64_splat(-end)));
}

static bool bounds_hold_a_value(const philox_job *job)
{
    return no_pair_is(holding_no_integer, job, LOW, HIGH);
}

SAMPLER(draw_discrete) = {
    .name = "draw_discrete",
    .quantile = ITSELF,
    .parameters = {LAW_PARAMETERS},
    .rules = {{"low must not be above high, and they must have an %s between them",
               bounds_hold_a_value,
               {[LOW] = PHILOX_LOWER, [HIGH] = PHILOX_UPPER}},
              BOUNDS_HOLD_MASS(PHILOX_EITHER, PHILOX_EITHER, PHILOX_EITHER)},
    .loops = {{PHILOX_INT64, 2, fill_from_laws, COST(2, 0.35) + 1.3},
              {PHILOX_INT32, 2, fill_from_laws, COST(2, 0.35) + 1.3}},
    .scratch_bytes = sizeof(law_scratch),
    .extra_cost = law_cost,
};
