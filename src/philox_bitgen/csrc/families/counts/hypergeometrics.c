/* The Cornish-Fisher series, as for the binomial, with two terms fewer. With a and b the third and
 * fourth cumulants over the variance, the value is the floor of
 *
 *     mean + s w + 1/2 + a (w^2 - 1) / 6 + w (w^2 (3 b - 4 a^2) + 10 a^2 - 9 b - 3) / (72 s). */
#include "families/counts/hypergeometrics.h"

/* Below it, every value takes the walk, which is short there. */
#define LEAST_SERIES_VARIANCE 0.5

enum { ABOVE_BASES = FAMILY_ROWS, VARIANCES, THIRDS, FOURTHS };

INLINE law load_urn(const column urns[LAW_CONSTANTS], size_t i)
{
    return (law){
        {load_column(urns[GOOD], i), load_column(urns[BAD], i), load_column(urns[SAMPLE], i)}};
}

static void find_cumulants(inversion work, const column urns[LAW_CONSTANTS], size_t distinct)
{
    FOR_EACH_VECTOR (i, distinct) {
        const urn_moments moments = moments_of(load_urn(urns, i));
        f64_store(work.rows[BASES] + i, moments.base);
        f64_store(work.rows[ABOVE_BASES] + i, moments.above_base);
        f64_store(work.rows[VARIANCES] + i, moments.variance);
    }
    FOR_EACH_VECTOR (i, distinct) {
        const law urn = load_urn(urns, i);
        const vf64 good = urn.constants[GOOD], bad = urn.constants[BAD];
        const vf64 total = f64_add(good, bad), sample = urn.constants[SAMPLE];
        const vf64 others = f64_sub(total, sample), less_3 = f64_plus(total, -3);
        const vf64 inverse =
            f64_div(f64_splat(1), f64_mul(f64_mul(total, less_3), f64_plus(total, -2)));
        const vf64 third = f64_mul(f64_sub(bad, good), f64_sub(others, sample));
        const vf64 pairs = f64_fma(good, bad, f64_mul(sample, others));
        const vf64 spread = f64_mul(f64_load(work.rows[VARIANCES] + i),
                                    f64_fma(total, f64_splat(5), f64_splat(-6)));
        const vf64 fourth =
            f64_fma(f64_sub(spread, pairs), f64_splat(6), f64_fma(total, total, total));
        f64_store(work.rows[THIRDS] + i, f64_mul(third, f64_mul(less_3, inverse)));
        f64_store(work.rows[FOURTHS] + i, f64_mul(fourth, f64_mul(total, inverse)));
    }
}

/* Twice the worst error found at any step, and room for rounding. */
INLINE vf64 series_error(vf64 w_squared, vf64 r, vf64 deviation, bool is_rough)
{
    const vf64 fourth = f64_mul(w_squared, w_squared);
    const vf64 growth = f64_fma(fourth, f64_splat(0.02), f64_splat(0.08));
    return f64_fma(growth, f64_mul(r, r),
                   normal_error(is_rough, deviation, f64_mul(fourth, w_squared),
                                f64_times(deviation, 0x1p-43)));
}

static void estimate_by_series(inversion work, size_t index_mask, lane_list *list)
{
    vf64 greatest = f64_splat(0);
    FOR_EACH_VECTOR (i, index_mask != 0 ? work.count : F64_LANES) {
        greatest = f64_max(f64_load(work.rows[VARIANCES] + i), greatest);
    }
    const bool is_rough = find_normals(work, greatest);
    FOR_EACH_VECTOR (i, work.count) {
        const size_t own = i & index_mask;
        const vf64 variance = f64_load(work.rows[VARIANCES] + own), s = f64_sqrt(variance);
        const vf64 a = f64_load(work.rows[THIRDS] + own), b = f64_load(work.rows[FOURTHS] + own);
        const vf64 w = f64_load(work.rows[OFFSETS] + i), z = f64_mul(w, w);
        const vf64 r = f64_div(f64_splat(1), s), square = f64_mul(a, a);
        const vf64 cubic = f64_fma(b, f64_splat(3. / 72), f64_times(square, -4. / 72));
        const vf64 linear = f64_fma(square, f64_splat(10. / 72),
                                    f64_fma(b, f64_splat(-9. / 72), f64_splat(-3. / 72)));
        const vf64 even = f64_fma(f64_times(a, 1. / 6), f64_plus(z, -1),
                                  f64_plus(f64_load(work.rows[ABOVE_BASES] + own), 0.5));
        const vf64 estimate = f64_fma(w, f64_fma(r, f64_fma(z, cubic, linear), s), even);
        const vf64 offset = f64_floor(estimate);
        f64_store(work.rows[OFFSETS] + i, offset);
        add_near_steps(list, i,
                       lanes_near_step(estimate, offset, series_error(z, r, s, is_rough)) |
                           mask_bits(f64_below(variance, LEAST_SERIES_VARIANCE)));
    }
}

void invert_hypergeometrics(inversion work, const column urns[LAW_CONSTANTS])
{
    const column bases = column_like(
        work.rows[BASES], urns[GOOD].index_mask | urns[BAD].index_mask | urns[SAMPLE].index_mask);
    lane_list list;
    list.length = 0;
    find_cumulants(work, urns, distinct_values(bases, work.count));
    estimate_by_series(work, bases.index_mask, &list);
    walk_near_steps(work, &list, hypergeometric_ratio, urns, bases);
    FOR_EACH_VECTOR (i, work.count) {
        store_u64s(work.results + i, load_count(work, bases, i));
    }
}
