/* The geometric distribution's quantile. */
#include "families/counts/geometrics.h"
#include "families/counts/table.h"

#define KERNEL_NS 1
/* With a smaller chance, there are too many steps for a table to be faster. */
#define LEAST_TABLE_CHANCE 0.125

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    const column p = tile.columns[0];
    double *failures = tile.rows[GEOMETRIC_ROWS];
    FOR_EACH_VECTOR (i, distinct_values(p, tile.count)) {
        f64_store(failures + i, f64_from(1, load_column(p, i)));
    }
    put_geometrics(tile, p, column_like(failures, p.index_mask));
}

static const count_method method = {1, kernel};

INLINE ratio geometric_ratio(law law, vf64 k)
{
    return (ratio){f64_from(1, law.constants[0]), f64_min(k, f64_splat(1))};
}

static double variance_of(const philox_job *job)
{
    const double p = job->arguments[0].real;
    return p >= LEAST_TABLE_CHANCE ? (1 - p) / (p * p) : INFINITY;
}

static void fill(const philox_job *job)
{
    if (table_pays(job, 1, variance_of(job), KERNEL_NS)) {
        const law law = {{f64_splat(job->arguments[0].real)}};
        fill_by_table(job, &method, geometric_ratio, law, 1, 1, false);
    } else {
        fill_counts(job, &method, NULL);
    }
}

static double extra_cost(const philox_job *job)
{
    return table_fits(job, 1, variance_of(job)) ? 0 : COST(0, KERNEL_NS);
}

SAMPLER(geometric) = {
    .name = "geometric",
    .quantile = ITSELF,
    .parameters = {{"p", POSITIVE_PROBABILITY, 0.3}},
    COUNT_LOOPS(fill, 2, TABLE_NS),
    .scratch_bytes = sizeof(table_scratch),
    .array_cost = COST(0, 0.9),
    .extra_cost = extra_cost,
};
