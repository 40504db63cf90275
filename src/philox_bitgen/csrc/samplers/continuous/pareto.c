/* The Lomax distribution's quantile, (1 - u)^(-1 / a) - 1. NumPy calls it Pareto's. */
#include "families/fractions32.h"
#include "math/wide.h"

enum { A, PARAMETERS };

static void kernel(real_tile tile)
{
    double *exponents = tile.rows[0];
    const column powers = quotients(-1, tile.columns[A], tile.count, tile.rows[2]);
    STAGGERED (3, tile.count) {
        PASS (0, i) {
            if (!has_standard(&tile)) {
                prepare_log(tile.rows, i, log_above(load_fraction(&tile, i)));
            }
        }
        PASS (1, i) {
            const vf64 log =
                has_standard(&tile) ? f64_splat(-tile.standard) : load_log(tile.rows, i);
            f64_store(slot(exponents, i), f64_mul(log, load_column(powers, i)));
        }
        PASS (2, i) {
            put_result(&tile, i, f64_any_expm1(f64_load(slot(exponents, i))));
        }
    }
}

static void kernel32(float_tile tile)
{
    const float *powers = quotients32(1, &tile, A);
    FOR_EACH_VECTOR32 (i, tile.count) {
        put_result32(&tile, i, minus_log_above32(load_word(&tile, i)));
    }
    FOR_EACH_VECTOR32 (i, tile.count) {
        const vf32 y = f32_mul(load_result32(&tile, i), load_column32(&tile, powers, i));
        put_result32(&tile, i, f32_expm1(y));
    }
}

static const quantile_method method = {
    {PARAMETERS, kernel, .streams = true},
    kernel32,
    shape_fits_float32,
};

static void fill(const philox_job *job) { fill_quantiles(job, &method); }

SAMPLER(pareto) = {
    .name = "pareto",
    .quantile = ITSELF,
    .standard = "exponential",
    .parameters = {[A] = {"a", POSITIVE, 2.5}},
    QUANTILE_LOOPS(fill, 1.5, 0.5),
    .array_cost = COST(0, 0.4),
};
