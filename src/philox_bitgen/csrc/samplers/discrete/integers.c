/* Uniform integers, by Lemire's multiply and shift, with a retry in place of the bias. Bounds are
 * modulo 2^64, so one kernel serves every type. */
#include "base/position.h"
#include "families/fractions.h"
#include "frames/counts.h"

/* ENDPOINT is 1 if HIGH is among the values. */
enum { LOW, HIGH, ENDPOINT, PARAMETERS };

/* A product is rejected if its low half is below this. 0 choices stand for 2^64. */
INLINE uint64_t threshold(uint64_t choices, int bits)
{
    return choices == 0 ? 0 : ((bits == 64 ? 0 : UINT64_C(1) << 32) - choices) % choices;
}

/* A 64-bit product is one scalar instruction, which no vector of 32-bit ones would beat. */
INLINE size_t attempt_with(int bits, trial trial, uint16_t *rejected)
{
    const column given = trial.constants[0];
    const bool varies = given.index_mask != 0;
    const uint64_t shared = threshold(read_u64(given.values), bits);
    size_t rejections = 0;
    for (size_t i = 0; i < trial.count; i++) {
        const uint32_t *words = trial.words + i * trial.stride;
        const uint64_t choices = read_u64(given.values + (i & given.index_mask));
        const uint64_t rank = bits == 64 ? join_words(words) : (uint64_t)words[0] << 32;
        const philox_uint128 product = uint128_product(rank, choices);
        const uint64_t low = product.low >> (64 - bits);
        write_u64(trial.values + i, choices == 0 ? rank : product.high);
        rejected[rejections] = (uint16_t)i;
        rejections += varies ? low < choices && low < threshold(choices, bits) : low < shared;
    }
    return rejections;
}

static size_t attempt_32(trial trial, uint16_t *list) { return attempt_with(32, trial, list); }
static size_t attempt_64(trial trial, uint16_t *list) { return attempt_with(64, trial, list); }

INLINE bool any_sign(vu64 a)
{
    return mask_any(f64_below(f64_copy_sign(f64_splat(1), f64_from_bits(a)), 0));
}

/* For fewer than 2^32 choices. Bit 32 of `doubts` gets set if a retry may be needed. */
INLINE vu64 choose(real_tile tile, size_t index, vu64 choices, vu64 *doubts)
{
    vu64 top;
    if (tile.width == 2) {
        const vu64 rank = u64_load_pairs(tile.words + 2 * index);
        top = u64_add(u64_mul_words(high_word(rank), choices),
                      high_word(u64_mul_words(rank, choices)));
    } else {
        top = u64_mul_words(u64_load_words(tile.words + index), choices);
    }
    /* The subtraction borrows if the low word could be below the threshold. */
    *doubts = u64_or(*doubts, u64_xor(top, u64_sub(top, tile.width == 2 ? u64_splat(1) : choices)));
    return high_word(top);
}

INLINE vu64 load_choices(const real_tile *tile, size_t index)
{
    const vu64 span = u64_sub(load_u64_column(tile->columns[HIGH], index),
                              load_u64_column(tile->columns[LOW], index));
    return u64_add(span, load_u64_column(tile->columns[ENDPOINT], index));
}

INLINE bool any_doubt(vu64 doubts) { return any_sign(u64_shift_left(doubts, 31)); }
INLINE bool any_wide(vu64 choices) { return any_sign(u64_sub(u64_splat(0), high_word(choices))); }

static bool shared_bounds(real_tile tile, const void *plan)
{
    (void)plan;
    const vu64 low = load_u64_column(tile.columns[LOW], 0), choices = load_choices(&tile, 0);
    if (any_wide(choices)) {
        return false;
    }
    vu64 doubts = u64_splat(0);
    FOR_EACH_VECTOR (i, tile.count) {
        store_u64s(tile.results + i, u64_add(low, choose(tile, i, choices, &doubts)));
    }
    return !any_doubt(doubts);
}

INLINE bool try_vectors(real_tile tile, column lows, column choices)
{
    vu64 doubts = u64_splat(0);
    FOR_EACH_VECTOR (i, tile.count) {
        const vu64 chosen = choose(tile, i, load_u64_column(choices, i), &doubts);
        store_u64s(tile.results + i, u64_add(load_u64_column(lows, i), chosen));
    }
    return !any_doubt(doubts);
}

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    const size_t index_mask = tile.columns[LOW].index_mask | tile.columns[HIGH].index_mask |
                              tile.columns[ENDPOINT].index_mask;
    const column lows = column_like(tile.rows[0], index_mask);
    const column choices = column_like(tile.rows[1], index_mask);
    vu64 all_choices = u64_splat(0);
    FOR_EACH_VECTOR (i, distinct_values(choices, tile.count)) {
        const vu64 n = load_choices(&tile, i);
        store_u64s(tile.rows[0] + i, load_u64_column(tile.columns[LOW], i));
        store_u64s(tile.rows[1] + i, n);
        all_choices = u64_or(all_choices, n);
    }
    if (!any_wide(all_choices) && try_vectors(tile, lows, choices)) {
        return;
    }
    const trial all = {tile.words, tile.width, {choices}, tile.count, tile.results};
    attempt_until_accepted(tile.width == 2 ? attempt_64 : attempt_32, all, tile.retries);
    FOR_EACH_VECTOR (i, tile.count) {
        store_u64s(tile.results + i,
                   u64_add(load_u64_column(lows, i), load_u64s(tile.results + i)));
    }
}

static void fill(const philox_job *job)
{
    count_shortcut *shortcut = any_varies(job, PARAMETERS) ? NULL : shared_bounds;
    fill_counts(job, &(count_method){PARAMETERS, kernel, .wraps = true, .shortcut = shortcut},
                NULL);
}

#define LOOP(type, words) {PHILOX_##type, words, fill, COST(words, 0.2)}

SAMPLER(integers) = {
    .name = "integers",
    .quantile = "integers_quantile",
    .parameters = {[LOW] = {"low", ANY_UINT64, 0},
                   [HIGH] = {"high", ANY_UINT64, 1},
                   [ENDPOINT] = {"endpoint", ANY_UINT64, 1}},
    .loops = {LOOP(INT64, 2), LOOP(UINT64, 2), LOOP(INT32, 2), LOOP(UINT32, 2), LOOP(INT16, 1),
              LOOP(UINT16, 1), LOOP(INT8, 1), LOOP(UINT8, 1), LOOP(BOOL, 1)},
    .array_cost = COST(0, 0.2),
    .scratch_bytes = sizeof(real_scratch),
};
