/* The quantile of a binomial count that is cut to an interval. */
#include "families/cut_counts/quantiles.h"

enum { N, P, LOW, HIGH, PARAMETERS };

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    put_cut_counts(BINOMIAL, tile);
}

static void fill(const philox_job *job)
{
    fill_counts(job, &(count_method){PARAMETERS, kernel}, NULL);
}

static bool bounds_hold_a_value(const philox_job *job)
{
    return no_pair_is(holding_no_count, job, LOW, HIGH);
}

/* The first rule has left low below 2^63, and high not negative. */
static bool bounds_meet_the_support(const philox_job *job)
{
    const philox_argument *trials = job->arguments + N;
    for (size_t i = 0; i < job->count; i++) {
        const uint64_t n = trials->varies ? read_u64(trials->values + i) : trials->integer;
        const double p = real_at(job, P, i), low = real_at(job, LOW, i);
        const double high = real_at(job, HIGH, i);
        const bool starts_late = low > 0 && low < 0x1p63 && (p == 0 || (uint64_t)-floor(-low) > n);
        if (starts_late || (p == 1 && high >= 0 && high < 0x1p63 && (uint64_t)high < n)) {
            return false;
        }
    }
    return true;
}

/* Counts have no extremes here, so each element is looked at. */
static bool is_never_sure(const philox_job *job, const philox_extremes *extremes)
{
    (void)job, (void)extremes;
    return false;
}

SAMPLER(truncated_binomial) = {
    .name = "truncated_binomial",
    .quantile = ITSELF,
    .parameters = {[N] = {"n", COUNT, 20}, [P] = {"p", PROBABILITY, 0.3}, COUNT_BOUNDS(1, 9)},
    .rules = {BOUNDS_HOLD_A_COUNT(bounds_hold_a_value),
              {"low and high must have a count between them that n trials can give",
               bounds_meet_the_support,
               {PHILOX_EITHER, PHILOX_EITHER, PHILOX_EITHER, PHILOX_EITHER},
               .surely_holds = is_never_sure}},
    COUNT_LOOPS(fill, 2, 8),
    .scratch_bytes = sizeof(real_scratch),
};
