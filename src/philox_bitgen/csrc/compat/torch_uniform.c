/* PyTorch's uniform values on a GPU: a unit times the width, plus low. A result that equals high
 * becomes low. */
#include "compat/curand_units.h"
#include "frames/tiles.h"
#include "math/formats.h"

enum { LOW, HIGH };

/* Each number is a value of the type. */
typedef struct {
    double low, high, width;
    philox_type type;
} interval;

/* PyTorch reaches 16 bits by way of float32. */
static double round_to_type(double x, philox_type type)
{
    const vf64 single = round_to_nearest(f64_splat(x), PHILOX_FLOAT32);
    const double rounded = f64_first_lane(round_to_nearest(single, type));
    return rounded > largest_finite(type) ? INFINITY : rounded;
}

static interval interval_of(const philox_job *job)
{
    const philox_type type = job->type;
    double low = job->arguments[LOW].real, high = job->arguments[HIGH].real;
    if (type == PHILOX_FLOAT64) {
        return (interval){low, high, high - low, type};
    }
    low = round_to_type(low, type);
    high = round_to_type(high, type);
    return (interval){low, high, round_to_type(high - low, type), type};
}

static void doubles(const void *plan, const tile *tile)
{
    const interval *bounds = plan;
    const vf64 low = f64_splat(bounds->low), high = f64_splat(bounds->high),
               width = f64_splat(bounds->width);
    const uint32_t *words = tile->words;
    double *out = tile->out;
    for (size_t i = 0, count = tile->count; i < count; i += F64_LANES) {
        const vf64 x = f64_fma(unit_of_pair(u64_load_pairs(words + 2 * i)), width, low);
        f64_store(out + i, f64_select(f64_equal(x, high), low, x));
    }
}

/* Both zeros are equal, so a bound of 0 is compared without its sign. */
INLINE uint32_t bits_to_compare(double bound, uint32_t all) { return bound == 0 ? all >> 1 : all; }

INLINE void write_floats(const interval *bounds, const uint32_t *words, float *out, size_t count)
{
    const vf32 low = f32_splat((float)bounds->low), width = f32_splat((float)bounds->width);
    const vu32 high = f32_to_bits(f32_splat((float)bounds->high));
    const vu32 compared = u32_splat(bits_to_compare(bounds->high, UINT32_MAX));
    for (size_t i = 0; i < count; i += F32_LANES) {
        const vf32 x = f32_fma(unit_of_word(u32_load(words + i), 1), width, low);
        f32_store(out + i, f32_if_zero(u32_and(u32_xor(f32_to_bits(x), high), compared), low, x));
    }
}

static void floats(const void *plan, const tile *tile)
{
    write_floats(plan, tile->words, tile->out, tile->count);
}

static uint16_t narrowed(double x, philox_type type)
{
    float lanes[F32_LANES];
    uint16_t bits[F32_LANES];
    f32_store(lanes, f32_splat((float)x));
    store_narrowed(bits, lanes, F32_LANES, type);
    return bits[0];
}

static void halves(const void *plan, const tile *tile)
{
    const interval *bounds = plan;
    const uint16_t low = narrowed(bounds->low, bounds->type),
                   high = narrowed(bounds->high, bounds->type);
    const uint16_t compared = (uint16_t)bits_to_compare(bounds->high, UINT16_MAX);
    uint16_t *out = tile->out;
    write_floats(bounds, tile->words, tile->scratch, tile->count);
    store_narrowed(out, tile->scratch, tile->count, bounds->type);
    for (size_t i = 0, count = tile->count; i < count; i++) {
        out[i] = ((out[i] ^ high) & compared) == 0 ? low : out[i];
    }
}

static void fill(const philox_job *job)
{
    const interval bounds = interval_of(job);
    const size_t size = philox_size_of(job->type);
    transform_tiles(job, 0, size == 8 ? doubles : size == 4 ? floats : halves, &bounds);
}

static bool are_in_order(const philox_job *job)
{
    return job->arguments[LOW].real <= job->arguments[HIGH].real;
}

static bool fit_the_type(const philox_job *job)
{
    const double low = job->arguments[LOW].real, high = job->arguments[HIGH].real;
    const double largest = largest_finite(job->type);
    return -largest <= low && high <= largest && high - low <= largest;
}

SAMPLER(torch_uniform) = {
    .name = "torch_uniform",
    .parameters = {[LOW] = {"low", FINITE, -1}, [HIGH] = {"high", FINITE, 2}},
    .rules = {{"low must not be above high",
               are_in_order,
               {[LOW] = PHILOX_LOWER, [HIGH] = PHILOX_UPPER}},
              {"low, high and high - low must fit %s",
               fit_the_type,
               {[LOW] = PHILOX_UPPER, [HIGH] = PHILOX_LOWER}}},
    .loops = {{PHILOX_FLOAT32, 1, fill, COST(1, 0.1)},
              {PHILOX_FLOAT64, 2, fill, COST(2, 0.2)},
              {PHILOX_FLOAT16, 1, fill, COST(1, 0.2)},
              {PHILOX_BFLOAT16, 1, fill, COST(1, 0.2)}},
    .scalars_only = true,
    .scratch_bytes = SHORT_TILE_VALUES * sizeof(float),
};
