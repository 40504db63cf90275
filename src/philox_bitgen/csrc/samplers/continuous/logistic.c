/* The logistic distribution's quantile: loc + scale log(u / (1 - u)). */
#include "families/fractions32.h"

enum { LOC, SCALE, PARAMETERS };

static void kernel(real_tile tile)
{
    double *odds = tile.rows[2];
    STAGGERED (3, tile.count) {
        PASS (0, i) {
            const fraction u = load_fraction(&tile, i);
            f64_store(slot(odds, i), f64_div(mass_below(u), mass_above(u)));
        }
        PASS (1, i) {
            prepare_log(tile.rows, i, start_log(f64_load(slot(odds, i))));
        }
        PASS (2, i) {
            put_result(&tile, i, located(&tile, i, load_log(tile.rows, i)));
        }
    }
}

static void kernel32(float_tile tile)
{
    FOR_EACH_VECTOR32 (i, tile.count) {
        const vu32 k = load_word(&tile, i);
        const vf32 gap = f32_times(past_median32(k), 2);
        const vf32 standard = f32_minus_log_of_ratio(mass_above32(k), mass_below32(k), gap);
        put_result32(&tile, i, located32(&tile, i, standard));
    }
}

static const quantile_method method = {
    {PARAMETERS, kernel, .unbounded_at_infinity = 1 << LOC | 1 << SCALE, .is_tame = true,
     .streams = true},
    kernel32,
    fits_float32,
};

static void fill(const philox_job *job) { fill_quantiles(job, &method); }

SAMPLER(logistic) = {
    .name = "logistic",
    .quantile = ITSELF,
    .inlining = PHILOX_SCALED,
    .parameters = {[LOC] = {"loc", ANY_REAL, 0.3}, [SCALE] = {"scale", NOT_NEGATIVE, 1.5}},
    QUANTILE_LOOPS(fill, 0.95, 0.35),
};
