/* The geometric distribution's quantile. */
#include "families/counts/geometrics.h"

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

static void fill(const philox_job *job) { fill_counts(job, &(count_method){1, kernel}, NULL); }

SAMPLER(geometric) = {
    .name = "geometric",
    .parameters = {{"p", POSITIVE_PROBABILITY, 0.3}},
    COUNT_LOOPS(fill, 2, 0.7),
    .scratch_bytes = sizeof(real_scratch),
};
