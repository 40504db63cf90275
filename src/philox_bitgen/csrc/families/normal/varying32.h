/* The narrow types of the truncated normal with a distribution for each element. Those that do not
 * suit float32 arithmetic are packed into a tile for varying.h. */
#ifndef PHILOX_NORMAL_VARYING32_H
#define PHILOX_NORMAL_VARYING32_H

#include "families/normal/central32.h"
#include "families/normal/varying.h"

typedef struct {
    varying_work wide;
    packed_work packed;
    /* The bounds are in sigmas, and then give way to the masses beside each result. */
    CACHE_ALIGNED float floats[PARAMETERS][TILE_VALUES + ROW_PADDING * 2];
} varying32_work;

INLINE void narrow_parameters(varying32_work *work, const tile *tile, bool two_sigma, bool is_unit,
                              lane_marks *unsuited)
{
    FOR_EACH_VECTOR (i, tile->count) {
        distribution normal = load_distribution(tile, i);
        normal.scale = is_unit ? f64_splat(1) : normal.scale;
        const range sigmas =
            is_unit ? (range){f64_sub(normal.low, normal.loc), f64_sub(normal.high, normal.loc)}
                    : bounds_in_sigmas(normal, two_sigma);
        mark_lanes(unsuited, i, ~mask_bits(suits_float32(normal, sigmas)) & ALL_LANES);
        f64_store_floats(work->floats[LOC] + i, normal.loc);
        f64_store_floats(work->floats[SCALE] + i, normal.scale);
        f64_store_floats(work->floats[LOW] + i, sigmas.low);
        f64_store_floats(work->floats[HIGH] + i, sigmas.high);
    }
}

INLINE void put_varying32_bunch(varying32_work *work, float *out, size_t index, int vectors)
{
    masses32 beside[BUNCH];
    vf32 z[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        const size_t i = index + v * F32_LANES;
        beside[v] = (masses32){f32_load(work->floats[LOW] + i), f32_load(work->floats[HIGH] + i)};
    }
    central32_bunch(beside, z, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        const size_t i = index + v * F32_LANES;
        f32_store(out + i, f32_fma(f32_load(work->floats[SCALE] + i), z[v],
                                   f32_load(work->floats[LOC] + i)));
    }
}

INLINE void central32_tile(varying32_work *work, const tile *tile, bool two_sigma, philox_type type,
                           const lane_marks *unsuited, float *out)
{
    float *lows = work->floats[LOW], *highs = work->floats[HIGH];
    const central32_plan usual = plan_central32(f32_splat(-2), f32_splat(2));
    FOR_EACH_VECTOR32 (i, tile->count) {
        fetch_next_parameters(tile, i, F32_LANES);
        const central32_plan plan =
            two_sigma ? usual : plan_central32(f32_load(lows + i), f32_load(highs + i));
        const masses32 beside = central32_masses(plan, u32_load(tile->words + i));
        f32_store(lows + i, beside.below);
        f32_store(highs + i, beside.above);
    }
    IN_BUNCHES(tile->count, F32_LANES, put_varying32_bunch, work, out);
    /* A float32 that is strictly between the bounds is within them after they are rounded too. */
    FOR_EACH_VECTOR (i, tile->count) {
        const distribution normal = load_distribution(tile, i);
        const range bounds = bounds_of(normal, two_sigma);
        const vf64 x = f64_load_floats(out + i);
        const vmask inside = mask_and(f64_less(bounds.low, x), f64_less(x, bounds.high));
        if (type != PHILOX_FLOAT32 ||
            UNLIKELY((mask_bits(inside) | unsuited->bits[i / F64_LANES]) != ALL_LANES)) {
            store_result(out, i, x, result_limits(normal, two_sigma, type), type);
        }
    }
}

/* One copy of this long code serves every narrow type. */
RARELY_CALLED void unsuited_tile(varying_work *work, const tile *tile, bool two_sigma,
                                 philox_type type, float *out)
{
    varying_tile(work, *tile, two_sigma, type == PHILOX_FLOAT64 ? PHILOX_FLOAT32 : type, out);
}

/* The tile is a copy, so that the compiler knows that no store changes it. */
INLINE void varying32_tile(varying32_work *work, tile whole, bool two_sigma, philox_type type,
                           float *out)
{
    packed_work *apart = &work->packed;
    lane_marks marks;
    if (!two_sigma && has_unit_scale(&whole)) {
        narrow_parameters(work, &whole, false, true, &marks);
    } else {
        narrow_parameters(work, &whole, two_sigma, false, &marks);
    }
    const size_t unsuited = list_marked(&marks, whole.count, apart->list);
    if (unsuited == whole.count) {
        const tile all = whole;
        unsuited_tile(&work->wide, &all, two_sigma, type, out);
        return;
    }
    /* Those lanes draw from the whole normal, which keeps them off every slow path. */
    for (size_t i = 0; i < unsuited; i++) {
        work->floats[LOW][apart->list[i]] = -INFINITY;
        work->floats[HIGH][apart->list[i]] = INFINITY;
    }
    central32_tile(work, &whole, two_sigma, type, &marks, out);
    if (unsuited > 0) {
        const tile packed =
            pack_tile(&whole, PARAMETERS, 1, apart->list, unsuited, apart->words, apart->columns);
        unsuited_tile(&work->wide, &packed, two_sigma, type, apart->results.floats);
        unpack_results(out, apart->list, unsuited, apart->results.floats, sizeof(float));
    }
}

#endif
