/* Where a sampler gets its words. It knows nothing else of the generator, so one kernel serves
 * threads, lazy arrays and other bit generators. */
#ifndef PHILOX_SOURCE_H
#define PHILOX_SOURCE_H

#include "base/kernels.h"

/* A source embeds this as its first member. */
typedef struct philox_source {
    void (*read)(struct philox_source *self, uint32_t *words, size_t count);
    /* Optional: the same words without a copy, valid until the next call. A source that cannot
     * lend them returns NULL, and stays where it is. */
    const uint32_t *(*lend)(struct philox_source *self, size_t count);
    /* Optional: `read`, which meanwhile brings other memory into the cache. */
    void (*read_and_fetch)(struct philox_source *self, uint32_t *words, size_t count,
                           philox_span other);
} philox_source;

#endif
