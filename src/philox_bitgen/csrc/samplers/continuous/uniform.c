/* Uniform values on [0, 1), made from the same bits as NumPy's. */
#include "families/uniform/unit.h"

static void doubles(const void *plan, const tile *tile)
{
    (void)plan;
    const uint32_t *words = tile->words;
    double *out = tile->out;
    for (size_t i = 0, count = tile->count; i < count; i += F64_LANES) {
        f64_store(out + i, unit_of_pairs(words + 2 * i));
    }
}

static void floats(const void *plan, const tile *tile)
{
    (void)plan;
    const uint32_t *words = tile->words;
    float *out = tile->out;
    for (size_t i = 0, count = tile->count; i < count; i += F32_LANES) {
        const vf32 top_bits = f32_from_top_24_bits(u32_load(words + i));
        f32_store(out + i, f32_mul(top_bits, f32_splat(0x1p-24f)));
    }
}

static void halves(real_tile tile)
{
    FOR_EACH_VECTOR (i, tile.count) {
        put_result(&tile, i, load_unit(&tile, i));
    }
}

static void fill_halves(const philox_job *job) { fill_reals(job, &(real_method){0, halves}); }
static void fill_doubles(const philox_job *job) { transform_tiles(job, 0, doubles, NULL); }
static void fill_floats(const philox_job *job) { transform_tiles(job, 0, floats, NULL); }

SAMPLER(uniform) = {
    .name = "uniform",
    .inlining = PHILOX_AS_UNIT,
    .loops = {{PHILOX_FLOAT64, 2, fill_doubles, COST(2, 0)},
              {PHILOX_FLOAT32, 1, fill_floats, COST(1, 0)},
              {PHILOX_FLOAT16, 1, fill_halves, COST(1, 0.5)},
              {PHILOX_BFLOAT16, 1, fill_halves, COST(1, 0.5)}},
    .scratch_bytes = sizeof(real_scratch),
};
