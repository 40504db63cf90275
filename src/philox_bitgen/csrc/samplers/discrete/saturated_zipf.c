/* The Zipf values of lazy arrays that releases up to 0.2.0 saved. One that is too large for its
 * type saturates. */
#include "families/counts/zipfs.h"

static void kernel(real_tile tile, const void *plan)
{
    (void)plan;
    put_unbounded_zipfs(tile);
    FOR_EACH_VECTOR (i, tile.count) {
        store_u64s(tile.results + i, at_most_int64(load_u64s(tile.results + i)));
    }
}

static void fill(const philox_job *job) { fill_counts(job, &(count_method){1, kernel}, NULL); }

SAMPLER(saturated_zipf) = {.name = "saturated_zipf", ZIPF_CONTRACT(fill)};
