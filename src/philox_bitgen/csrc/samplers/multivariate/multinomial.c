/* The multinomial distribution: each cut of a row is a binomial quantile. */
#include "families/counts/binomials.h"
#include "families/counts/splits.h"
#include "families/counts/sums.h"

/* NumPy's allowance for the sum of all but the last. */
#define GREATEST_EXCESS 1e-12
/* A last class of weight 0 gets nothing of a shortfall up to this, whatever the type is now. */
#define FLOAT32_SHORTFALL 0x1p-20

/* A list whose sum is within SLACK of 1 is taken as it is. */
enum { N, PVALS, SLACK };
enum { TRIALS, RARER_CHANCES, CUT_PARAMETERS };

/* Leave the rarer chance of each cut at its place. Those of a level need the sums of the next. */
static void find_chances(double *weights, size_t length)
{
    for (size_t distance = 1; distance < length; distance *= 2) {
        for (size_t left = 0; left + distance < length; left += 2 * distance) {
            const double a = fabs(weights[left]), b = fabs(weights[left + distance]), sum = a + b;
            weights[left] = sum;
            weights[left + distance] = sum == 0 ? 0 : (a > b ? -b : a) / sum;
        }
    }
}

static const char *tabulate(double *weights, size_t length, const philox_argument *arguments)
{
    const double others = sum_of(weights, length - 1), last = weights[length - 1];
    const double shortfall = 1 - (others + last);
    const bool sums_to_1 = fabs(shortfall) <= arguments[SLACK].real ||
                           (last == 0 && shortfall > 0 && shortfall <= FLOAT32_SHORTFALL);
    if (!sums_to_1) {
        if (others > 1 + GREATEST_EXCESS) {
            return "pvals must sum to 1, or to no more without the last";
        }
        weights[length - 1] = others < 1 ? 1 - others : 0;
    }
    find_chances(weights, length);
    return NULL;
}

static inline void describe(real_row *parameters, size_t index, const double *chances, part part)
{
    write_u64(parameters[TRIALS] + index, part.count);
    parameters[RARER_CHANCES][index] = chances[part.right];
}

static void invert(inversion work, const column parameters[LAW_CONSTANTS])
{
    invert_binomials(work, parameters[TRIALS], parameters[RARER_CHANCES]);
}

static void fill(const philox_job *job)
{
    fill_by_splitting((splitter){N, PVALS, CUT_PARAMETERS, describe, invert}, job);
}

SAMPLER(multinomial) = {
    .name = "multinomial",
    .parameters = {[N] = {"n", COUNT, 1000},
                   [PVALS] = {"pvals", PROBABILITY, 0.0005, .form = PHILOX_OWN_LIST},
                   [SLACK] = {"slack", PROBABILITY, 1e-12}},
    .loops = {{PHILOX_INT64, 2, fill, COST(2, 5.2)}},
    .draws_rows = true,
    .tabulate = tabulate,
    .scratch_bytes = sizeof(split_scratch),
};
