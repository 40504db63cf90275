/* The quantile of a list of weights, or of probabilities. */
#include "families/counts/classes.h"
#include "families/counts/sums.h"

/* If SLACK is given, the weights' sum must be that near to 1. */
enum { P, SLACK };

static const char *tabulate(double *weights, size_t length, const philox_argument *arguments)
{
    double total = sum_of(weights, length);
    if (arguments[SLACK].given && !(fabs(total - 1) <= arguments[SLACK].real)) {
        return "p must sum to 1";
    }
    if (total == 0) {
        return "p must have a positive weight";
    }
    if (!(total > 0x1p-900 && total < 0x1p900)) {
        for (size_t i = 0; i < length; i++) {
            weights[i] *= total < 1 ? 0x1p600 : 0x1p-600;
        }
        total = sum_of(weights, length);
    }
    tabulate_classes(weights, length, total);
    return NULL;
}

SAMPLER(categorical) = {
    .name = "categorical",
    .quantile = ITSELF,
    .parameters = {[P] = {"p", FINITE_NOT_NEGATIVE, 2.5, .form = PHILOX_OWN_LIST},
                   [SLACK] = {"slack", FINITE_NOT_NEGATIVE, 1e9, .optional = true}},
    CLASS_LOOPS,
    .tabulate = tabulate,
};
