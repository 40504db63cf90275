/* The table that every backend fills in. Code that is compiled once reaches vectors through it. */
#ifndef PHILOX_KERNELS_H
#define PHILOX_KERNELS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/laws.h"
#include "base/position.h"
#include "philox_bitgen/rng.h"

/* Blocks are computed in whole batches, so that no backend needs a remainder loop. */
#define PHILOX_BATCH_BLOCKS 32
#define PHILOX_BATCH_WORDS (4 * PHILOX_BATCH_BLOCKS)
/* Up to this many values are brief work. */
#define PHILOX_BRIEF_VALUES 128
#define RETRY_KEY UINT64_C(0x5265747279000000) /* "Retry" */

/* Replace one counter with its block, without vectors. */
static inline void philox_one_block(uint64_t key, uint32_t counter[4])
{
    philox_block((uint32_t[]){(uint32_t)key, (uint32_t)(key >> 32)}, counter, counter);
}

typedef struct {
    const void *start;
    size_t bytes;
} philox_span;

/* Higher layers define these. */
struct philox_argument;
struct philox_network;
struct philox_sampler;

/* Of the values that are not NaN. If there are none, the ends are infinite and cross. */
typedef struct {
    double least, greatest;
    bool has_nan, has_minus_sign;
} philox_extremes;

/* The most words that a one-value form reads. */
#define PHILOX_MOST_VALUE_WORDS 12

/* A sampler as a function of one value's words, in its default type, or int64 for a bool. `absent`
 * has a bit for each optional parameter that was not given. `standard` is NaN, or the value for
 * these words that the descriptor names, which can save time but changes no result. Return the
 * first condition of contract/check.h that the parameters break, or else PHILOX_VALID. */
typedef int philox_one_value(const uint32_t *words, const philox_number *parameters,
                             unsigned absent, double standard, philox_number *value);

/* One function of math/, so that it can be tested alone. `count` is a multiple of 8. */
typedef struct {
    const char *name;
    void (*apply)(double *values, size_t count);
} philox_function;

typedef struct {
    const char *name;
    size_t lanes; /* of doubles */

    /* The blocks at counter, counter + 1, and so on. Philox hardly touches memory, so it can
     * bring `other` into the cache meanwhile, up to the size of the blocks. */
    void (*consecutive_blocks)(uint64_t key, philox_uint128 counter, uint32_t *blocks,
                               size_t batches, philox_span other);
    /* The block at counter, and the same one of each next substream, all below 2^32. */
    void (*neighbouring_blocks)(uint64_t key, philox_uint128 counter, uint32_t *blocks,
                                size_t batches);
    /* Replace each counter, given as four words, with its block. */
    void (*scattered_blocks)(uint64_t key, uint32_t *counters, size_t batches);
    /* The same under a key for each, given as four words: its low one twice, then its high one. */
    void (*keyed_blocks)(const uint32_t *keys, uint32_t *counters, size_t batches);
    /* The front and the back two words of the blocks whose counters have that lower half and each
     * of those upper ones. Either may be NULL. */
    void (*pairs_across)(uint64_t key, uint64_t low, const uint64_t *highs, uint32_t *fronts,
                         uint32_t *backs, size_t batches);
    /* Write the low word of each number, and return whether none has a high one. */
    bool (*narrow)(const uint64_t *numbers, uint32_t *words, size_t count);
    /* Write base + word for each. */
    void (*widen)(uint64_t base, const uint32_t *words, uint64_t *numbers, size_t count);
    /* One or two words for each number from 0 to 1. Two may overwrite their own number. For counts,
     * `rounding` is how far a number from 1 to 2 may be below the step that it stands for; for
     * other values it is 0. */
    void (*words_of_uniforms)(const double *uniforms, uint32_t *words, size_t count, size_t width,
                              double rounding);
    /* The number that each text stands for as a key. */
    void (*digest_texts)(const philox_span *texts, uint64_t *digests, size_t count);
    /* Send at most PHILOX_NETWORK_CELLS cells through the network, in place. Return whether any
     * lands beyond the last. */
    bool (*encipher)(const struct philox_network *network, uint64_t *cells, size_t count);
    /* The same for the cells from `first` on. */
    bool (*encipher_range)(const struct philox_network *network, uint64_t first, uint64_t *cells,
                           size_t count);
    philox_extremes (*extremes)(const double *values, size_t count);
    /* `out` is apart from the arguments, and `scratch` is as for the sampler `draw`. */
    void (*evaluate_laws)(philox_law_function function, const struct philox_argument *law,
                          const struct philox_argument *given, double *out, size_t count,
                          void *scratch);

    /* In the same order on every backend; NULL follows the last. */
    const struct philox_sampler *const *samplers;
    philox_one_value *const *one_values; /* of the first samplers; NULL follows the last */
    const philox_function *functions;    /* the last has no name */
} philox_kernels;

/* All backends give the same bits, so narrower ones can stand in where wide vectors do harm. */
typedef struct {
    const philox_kernels *bulk;
    const philox_kernels *brief;  /* for a few values */
    const philox_kernels *sparse; /* for a caller that takes a word now and then */
    uint64_t (*ticks)(void);      /* about one for each cycle; only if `sparse` is not `bulk` */
} philox_backends;

#endif
