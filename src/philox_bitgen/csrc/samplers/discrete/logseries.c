/* The logarithmic series distribution. As Kemp showed, it is that of a geometric count whose chance
 * of success is (1 - p)^v, for a uniform v. */
#include "families/counts/geometrics.h"

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    const column p = tile.columns[0], logs = column_like(tile.rows[0], p.index_mask);
    double *successes = tile.rows[GEOMETRIC_ROWS], *failures = tile.rows[GEOMETRIC_ROWS + 1];
    FOR_EACH_VECTOR (i, distinct_values(p, tile.count)) {
        const vf64 loss = f64_negate(f64_max(load_column(p, i), f64_splat(0x1p-200)));
        f64_store(tile.rows[0] + i, f64_log1p(loss));
    }
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 v = mass_below(fraction_of_pair(load_group(tile.words, 4, i).back));
        const exp_parts chance = split_exp(f64_mul(v, load_column(logs, i)));
        f64_store(successes + i, exp_of(chance));
        f64_store(failures + i, f64_negate(expm1_of(chance)));
    }
    put_geometrics(tile, column_like(successes, SIZE_MAX), column_like(failures, SIZE_MAX));
}

static void fill(const philox_job *job) { fill_counts(job, &(count_method){1, kernel}, NULL); }

SAMPLER(logseries) = {
    .name = "logseries",
    .parameters = {{"p", {PHILOX_FLOAT64, 0, 1 - 0x1p-53, "be at least 0 and below 1"}, 0.7}},
    COUNT_LOOPS(fill, 4, 2.6),
    .array_cost = COST(0, 0.7),
    .scratch_bytes = sizeof(real_scratch),
};
