/* The quantile of a negative binomial count that is cut to an interval. */
#include "families/counts/negative_binomials.h"
#include "families/cut_counts/quantiles.h"

enum { LOW = P + 1, HIGH, PARAMETERS };

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    put_cut_counts(NEGATIVE_BINOMIAL, tile);
}

static void fill(const philox_job *job)
{
    fill_counts(job, &(count_method){PARAMETERS, kernel}, NULL);
}

static bool bounds_hold_a_value(const philox_job *job)
{
    return no_pair_is(holding_no_count, job, LOW, HIGH);
}

static vmask needing_a_failure(vf64 p, vf64 low, philox_type type)
{
    return leaving_out_zero(f64_from(1, p), low, type);
}

static bool failures_reach_low(const philox_job *job)
{
    return no_pair_is(needing_a_failure, job, P, LOW);
}

SAMPLER(truncated_negative_binomial) = {
    .name = "truncated_negative_binomial",
    .quantile = ITSELF,
    .parameters = {SUCCESSES_AND_CHANCE, COUNT_BOUNDS(1, 30)},
    .rules = {FAILURES_FIT,
              BOUNDS_HOLD_A_COUNT(bounds_hold_a_value),
              {"low must not be above 0 if p is 1",
               failures_reach_low,
               {[P] = PHILOX_LOWER, [LOW] = PHILOX_LOWER}}},
    COUNT_LOOPS(fill, 2, 12),
    .scratch_bytes = sizeof(real_scratch),
};
