/* The exponential distribution's quantile. */
#include "families/fractions32.h"

enum { SCALE, PARAMETERS };

static void kernel(real_tile tile)
{
    STAGGERED (2, tile.count) {
        PASS (0, i) {
            prepare_log(tile.rows, i, log_above(load_fraction(&tile, i)));
        }
        PASS (1, i) {
            const vf64 standard = load_minus_log(tile.rows, i);
            put_result(&tile, i, f64_mul(load_parameter(&tile, SCALE, i), standard));
        }
    }
}

static void kernel32(float_tile tile)
{
    FOR_EACH_VECTOR32 (i, tile.count) {
        const vf32 standard = minus_log_above32(load_word(&tile, i));
        put_result32(&tile, i, f32_mul(load_parameter32(&tile, SCALE, i), standard));
    }
}

static const quantile_method method = {
    {PARAMETERS, kernel, .unbounded_at_infinity = 1 << SCALE, .is_tame = true, .streams = true},
    kernel32,
    scale_fits_float32,
};

static void fill(const philox_job *job) { fill_quantiles(job, &method); }

SAMPLER(exponential) = {
    .name = "exponential",
    .quantile = ITSELF,
    .inlining = PHILOX_SCALED,
    .parameters = {[SCALE] = {"scale", NOT_NEGATIVE, 1.5}},
    QUANTILE_LOOPS(fill, 0.75, 0.3),
};
