/* The Bernoulli distribution's quantile: whether u is above 1 - p. */
#include "families/fractions.h"
#include "frames/counts.h"

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    FOR_EACH_VECTOR (i, tile.count) {
        const fraction u = load_fraction(&tile, i);
        const vf64 p = load_parameter(&tile, 0, i);
        /* Each end compares its small masses, which have all their digits. */
        const vf64 shortfall = f64_select(f64_below(p, 0.5), f64_sub(mass_above(u), p),
                                          f64_sub(f64_from(1, p), mass_below(u)));
        store_u64s(tile.results + i, u64_shift_right(f64_to_bits(shortfall), 63));
    }
}

static void fill(const philox_job *job) { fill_counts(job, &(count_method){1, kernel}, NULL); }

SAMPLER(bernoulli) = {
    .name = "bernoulli",
    .quantile = ITSELF,
    .parameters = {{"p", PROBABILITY, 0.3}},
    .loops = {{PHILOX_BOOL, 2, fill, COST(2, 0.35)},
              {PHILOX_INT64, 2, fill, COST(2, 0.35)},
              {PHILOX_INT32, 2, fill, COST(2, 0.35)}},
    .scratch_bytes = sizeof(real_scratch),
};
