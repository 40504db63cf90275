/* The loop that fixed-cost samplers share: read a tile of words, then transform it while it
 * is still in the first-level cache. */
#ifndef PHILOX_KERNELS_TILES_H
#define PHILOX_KERNELS_TILES_H

#include <string.h>

#include "kernels.h"
#include "simd.h"

/* A transform makes several short passes over a tile rather than one long one: a CPU overlaps
 * the turns of a loop only if a few of them fit its scheduler together. */
#define TILE_VALUES 512
#define TILE_VECTORS (TILE_VALUES / F64_LANES)

/* Write the `count` values from index `start` on. `count` is a multiple of F32_LANES. */
typedef void tile_transform(const void *plan, size_t start, const uint32_t *words, void *out,
                            size_t count);

static inline size_t words_per_value(philox_format format)
{
    return format == PHILOX_FLOAT64 ? 2 : 1;
}

INLINE const uint32_t *borrow_or_read(philox_source *source, uint32_t *words, size_t count)
{
    const uint32_t *lent = source->lend ? source->lend(source, count) : NULL;
    if (lent) {
        return lent;
    }
    source->read(source, words, count);
    return words;
}

/* The last values go through the same transform as the rest, padded to a whole vector. */
INLINE void transform_tiles(philox_source *source, philox_format format, tile_transform *transform,
                            const void *plan, void *out, size_t count)
{
    CACHE_ALIGNED uint32_t words[2 * TILE_VALUES];
    const size_t width = words_per_value(format), size = format, whole = count - count % F32_LANES;
    for (size_t start = 0; start < whole; start += TILE_VALUES) {
        const size_t taken = smaller(whole - start, TILE_VALUES);
        const uint32_t *tile = borrow_or_read(source, words, taken * width);
        transform(plan, start, tile, (char *)out + start * size, taken);
    }
    if (whole < count) {
        union {
            double doubles[F32_LANES];
            float floats[F32_LANES];
            uint16_t halves[F32_LANES];
        } padded;
        /* Words near the median keep the unused lanes off every slow path. */
        memset(words, 0x80, 2 * F32_LANES * sizeof words[0]);
        source->read(source, words, (count - whole) * width);
        transform(plan, whole, words, &padded, F32_LANES);
        memcpy((char *)out + whole * size, &padded, (count - whole) * size);
    }
}

#endif
