/* The whole normal distribution, with the bits that the truncated normal has between infinite
 * bounds, and with NumPy's domain. */
#include "families/normal/central.h"
#include "families/normal/whole32.h"

INLINE central_plan whole_plan(philox_type type)
{
    const vf64 step = f64_splat(rank_unit(type)), half = f64_times(step, 0.5);
    return (central_plan){half, half, step};
}

INLINE void put_bunch(const real_tile *tile, philox_type type, size_t index, int vectors)
{
    vf64 z[BUNCH];
    central_bunch(whole_plan(type), type, tile->words, index, z, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        put_result(tile, index + v * F64_LANES, located(tile, index + v * F64_LANES, z[v]));
    }
}

INLINE void put_body(vf64 loc, vf64 scale, const uint32_t *words, double *results, lane_marks *far,
                     size_t index, int vectors)
{
    vf64 product[BUNCH], z[BUNCH];
    central_body(whole_plan(PHILOX_FLOAT64), PHILOX_FLOAT64, words, index, product, z, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        f64_store(results + index + v * F64_LANES, f64_fma(scale, z[v], loc));
        mark_lanes(far, index + v * F64_LANES, mask_bits(f64_below(product[v], BODY_EDGE)));
    }
}

/* A long tile has one loc and one scale, and nothing to saturate. The few lanes beyond the
 * body are drawn again afterwards, together. */
static void put_long_tile(real_tile tile)
{
    const vf64 loc = load_parameter(&tile, LOC, 0), scale = load_parameter(&tile, SCALE, 0);
    lane_marks far;
    IN_BUNCHES(tile.count, F64_LANES, put_body, loc, scale, tile.words, tile.results, &far);
    uint16_t list[LONG_TILE_VALUES];
    const size_t length = pad_list(list, list_marked(&far, tile.count, list), F64_LANES);
    FOR_EACH_VECTOR (i, length) {
        uint32_t words[2 * F64_LANES];
        for (size_t lane = 0; lane < F64_LANES; lane++) {
            memcpy(words + 2 * lane, tile.words + 2 * list[i + lane], 2 * sizeof words[0]);
        }
        const masses beside =
            central_masses(whole_plan(PHILOX_FLOAT64), load_rank(words, 0, PHILOX_FLOAT64));
        const vf64 z =
            mend_far_lanes(f64_sub(beside.below, beside.above), beside.below, beside.above);
        scatter_lanes(tile.results, list + i, f64_fma(scale, z, loc));
    }
}

static void kernel(real_tile tile)
{
    if (TILE_VALUES > 1 && tile.count > TILE_VALUES) {
        put_long_tile(tile);
        return;
    }
    if (tile.type == PHILOX_FLOAT64) {
        IN_BUNCHES(tile.count, F64_LANES, put_bunch, &tile, PHILOX_FLOAT64);
        return;
    }
    FOR_EACH_VECTOR (i, tile.count) {
        put_bunch(&tile, PHILOX_FLOAT32, i, 1);
    }
}

static const quantile_method method = {
    {PARAMETERS, kernel, .unbounded_at_infinity = 1 << LOC | 1 << SCALE, .is_tame = true,
     .streams = true},
    put_normals32,
    fits_float32,
};

static void fill(const philox_job *job) { fill_quantiles(job, &method); }

SAMPLER(normal) = {
    .name = "normal",
    .parameters = {[LOC] = {"loc", ANY_REAL, 0.3}, [SCALE] = {"scale", NOT_NEGATIVE, 1.5}},
    QUANTILE_LOOPS(fill, 1.6, 0.55),
};
