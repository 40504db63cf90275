/* low + floor(u n), for n integers. Bounds are modulo 2^64, as in integers.c. */
#include "base/position.h"
#include "families/fractions.h"
#include "frames/counts.h"

/* ROUNDING is how far a u from 1 to 2 may be below the step that it stands for. */
enum { LOW, HIGH, ENDPOINT, ROUNDING, PARAMETERS };

/* Among more choices, a u that is so near a step is more likely to be there by chance. */
#define MOST_STRATA 0x1p26
#define MOST_RISE_IN_STRATA 0.0625

INLINE uint64_t integer_at(const real_tile *tile, int parameter, size_t i)
{
    return read_u64(tile->columns[parameter].values + (i & tile->columns[parameter].index_mask));
}

/* The rise that takes a u past such a step, in the unit of its rank. */
INLINE vf64 rise_at(const real_tile *tile, size_t i)
{
    const vu64 span =
        u64_sub(load_u64_column(tile->columns[HIGH], i), load_u64_column(tile->columns[LOW], i));
    const vu64 last =
        u64_add(span, u64_sub(load_u64_column(tile->columns[ENDPOINT], i), u64_splat(1)));
    const vf64 strata = f64_plus(f64_from_u64(last), 1),
               rounding = load_parameter(tile, ROUNDING, i);
    const vmask rises = mask_and(f64_at_most(strata, f64_splat(MOST_STRATA)),
                                 f64_below(f64_mul(strata, rounding), MOST_RISE_IN_STRATA));
    const vf64 binade = f64_binade(mass_below(load_fraction(tile, i)));
    return f64_or_zero(rises, f64_fma(binade, f64_times(rounding, 0x1p64), f64_splat(1)));
}

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    double *rises = tile.rows[0];
    FOR_EACH_VECTOR (i, tile.count) {
        store_u64s(rises + i, integer_sum(f64_floor(rise_at(&tile, i)), f64_splat(0)));
    }
    for (size_t i = 0; i < tile.count; i++) {
        const uint64_t low = integer_at(&tile, LOW, i), rise = read_u64(rises + i);
        const uint64_t choices = integer_at(&tile, HIGH, i) - low + integer_at(&tile, ENDPOINT, i);
        const uint64_t raised = join_words(tile.words + 2 * i) + rise;
        const uint64_t rank = raised < rise ? UINT64_MAX : raised;
        write_u64(tile.results + i,
                  low + (choices == 0 ? rank : uint128_product(rank, choices).high));
    }
}

static void fill(const philox_job *job)
{
    fill_counts(job, &(count_method){PARAMETERS, kernel, .wraps = true}, NULL);
}

#define LOOP(type) {PHILOX_##type, 2, fill, COST(2, 0.3) + 1}

SAMPLER(integers_quantile) = {
    .name = "integers_quantile",
    .quantile = ITSELF,
    .parameters = {[LOW] = {"low", ANY_UINT64, 0},
                   [HIGH] = {"high", ANY_UINT64, 1},
                   [ENDPOINT] = {"endpoint", ANY_UINT64, 1},
                   [ROUNDING] = {"rounding", PROBABILITY, 0x1p-51}},
    .loops = {LOOP(INT64), LOOP(UINT64), LOOP(INT32), LOOP(UINT32), LOOP(INT16), LOOP(UINT16),
              LOOP(INT8), LOOP(UINT8), LOOP(BOOL)},
    .scratch_bytes = sizeof(real_scratch),
};
