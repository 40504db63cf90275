/* The truncated normal by its inverse distribution function: one rank for each value. */
#ifndef PHILOX_KERNELS_TRUNCATED_NORMAL_H
#define PHILOX_KERNELS_TRUNCATED_NORMAL_H

#include "kernels/normal_shared.h"
#include "kernels/normal_varying.h"
#include "kernels/tiles.h"

typedef struct {
    bool varies;
    varying_plan varying;
    shared_plan shared;
} normal_plan;

INLINE void normal_tile(const normal_plan *plan, philox_format format, size_t start,
                        const uint32_t *words, void *out, size_t count)
{
    if (plan->varies) {
        varying_tile_values(&plan->varying, format, start, words, out, count);
    } else {
        shared_tile(&plan->shared, format, words, out, count);
    }
}

static void normal_doubles(const void *plan, size_t start, const uint32_t *words, void *out,
                           size_t count)
{
    normal_tile(plan, PHILOX_FLOAT64, start, words, out, count);
}

static void normal_floats(const void *plan, size_t start, const uint32_t *words, void *out,
                          size_t count)
{
    normal_tile(plan, PHILOX_FLOAT32, start, words, out, count);
}

static void normal_halves(const void *plan, size_t start, const uint32_t *words, void *out,
                          size_t count)
{
    CACHE_ALIGNED float floats[TILE_VALUES];
    normal_tile(plan, PHILOX_FLOAT16, start, words, floats, count);
    for (size_t i = 0; i < count; i += F32_LANES) {
        f32_store_halves((uint16_t *)out + i, f32_load(floats + i));
    }
}

static void truncated_normal(philox_source *source, const philox_normal *normal,
                             philox_format format, void *out, size_t count)
{
    normal_plan plan;
    plan.varies =
        normal->loc.varies || normal->scale.varies || normal->low.varies || normal->high.varies;
    plan.varying = (varying_plan){normal, count};
    if (!plan.varies) {
        plan_shared(normal, format, &plan.shared);
    }
    tile_transform *transform = format == PHILOX_FLOAT64   ? normal_doubles
                                : format == PHILOX_FLOAT32 ? normal_floats
                                                           : normal_halves;
    transform_tiles(source, format, transform, &plan, out, count);
}

static philox_regime regime(const philox_normal *parameters)
{
    const distribution normal = first_distribution(parameters);
    const method method =
        choose_method(normal, bounds_in_sigmas(normal, parameters->two_sigma), PHILOX_FLOAT64);
    return method == TAIL ? PHILOX_TAIL : method == NARROW ? PHILOX_NARROW : PHILOX_CENTRAL;
}

#endif
