/* Tiles of the truncated normal with a distribution for each element, in float64 arithmetic. Each
 * element gets the bits that shared.h would give it.
 *
 * Central elements are computed in place. The others are packed into a tile of their own, so that
 * one of them costs its neighbours nothing. */
#ifndef PHILOX_NORMAL_VARYING_H
#define PHILOX_NORMAL_VARYING_H

#include "families/normal/central.h"
#include "families/normal/outliers.h"
#include "frames/lanes.h"

/* Room for some of a tile's elements. */
typedef struct {
    uint16_t list[TILE_VALUES];
    CACHE_ALIGNED uint32_t words[2 * TILE_VALUES];
    real_row columns[PARAMETERS];
    union {
        double doubles[TILE_VALUES];
        float floats[TILE_VALUES];
    } results;
} packed_work;

typedef struct {
    tile_row rows[SPARE_ROWS];
    real_row overwritten;
    packed_work packed, far;
    outlier_work outliers;
} varying_work;

/* The rows with the masses beside each result. */
enum { BELOW, ABOVE };

INLINE void put_masses(const tile *tile, philox_type type, tile_row *rows, size_t index,
                       central_plan plan)
{
    const masses beside = central_masses(plan, load_rank(tile->words, index, type));
    rows[BELOW][index / F64_LANES] = beside.below;
    rows[ABOVE][index / F64_LANES] = beside.above;
}

INLINE void put_masses_bunch(const tile *tile, bool is_unit, philox_type type, tile_row *rows,
                             lane_marks *outliers, size_t index, int vectors)
{
    ends outside[BUNCH];
    central_plan plans[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        const distribution normal = load_distribution(tile, index + v * F64_LANES);
        outside[v] =
            is_unit ? sort_ends(f64_sub(normal.low, normal.loc), f64_sub(normal.loc, normal.high))
                    : ends_of(bounds_in_sigmas(normal, false));
        mark_lanes(outliers, index + v * F64_LANES, ~mask_bits(is_central(outside[v])) & ALL_LANES);
    }
    plan_central(outside, type, plans, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        put_masses(tile, type, rows, index + v * F64_LANES, plans[v]);
    }
}

/* Whether each vector has these bounds in sigmas, as in half-normals of any scales. */
INLINE bool all_have(const tile *tile, range sigmas)
{
    FOR_EACH_VECTOR (i, tile->count) {
        const range own = bounds_in_sigmas(load_distribution(tile, i), false);
        if (!mask_all(mask_and(f64_equal(own.low, sigmas.low), f64_equal(own.high, sigmas.high)))) {
            return false;
        }
    }
    return true;
}

/* Fill the rows for the central elements, list the others, and return how many those are. */
INLINE size_t find_masses(const tile *tile, bool two_sigma, philox_type type, tile_row *rows,
                          uint16_t *list)
{
    const range first = bounds_in_sigmas(load_distribution(tile, 0), two_sigma);
    const ends outside = ends_of(first);
    if (two_sigma || (mask_all(is_central(outside)) && all_have(tile, first))) {
        central_plan plan;
        plan_central(&outside, type, &plan, 1);
        FOR_EACH_VECTOR (i, tile->count) {
            put_masses(tile, type, rows, i, plan);
        }
        return 0;
    }
    lane_marks outliers;
    if (has_unit_scale(tile)) {
        IN_BUNCHES(tile->count, F64_LANES, put_masses_bunch, tile, true, type, rows, &outliers);
    } else {
        IN_BUNCHES(tile->count, F64_LANES, put_masses_bunch, tile, false, type, rows, &outliers);
    }
    return list_marked(&outliers, tile->count, list);
}

INLINE void put_central(const tile *tile, bool two_sigma, philox_type type, void *out, size_t index,
                        vf64 z)
{
    const distribution normal = load_distribution(tile, index);
    store_result(out, index, f64_fma(normal.scale, z, normal.loc),
                 result_limits(normal, two_sigma, type), type);
}

/* The pass that first reads them is too short to hide its cache misses. */
INLINE void fetch_next_parameters(const tile *tile, size_t index, size_t count)
{
    UNROLL
    for (int i = 0; i < PARAMETERS; i++) {
        const column given = tile->columns[i];
        for (size_t byte = 0; given.index_mask != 0 && byte < count * sizeof(double);
             byte += CACHE_LINE) {
            prefetch_at(given.values + index, tile->count * sizeof(double) + byte);
        }
    }
}

INLINE void put_central_bunch(const tile *tile, bool two_sigma, philox_type type, void *out,
                              tile_row *rows, lane_marks *far, size_t index, int vectors)
{
    const vf64 *below = rows[BELOW] + index / F64_LANES, *above = rows[ABOVE] + index / F64_LANES;
    vf64 gap[BUNCH], product[BUNCH], z[BUNCH];
    fetch_next_parameters(tile, index, vectors * F64_LANES);
    FOR_EACH_IN_BUNCH (v, vectors) {
        gap[v] = f64_sub(below[v], above[v]);
        product[v] = f64_mul(below[v], above[v]);
        mark_lanes(far, index + v * F64_LANES, mask_bits(f64_below(product[v], BODY_EDGE)));
    }
    bunch_within_body(gap, product, z, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        put_central(tile, two_sigma, type, out, index + v * F64_LANES, z[v]);
    }
}

INLINE tile pack(packed_work *apart, const tile *whole, philox_type type, size_t length)
{
    return pack_tile(whole, PARAMETERS, rank_words(type), apart->list, length, apart->words,
                     apart->columns);
}

INLINE void unpack(const packed_work *apart, void *out, philox_type type, size_t length)
{
    unpack_results(out, apart->list, length, &apart->results,
                   type == PHILOX_FLOAT64 ? sizeof(double) : sizeof(float));
}

INLINE void central_tile(varying_work *work, const tile *whole, bool two_sigma, philox_type type,
                         void *out)
{
    packed_work *apart = &work->far;
    lane_marks far;
    IN_BUNCHES(whole->count, F64_LANES, put_central_bunch, whole, two_sigma, type, out, work->rows,
               &far);
    const size_t length = list_marked(&far, whole->count, apart->list);
    const tile packed = pack(apart, whole, type, length);
    FOR_EACH_VECTOR (i, length) {
        const uint16_t *lanes = apart->list + i;
        const vf64 below = gather_lanes(column_like((double *)work->rows[BELOW], SIZE_MAX), lanes);
        const vf64 above = gather_lanes(column_like((double *)work->rows[ABOVE], SIZE_MAX), lanes);
        put_central(&packed, two_sigma, type, &apart->results, i,
                    mend_far_lanes(f64_sub(below, above), below, above));
    }
    unpack(apart, out, type, length);
}

/* The tile is a copy, so that the compiler knows that no store changes it. */
INLINE void varying_tile(varying_work *work, tile whole, bool two_sigma, philox_type type,
                         void *out)
{
    /* Some results are written twice, so a parameter that is also `out` needs a copy. */
    for (int i = 0; i < PARAMETERS; i++) {
        if (whole.columns[i].values == out) {
            whole.columns[i].values = memcpy(work->overwritten, out, whole.count * sizeof(double));
        }
    }
    packed_work *apart = &work->packed;
    const size_t outliers = find_masses(&whole, two_sigma, type, work->rows, apart->list);
    const bool is_mixed = 0 < outliers && outliers < whole.count;
    if (outliers < whole.count) {
        central_tile(work, &whole, two_sigma, type, out);
    }
    if (outliers > 0) {
        const tile packed = is_mixed ? pack(apart, &whole, type, outliers) : whole;
        outlier_tile(&work->outliers, &packed, type, is_mixed ? &apart->results : out, work->rows);
    }
    if (is_mixed) {
        unpack(apart, out, type, outliers);
    }
}

#endif
