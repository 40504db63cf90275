/* Tiles of the truncated normal with a distribution for each element. Each element gets the
 * bits that normal_shared.h would give it.
 *
 * Central elements are computed in place. The others are packed into vectors of their own, so
 * that one of them costs its neighbours nothing. */
#ifndef PHILOX_KERNELS_NORMAL_VARYING_H
#define PHILOX_KERNELS_NORMAL_VARYING_H

#include <math.h>

#include "kernels/normal_central32.h"
#include "kernels/normal_narrow.h"
#include "kernels/normal_tail.h"
#include "kernels/tiles.h"

typedef struct {
    const philox_normal *normal;
    size_t count; /* of elements in all tiles */
} varying_plan;

/* The element at an index of the tile is values[index & index_mask]. */
typedef struct {
    const double *values;
    size_t index_mask;
    double padded[F32_LANES];
} column;

typedef struct {
    column loc, scale, low, high;
    bool two_sigma;
    size_t count;

    central_plan plans[TILE_VECTORS];
    vmask in_float32[TILE_VECTORS];
    bool in_float64[TILE_VECTORS]; /* does any lane need central_sigmas? */
    CACHE_ALIGNED double results[TILE_VALUES];

    size_t outliers[TILE_VALUES + F64_LANES]; /* the indices that are not central */
    size_t outlier_count;
} varying_tile;

/* `available` is short of a vector only in the last tile, which then repeats its last value. */
INLINE void open_column(column *column, philox_parameter parameter, size_t start, size_t available)
{
    column->index_mask = parameter.varies ? SIZE_MAX : 0;
    if (parameter.varies && available >= F32_LANES) {
        column->values = parameter.values + start;
        return;
    }
    for (size_t i = 0; i < F32_LANES; i++) {
        column->padded[i] =
            parameter.values[(start + smaller(i, available - 1)) & column->index_mask];
    }
    column->values = column->padded;
}

INLINE vf64 load_column(const column *column, size_t index)
{
    return f64_load(column->values + (index & column->index_mask));
}

INLINE vf64 gather_column(const column *column, const size_t *indices)
{
    double lanes[F64_LANES];
    for (int lane = 0; lane < F64_LANES; lane++) {
        lanes[lane] = column->values[indices[lane] & column->index_mask];
    }
    return f64_load(lanes);
}

INLINE distribution load_distribution(const varying_tile *tile, size_t index)
{
    return (distribution){load_column(&tile->loc, index), load_column(&tile->scale, index),
                          load_column(&tile->low, index), load_column(&tile->high, index)};
}

INLINE void plan_central_lanes(varying_tile *tile, philox_format format)
{
    range bounds[TILE_VECTORS];
    bool all_alike = true;
    tile->outlier_count = 0;
    for (size_t i = 0, v = 0; i < tile->count; i += F64_LANES, v++) {
        const distribution normal = load_distribution(tile, i);
        range sigmas = bounds_in_sigmas(normal, tile->two_sigma);
        const vmask central = is_central(sigmas);
        unsigned in_float64 = mask_bits(central);
        if (format != PHILOX_FLOAT64) {
            tile->in_float32[v] = suits_float32(normal, sigmas);
            in_float64 &= ~mask_bits(tile->in_float32[v]);
        }
        tile->in_float64[v] = in_float64 != 0;

        if (UNLIKELY(!mask_all(central))) {
            for (int lane = 0; lane < F64_LANES; lane++) {
                tile->outliers[tile->outlier_count] = i + lane;
                tile->outlier_count += ~mask_bits(central) >> lane & 1;
            }
            /* Their lanes draw from the whole normal, which is the cheapest to plan. */
            sigmas.low = f64_select(central, sigmas.low, f64_splat(-INFINITY));
            sigmas.high = f64_select(central, sigmas.high, f64_splat(INFINITY));
        }

        bounds[v] = sigmas;
        all_alike = all_alike && mask_all(mask_and(f64_equal(sigmas.low, bounds[0].low),
                                                   f64_equal(sigmas.high, bounds[0].high)));
    }

    /* Default and infinite bounds are the same in sigmas for every element. */
    const size_t vectors = tile->count / F64_LANES, planned = all_alike ? 1 : vectors;
    plan_central(bounds, format, tile->plans, planned);
    for (size_t v = planned; v < vectors; v++) {
        tile->plans[v] = tile->plans[0];
    }
}

INLINE void draw_central_lanes(varying_tile *tile, const uint32_t *words, const void *out,
                               philox_format format)
{
    masses beside[TILE_VECTORS];
    for (size_t i = 0, v = 0; i < tile->count; i += F64_LANES, v++) {
        beside[v] = central_masses(tile->plans[v], load_rank(words, i, format));
    }
    for (size_t i = 0, v = 0; i < tile->count; i += F64_LANES, v++) {
        /* The pass that writes `out` is too short to hide its cache misses. */
        PREFETCH((const char *)out + i * format);
        const vf64 z = tile->in_float64[v] ? central_sigmas(beside[v]) : f64_splat(0.0);
        f64_store(tile->results + i,
                  f64_fma(load_column(&tile->scale, i), z, load_column(&tile->loc, i)));
    }
}

static void draw_float32_lanes(varying_tile *tile, const uint32_t *words)
{
    CACHE_ALIGNED float below[TILE_VALUES], above[TILE_VALUES], step[TILE_VALUES], loc[TILE_VALUES],
        scale[TILE_VALUES];
    CACHE_ALIGNED float results[TILE_VALUES];
    for (size_t i = 0, v = 0; i < tile->count; i += F64_LANES, v++) {
        f64_store_floats(below + i, tile->plans[v].below);
        f64_store_floats(above + i, tile->plans[v].above);
        f64_store_floats(step + i, tile->plans[v].step);
        f64_store_floats(loc + i, load_column(&tile->loc, i));
        f64_store_floats(scale + i, load_column(&tile->scale, i));
    }
    for (size_t i = 0; i < tile->count; i += F32_LANES) {
        const central32_plan plan = {f32_load(below + i), f32_load(above + i), f32_load(step + i)};
        const masses32 beside = central32_masses(plan, u32_load(words + i));
        f32_store(results + i, central32_quantile(beside, f32_load(loc + i), f32_load(scale + i)));
    }
    for (size_t i = 0, v = 0; i < tile->count; i += F64_LANES, v++) {
        f64_store(tile->results + i, f64_select(tile->in_float32[v], f64_load_floats(results + i),
                                                f64_load(tile->results + i)));
    }
}

INLINE vf64 outlier_quantile(distribution normal, const uint32_t *words, philox_format format)
{
    const range sigmas = bounds_in_sigmas(normal, false);
    const vf64 width = width_in_sigmas(normal);
    const vmask tail = is_tail(sigmas, width), point = is_point(normal);
    vf64 x = normal.loc;
    if (!mask_all(mask_or(tail, point))) {
        const narrow_plan plan = plan_narrow(normal, sigmas, width);
        narrow_quantiles(&plan, words, format, &x, 1);
    }
    if (mask_any(tail)) {
        const tail_plan plan = plan_tail(normal, sigmas, width);
        vf64 in_tail;
        tail_quantiles(&plan, words, format, &in_tail, 1);
        x = f64_select(tail, in_tail, x);
    }
    return f64_select(point, normal.loc, x);
}

INLINE void draw_outliers(varying_tile *tile, const uint32_t *words, philox_format format)
{
    const size_t width = words_per_value(format);
    while (tile->outlier_count % F64_LANES != 0) {
        tile->outliers[tile->outlier_count++] = tile->outliers[0];
    }
    for (size_t done = 0; done < tile->outlier_count; done += F64_LANES) {
        const size_t *indices = tile->outliers + done;
        const distribution normal = {
            gather_column(&tile->loc, indices), gather_column(&tile->scale, indices),
            gather_column(&tile->low, indices), gather_column(&tile->high, indices)};
        uint32_t packed_words[2 * F64_LANES];
        for (int lane = 0; lane < F64_LANES; lane++) {
            memcpy(packed_words + lane * width, words + indices[lane] * width,
                   width * sizeof words[0]);
        }
        double results[F64_LANES];
        f64_store(results, outlier_quantile(normal, packed_words, format));
        for (int lane = 0; lane < F64_LANES; lane++) {
            tile->results[indices[lane]] = results[lane];
        }
    }
}

INLINE void varying_tile_values(const varying_plan *plan, philox_format format, size_t start,
                                const uint32_t *words, void *out, size_t count)
{
    varying_tile tile;
    open_column(&tile.loc, plan->normal->loc, start, plan->count - start);
    open_column(&tile.scale, plan->normal->scale, start, plan->count - start);
    open_column(&tile.low, plan->normal->low, start, plan->count - start);
    open_column(&tile.high, plan->normal->high, start, plan->count - start);
    tile.two_sigma = plan->normal->two_sigma;
    tile.count = count;

    plan_central_lanes(&tile, format);
    draw_central_lanes(&tile, words, out, format);
    if (format != PHILOX_FLOAT64) {
        draw_float32_lanes(&tile, words);
    }
    draw_outliers(&tile, words, format);

    /* Only now is `out` written, each vector after its parameters' last use. */
    for (size_t i = 0; i < count; i += F64_LANES) {
        const range limits = result_limits(load_distribution(&tile, i), tile.two_sigma, format);
        store_result(out, i, f64_load(tile.results + i), limits, format);
    }
}

#endif
