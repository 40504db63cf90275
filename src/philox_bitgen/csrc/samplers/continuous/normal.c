/* The whole normal distribution, with the bits that the truncated normal has between infinite
 * bounds, and with NumPy's domain. */
#include "families/normal/central.h"
#include "families/normal/whole32.h"

enum { OWN_PARAMETERS = SCALE + 1 }; /* the family also has bounds */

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

static void kernel(real_tile tile)
{
    if (tile.type == PHILOX_FLOAT64) {
        IN_BUNCHES(tile.count, F64_LANES, put_bunch, &tile, PHILOX_FLOAT64);
        return;
    }
    FOR_EACH_VECTOR (i, tile.count) {
        put_bunch(&tile, PHILOX_FLOAT32, i, 1);
    }
}

static const quantile_method method = {
    {OWN_PARAMETERS, kernel, .unbounded_at_infinity = 1 << LOC | 1 << SCALE, .is_tame = true},
    put_normals32,
    fits_float32,
};

INLINE void put_body(vf64 loc, vf64 scale, const uint32_t *words, double *out, lane_marks *far,
                     size_t index, int vectors)
{
    vf64 product[BUNCH], z[BUNCH];
    central_body(whole_plan(PHILOX_FLOAT64), PHILOX_FLOAT64, words, index, product, z, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        f64_store(out + index + v * F64_LANES, f64_fma(scale, z[v], loc));
        mark_lanes(far, index + v * F64_LANES, mask_bits(f64_below(product[v], BODY_EDGE)));
    }
}

RARELY_CALLED vf64 far_normals(const uint32_t *words, const uint16_t *lanes)
{
    uint32_t own[2 * F64_LANES];
    for (size_t lane = 0; lane < F64_LANES; lane++) {
        memcpy(own + 2 * lane, words + 2 * lanes[lane], 2 * sizeof own[0]);
    }
    const masses beside =
        central_masses(whole_plan(PHILOX_FLOAT64), load_rank(own, 0, PHILOX_FLOAT64));
    return mend_far_lanes(f64_sub(beside.below, beside.above), beside.below, beside.above);
}

/* The usual call has one loc and one scale, of sizes at which nothing can overflow. Its few lanes
 * beyond the body are drawn again afterwards, together, so its words must not be in `out`. */
static void usual_tile(const void *plan, const tile *given)
{
    const philox_argument *arguments = plan;
    const vf64 loc = f64_splat(arguments[LOC].real), scale = f64_splat(arguments[SCALE].real);
    const uint32_t *words = given->words;
    double *out = given->out;
    const size_t count = given->count;
    lane_marks far;
    IN_BUNCHES(count, F64_LANES, put_body, loc, scale, words, out, &far);
    uint16_t list[LONG_TILE_VALUES];
    const size_t length = pad_list(list, list_marked(&far, count, list), F64_LANES);
    FOR_EACH_VECTOR (i, length) {
        scatter_lanes(out, list + i, f64_fma(scale, far_normals(words, list + i), loc));
    }
}

static void fill(const philox_job *job)
{
    const philox_argument *given = job->arguments;
    if (job->type == PHILOX_FLOAT64 && !any_varies(job, OWN_PARAMETERS) &&
        mask_all(fits_float32(f64_splat(given[LOC].real), f64_splat(given[SCALE].real)))) {
        uint32_t *words = ((real_scratch *)job->scratch)->words;
        transform_tiles_through(words, LONG_TILE_VALUES, job, OWN_PARAMETERS, usual_tile, given);
    } else {
        fill_quantiles(job, &method);
    }
}

SAMPLER(normal) = {
    .name = "normal",
    .quantile = ITSELF,
    .inlining = PHILOX_SCALED,
    .parameters = {[LOC] = {"loc", ANY_REAL, 0.3}, [SCALE] = {"scale", NOT_NEGATIVE, 1.5}},
    QUANTILE_LOOPS(fill, 1.6, 0.55),
};
