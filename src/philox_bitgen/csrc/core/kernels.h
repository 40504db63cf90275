/* The table that every backend fills in. */
#ifndef PHILOX_KERNELS_H
#define PHILOX_KERNELS_H

#include "core/descriptor.h"
#include "core/position.h"

/* Blocks are computed in whole batches, so that no backend needs a remainder loop. */
#define PHILOX_BATCH_BLOCKS 32
#define PHILOX_BATCH_WORDS (4 * PHILOX_BATCH_BLOCKS)
/* Up to this many values are brief work. */
#define PHILOX_BRIEF_VALUES 128

/* Of the values that are not NaN. If there are none, the ends are infinite and cross. */
typedef struct {
    double least, greatest;
    bool has_nan, has_minus_sign;
} philox_extremes;

/* One function of math/, so that it can be tested alone. `count` is a multiple of 8. */
typedef struct {
    const char *name;
    void (*apply)(double *values, size_t count);
} philox_function;

typedef struct {
    const char *name;

    /* The blocks at counter, counter + 1, and so on. */
    void (*consecutive_blocks)(uint64_t key, philox_uint128 counter, uint32_t *blocks,
                               size_t batches);
    /* Replace each counter, given as four words, with its block. */
    void (*scattered_blocks)(uint64_t key, uint32_t *counters, size_t batches);
    philox_extremes (*extremes)(const double *values, size_t count);

    /* In the same order on every backend; NULL follows the last. */
    const philox_sampler *const *samplers;
    const philox_function *functions; /* the last has no name */
} philox_kernels;

/* The backends that this CPU runs, fastest first; NULL once `index` is past the last. */
const philox_kernels *philox_available_backend(size_t index);

/* All backends give the same bits, so narrower ones can stand in where wide vectors do harm. */
typedef struct {
    const philox_kernels *bulk;
    const philox_kernels *brief;  /* for a few values */
    const philox_kernels *sparse; /* for a caller that takes a word now and then */
} philox_backends;

philox_backends philox_with_stand_ins(const philox_kernels *chosen);
/* About one for each cycle, if the sparse backend differs from the bulk one. */
uint64_t philox_ticks(void);

#endif
