/* The Gumbel distribution's quantile: loc - scale log(-log u). */
#include "families/fractions32.h"

enum { LOC, SCALE, PARAMETERS };

static void kernel(real_tile tile)
{
    STAGGERED (3, tile.count) {
        PASS (0, i) {
            prepare_log(tile.rows, i, log_below(load_fraction(&tile, i)));
        }
        PASS (1, i) {
            prepare_log(tile.rows, i, start_log(load_minus_log(tile.rows, i)));
        }
        PASS (2, i) {
            put_result(&tile, i, located(&tile, i, load_minus_log(tile.rows, i)));
        }
    }
}

static void kernel32(float_tile tile)
{
    FOR_EACH_VECTOR32 (i, tile.count) {
        put_result32(&tile, i, minus_log_below32(load_word(&tile, i)));
    }
    FOR_EACH_VECTOR32 (i, tile.count) {
        put_result32(&tile, i, located32(&tile, i, f32_minus_log(load_result32(&tile, i))));
    }
}

static const quantile_method method = {
    {PARAMETERS, kernel, .unbounded_at_infinity = 1 << LOC | 1 << SCALE, .is_tame = true,
     .streams = true},
    kernel32,
    fits_float32,
};

static void fill(const philox_job *job) { fill_quantiles(job, &method); }

SAMPLER(gumbel) = {
    .name = "gumbel",
    .quantile = ITSELF,
    .inlining = PHILOX_SCALED,
    .parameters = {[LOC] = {"loc", ANY_REAL, 0.3}, [SCALE] = {"scale", NOT_NEGATIVE, 1.5}},
    QUANTILE_LOOPS(fill, 1.25, 0.45),
};
