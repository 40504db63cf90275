/* The Cauchy distribution's quantile: tan(pi (u - 1/2)). */
#include "families/fractions32.h"
#include "math/trigonometry.h"

static void kernel(real_tile tile)
{
    FOR_EACH_VECTOR (i, tile.count) {
        const fraction u = load_fraction(&tile, i);
        put_result(&tile, i, f64_tanpi(past_median(u), mass_product(u)));
    }
}

static void kernel32(float_tile tile)
{
    FOR_EACH_VECTOR32 (i, tile.count) {
        const vu32 k = load_word(&tile, i);
        const vf32 product = f32_mul(mass_below32(k), mass_above32(k));
        put_result32(&tile, i, f32_tanpi(past_median32(k), product, WHOLE_MASS));
    }
}

static const quantile_method method = {
    {0, kernel, .is_tame = true, .streams = true},
    kernel32,
};

static void fill(const philox_job *job) { fill_quantiles(job, &method); }

SAMPLER(standard_cauchy) = {
    .name = "standard_cauchy",
    .quantile = ITSELF,
    QUANTILE_LOOPS(fill, 0.7, 0.22),
};
