/* Student's t, with no retry: one coordinate of a point of the two-dimensional distribution, at the
 * radius sqrt(df expm1(2 E / df)) for an exponential E. */
#include "families/fractions.h"
#include "math/trigonometry.h"
#include "math/wide.h"

enum { DF, PARAMETERS };

/* From here on, every bit is that of the normal limit. */
#define LARGEST_DF 0x1p200

static void kernel(real_tile tile)
{
    double *exponents = tile.rows[0], *radii = tile.rows[1];
    const column freedom = column_like(tile.rows[3], tile.columns[DF].index_mask);
    FOR_EACH_VECTOR (i, distinct_values(freedom, tile.count)) {
        f64_store(tile.rows[3] + i, f64_min(load_parameter(&tile, DF, i), f64_splat(LARGEST_DF)));
    }
    const column rates = quotients(-2, freedom, tile.count, tile.rows[4]);
    STAGGERED (2, tile.count) {
        PASS (0, i) {
            prepare_log(tile.rows, i,
                        log_above(fraction_of_pair(load_group(tile.words, 4, i).front)));
        }
        PASS (1, i) {
            f64_store(exponents + i, f64_mul(load_log(tile.rows, i), load_column(rates, i)));
        }
    }
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 df = load_column(freedom, i);
        f64_store(radii + i, f64_sqrt(f64_mul(df, f64_expm1(f64_load(exponents + i)))));
    }
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 y = f64_load(exponents + i), df = load_column(freedom, i);
        const vf64 sine =
            f64_sinpi(past_median(fraction_of_pair(load_group(tile.words, 4, i).back)));
        vf64 x = f64_mul(sine, f64_load(radii + i));
        const vmask square_overflows = f64_above(y, 700);
        if (UNLIKELY(mask_any(square_overflows))) {
            x = f64_select(square_overflows, wide_times_exp(sine, f64_sqrt(df), f64_times(y, 0.5)),
                           x);
        }
        put_result(&tile, i, x);
    }
}

static const real_method method = {PARAMETERS, kernel};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(standard_t) = {
    .name = "standard_t",
    .quantile = "standard_t_quantile",
    .parameters = {[DF] = {"df", POSITIVE, 5}},
    REAL_LOOPS(fill, 4, 4, 2.2),
    .array_cost = COST(0, 0.8),
};
