/* The table of kernels that every backend fills in, and the types that they take. */
#ifndef PHILOX_KERNELS_H
#define PHILOX_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "position.h"

/* Blocks are computed in whole batches, so that no backend needs a remainder loop. */
#define PHILOX_BATCH_BLOCKS 32
#define PHILOX_BATCH_WORDS (4 * PHILOX_BATCH_BLOCKS)

/* Where a sampler gets its words. A source embeds this as its first member. */
typedef struct philox_source {
    void (*read)(struct philox_source *self, uint32_t *words, size_t count);
    /* Optional: the same words without a copy, valid until the next call. A source that cannot
     * lend them returns NULL, and stays where it is. */
    const uint32_t *(*lend)(struct philox_source *self, size_t count);
} philox_source;

/* Each value is the size of the type in bytes. */
typedef enum { PHILOX_FLOAT16 = 2, PHILOX_FLOAT32 = 4, PHILOX_FLOAT64 = 8 } philox_format;

typedef struct {
    const double *values;
    bool varies; /* one value for each element, or else one for all */
} philox_parameter;

typedef struct {
    philox_parameter loc, scale, low, high;
    bool two_sigma; /* the bounds are loc -+ 2 scale, whatever low and high say */
} philox_normal;

typedef enum { PHILOX_CENTRAL, PHILOX_TAIL, PHILOX_NARROW } philox_regime;

typedef struct {
    const char *name;

    /* The blocks at counter, counter + 1, and so on. */
    void (*consecutive_blocks)(uint64_t key, philox_uint128 counter, uint32_t *blocks,
                               size_t batches);
    /* Replace each counter, given as four words, with its block. */
    void (*scattered_blocks)(uint64_t key, uint32_t *counters, size_t batches);

    void (*widened_words)(philox_source *source, uint64_t *out, size_t count);
    void (*uniform)(philox_source *source, philox_format format, void *out, size_t count);
    /* Integers of `size` bytes from low to low + span inclusive, modulo 2^(8 size); span > 0. */
    void (*integers)(philox_source *source, uint64_t low, uint64_t span, size_t size, void *out,
                     size_t count);

    /* The parameters must be valid. A parameter may be `out` itself. */
    void (*truncated_normal)(philox_source *source, const philox_normal *normal,
                             philox_format format, void *out, size_t count);
    /* The method that the first element takes, which sets its cost. */
    philox_regime (*regime)(const philox_normal *normal);
    /* The first index whose bounds are NaN or hold no finite value of `format`, else `count`. */
    size_t (*first_empty_interval)(const double *low, const double *high, philox_format format,
                                   size_t count);
} philox_kernels;

/* The backends that this CPU runs, fastest first; NULL once `index` is past the last. */
const philox_kernels *philox_available_backend(size_t index);

#endif
