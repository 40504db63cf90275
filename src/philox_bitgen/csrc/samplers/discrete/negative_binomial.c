/* The negative binomial distribution: a Poisson count whose mean is a gamma value. */
#include "families/counts/negative_binomials.h"
#include "families/gamma/draws.h"

enum { PARAMETERS = P + 1 };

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

SAMPLER(negative_binomial) = {
    .name = "negative_binomial",
    .quantile = "truncated_negative_binomial",
    .parameters = {SUCCESSES_AND_CHANCE},
    .rules = {FAILURES_FIT},
    COUNT_LOOPS(fill, 6, 10.5),
    .array_cost = COST(0, 1),
    .scratch_bytes = sizeof(real_scratch),
};
