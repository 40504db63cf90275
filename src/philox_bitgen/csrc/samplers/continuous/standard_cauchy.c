/* The Cauchy distribution's quantile: tan(pi (u - 1/2)). */
#include "families/fractions.h"
#include "math/trigonometry.h"

static void kernel(real_tile tile)
{
    FOR_EACH_VECTOR (i, tile.count) {
        const fraction u = load_fraction(&tile, i);
        put_result(&tile, i, f64_tanpi(past_median(u), mass_product(u)));
    }
}

static const real_method method = {0, kernel};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(standard_cauchy) = {
    .name = "standard_cauchy",
    REAL_LOOPS(fill, 2, 1, 0.4),
};
