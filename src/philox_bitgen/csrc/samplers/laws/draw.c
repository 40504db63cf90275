/* The quantile of a continuous law that is shifted, stretched and conditioned to an interval. */
#include "families/laws/draws.h"
#include "frames/rules.h"

static bool bounds_hold_a_value(const philox_job *job)
{
    return no_pair_is(holding_no_value, job, LOW, HIGH);
}

SAMPLER(draw) = {
    .name = "draw",
    .quantile = ITSELF,
    .parameters = {LAW_PARAMETERS, [LOC] = {"loc", FINITE, 0.3},
                   [SCALE] = {"scale", FINITE_NOT_NEGATIVE, 1.5}},
    .rules = {{"low must not be above high, and they must have a finite %s between them",
               bounds_hold_a_value,
               {[LOW] = PHILOX_LOWER, [HIGH] = PHILOX_UPPER}},
              BOUNDS_HOLD_MASS(PHILOX_EITHER, PHILOX_EITHER, PHILOX_EITHER, PHILOX_EITHER,
                               PHILOX_EITHER)},
    .loops = {{PHILOX_FLOAT64, 2, fill_from_laws, COST(2, 1.2) + 1.3},
              {PHILOX_FLOAT32, 1, fill_from_laws, COST(1, 1.2) + 1.3},
              {PHILOX_FLOAT16, 1, fill_from_laws, COST(1, 1.5) + 1.3},
              {PHILOX_BFLOAT16, 1, fill_from_laws, COST(1, 1.5) + 1.3}},
    .scratch_bytes = sizeof(law_scratch),
    .extra_cost = law_cost,
};
