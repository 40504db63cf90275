/* The loop of samplers that turn each block into a group of values, a pair at a time. */
#ifndef PHILOX_COMPAT_GROUPS_H
#define PHILOX_COMPAT_GROUPS_H

#include "frames/tiles.h"
#include "math/formats.h"

#define GROUP_BYTES 16
#define TILE_GROUPS (TILE_WORDS / 4)

/* Words become normals in place, a pair at a time. A block's 16 bytes hold one group of values:
 * two float32 pairs or one float64 pair. */
typedef union {
    uint32_t words[TILE_WORDS];
    float floats[TILE_WORDS];
    double doubles[TILE_WORDS / 2];
    char bytes[TILE_GROUPS * GROUP_BYTES];
} groups;

/* A 16-bit type is computed in float32. */
static inline size_t working_size(philox_type type)
{
    return type == PHILOX_FLOAT64 ? sizeof(double) : sizeof(float);
}

static inline size_t groups_holding(size_t bytes)
{
    return (bytes + GROUP_BYTES - 1) / GROUP_BYTES;
}
static inline size_t pairs_per_block(size_t size) { return GROUP_BYTES / (2 * size); }

/* Write the first `count` of the values to the job's `out`, from index `start` on. */
static void store_groups(const philox_job *job, size_t start, groups *values, size_t count)
{
    const size_t size = philox_size_of(job->type);
    char *out = (char *)job->out + start * size;
    if (size == working_size(job->type)) {
        memcpy(out, values->bytes, count * size);
        return;
    }
    uint16_t narrowed[TILE_WORDS];
    size_t padded = count;
    while (padded % F32_LANES != 0) {
        values->floats[padded++] = 0;
    }
    store_narrowed(narrowed, values->floats, padded, job->type);
    memcpy(out, narrowed, count * size);
}

/* `size` is that of the working type. */
typedef void pair_transform(const philox_job *job, groups *values, size_t pairs, size_t size);

/* The job's scratch starts with its groups. */
INLINE void fill_groups(const philox_job *job, pair_transform *transform)
{
    groups *values = job->scratch;
    const size_t size = working_size(job->type), most = sizeof *values / size;
    for (size_t start = 0; start < job->count; start += most) {
        const size_t taken = smaller(job->count - start, most),
                     count = groups_holding(taken * size);
        job->source->read(job->source, values->words, 4 * count);
        transform(job, values, count * pairs_per_block(size), size);
        store_groups(job, start, values, taken);
    }
}

#endif
