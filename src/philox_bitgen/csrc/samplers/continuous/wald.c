/* The inverse Gaussian distribution, after Michael, Schucany and Haas. Two values, mean / r and
 * mean r, have scale (x - mean)^2 / (mean^2 x) = z^2. The larger is taken with chance 1 / (1 + r).
 */
#include "families/fractions.h"

enum { MEAN, SCALE, PARAMETERS };

static void kernel(real_tile tile)
{
    double *squares = tile.rows[0], *backs = tile.rows[1], *excesses = tile.rows[2],
           *ratios = tile.rows[3];
    const column shape =
        column_like(ratios, tile.columns[MEAN].index_mask | tile.columns[SCALE].index_mask);
    FOR_EACH_VECTOR (i, distinct_values(shape, tile.count)) {
        f64_store(ratios + i,
                  f64_div(load_parameter(&tile, MEAN, i), load_parameter(&tile, SCALE, i)));
    }
    normals_of_groups(tile.words, 4, tile.count, tile.rows);
    STAGGERED (2, tile.count) {
        PASS (0, i) {
            const vf64 z = f64_load(squares + i), square = f64_mul(z, z);
            const vf64 half = f64_mul(load_column(shape, i), f64_times(square, 0.5));
            f64_store(squares + i, square);
            f64_store(excesses + i, f64_add(half, f64_sqrt(f64_mul(half, f64_plus(half, 2)))));
        }
        PASS (1, i) {
            const vf64 square = f64_load(squares + i), mean = load_parameter(&tile, MEAN, i);
            const vf64 excess = f64_load(excesses + i); /* r - 1 */
            /* Long before r overflows, mean / r has become Levy's scale / z^2. */
            const vmask levy =
                f64_above(f64_mul(load_column(shape, i), f64_times(square, 0.5)), 0x1p100);
            const vf64 lesser = f64_div(f64_select(levy, load_parameter(&tile, SCALE, i), mean),
                                        f64_select(levy, square, f64_plus(excess, 1)));
            const vf64 above = mass_above(fraction_of_pair(f64_to_bits(f64_load(backs + i))));
            const vmask larger = f64_below(f64_mul(above, f64_plus(excess, 2)), 1);
            put_result(&tile, i, f64_select(larger, f64_fma(mean, excess, mean), lesser));
        }
    }
}

static const real_method method = {PARAMETERS, kernel};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(wald) = {
    .name = "wald",
    .parameters = {[MEAN] = {"mean", POSITIVE, 2}, [SCALE] = {"scale", POSITIVE, 3}},
    REAL_LOOPS(fill, 4, 4, 2.6),
    .array_cost = COST(0, 0.4),
};
