/* Zipf values, by Devroye's rejection. With b = a - 1, it proposes
 * x = floor((1 - u)^(-1 / b)), and keeps it with chance (1 - 2^-b) / (x (1 - (1 + 1 / x)^-b)). */
#ifndef PHILOX_COUNTS_ZIPFS_H
#define PHILOX_COUNTS_ZIPFS_H

#include "families/fractions.h"
#include "frames/counts.h"

/* From here on, every value is 1. */
#define GREATEST_B 100
/* Just above log(2^64). From there on, values fit no type and are all as likely to be kept. */
#define GREATEST_LOG 44.5
#define PROPOSED_BITS 31
#define UNBOUNDED 0

enum { B, BOUND };

/* The density is flat below a large proposal's top bits, and a spare word fills those places. One
 * from 2^63 on gives some uint64 that is as large. */
RARELY_CALLED vu64 with_low_bits(vf64 x, vu64 word)
{
    const vu64 top_bits = u64_splat(UINT64_MAX << (53 - PROPOSED_BITS));
    const vf64 base = f64_from_bits(u64_and(f64_to_bits(f64_min(x, f64_splat(0x1p63))), top_bits));
    const vf64 gap = f64_times(f64_binade(base), 2. / (UINT64_C(1) << PROPOSED_BITS));
    return integer_sum(base, f64_floor(f64_mul(gap, scale_word(word, 0x1p-32, 0))));
}

/* log(1 - c u), where c = 1 - 2^(-bits b) is the share of proposals that have no more bits. */
INLINE log_parts log_above_share(fraction u, vf64 b, int bits)
{
    const vf64 minus_share = f64_expm1(f64_max(f64_times(b, -bits * LN_2), f64_splat(-99)));
    return start_log_of_sum(f64_splat(1), f64_mul(minus_share, mass_below(u)));
}

/* Propose values below 2^bits, or any if that is UNBOUNDED. */
INLINE size_t attempt_zipfs(trial trial, uint16_t *rejected, int bits)
{
    double *proposals = trial.rows[2];
    FOR_EACH_VECTOR (i, trial.count) {
        const fraction u = fraction_of_pair(load_group(trial.words, trial.stride, i).front);
        prepare_log(trial.rows, i,
                    bits == UNBOUNDED
                        ? log_above(u)
                        : log_above_share(u, load_column(trial.constants[B], i), bits));
    }
    FOR_EACH_VECTOR (i, trial.count) {
        const vf64 log = f64_div(load_log(trial.rows, i), load_column(trial.constants[B], i));
        f64_store(proposals + i, f64_min(f64_negate(log), f64_splat(GREATEST_LOG)));
    }
    FOR_EACH_VECTOR (i, trial.count) {
        f64_store(proposals + i,
                  f64_max(f64_floor(f64_exp(f64_load(proposals + i))), f64_splat(1)));
    }
    FOR_EACH_VECTOR (i, trial.count) {
        const vf64 x = f64_load(proposals + i);
        prepare_log(trial.rows, i, start_log_of_sum(f64_splat(1), f64_div(f64_splat(1), x)));
    }
    FOR_EACH_VECTOR (i, trial.count) {
        const vf64 log = f64_mul(load_log(trial.rows, i), load_column(trial.constants[B], i));
        f64_store(trial.rows[0] + i, f64_negate(log));
    }
    lane_marks failed;
    FOR_EACH_VECTOR (i, trial.count) {
        const vf64 x = f64_load(proposals + i);
        const vu64 words = load_group(trial.words, trial.stride, i).back;
        const vf64 v = mass_below(fraction_of_word(low_word(words)));
        const vf64 height = f64_mul(f64_mul(v, x), f64_expm1(f64_load(trial.rows[0] + i)));
        vmask fails = f64_less(height, load_column(trial.constants[BOUND], i));
        if (bits != UNBOUNDED) { /* Rounding can take a proposal past its bound. */
            fails = mask_or(fails, f64_at_most(f64_splat((double)(UINT64_C(1) << bits)), x));
        }
        mark_lanes(&failed, i, mask_bits(fails));
        store_u64s(trial.values + i, UNLIKELY(!mask_all(f64_below(x, UINT64_C(1) << PROPOSED_BITS)))
                                         ? with_low_bits(x, high_word(words))
                                         : to_integer(x));
    }
    return list_marked(&failed, trial.count, rejected);
}

static size_t attempt_unbounded(trial trial, uint16_t *rejected)
{
    return attempt_zipfs(trial, rejected, UNBOUNDED);
}

/* Return the trial that made them. */
INLINE trial put_unbounded_zipfs(real_tile tile)
{
    const column a = tile.columns[0];
    real_row *constants = tile.retries->constants;
    FOR_EACH_VECTOR (i, distinct_values(a, tile.count)) {
        const vf64 b = f64_clamp(f64_plus(load_column(a, i), -1), f64_splat(DBL_EPSILON),
                                 f64_splat(GREATEST_B));
        f64_store(constants[B] + i, b);
        f64_store(constants[BOUND] + i, f64_expm1(f64_times(b, -LN_2)));
    }
    const trial all = {
        .words = tile.words,
        .stride = 4,
        .constants = {column_like(constants[B], a.index_mask),
                      column_like(constants[BOUND], a.index_mask)},
        .count = tile.count,
        .values = tile.results,
    };
    attempt_until_accepted(attempt_unbounded, all, tile.retries);
    return all;
}

#define ZIPF_CONTRACT(fill)                                                                        \
    .parameters = {{"a", {PHILOX_FLOAT64, 1 + 0x1p-52, INFINITY, "be above 1"}, 2.5}},             \
    COUNT_LOOPS(fill, 4, 5), .array_cost = COST(0, 1.9), .scratch_bytes = sizeof(real_scratch)

#endif
