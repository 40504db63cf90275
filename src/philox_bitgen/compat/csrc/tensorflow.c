#include "tensorflow.h"

#include <string.h>

#include "box_muller.h"
#include "compiler.h"

#define GROUP_BYTES 16
#define TILE_GROUPS (8 * PHILOX_BATCH_BLOCKS)
#define TILE_WORDS (4 * TILE_GROUPS)
#define TWO_PI 0x1.921fb54442d18p+2

/* The first word is the high half. */
static inline double unit_from_pair(const uint32_t words[2])
{
    return (double)(int64_t)((uint64_t)(words[0] & 0xFFFFF) << 32 | words[1]) * 0x1p-52;
}

void tf_uniform(philox_source *source, philox_format format, int bits, void *out, size_t count)
{
    CACHE_ALIGNED uint32_t words[TILE_WORDS];
    const size_t width = format / sizeof words[0];
    for (size_t start = 0; start < count; start += TILE_WORDS / width) {
        const size_t taken = smaller(count - start, TILE_WORDS / width);
        source->read(source, words, taken * width);
        if (format == PHILOX_FLOAT64) {
            for (size_t i = 0; i < taken; i++) {
                ((double *)out)[start + i] = unit_from_pair(words + 2 * i);
            }
        } else {
            for (size_t i = 0; i < taken; i++) {
                ((float *)out)[start + i] = unit_from_low_bits(words[i], bits);
            }
        }
    }
}

/* Words become normals in place, a pair at a time. A block's 16 bytes hold one group of values:
 * two float32 pairs or one float64 pair. */
typedef union {
    uint32_t words[TILE_WORDS];
    float floats[TILE_WORDS];
    double doubles[TILE_WORDS / 2];
    char bytes[TILE_GROUPS * GROUP_BYTES];
} tile;

/* Each step gets a loop of its own, so that successive libm calls overlap in the CPU and the
 * compiler can vectorize the rest. */
static void box_muller_floats(tile *values, size_t pairs)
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

static void box_muller_doubles(tile *values, size_t pairs)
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

static void box_muller(tile *values, size_t pairs, philox_format format)
{
    if (format == PHILOX_FLOAT64) {
        box_muller_doubles(values, pairs);
    } else {
        box_muller_floats(values, pairs);
    }
}

static inline size_t groups_holding(size_t bytes)
{
    return (bytes + GROUP_BYTES - 1) / GROUP_BYTES;
}
static inline size_t pairs_per_block(philox_format format) { return GROUP_BYTES / (2 * format); }

void tf_normal(philox_source *source, philox_format format, void *out, size_t count)
{
    CACHE_ALIGNED tile values;
    for (size_t start = 0; start < count * format; start += sizeof values) {
        const size_t bytes = smaller(count * format - start, sizeof values);
        source->read(source, values.words, 4 * groups_holding(bytes));
        box_muller(&values, groups_holding(bytes) * pairs_per_block(format), format);
        memcpy((char *)out + start, values.bytes, bytes);
    }
}

/* The candidates that a group has kept so far, with room for the surplus of its last pair. */
typedef struct {
    size_t bytes;
    char values[2 * GROUP_BYTES];
} kept_values;

INLINE bool within_two_sigma(const tile *candidates, size_t index, philox_format format)
{
    return format == PHILOX_FLOAT64 ? fabs(candidates->doubles[index]) < 2
                                    : fabsf(candidates->floats[index]) < 2;
}

INLINE void keep_candidates(kept_values *kept, const tile *candidates, size_t first, size_t count,
                            philox_format format)
{
    size_t bytes = kept->bytes;
    for (size_t i = first; i < first + count; i++) {
        memcpy(kept->values + bytes, candidates->bytes + i * format, format);
        bytes += within_two_sigma(candidates, i, format) * format;
    }
    kept->bytes = bytes;
}

/* Each group has a stream of its own. Put one block of each listed group's stream in `blocks`. */
INLINE void read_groups(const philox_kernels *kernels, philox_position start, philox_format format,
                        const size_t *groups, size_t count, size_t block, tile *blocks)
{
    const uint64_t spacing = TF_TRUNCATED_BLOCKS_PER_VALUE * (GROUP_BYTES / format);
    const size_t batches = (count + PHILOX_BATCH_BLOCKS - 1) / PHILOX_BATCH_BLOCKS;
    for (size_t i = 0; i < count; i++) {
        const philox_uint128 distance = uint128_from(groups[i] * spacing + block);
        uint128_to_words(uint128_add(start.counter, distance), blocks->words + 4 * i);
    }
    memset(blocks->words + 4 * count, 0, (batches * PHILOX_BATCH_BLOCKS - count) * GROUP_BYTES);
    kernels->scattered_blocks(start.key, blocks->words, batches);
}

/* Five groups in six keep their whole first block. The others go on a pair at a time, since one
 * more is usually enough. */
INLINE void truncated_groups(const philox_kernels *kernels, philox_position start,
                             philox_format format, tile *out, size_t count)
{
    const size_t per_group = GROUP_BYTES / format, per_block = pairs_per_block(format);
    size_t waiting[TILE_GROUPS], left = 0;
    for (size_t group = 0; group < count; group++) {
        waiting[group] = group;
    }
    read_groups(kernels, start, format, waiting, count, 0, out);
    box_muller(out, count * per_block, format);
    for (size_t group = 0; group < count; group++) {
        bool full = true;
        for (size_t i = 0; i < per_group; i++) {
            full &= within_two_sigma(out, group * per_group + i, format);
        }
        waiting[left] = group;
        left += !full;
    }

    kept_values kept[TILE_GROUPS];
    for (size_t i = 0; i < left; i++) {
        kept[waiting[i]].bytes = 0;
        keep_candidates(kept + waiting[i], out, waiting[i] * per_group, per_group, format);
    }
    for (size_t pair = per_block; left > 0; pair++) {
        CACHE_ALIGNED tile candidates;
        const size_t tried = left, pair_bytes = 2 * format;
        read_groups(kernels, start, format, waiting, tried, pair / per_block, &candidates);
        for (size_t i = 0; i < tried; i++) {
            memmove(candidates.bytes + i * pair_bytes,
                    candidates.bytes + i * GROUP_BYTES + pair % per_block * pair_bytes, pair_bytes);
        }
        box_muller(&candidates, tried, format);
        for (size_t i = 0; i < tried; i++) {
            keep_candidates(kept + waiting[i], &candidates, 2 * i, 2, format);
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

void tf_truncated_normal(const philox_kernels *kernels, philox_position start, philox_format format,
                         void *out, size_t count)
{
    CACHE_ALIGNED tile values;
    const uint64_t blocks_per_tile = TF_TRUNCATED_BLOCKS_PER_VALUE * (sizeof values / format);
    for (size_t done = 0; done < count * format; done += sizeof values) {
        const size_t bytes = smaller(count * format - done, sizeof values);
        if (format == PHILOX_FLOAT64) {
            truncated_groups(kernels, start, PHILOX_FLOAT64, &values, groups_holding(bytes));
        } else {
            truncated_groups(kernels, start, PHILOX_FLOAT32, &values, groups_holding(bytes));
        }
        memcpy((char *)out + done, values.bytes, bytes);
        start.counter = uint128_add(start.counter, uint128_from(blocks_per_tile));
    }
}
