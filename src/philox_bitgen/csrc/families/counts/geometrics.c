#include "families/counts/geometrics.h"

#include "math/twofold.h"

/* Below this chance, values come too near to the last digit of a double. */
#define RARE 0x1p-30
/* From here down, every value saturates. */
#define LEAST_CHANCE 0x1p-140

enum { LOGS, SCALES = LOGS + 2 };

/* 1 / -log(1 - p) is 1 / p - 1/2 - p / 12 - ... */
static vu64 rare_values(fraction u, vf64 p)
{
    const twofold log = twofold_log_of_sum(f64_from(1, u.head), f64_negate(u.tail));
    const vf64 chance = f64_max(p, f64_splat(LEAST_CHANCE));
    const twofold quotient = twofold_div(log, (twofold){f64_negate(chance), f64_splat(0)});
    const vf64 rest =
        f64_fma(log.high, f64_fma(chance, f64_splat(1. / 12), f64_splat(0.5)), quotient.low);
    const vf64 base = f64_floor(quotient.high);
    const vf64 offset = f64_floor(f64_add(f64_sub(quotient.high, base), rest));
    return at_most_int64(
        integer_sum(f64_min(base, f64_splat(0x1.8p63)), f64_plus(f64_saturate(offset, 0x1p40), 1)));
}

static column find_scales(real_tile tile, column successes, column failures)
{
    const size_t distinct = distinct_values(successes, tile.count);
    STAGGERED (2, distinct) {
        PASS (0, i) {
            const vf64 p = f64_max(load_column(successes, i), f64_splat(RARE));
            /* Certain success stands for a failure so rare that no u reaches it. */
            const vf64 q = f64_max(load_column(failures, i), f64_splat(0x1p-100));
            const vmask is_likely = f64_above(p, 0.5);
            prepare_log(tile.rows + LOGS, i,
                        start_log_of_sum(f64_select(is_likely, q, f64_splat(1)),
                                         f64_select(is_likely, f64_splat(0), f64_negate(p))));
        }
        PASS (1, i) {
            f64_store(tile.rows[SCALES] + i, f64_div(f64_splat(1), load_log(tile.rows + LOGS, i)));
        }
    }
    return column_like(tile.rows[SCALES], successes.index_mask);
}

void put_geometrics(real_tile tile, column successes, column failures)
{
    const column scales = find_scales(tile, successes, failures);
    FOR_EACH_VECTOR (i, tile.count) {
        prepare_log(tile.rows + LOGS, i, log_above(load_leading_fraction(&tile, i)));
    }
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 p = load_column(successes, i);
        const vf64 quotient = f64_mul(load_log(tile.rows + LOGS, i), load_column(scales, i));
        vf64 bits = f64_from_bits(u64_add(to_integer(f64_floor(quotient)), u64_splat(1)));
        if (UNLIKELY(mask_any(f64_below(p, RARE)))) {
            bits = f64_select(f64_below(p, RARE),
                              f64_from_bits(rare_values(load_leading_fraction(&tile, i), p)), bits);
        }
        f64_store(tile.results + i, bits);
    }
}
