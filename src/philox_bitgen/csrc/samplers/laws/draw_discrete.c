/* The quantile of a discrete law that is conditioned to an interval. */
#include "families/laws/draws.h"
#include "frames/rules.h"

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
