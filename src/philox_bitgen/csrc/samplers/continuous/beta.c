/* The beta distribution: the first of two gamma values, as a share of their sum. */
#include "families/gamma/draws.h"

enum { A, B, PARAMETERS };

static void kernel(real_tile tile)
{
    const gammas first = draw_gammas(tile, 0, tile.columns[A], tile.rows);
    const gammas second = draw_gammas(tile, 4, tile.columns[B], tile.rows + 2);
    const vf64 one = f64_splat(1);
    FOR_EACH_VECTOR (i, tile.count) {
        vf64 odds = f64_div(f64_load(first.bulk + i), f64_load(second.bulk + i));
        if (has_logs(first) || has_logs(second)) {
            odds = f64_times_exp(odds, one, load_log_difference(first, second, i));
        }
        put_result(&tile, i, f64_share_of_odds(odds));
    }
}

static const real_method method = {PARAMETERS, kernel, .is_tame = true};

static void fill(const philox_job *job) { fill_reals(job, &method); }

SAMPLER(beta) = {
    .name = "beta",
    .quantile = "truncated_beta",
    .standard = "fraction_normal",
    .parameters = {[A] = {"a", POSITIVE, 2}, [B] = {"b", POSITIVE, 3}},
    REAL_LOOPS(fill, 8, 8, 6.2),
    .array_cost = COST(0, 1.3),
};
