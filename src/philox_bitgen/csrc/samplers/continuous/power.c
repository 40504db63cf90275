/* The power distribution's quantile: u^(1 / a). */
#include "families/fractions32.h"
#include "math/wide.h"

enum { A, PARAMETERS };

static void kernel(real_tile tile)
{
    double *exponents = tile.rows[0];
    const column powers = quotients(1, tile.columns[A], tile.count, tile.rows[2]);
    STAGGERED (3, tile.count) {
        PASS (0, i) {
            prepare_log(tile.rows, i, log_below(load_fraction(&tile, i)));
        }
        PASS (1, i) {
            f64_store(slot(exponents, i), f64_mul(load_log(tile.rows, i), load_column(powers, i)));
        }
        PASS (2, i) {
            put_result(&tile, i, f64_any_exp(f64_load(slot(exponents, i))));
        }
    }
}

static void kernel32(float_tile tile)
{
    const float *powers = quotients32(-1, &tile, A);
    FOR_EACH_VECTOR32 (i, tile.count) {
        put_result32(&tile, i, minus_log_below32(load_word(&tile, i)));
    }
    FOR_EACH_VECTOR32 (i, tile.count) {
        const vf32 y = f32_mul(load_result32(&tile, i), load_column32(&tile, powers, i));
        put_result32(&tile, i, f32_exp(y));
    }
}

static const quantile_method method = {
    {PARAMETERS, kernel, .is_tame = true, .streams = true},
    kernel32,
    shape_fits_float32,
};

static void fill(const philox_job *job) { fill_quantiles(job, &method); }

SAMPLER(power) = {
    .name = "power",
    .quantile = ITSELF,
    .parameters = {[A] = {"a", POSITIVE, 2.5}},
    QUANTILE_LOOPS(fill, 1.5, 0.5),
    .array_cost = COST(0, 0.4),
};
