/* The binomial distribution's quantile. */
#include "families/counts/binomials.h"
#include "families/counts/table.h"

#define KERNEL_NS 4.4

enum { N, P, PARAMETERS };

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    const column rarer = rarer_chances_of(tile, tile.columns[P]);
    invert_binomials(open_inversion(tile), tile.columns[N], rarer);
}

static const count_method method = {PARAMETERS, kernel};

static double variance_of(const philox_job *job)
{
    const double p = job->arguments[P].real;
    return (double)job->arguments[N].integer * p * (1 - p);
}

static void fill(const philox_job *job)
{
    const uint64_t n = job->arguments[N].integer;
    const double p = job->arguments[P].real;
    if (table_pays(job, PARAMETERS, variance_of(job), KERNEL_NS)) {
        const law law = binomial_law(u64_splat(n), rarer_chance(f64_splat(p)));
        const uint64_t base = (uint64_t)f64_first_lane(law.constants[MEAN_HIGH]);
        fill_by_table(job, &method, binomial_ratio, law, (double)base, p > 0.5 ? n - base : base,
                      p > 0.5);
    } else {
        fill_counts(job, &method, NULL);
    }
}

static double extra_cost(const philox_job *job)
{
    return table_fits(job, PARAMETERS, variance_of(job)) ? 0 : COST(0, KERNEL_NS);
}

SAMPLER(binomial) = {
    .name = "binomial",
    .quantile = ITSELF,
    .parameters = {[N] = {"n", COUNT, 100}, [P] = {"p", PROBABILITY, 0.3}},
    COUNT_LOOPS(fill, 2, TABLE_NS),
    .standard = "normal",
    .scratch_bytes = sizeof(table_scratch),
    .extra_cost = extra_cost,
};
