/* The Poisson distribution's quantile. */
#include "families/counts/binomials.h"
#include "families/counts/table.h"

#define KERNEL_NS 3.2

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    invert_poissons(open_inversion(tile), tile.columns[0]);
}

static const count_method method = {1, kernel};

static void fill(const philox_job *job)
{
    const double mean = job->arguments[0].real;
    if (table_pays(job, 1, mean, KERNEL_NS)) {
        const law law = {{f64_splat(mean), f64_splat(0), f64_splat(0)}};
        const uint64_t base = (uint64_t)mean;
        fill_by_table(job, &method, binomial_ratio, law, (double)base, base, false);
    } else {
        fill_counts(job, &method, NULL);
    }
}

static double extra_cost(const philox_job *job)
{
    return table_fits(job, 1, job->arguments[0].real) ? 0 : COST(0, KERNEL_NS);
}

SAMPLER(poisson) = {
    .name = "poisson",
    .quantile = ITSELF,
    .parameters = {{"lam", POISSON_MEAN, 30.5}},
    COUNT_LOOPS(fill, 2, TABLE_NS),
    .standard = "normal",
    .scratch_bytes = sizeof(table_scratch),
    .extra_cost = extra_cost,
};
