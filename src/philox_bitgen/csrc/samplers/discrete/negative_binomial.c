/* The negative binomial distribution: a Poisson count whose mean is a gamma value. */
#include "families/counts/binomials.h"
#include "families/gamma/draws.h"
#include "frames/rules.h"

enum { N, P, PARAMETERS };

INLINE vf64 odds_against(vf64 p) { return f64_div(f64_from(1, p), p); }

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    const gammas drawn = draw_gammas(tile, 0, tile.columns[N], tile.rows);
    double *means = tile.rows[INVERSION_ROWS];
    FOR_EACH_VECTOR (i, tile.count) {
        /* An infinite n comes only with p = 1, and the NaN of their product becomes 0 here. */
        const vf64 mean = load_scaled(drawn, i, odds_against(load_parameter(&tile, P, i)));
        f64_store(means + i, f64_clamp(mean, f64_splat(0), f64_splat(0x1.8p63)));
    }
    invert_poissons(open_inversion(tile), column_like(means, SIZE_MAX));
}

static void fill(const philox_job *job)
{
    fill_counts(job, &(count_method){PARAMETERS, kernel}, NULL);
}

static vmask is_too_large(vf64 n, vf64 p, philox_type type)
{
    (void)type;
    return f64_above(f64_mul(odds_against(p), f64_add(n, f64_times(f64_sqrt(n), 10))),
                     GREATEST_MEAN);
}

static bool fits(const philox_job *job) { return no_pair_is(is_too_large, job, N, P); }

SAMPLER(negative_binomial) = {
    .name = "negative_binomial",
    .parameters = {[N] = {"n",
                          {PHILOX_FLOAT64, 0, INFINITY, "be positive", .excludes_least = true},
                          5.5},
                   [P] = {"p", POSITIVE_PROBABILITY, 0.3}},
    .rules = {{"(n + 10 sqrt(n)) (1 - p) / p must be at most 9.223372006484771e18",
               fits,
               {[N] = PHILOX_LOWER, [P] = PHILOX_UPPER}}},
    COUNT_LOOPS(fill, 6, 10.5),
    .array_cost = COST(0, 1),
    .scratch_bytes = sizeof(real_scratch),
};
