/* The quantile of a list of weights, given as their logarithms. */
#include "contract/extremes.h"
#include "families/counts/classes.h"
#include "families/counts/sums.h"

/* A weight this far below the greatest is reached by no u, however many there are of it. */
#define LEAST_LOG -300

/* Infinite logits share the whole between them. */
INLINE vf64 weight_of(vf64 logit, vf64 greatest)
{
    const vf64 log = f64_select(f64_equal(logit, greatest), f64_splat(0), f64_sub(logit, greatest));
    return f64_select(f64_above(log, LEAST_LOG), f64_exp(f64_max(log, f64_splat(LEAST_LOG))),
                      f64_splat(0));
}

static const char *tabulate(double *logits, size_t length, const philox_argument *arguments)
{
    (void)arguments;
    const double greatest = extremes(logits, length).greatest;
    if (greatest == -INFINITY) {
        return "logits must have one above -inf";
    }
    const size_t whole = length - length % F64_LANES;
    FOR_EACH_VECTOR (i, whole) {
        f64_store(logits + i, weight_of(f64_load(logits + i), f64_splat(greatest)));
    }
    for (size_t i = whole; i < length; i++) {
        logits[i] = f64_first_lane(weight_of(f64_splat(logits[i]), f64_splat(greatest)));
    }
    tabulate_classes(logits, length, sum_of(logits, length));
    return NULL;
}

SAMPLER(categorical_logits) = {
    .name = "categorical_logits",
    .quantile = ITSELF,
    .parameters = {{"logits", NOT_NAN, 2.5, .form = PHILOX_OWN_LIST}},
    CLASS_LOOPS,
    .tabulate = tabulate,
};
