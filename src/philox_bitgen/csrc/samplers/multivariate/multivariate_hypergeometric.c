/* The multivariate hypergeometric distribution: each cut of a row is a hypergeometric quantile. */
#include "families/counts/hypergeometrics.h"
#include "families/counts/splits.h"

enum { COLORS, NSAMPLE };

/* Leave the number of items up to and including each colour. */
static const char *tabulate(double *colors, size_t length, const philox_argument *arguments)
{
    double total = 0;
    for (size_t i = 0; i < length; i++) {
        colors[i] = total += colors[i];
    }
    if (total >= 0x1p40) {
        return "colors must sum to less than 2**40";
    }
    return total < (double)arguments[NSAMPLE].integer ? "colors must sum to nsample or more" : NULL;
}

static inline void describe(real_row *parameters, size_t index, const double *sums, part part)
{
    parameters[GOOD][index] = sums[part.right - 1] - (part.left > 0 ? sums[part.left - 1] : 0);
    parameters[BAD][index] = sums[part.end - 1] - sums[part.right - 1];
    parameters[SAMPLE][index] = (double)(int64_t)part.count;
}

static void fill(const philox_job *job)
{
    fill_by_splitting((splitter){NSAMPLE, COLORS, LAW_CONSTANTS, describe, invert_hypergeometrics},
                      job);
}

SAMPLER(multivariate_hypergeometric) = {
    .name = "multivariate_hypergeometric",
    .parameters = {[COLORS] = {"colors",
                               {PHILOX_FLOAT64, 0, INFINITY, "not be negative", .is_count = true},
                               400,
                               .form = PHILOX_SHARED_LIST},
                   [NSAMPLE] = {"nsample", COUNT, 300}},
    .loops = {{PHILOX_INT64, 2, fill, COST(2, 7.5)}},
    .scalars_only = true,
    .draws_rows = true,
    .tabulate = tabulate,
    .scratch_bytes = sizeof(split_scratch),
};
