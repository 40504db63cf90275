/* The Zipf distribution, given that the value fits its type. A value that does not fit is drawn
 * again from proposals that all do, which takes no longer as `a` nears 1. */
#include "families/counts/zipfs.h"

static size_t attempt_int32(trial trial, uint16_t *rejected)
{
    return attempt_zipfs(trial, rejected, 31);
}

static size_t attempt_int64(trial trial, uint16_t *rejected)
{
    return attempt_zipfs(trial, rejected, 63);
}

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    const trial all = put_unbounded_zipfs(tile);
    const bool is_narrow = tile.type == PHILOX_INT32;
    const uint64_t greatest = is_narrow ? INT32_MAX : INT64_MAX;
    uint64_t bits_in_use = 0;
    for (size_t i = 0; i < tile.count; i++) {
        bits_in_use |= read_u64(tile.results + i);
    }
    if (UNLIKELY(bits_in_use > greatest)) {
        lane_marks too_large;
        FOR_EACH_VECTOR (i, tile.count) {
            const vu64 excess = u64_and(load_u64s(tile.results + i), u64_splat(~greatest));
            mark_lanes(&too_large, i, mask_bits(f64_above(f64_from_u64(excess), 0)));
        }
        const size_t pending = list_marked(&too_large, tile.count, tile.retries->pending);
        /* A pointer that is chosen here would keep the one-value form's scratch in memory. */
        if (is_narrow) {
            attempt_anew(attempt_int32, all, tile.retries, pending);
        } else {
            attempt_anew(attempt_int64, all, tile.retries, pending);
        }
    }
}

static void fill(const philox_job *job) { fill_counts(job, &(count_method){1, kernel}, NULL); }

SAMPLER(zipf) = {.name = "zipf", ZIPF_CONTRACT(fill)};
