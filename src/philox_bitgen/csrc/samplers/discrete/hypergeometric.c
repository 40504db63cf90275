/* The hypergeometric distribution's quantile. */
#include "families/counts/hypergeometrics.h"
#include "families/counts/table.h"

#define KERNEL_NS 4.6
#define MOST_ITEMS 0x1p40
#define ITEMS {PHILOX_FLOAT64, 0, MOST_ITEMS, "be from 0 to 2**40", .is_count = true}

enum { PARAMETERS = LAW_CONSTANTS };

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    invert_hypergeometrics(open_inversion(tile), tile.columns);
}

static const count_method method = {PARAMETERS, kernel};

INLINE law urn_of(const philox_job *job)
{
    const philox_argument *given = job->arguments;
    return (law){
        {f64_splat(given[GOOD].real), f64_splat(given[BAD].real), f64_splat(given[SAMPLE].real)}};
}

static void fill(const philox_job *job)
{
    const law urn = urn_of(job);
    const urn_moments moments = moments_of(urn);
    if (table_pays(job, PARAMETERS, f64_first_lane(moments.variance), KERNEL_NS)) {
        const double base = f64_first_lane(moments.base);
        fill_by_table(job, &method, hypergeometric_ratio, urn, base, (uint64_t)base, false);
    } else {
        fill_counts(job, &method, NULL);
    }
}

static double extra_cost(const philox_job *job)
{
    const double variance = f64_first_lane(moments_of(urn_of(job)).variance);
    return table_fits(job, PARAMETERS, variance) ? 0 : COST(0, KERNEL_NS);
}

static bool urn_fits(const philox_job *job)
{
    bool fits = true;
    for (size_t i = 0; i < job->count; i++) {
        fits &= real_at(job, GOOD, i) + real_at(job, BAD, i) <= MOST_ITEMS;
    }
    return fits;
}

static bool sample_fits(const philox_job *job)
{
    bool fits = true;
    for (size_t i = 0; i < job->count; i++) {
        fits &= real_at(job, SAMPLE, i) <= real_at(job, GOOD, i) + real_at(job, BAD, i);
    }
    return fits;
}

SAMPLER(hypergeometric) = {
    .name = "hypergeometric",
    .quantile = ITSELF,
    .parameters = {[GOOD] = {"ngood", ITEMS, 300},
                   [BAD] = {"nbad", ITEMS, 500},
                   [SAMPLE] = {"nsample",
                               {PHILOX_FLOAT64, 0, INFINITY, "not be negative", .is_count = true},
                               200}},
    .rules = {{"ngood + nbad must be at most 2**40",
               urn_fits,
               {[GOOD] = PHILOX_LOWER, [BAD] = PHILOX_LOWER}},
              {"nsample must not be above ngood + nbad",
               sample_fits,
               {[GOOD] = PHILOX_UPPER, [BAD] = PHILOX_UPPER, [SAMPLE] = PHILOX_LOWER}}},
    COUNT_LOOPS(fill, 2, TABLE_NS),
    .scratch_bytes = sizeof(table_scratch),
    .array_cost = COST(0, 1.8),
    .extra_cost = extra_cost,
};
