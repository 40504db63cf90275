/* TensorFlow's standard normal values of a size below 2. */
#include "compat/tf_groups.h"
#include "stream/stream.h"

/* Each value reserves this much of the stream. */
#define BLOCKS_PER_VALUE 64
#define WORDS_PER_VALUE (4 * BLOCKS_PER_VALUE)

/* The candidates that a group has kept so far, with room for the surplus of its last pair. */
typedef struct {
    size_t bytes;
    char values[2 * GROUP_BYTES];
} kept_values;

typedef struct {
    CACHE_ALIGNED groups values, candidates;
    size_t waiting[TILE_GROUPS];
    kept_values kept[TILE_GROUPS];
} truncated_scratch;

INLINE bool within_two_sigma(const groups *candidates, size_t index, size_t size)
{
    return size == sizeof(double) ? fabs(candidates->doubles[index]) < 2
                                  : fabsf(candidates->floats[index]) < 2;
}

INLINE void keep_candidates(kept_values *kept, const groups *candidates, size_t first, size_t count,
                            size_t size)
{
    size_t bytes = kept->bytes;
    for (size_t i = first; i < first + count; i++) {
        memcpy(kept->values + bytes, candidates->bytes + i * size, size);
        bytes += within_two_sigma(candidates, i, size) * size;
    }
    kept->bytes = bytes;
}

/* Each group has a stream of its own. Put one block of each listed group's stream in `blocks`. */
INLINE void read_groups(const philox_kernels *kernels, philox_position start, size_t size,
                        const size_t *listed, size_t count, size_t block, groups *blocks)
{
    const uint64_t spacing = BLOCKS_PER_VALUE * (GROUP_BYTES / size);
    const size_t batches = (count + PHILOX_BATCH_BLOCKS - 1) / PHILOX_BATCH_BLOCKS;
    for (size_t i = 0; i < count; i++) {
        const philox_uint128 distance = uint128_from(listed[i] * spacing + block);
        uint128_to_words(uint128_add(start.counter, distance), blocks->words + 4 * i);
    }
    memset(blocks->words + 4 * count, 0, (batches * PHILOX_BATCH_BLOCKS - count) * GROUP_BYTES);
    kernels->scattered_blocks(start.key, blocks->words, batches);
}

/* Five groups in six keep their whole first block. The others go on a pair at a time, since one
 * more is usually enough. */
INLINE void truncated_groups(const philox_kernels *kernels, philox_position start, size_t size,
                             truncated_scratch *scratch, size_t count)
{
    groups *out = &scratch->values, *candidates = &scratch->candidates;
    const size_t per_group = GROUP_BYTES / size, per_block = pairs_per_block(size);
    size_t *waiting = scratch->waiting, left = 0;
    for (size_t group = 0; group < count; group++) {
        waiting[group] = group;
    }
    read_groups(kernels, start, size, waiting, count, 0, out);
    box_muller(out, count * per_block, size);
    for (size_t group = 0; group < count; group++) {
        bool full = true;
        for (size_t i = 0; i < per_group; i++) {
            full &= within_two_sigma(out, group * per_group + i, size);
        }
        waiting[left] = group;
        left += !full;
    }

    kept_values *kept = scratch->kept;
    for (size_t i = 0; i < left; i++) {
        kept[waiting[i]].bytes = 0;
        keep_candidates(kept + waiting[i], out, waiting[i] * per_group, per_group, size);
    }
    for (size_t pair = per_block; left > 0; pair++) {
        const size_t tried = left, pair_bytes = 2 * size;
        read_groups(kernels, start, size, waiting, tried, pair / per_block, candidates);
        for (size_t i = 0; i < tried; i++) {
            memmove(candidates->bytes + i * pair_bytes,
                    candidates->bytes + i * GROUP_BYTES + pair % per_block * pair_bytes,
                    pair_bytes);
        }
        box_muller(candidates, tried, size);
        for (size_t i = 0; i < tried; i++) {
            keep_candidates(kept + waiting[i], candidates, 2 * i, 2, size);
        }
        left = 0;
        for (size_t i = 0; i < tried; i++) {
            const size_t group = waiting[i];
            memcpy(out->bytes + group * GROUP_BYTES, kept[group].values, GROUP_BYTES);
            waiting[left] = group;
            left += kept[group].bytes < GROUP_BYTES;
        }
    }
}

static void fill(const philox_job *job)
{
    const philox_stream *stream = (const philox_stream *)job->source;
    philox_position position = philox_stream_tell(stream);
    truncated_scratch *scratch = job->scratch;
    const size_t size = working_size(job->type), most = sizeof scratch->values / size;
    for (size_t start = 0; start < job->count; start += most) {
        const size_t taken = smaller(job->count - start, most),
                     count = groups_holding(taken * size);
        if (size == sizeof(double)) {
            truncated_groups(stream->backends.bulk, position, sizeof(double), scratch, count);
        } else {
            truncated_groups(stream->backends.bulk, position, sizeof(float), scratch, count);
        }
        store_groups(job, start, &scratch->values, taken);
        position = position_after(position, uint128_from(most * WORDS_PER_VALUE));
    }
}

/* Most of the cost is libm's, which is the same on every backend. */
SAMPLER(tf_truncated_normal) = {
    .name = "tf_truncated_normal",
    .loops = {{PHILOX_FLOAT32, WORDS_PER_VALUE, fill, COST(1.2, 0) + 9.4},
              {PHILOX_FLOAT64, WORDS_PER_VALUE, fill, COST(2.2, 0) + 20},
              {PHILOX_FLOAT16, WORDS_PER_VALUE, fill, COST(1.2, 0) + 9.4},
              {PHILOX_BFLOAT16, WORDS_PER_VALUE, fill, COST(1.2, 0) + 9.4}},
    .spending = PHILOX_IN_GROUPS,
    .scratch_bytes = sizeof(truncated_scratch),
};
