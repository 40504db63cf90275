/* A small mean sums its chances from 0. A larger one takes the Cornish-Fisher series. With w the
 * normal quantile of u, s the standard deviation and g = 1 - 2 p, the value is the floor of
 *
 *     mean + s w + 1/2 + g (w^2 - 1) / 6 + P1(w) / s + P2(w) / s^2 + P3(w) / s^3.
 *
 * The polynomials come from the cumulants, with Sheppard's corrections for a whole number. */
#include "families/counts/binomials.h"

#define SMALL_MEAN 10.0
/* From here on, the series is within the documented accuracy even at the last u. */
#define FINAL_VARIANCE 0x1p20
/* Above all that rounding can do to a sum from 0. */
#define SUM_ERROR 0x1p-42
/* A sum is not tried in the last of the upper tail. So it ends before RECIPROCALS does. */
#define LEAST_SUMMED_TAIL 0x1p-30
/* It divides the length of RECIPROCALS. One lane gains more from foreseen exits than from early
 * ones. */
#define STEPS_BETWEEN_EXITS (F64_LANES > 1 ? 4 : 10)

enum { INVERSE_DEVIATIONS = FAMILY_ROWS + LAW_CONSTANTS };

#define FOUR_RECIPROCALS(k) 1. / (k), 1. / (k + 1), 1. / (k + 2), 1. / (k + 3)
static const double RECIPROCALS[] = {
    FOUR_RECIPROCALS(1),  FOUR_RECIPROCALS(5),  FOUR_RECIPROCALS(9),  FOUR_RECIPROCALS(13),
    FOUR_RECIPROCALS(17), FOUR_RECIPROCALS(21), FOUR_RECIPROCALS(25), FOUR_RECIPROCALS(29),
    FOUR_RECIPROCALS(33), FOUR_RECIPROCALS(37),
};

/* For Poisson counts the chance is a constant 0, and the compiler drops what follows from it. */
typedef struct {
    column constants[LAW_CONSTANTS], bases;
    bool is_poisson;
} laws;

INLINE vf64 load_constant(laws all, int which, size_t index)
{
    return all.is_poisson && which != MEAN_HIGH ? f64_splat(0)
                                                : load_column(all.constants[which], index);
}

INLINE vf64 load_variance(laws all, size_t index)
{
    const vf64 mean = load_constant(all, MEAN_HIGH, index);
    return f64_mul(mean, f64_from(1, load_constant(all, CHANCE, index)));
}

/* The first pass is too short to hide its cache misses. A long pass can. */
INLINE void prefetch_ahead(column means, size_t index)
{
    prefetch_at(means.values, ((index + TILE_VALUES) & means.index_mask) * sizeof(double));
}

/* (a + b x + c x^2) / divisor */
INLINE vf64 quadratic(vf64 x, double a, double b, double c, double divisor)
{
    const vf64 slope = c == 0 ? f64_splat(b / divisor)
                              : f64_fma(x, f64_splat(c / divisor), f64_splat(b / divisor));
    return f64_fma(x, slope, f64_splat(a / divisor));
}

/* The series after mean + s w, with r = 1 / s. */
INLINE vf64 correction(vf64 w, vf64 g, vf64 r)
{
    const vf64 z = f64_mul(w, w), h = f64_mul(g, g);
    const vf64 first = f64_fma(z, quadratic(h, -3, 1, 0, 144), quadratic(h, 3, -7, 0, 144));
    const vf64 second = f64_mul(quadratic(z, -16, 7, 3, 6480), f64_mul(g, f64_from(9, h)));
    const vf64 third = f64_fma(
        z, f64_fma(z, quadratic(h, -39, -54, 1, 69120), quadratic(h, -81, -531, 64, 155520)),
        quadratic(h, 4887, 6282, -433, 622080));
    const vf64 square = f64_mul(r, r), odd = f64_mul(f64_mul(w, r), f64_fma(third, square, first));
    return f64_add(f64_fma(g, quadratic(z, -1, 1, 0, 6), f64_splat(0.5)),
                   f64_fma(second, square, odd));
}

/* Twice the worst error found at any step from a mean of 10 on, and room for rounding. */
INLINE vf64 series_error(vf64 w, vf64 r, vf64 deviation, bool is_rough)
{
    const vf64 cube = f64_mul(w, f64_mul(w, w)), square = f64_mul(r, r);
    const vf64 sixth = f64_mul(cube, cube);
    return f64_fma(quadratic(sixth, 0.025, 0.005, 0, 1), f64_mul(square, square),
                   normal_error(is_rough, deviation, sixth, f64_splat(0x1p-32)));
}

/* The last bits of a known normal may be another routine's, which series_error has room for. Its
 * sign is wrong if u was flipped. */
INLINE bool take_known_normal(inversion work, laws all)
{
#ifdef PHILOX_ONE_VALUE
    const double known = work.rows[KNOWN_NORMAL][0];
    work.rows[OFFSETS][0] = f64_copy_sign(known, f64_from_bits(~load_u64s(work.rows[RANKS])));
    return known == known && load_variance(all, 0) < FINAL_VARIANCE;
#else
    (void)work, (void)all;
    return false;
#endif
}

INLINE void round_estimates(inversion work, laws all, column inverses, bool is_rough,
                            lane_list *list)
{
    FOR_EACH_VECTOR (i, work.count) {
        const vf64 w = f64_load(work.rows[OFFSETS] + i), r = load_column(inverses, i);
        const vf64 mean = load_constant(all, MEAN_HIGH, i), variance = load_variance(all, i);
        const vf64 above_base =
            f64_add(f64_sub(mean, load_column(all.bases, i)), load_constant(all, MEAN_LOW, i));
        const vf64 deviation = f64_mul(variance, r);
        const vf64 estimate =
            f64_fma(deviation, w, f64_add(above_base, f64_load(work.rows[SPARE] + i)));
        const vf64 offset = f64_floor(estimate);
        f64_store(work.rows[OFFSETS] + i, offset);
        const unsigned near_step =
            lanes_near_step(estimate, offset, series_error(w, r, deviation, is_rough));
        const vmask may_walk = mask_and(f64_at_most(f64_splat(SMALL_MEAN), mean),
                                        f64_below(f64_abs(variance), FINAL_VARIANCE));
        add_near_steps(list, i, near_step & mask_bits(may_walk));
    }
}

INLINE void estimate_by_series(inversion work, laws all, vf64 greatest_mean, lane_list *list)
{
    const column inverses = column_like(work.rows[INVERSE_DEVIATIONS], all.bases.index_mask);
    FOR_EACH_VECTOR (i, distinct_values(inverses, work.count)) {
        const vf64 deviation = f64_sqrt(f64_max(load_variance(all, i), f64_splat(1)));
        f64_store(work.rows[INVERSE_DEVIATIONS] + i, f64_div(f64_splat(1), deviation));
    }
    const bool is_rough = !take_known_normal(work, all) && find_normals(work, greatest_mean);
    FOR_EACH_VECTOR (i, work.count) {
        const vf64 w = f64_load(work.rows[OFFSETS] + i), r = load_column(inverses, i);
        const vf64 g = f64_fma(load_constant(all, CHANCE, i), f64_splat(-2), f64_splat(1));
        f64_store(work.rows[SPARE] + i, correction(w, g, r));
        prefetch_ahead(all.constants[MEAN_HIGH], i);
    }
    /* Each gets a loop without the branch. */
    if (is_rough) {
        round_estimates(work, all, inverses, true, list);
    } else {
        round_estimates(work, all, inverses, false, list);
    }
}

INLINE void find_chances_of_zero(inversion work, laws all)
{
    const size_t distinct = distinct_values(all.bases, work.count);
    double *row = work.rows[SPARE];
    FOR_EACH_VECTOR (i, distinct) {
        vf64 logarithm =
            f64_negate(f64_min(load_constant(all, MEAN_HIGH, i), f64_splat(SMALL_MEAN)));
        if (!all.is_poisson) {
            const vf64 loss =
                f64_negate(f64_max(load_constant(all, CHANCE, i), f64_splat(0x1p-200)));
            logarithm = f64_mul(f64_div(logarithm, loss), f64_log1p(loss));
        }
        f64_store(row + i, logarithm);
    }
    FOR_EACH_VECTOR (i, distinct) {
        f64_store(row + i, f64_exp(f64_load(row + i)));
    }
}

/* Count the chances that leave something of `left`, and give how near any came to using it up. The
 * chance of k is that of k - 1 times rise / k - fall. With one lane, a select would be a branch. */
INLINE vf64 count_terms(vf64 *left, vf64 term, vf64 rise, vf64 fall)
{
    vf64 remainder = *left;
    vu64 overdrawn = u64_splat(0);
    int terms = 0;
    NO_UNROLL
    do {
        UNROLL
        for (int step = 0; step < STEPS_BETWEEN_EXITS; step++) {
            remainder = f64_sub(remainder, term);
            overdrawn = u64_add(overdrawn, u64_shift_right(f64_to_bits(remainder), 63));
            *left = f64_min(f64_abs(remainder), *left);
            term = f64_mul(term, f64_fma(rise, f64_splat(RECIPROCALS[terms++]), f64_negate(fall)));
        }
    } while (terms < LENGTH(RECIPROCALS) && mask_any(f64_above(remainder, 0)));
    return scale_word(u64_sub(u64_splat((uint64_t)terms), overdrawn), 1, 0);
}

/* u is raised by the greatest error. If it then only just passes a step, it may not have. */
INLINE void estimate_by_sum(inversion work, laws all, lane_list *list)
{
    find_chances_of_zero(work, all);
    const column first_terms = column_like(work.rows[SPARE], all.bases.index_mask);
    const vf64 zero = f64_splat(0);
    FOR_EACH_VECTOR (i, work.count) {
        const vf64 mean = load_constant(all, MEAN_HIGH, i), chance = load_constant(all, CHANCE, i);
        const vmask small = f64_below(mean, SMALL_MEAN);
        if (!mask_any(small)) {
            continue;
        }
        prefetch_ahead(all.constants[MEAN_HIGH], i);
        const vf64 u = f64_plus(mass_below(load_uniform(work, i)), SUM_ERROR);
        const vmask summed = mask_and(small, f64_below(u, 1 - LEAST_SUMMED_TAIL));
        const vf64 inverse = f64_div(f64_splat(1), f64_from(1, chance));
        vf64 left = f64_select(summed, u, zero);
        const vf64 k =
            count_terms(&left, f64_select(summed, load_column(first_terms, i), zero),
                        f64_mul(f64_add(mean, chance), inverse), f64_mul(chance, inverse));
        double *offsets = work.rows[OFFSETS] + i;
        f64_store(offsets,
                  f64_select(small, f64_sub(k, load_column(all.bases, i)), f64_load(offsets)));
        add_near_steps(list, i, mask_bits(mask_and(small, f64_below(left, 2 * SUM_ERROR))));
    }
}

RARELY_CALLED void settle(inversion work, const laws *all, lane_list *list)
{
    walk_near_steps(work, list, binomial_ratio, all->constants, all->bases);
}

INLINE void find_offsets(inversion work, laws all)
{
    vf64 least = f64_splat(INFINITY), greatest = f64_splat(0);
    FOR_EACH_VECTOR (i, distinct_values(all.bases, work.count)) {
        const vf64 mean = load_constant(all, MEAN_HIGH, i);
        f64_store(work.rows[BASES] + i, f64_floor(mean));
        least = f64_min(mean, least);
        greatest = f64_max(mean, greatest);
    }
    lane_list list;
    list.length = 0;
    if (!mask_all(f64_below(greatest, SMALL_MEAN))) {
        estimate_by_series(work, all, greatest, &list);
    }
    if (mask_any(f64_below(least, SMALL_MEAN))) {
        estimate_by_sum(work, all, &list);
    }
    if (list.length > 0) {
        const laws copy = all;
        settle(work, &copy, &list);
    }
}

void invert_poissons(inversion work, column means)
{
    static const double zero = 0;
    const column zeros = column_like(&zero, 0);
    const column bases = column_like(work.rows[BASES], means.index_mask);
    find_offsets(work, (laws){{means, zeros, zeros}, bases, true});
    FOR_EACH_VECTOR (i, work.count) {
        store_u64s(work.results + i, at_most_int64(load_count(work, bases, i)));
    }
}

/* Where failure is rarer, count the failures at 1 - u. */
void invert_binomials(inversion work, column trials, column rarer_chances)
{
    const size_t index_mask = trials.index_mask | rarer_chances.index_mask;
    laws all = {.bases = column_like(work.rows[BASES], index_mask)};
    for (int which = 0; which < LAW_CONSTANTS; which++) {
        all.constants[which] = column_like(work.rows[FAMILY_ROWS + which], index_mask);
    }
    FOR_EACH_VECTOR (i, distinct_values(all.bases, work.count)) {
        const law law = binomial_law(load_u64_column(trials, i), load_column(rarer_chances, i));
        for (int which = 0; which < LAW_CONSTANTS; which++) {
            f64_store(work.rows[FAMILY_ROWS + which] + i, law.constants[which]);
        }
    }
    FOR_EACH_VECTOR (i, work.count) {
        const vu64 flip = spread_sign(load_u64_column(rarer_chances, i));
        store_u64s(work.rows[RANKS] + i, u64_xor(load_u64s(work.rows[RANKS] + i), flip));
    }
    find_offsets(work, all);
    FOR_EACH_VECTOR (i, work.count) {
        const vu64 flip = spread_sign(load_u64_column(rarer_chances, i));
        const vu64 signed_count = u64_sub(u64_xor(load_count(work, all.bases, i), flip), flip);
        store_u64s(work.results + i,
                   u64_add(signed_count, u64_and(load_u64_column(trials, i), flip)));
    }
}
