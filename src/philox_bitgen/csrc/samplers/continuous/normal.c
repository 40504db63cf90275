/* The whole normal distribution, with the bits that the truncated normal has between infinite
 * bounds, and with NumPy's domain. */
#include "families/normal/central32.h"
#include "frames/reals.h"

INLINE central_plan whole_plan(philox_type type)
{
    const vf64 step = f64_splat(rank_unit(type)), half = f64_times(step, 0.5);
    return (central_plan){half, half, step};
}

INLINE central32_plan whole_plan32(void)
{
    return (central32_plan){f32_splat(0x1p-33f), f32_splat(0x1p-33f), f32_splat(0x1p-32f)};
}

INLINE void doubles(const real_tile *tile, size_t index, int vectors)
{
    vf64 z[BUNCH];
    central_bunch(whole_plan(PHILOX_FLOAT64), PHILOX_FLOAT64, tile->words, index, z, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        put_result(tile, index + v * F64_LANES, located(tile, index + v * F64_LANES, z[v]));
    }
}

/* Narrower types are drawn in float32 arithmetic, in the lanes whose parameters allow it. */
INLINE void floats(real_tile tile, float *locs, float *scales)
{
    FOR_EACH_VECTOR (i, tile.count) {
        f64_store_floats(locs + i, load_parameter(&tile, LOC, i));
        f64_store_floats(scales + i, load_parameter(&tile, SCALE, i));
    }
    float *results = locs;
    for (size_t i = 0; i < tile.count; i += F32_LANES) {
        const masses32 beside = central32_masses(whole_plan32(), u32_load(tile.words + i));
        f32_store(results + i,
                  central32_quantile(beside, f32_load(locs + i), f32_load(scales + i)));
    }
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 loc = load_parameter(&tile, LOC, i), scale = load_parameter(&tile, SCALE, i);
        const vmask done = fits_float32(loc, scale);
        vf64 x = f64_load_floats(results + i);
        if (UNLIKELY(!mask_all(done))) {
            const masses beside = central_masses(whole_plan(PHILOX_FLOAT32),
                                                 load_rank(tile.words, i, PHILOX_FLOAT32));
            x = f64_select(done, x, f64_fma(scale, central_sigmas(beside), loc));
        }
        put_result(&tile, i, x);
    }
}

static void kernel(real_tile tile)
{
    if (tile.type == PHILOX_FLOAT64) {
        IN_BUNCHES(tile.count, F64_LANES, doubles, &tile);
    } else {
        float locs[TILE_VALUES], scales[TILE_VALUES];
        floats(tile, locs, scales);
    }
}

static const real_method method = {2, kernel, .unbounded_at_infinity = 1 << LOC | 1 << SCALE};

/* The usual call has one loc and one scale, of sizes at which nothing can overflow. */
INLINE void usual_double_bunch(vf64 loc, vf64 scale, const uint32_t *words, double *out,
                               size_t index, int vectors)
{
    vf64 z[BUNCH];
    central_bunch(whole_plan(PHILOX_FLOAT64), PHILOX_FLOAT64, words, index, z, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        f64_store(out + index + v * F64_LANES, f64_fma(scale, z[v], loc));
    }
}

INLINE void usual_float_bunch(vf32 loc, vf32 scale, const uint32_t *words, float *out, size_t index,
                              int vectors)
{
    vf32 x[BUNCH];
    central32_quantiles(whole_plan32(), loc, scale, words + index, x, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        f32_store(out + index + v * F32_LANES, x[v]);
    }
}

static void usual_tile(const void *plan, const tile *given)
{
    const philox_job *job = plan;
    const double loc = job->arguments[LOC].real, scale = job->arguments[SCALE].real;
    const uint32_t *words = given->words;
    void *out = given->out;
    const size_t count = given->count;
    if (job->type == PHILOX_FLOAT64) {
        IN_BUNCHES(count, F64_LANES, usual_double_bunch, f64_splat(loc), f64_splat(scale), words,
                   out);
    } else {
        IN_BUNCHES(count, F32_LANES, usual_float_bunch, f32_splat((float)loc),
                   f32_splat((float)scale), words, out);
    }
}

static void fill(const philox_job *job)
{
    const philox_argument *given = job->arguments;
    if (philox_size_of(job->type) >= sizeof(float) && !any_varies(job, PARAMETERS) &&
        mask_all(fits_float32(f64_splat(given[LOC].real), f64_splat(given[SCALE].real)))) {
        /* A longer tile spreads the cost of starting one, but is more than a source can lend. */
        const size_t most = job->source->lend ? TILE_VALUES : 4 * TILE_VALUES;
        transform_tiles_through(((real_scratch *)job->scratch)->words, most, job, 2, usual_tile,
                                job);
    } else {
        fill_reals(job, &method);
    }
}

SAMPLER(normal) = {
    .name = "normal",
    .parameters = {[LOC] = {"loc", ANY_REAL, 0.3}, [SCALE] = {"scale", NOT_NEGATIVE, 1.5}},
    .loops = {{PHILOX_FLOAT64, 2, fill, COST(2, 1)},
              {PHILOX_FLOAT32, 1, fill, COST(1, 0.28)},
              {PHILOX_FLOAT16, 1, fill, COST(1, 0.8)},
              {PHILOX_BFLOAT16, 1, fill, COST(1, 0.8)}},
    .scratch_bytes = sizeof(real_scratch),
};
