/* The whole normal distribution, with the bits that the truncated normal has between infinite
 * bounds, and with NumPy's domain. */
#include "core/reals.h"
#include "samplers/normal/central32.h"

INLINE masses whole_masses(const real_tile *tile, size_t index, philox_type type)
{
    const vf64 step = f64_splat(rank_unit(type)), half = f64_times(step, 0.5);
    return central_masses((central_plan){half, half, step}, load_rank(tile->words, index, type));
}

INLINE central32_plan whole_plan32(void)
{
    return (central32_plan){f32_splat(0x1p-33f), f32_splat(0x1p-33f), f32_splat(0x1p-32f)};
}

INLINE void doubles(real_tile tile)
{
    double *below = tile.rows[0], *above = tile.rows[1];
    FOR_EACH_VECTOR (i, tile.count) {
        const masses beside = whole_masses(&tile, i, PHILOX_FLOAT64);
        f64_store(below + i, beside.below);
        f64_store(above + i, beside.above);
    }
    FOR_EACH_VECTOR (i, tile.count) {
        const vf64 z = central_sigmas((masses){f64_load(below + i), f64_load(above + i)});
        put_result(&tile, i, located(&tile, i, z));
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
            x = f64_select(
                done, x,
                f64_fma(scale, central_sigmas(whole_masses(&tile, i, PHILOX_FLOAT32)), loc));
        }
        put_result(&tile, i, x);
    }
}

static void kernel(real_tile tile)
{
    if (tile.type == PHILOX_FLOAT64) {
        doubles(tile);
    } else {
        float locs[TILE_VALUES], scales[TILE_VALUES];
        floats(tile, locs, scales);
    }
}

static const real_method method = {2, kernel, .unbounded_at_infinity = 1 << LOC | 1 << SCALE};

/* The usual float32 call needs no float64 at all. */
static void shared_floats(const void *plan, const tile *tile)
{
    const philox_argument *given = plan;
    central32_tile(whole_plan32(), f32_splat((float)given[LOC].real),
                   f32_splat((float)given[SCALE].real), f32_splat(-FLT_MAX), f32_splat(FLT_MAX),
                   tile->words, tile->out, tile->count);
}

static void fill(const philox_job *job)
{
    const philox_argument *given = job->arguments;
    if (job->type == PHILOX_FLOAT32 && !any_varies(job, PARAMETERS) &&
        mask_all(fits_float32(f64_splat(given[LOC].real), f64_splat(given[SCALE].real)))) {
        transform_tiles_through(((real_scratch *)job->scratch)->words, job, 2, shared_floats,
                                given);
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
