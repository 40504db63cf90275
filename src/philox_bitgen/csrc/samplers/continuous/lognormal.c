/* The lognormal distribution's quantile. */
#include "families/fractions.h"
#include "families/normal/whole32.h"
#include "math/wide.h"

enum { MEAN, SIGMA, PARAMETERS };

static void kernel(real_tile tile)
{
    double *normals = tile.rows[0];
    normals_of_fractions(&tile, normals);
    FOR_EACH_VECTOR (i, tile.count) {
        put_result(&tile, i, f64_any_exp(located(&tile, i, f64_load(normals + i))));
    }
}

static void kernel32(float_tile tile)
{
    put_normals32(tile);
    FOR_EACH_VECTOR32 (i, tile.count) {
        put_result32(&tile, i, f32_exp(load_result32(&tile, i)));
    }
}

/* Where sigma z cancels the mean, the errors of both remain. They are small if the mean is, or if
 * that takes a z in the tail, which is worked out in float64. */
static vmask suits_float32_kernel(vf64 mean, vf64 sigma)
{
    const vmask near = mask_and(f64_within(mean, 3), f64_within(sigma, 4));
    const vmask far = mask_and(f64_within(mean, 16), f64_less(f64_times(sigma, 4), f64_abs(mean)));
    return mask_and(mask_or(near, far), f64_above(sigma, 0x1p-60));
}

static const quantile_method method = {
    {PARAMETERS, kernel, .unbounded_at_infinity = 1 << MEAN | 1 << SIGMA},
    kernel32,
    suits_float32_kernel,
};

static void fill(const philox_job *job) { fill_quantiles(job, &method); }

SAMPLER(lognormal) = {
    .name = "lognormal",
    .quantile = ITSELF,
    .standard = "fraction_normal",
    .parameters = {[MEAN] = {"mean", ANY_REAL, 0.3}, [SIGMA] = {"sigma", NOT_NEGATIVE, 1.5}},
    QUANTILE_LOOPS(fill, 2.6, 0.75),
};
