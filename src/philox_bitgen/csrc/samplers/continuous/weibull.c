/* The Weibull distribution's quantile: E^(1 / a), where E = -log(1 - u). */
#include "families/fractions32.h"
#include "math/wide.h"

enum { A, PARAMETERS };

#define EULER_NUMBER 0x1.5bf0a8b145769p+1

/* (1 - 1 / e) - u. The constant's first two parts have the steps of a fraction's. */
INLINE vf64 distance_to_unit_value(fraction u)
{
    const vf64 exact =
        f64_add(f64_from(0x1.43a54e4ep-1, u.head), f64_from(0x1.310c8394p-34, u.tail));
    return f64_plus(exact, 0x1.1484e1f5beac2p-66);
}

static void kernel(real_tile tile)
{
    /* A small `a` magnifies the error of log(E) near 0, so there E is carried as 1 + (E - 1). */
    double *heads = tile.rows[2];
    double *exponents = tile.rows[0];
    const column powers = quotients(1, tile.columns[A], tile.count, tile.rows[3]);
    const vf64 one = f64_splat(1);
    FOR_EACH_VECTOR (i, tile.count) {
        const fraction u = load_fraction(&tile, i);
        const vf64 excess = f64_times(distance_to_unit_value(u), EULER_NUMBER);
        const vmask near = f64_within(excess, 0.5);
        f64_store(heads + i, f64_select(near, one, f64_splat(0)));
        prepare_log(tile.rows, i,
                    start_log_of_sum(f64_select(near, one, head_above(u)),
                                     f64_select(near, excess, f64_negate(u.tail))));
    }
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 tail = load_minus_log(tile.rows, i);
        prepare_log(tile.rows, i, start_log_of_sum(f64_load(heads + i), tail));
    }
    FOR_EACH_VECTOR (i, tile.count) {
        f64_store(exponents + i, f64_mul(load_log(tile.rows, i), load_column(powers, i)));
    }
    FOR_EACH_VECTOR (i, tile.count) {
        /* Every value is 0 where `a` is, as in NumPy. */
        const vmask is_zero = f64_is(load_parameter(&tile, A, i), 0);
        const vf64 x = f64_any_exp(f64_load(exponents + i));
        put_result(&tile, i, f64_select(is_zero, f64_splat(0), x));
    }
}

static void kernel32(float_tile tile)
{
    const float *powers = quotients32(-1, &tile, A);
    FOR_EACH_VECTOR32 (i, tile.count) {
        put_result32(&tile, i, minus_log_above32(load_word(&tile, i)));
    }
    FOR_EACH_VECTOR32 (i, tile.count) {
        put_result32(&tile, i, f32_minus_log(load_result32(&tile, i)));
    }
    FOR_EACH_VECTOR32 (i, tile.count) {
        const vf32 y = f32_mul(load_result32(&tile, i), load_column32(&tile, powers, i));
        put_result32(&tile, i, f32_exp(y));
    }
}

static const quantile_method method = {
    {PARAMETERS, kernel},
    kernel32,
    shape_fits_float32,
};

static void fill(const philox_job *job) { fill_quantiles(job, &method); }

SAMPLER(weibull) = {
    .name = "weibull",
    .quantile = ITSELF,
    .parameters = {[A] = {"a", NOT_NEGATIVE, 2.5}},
    QUANTILE_LOOPS(fill, 2.4, 0.6),
    .array_cost = COST(0, 0.3),
};
