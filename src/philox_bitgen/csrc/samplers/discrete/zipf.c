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

INLINE vmask has_any(vu64 values, vu64 bits)
{
    return f64_above(f64_from_u64(u64_and(values, bits)), 0);
}

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    const trial all = put_unbounded_zipfs(tile);
    const bool is_narrow = tile.type == PHILOX_INT32;
    const vu64 excess_bits = u64_splat(~(uint64_t)(is_narrow ? INT32_MAX : INT64_MAX));
    vu64 bits_in_use = u64_splat(0);
    FOR_EACH_VECTOR (i, tile.count) {
        bits_in_use = u64_or(bits_in_use, load_u64s(tile.results + i));
    }
    if (UNLIKELY(mask_any(has_any(bits_in_use, excess_bits)))) {
        lane_marks too_large;
        FOR_EACH_VECTOR (i, tile.count) {
            mark_lanes(&too_large, i, mask_bits(has_any(load_u64s(tile.results + i), excess_bits)));
        }
        attempt_anew(is_narrow ? attempt_int32 : attempt_int64, all, tile.retries,
                     list_marked(&too_large, tile.count, tile.retries->pending));
    }
}

static void fill(const philox_job *job) { fill_counts(job, &(count_method){1, kernel}, NULL); }

SAMPLER(zipf) = {.name = "zipf", ZIPF_CONTRACT(fill)};
