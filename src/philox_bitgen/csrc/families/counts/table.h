/* A table for many counts of one law. It looks only at the top word of u, and gives up on a tile
 * with a word beside a step, so it always agrees with the kernel that it stands in for. */
#ifndef PHILOX_COUNTS_TABLE_H
#define PHILOX_COUNTS_TABLE_H

#include "families/counts/inversion.h"

#define GUIDE_BITS 12
#define TABLE_STEPS 2048
#define TABLE_MIDDLE (TABLE_STEPS / 2)
/* Up to this variance, the weights become negligible before either end of the table. */
#define MOST_TABLE_VARIANCE 1e4
#define TABLE_NS 0.35

typedef struct {
    real_scratch reals;
    double weights[TABLE_STEPS];
    int64_t steps[TABLE_STEPS]; /* cumulative chances, in units of a top word */
    uint16_t guide[1 << GUIDE_BITS];
} table_scratch;

/* The weights in use, and the value that has the middle one. */
typedef struct {
    size_t first, last;
    uint64_t middle;
} table_span;

INLINE bool table_fits(const philox_job *job, int parameters, double variance)
{
    return !any_varies(job, parameters) && variance <= MOST_TABLE_VARIANCE;
}

INLINE bool table_pays(const philox_job *job, int parameters, double variance, double kernel_ns)
{
    return job->count > 1 && table_fits(job, parameters, variance) &&
           (double)job->count * COST(0, kernel_ns) > 1200 + 100 * sqrt(variance);
}

/* Return the place of the last weight that matters. */
INLINE size_t weigh_side(double *weights, int place_step, ratio_function *ratio_at, law law,
                         double k, bool upward)
{
    size_t place = TABLE_MIDDLE;
    for (double weight = weights[place] = 1;; k += upward ? 1 : -1) {
        const vmask direction = f64_is(f64_splat(upward), 1);
        weight *= f64_first_lane(step_factor(ratio_at, law, f64_splat(k), direction));
        if (!(weight > NEGLIGIBLE_SHARE)) {
            return place;
        }
        place += (size_t)place_step;
        weights[place] = weight;
    }
}

#define fill_from_weights BACKEND_SYMBOL(fill_from_weights)
SHARED void fill_from_weights(const philox_job *job, const count_method *method, table_span span);

/* The law's count `base` stands for the value `middle`. If `reversed`, values fall as it rises. */
INLINE void fill_by_table(const philox_job *job, const count_method *method,
                          ratio_function *ratio_at, law law, double base, uint64_t middle,
                          bool reversed)
{
    double *weights = ((table_scratch *)job->scratch)->weights;
    const size_t below = weigh_side(weights, reversed ? 1 : -1, ratio_at, law, base, false);
    const size_t above = weigh_side(weights, reversed ? -1 : 1, ratio_at, law, base, true);
    fill_from_weights(job, method,
                      (table_span){reversed ? above : below, reversed ? below : above, middle});
}

#endif
