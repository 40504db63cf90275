/* Uniform values on [0, 1), made from the same bits as NumPy's. */
#ifndef PHILOX_KERNELS_UNIFORM_H
#define PHILOX_KERNELS_UNIFORM_H

#include "kernels/tiles.h"

static void uniform_doubles(const void *plan, size_t start, const uint32_t *words, void *out,
                            size_t count)
{
    (void)plan, (void)start;
    for (size_t i = 0; i < count; i += F64_LANES) {
        const vf64 top_bits = f64_from_u64(u64_shift_right(u64_load_pairs(words + 2 * i), 11));
        f64_store((double *)out + i, f64_mul(top_bits, f64_splat(0x1p-53)));
    }
}

static void uniform_floats(const void *plan, size_t start, const uint32_t *words, void *out,
                           size_t count)
{
    (void)plan, (void)start;
    for (size_t i = 0; i < count; i += F32_LANES) {
        const vf32 top_bits = f32_from_top_24_bits(u32_load(words + i));
        f32_store((float *)out + i, f32_mul(top_bits, f32_splat(0x1p-24f)));
    }
}

static void uniform(philox_source *source, philox_format format, void *out, size_t count)
{
    if (format == PHILOX_FLOAT64) {
        transform_tiles(source, PHILOX_FLOAT64, uniform_doubles, NULL, out, count);
    } else {
        transform_tiles(source, PHILOX_FLOAT32, uniform_floats, NULL, out, count);
    }
}

#endif
