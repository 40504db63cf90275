/* Tiles of the truncated normal with a distribution for each element. Each element gets the
 * bits that shared.h would give it.
 *
 * Central elements are computed in place. The others are packed into vectors of their own, so
 * that one of them costs its neighbours nothing. */
#ifndef PHILOX_NORMAL_VARYING_H
#define PHILOX_NORMAL_VARYING_H

#include "families/normal/central32.h"
#include "families/normal/narrow.h"
#include "families/normal/tail.h"

typedef struct {
    range bounds[TILE_VECTORS];
    central_plan plans[TILE_VECTORS];
    CACHE_ALIGNED double results[TILE_VALUES];
    vmask in_float32[TILE_VECTORS];
    bool in_float64[TILE_VECTORS]; /* does any lane need central_sigmas? */

    uint16_t outliers[TILE_VALUES + F64_LANES]; /* the indices that are not central */
    size_t outlier_count;

    CACHE_ALIGNED float floats[6][TILE_VALUES];
} varying_work;

INLINE vf64 gather_column(column column, const uint16_t *indices)
{
    double lanes[F64_LANES];
    for (int lane = 0; lane < F64_LANES; lane++) {
        lanes[lane] = column.values[indices[lane] & column.index_mask];
    }
    return f64_load(lanes);
}

INLINE distribution load_distribution(const tile *tile, size_t index)
{
    return (distribution){
        load_column(tile->columns[LOC], index), load_column(tile->columns[SCALE], index),
        load_column(tile->columns[LOW], index), load_column(tile->columns[HIGH], index)};
}

INLINE void plan_central_lanes(varying_work *work, const tile *tile, bool two_sigma,
                               philox_type type, tile_row *spare)
{
    range *bounds = work->bounds;
    bool all_alike = true;
    work->outlier_count = 0;
    for (size_t i = 0, v = 0; i < tile->count; i += F64_LANES, v++) {
        const distribution normal = load_distribution(tile, i);
        range sigmas = bounds_in_sigmas(normal, two_sigma);
        const vmask central = is_central(sigmas);
        unsigned in_float64 = mask_bits(central);
        if (type != PHILOX_FLOAT64) {
            work->in_float32[v] = suits_float32(normal, sigmas);
            in_float64 &= ~mask_bits(work->in_float32[v]);
        }
        work->in_float64[v] = in_float64 != 0;

        if (UNLIKELY(!mask_all(central))) {
            for (int lane = 0; lane < F64_LANES; lane++) {
                work->outliers[work->outlier_count] = (uint16_t)(i + lane);
                work->outlier_count += ~mask_bits(central) >> lane & 1;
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
    plan_central(bounds, type, work->plans, planned, spare);
    for (size_t v = planned; v < vectors; v++) {
        work->plans[v] = work->plans[0];
    }
}

INLINE void draw_central_lanes(varying_work *work, const tile *tile, const void *out,
                               philox_type type, tile_row *spare)
{
    vf64 *below = spare[0], *above = spare[1];
    for (size_t i = 0, v = 0; i < tile->count; i += F64_LANES, v++) {
        const masses beside = central_masses(work->plans[v], load_rank(tile->words, i, type));
        below[v] = beside.below;
        above[v] = beside.above;
    }
    for (size_t i = 0, v = 0; i < tile->count; i += F64_LANES, v++) {
        /* The pass that writes `out` is too short to hide its cache misses. */
        PREFETCH((const char *)out + i * philox_size_of(type));
        const vf64 z =
            work->in_float64[v] ? central_sigmas((masses){below[v], above[v]}) : f64_splat(0.0);
        f64_store(work->results + i, f64_fma(load_column(tile->columns[SCALE], i), z,
                                             load_column(tile->columns[LOC], i)));
    }
}

INLINE void draw_float32_lanes(varying_work *work, const tile *tile)
{
    float *below = work->floats[0], *above = work->floats[1], *step = work->floats[2];
    float *loc = work->floats[3], *scale = work->floats[4], *results = work->floats[5];
    for (size_t i = 0, v = 0; i < tile->count; i += F64_LANES, v++) {
        f64_store_floats(below + i, work->plans[v].below);
        f64_store_floats(above + i, work->plans[v].above);
        f64_store_floats(step + i, work->plans[v].step);
        f64_store_floats(loc + i, load_column(tile->columns[LOC], i));
        f64_store_floats(scale + i, load_column(tile->columns[SCALE], i));
    }
    for (size_t i = 0; i < tile->count; i += F32_LANES) {
        const central32_plan plan = {f32_load(below + i), f32_load(above + i), f32_load(step + i)};
        const masses32 beside = central32_masses(plan, u32_load(tile->words + i));
        f32_store(results + i, central32_quantile(beside, f32_load(loc + i), f32_load(scale + i)));
    }
    for (size_t i = 0, v = 0; i < tile->count; i += F64_LANES, v++) {
        f64_store(work->results + i, f64_select(work->in_float32[v], f64_load_floats(results + i),
                                                f64_load(work->results + i)));
    }
}

INLINE vf64 outlier_quantile(distribution normal, const uint32_t *words, philox_type type,
                             tile_row *spare)
{
    const range sigmas = bounds_in_sigmas(normal, false);
    const vf64 width = width_in_sigmas(normal);
    const vmask tail = is_tail(sigmas, width), point = is_point(normal);
    vf64 x = normal.loc;
    if (!mask_all(mask_or(tail, point))) {
        const narrow_plan plan = plan_narrow(normal, sigmas, width);
        narrow_quantiles(&plan, words, type, &x, 1, spare);
    }
    if (mask_any(tail)) {
        const tail_plan plan = plan_tail(normal, sigmas, width);
        vf64 in_tail;
        tail_quantiles(&plan, words, type, &in_tail, 1, spare);
        x = f64_select(tail, in_tail, x);
    }
    return f64_select(point, normal.loc, x);
}

INLINE void draw_outliers(varying_work *work, const tile *tile, philox_type type, tile_row *spare)
{
    const size_t width = type == PHILOX_FLOAT64 ? 2 : 1;
    while (work->outlier_count % F64_LANES != 0) {
        work->outliers[work->outlier_count++] = work->outliers[0];
    }
    for (size_t done = 0; done < work->outlier_count; done += F64_LANES) {
        const uint16_t *indices = work->outliers + done;
        const distribution normal = {gather_column(tile->columns[LOC], indices),
                                     gather_column(tile->columns[SCALE], indices),
                                     gather_column(tile->columns[LOW], indices),
                                     gather_column(tile->columns[HIGH], indices)};
        uint32_t packed_words[2 * F64_LANES];
        for (int lane = 0; lane < F64_LANES; lane++) {
            memcpy(packed_words + lane * width, tile->words + indices[lane] * width,
                   width * sizeof packed_words[0]);
        }
        double results[F64_LANES];
        f64_store(results, outlier_quantile(normal, packed_words, type, spare));
        for (int lane = 0; lane < F64_LANES; lane++) {
            work->results[indices[lane]] = results[lane];
        }
    }
}

/* The tile is a copy, so that the compiler knows that no store changes it. */
INLINE void varying_tile(varying_work *work, tile tile, bool two_sigma, philox_type type, void *out,
                         tile_row *spare)
{
    plan_central_lanes(work, &tile, two_sigma, type, spare);
    draw_central_lanes(work, &tile, out, type, spare);
    if (type != PHILOX_FLOAT64) {
        draw_float32_lanes(work, &tile);
    }
    draw_outliers(work, &tile, type, spare);

    /* Only now is `out` written, each vector after its parameters' last use. */
    for (size_t i = 0; i < tile.count; i += F64_LANES) {
        const range limits = result_limits(load_distribution(&tile, i), two_sigma, type);
        store_result(out, i, f64_load(work->results + i), limits, type);
    }
}

#endif
