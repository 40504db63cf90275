/* The Laplace distribution's quantile. */
#include "families/fractions32.h"

enum { LOC, SCALE, PARAMETERS };

static void kernel(real_tile tile)
{
    double *sides = tile.rows[2];
    STAGGERED (2, tile.count) {
        PASS (0, i) {
            const fraction u = load_fraction(&tile, i);
            prepare_log(tile.rows, i,
                        start_log(f64_times(f64_min(mass_below(u), mass_above(u)), 2)));
            f64_store(slot(sides, i), past_median(u));
        }
        PASS (1, i) {
            const vf64 standard = f64_copy_sign(load_log(tile.rows, i), f64_load(slot(sides, i)));
            put_result(&tile, i, located(&tile, i, standard));
        }
    }
}

static void kernel32(float_tile tile)
{
    FOR_EACH_VECTOR32 (i, tile.count) {
        const vu32 k = load_word(&tile, i);
        const vf32 past = past_median32(k), half = f32_splat(WHOLE_MASS / 2);
        const vf32 distance = f32_minus_log_of_ratio(smaller_mass32(k), half, f32_abs(past));
        put_result32(&tile, i, located32(&tile, i, f32_flip_sign(distance, past)));
    }
}

static const quantile_method method = {
    {PARAMETERS, kernel, .unbounded_at_infinity = 1 << LOC | 1 << SCALE, .is_tame = true,
     .streams = true},
    kernel32,
    fits_float32,
};

static void fill(const philox_job *job) { fill_quantiles(job, &method); }

SAMPLER(laplace) = {
    .name = "laplace",
    .quantile = ITSELF,
    .inlining = PHILOX_SCALED,
    .parameters = {[LOC] = {"loc", ANY_REAL, 0.3}, [SCALE] = {"scale", NOT_NEGATIVE, 1.5}},
    QUANTILE_LOOPS(fill, 0.95, 0.35),
};
