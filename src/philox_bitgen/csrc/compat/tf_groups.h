/* What TensorFlow's normal and truncated normal share: a tile of groups, and its transform. */
#ifndef PHILOX_COMPAT_TF_GROUPS_H
#define PHILOX_COMPAT_TF_GROUPS_H

#include "compat/box_muller.h"
#include "frames/tiles.h"
#include "math/formats.h"

#define GROUP_BYTES 16
#define TILE_GROUPS (TILE_WORDS / 4)
#define TWO_PI 0x1.921fb54442d18p+2

/* Words become normals in place, a pair at a time. A block's 16 bytes hold one group of values:
 * two float32 pairs or one float64 pair. */
typedef union {
    uint32_t words[TILE_WORDS];
    float floats[TILE_WORDS];
    double doubles[TILE_WORDS / 2];
    char bytes[TILE_GROUPS * GROUP_BYTES];
} groups;

/* Each step gets a loop of its own, so that successive libm calls overlap in the CPU and the
 * compiler can vectorize the rest. */
static void box_muller_floats(groups *values, size_t pairs)
{
    float logs[2 * TILE_GROUPS], angles[2 * TILE_GROUPS];
    for (size_t i = 0; i < pairs; i++) {
        logs[i] = floored_unit(values->words[2 * i]);
        angles[i] = (float)(TWO_PI * unit_from_low_bits(values->words[2 * i + 1], 23));
    }
    for (size_t i = 0; i < pairs; i++) {
        logs[i] = logf(logs[i]);
    }
    for (size_t i = 0; i < pairs; i++) {
        const float sine = sinf(angles[i]), cosine = cosf(angles[i]);
        values->floats[2 * i] = sine;
        values->floats[2 * i + 1] = cosine;
    }
    for (size_t i = 0; i < pairs; i++) {
        const float radius = sqrtf(-2.0f * logs[i]);
        values->floats[2 * i] *= radius;
        values->floats[2 * i + 1] *= radius;
    }
}

static void box_muller_doubles(groups *values, size_t pairs)
{
    for (size_t i = 0; i < pairs; i++) {
        const double unit = unit_from_pair(values->words + 4 * i);
        const double radius = sqrt(-2 * log(unit < BOX_MULLER_FLOOR ? BOX_MULLER_FLOOR : unit));
        const double angle = TWO_PI * unit_from_pair(values->words + 4 * i + 2);
        const double sine = sin(angle), cosine = cos(angle);
        values->doubles[2 * i] = sine * radius;
        values->doubles[2 * i + 1] = cosine * radius;
    }
}

static void box_muller(groups *values, size_t pairs, size_t size)
{
    if (size == sizeof(double)) {
        box_muller_doubles(values, pairs);
    } else {
        box_muller_floats(values, pairs);
    }
}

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

#endif
