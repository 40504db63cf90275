/* The quantile of a Poisson count that is cut to an interval. */
#include "families/cut_counts/quantiles.h"

enum { LAM, LOW, HIGH, PARAMETERS };

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    put_cut_counts(POISSON, tile);
}

static void fill(const philox_job *job)
{
    fill_counts(job, &(count_method){PARAMETERS, kernel}, NULL);
}

static bool bounds_hold_a_value(const philox_job *job)
{
    return no_pair_is(holding_no_count, job, LOW, HIGH);
}

static bool mean_reaches_low(const philox_job *job)
{
    return no_pair_is(leaving_out_zero, job, LAM, LOW);
}

SAMPLER(truncated_poisson) = {
    .name = "truncated_poisson",
    .quantile = ITSELF,
    .parameters = {[LAM] = {"lam", POISSON_MEAN, 4.5}, COUNT_BOUNDS(1, 9)},
    .rules = {BOUNDS_HOLD_A_COUNT(bounds_hold_a_value),
              {"low must not be above 0 if lam is 0",
               mean_reaches_low,
               {[LAM] = PHILOX_UPPER, [LOW] = PHILOX_LOWER}}},
    COUNT_LOOPS(fill, 2, 6),
    .scratch_bytes = sizeof(real_scratch),
};
