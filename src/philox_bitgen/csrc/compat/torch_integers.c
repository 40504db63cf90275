/* PyTorch's integers on a GPU, for fewer than 2^28 choices: low plus a word modulo their number,
 * bias included. */
#include "frames/tiles.h"

#define FEW_CHOICES {PHILOX_FLOAT64, 1, 0x1p28 - 1, "be from 1 to 2**28 - 1", .is_count = true}

enum { LOW, CHOICES };

/* The reciprocal gives the quotient, or one less. */
static void take_remainders(const uint32_t *words, uint32_t divisor, uint32_t *rests, size_t count)
{
    const vu32 choices = u32_splat(divisor), reciprocal = u32_splat(UINT32_MAX / divisor);
    for (size_t i = 0; i < count; i += F32_LANES) {
        const vu32 word = u32_load(words + i);
        const vu32 rest = u32_sub(word, u32_mul(u32_mul_high(word, reciprocal), choices));
        u32_store(rests + i, u32_min(rest, u32_sub(rest, choices)));
    }
}

#define ADD_LOW(type)                                                                              \
    for (size_t i = 0; i < count; i++) {                                                           \
        ((type *)out)[i] = (type)((type)low + rests[i]);                                           \
    }

static void transform(const void *plan, const tile *tile)
{
    const philox_job *job = plan;
    const uint64_t low = job->arguments[LOW].integer;
    const size_t size = philox_size_of(job->type), count = tile->count;
    uint32_t *rests = tile->scratch;
    void *out = tile->out;
    take_remainders(tile->words, (uint32_t)job->arguments[CHOICES].real, rests, count);
    if (size == 8) {
        ADD_LOW(uint64_t)
    } else if (size == 4) {
        ADD_LOW(uint32_t)
    } else if (size == 2) {
        ADD_LOW(uint16_t)
    } else {
        ADD_LOW(uint8_t)
    }
}

static void fill(const philox_job *job) { transform_tiles(job, 0, transform, job); }

#define LOOP(type) {PHILOX_##type, 1, fill, COST(1, 0.2)}

SAMPLER(torch_integers) = {
    .name = "torch_integers",
    .parameters = {[LOW] = {"low", ANY_UINT64, 3}, [CHOICES] = {"choices", FEW_CHOICES, 100}},
    .loops = {LOOP(INT64), LOOP(INT32), LOOP(INT16), LOOP(INT8), LOOP(UINT64), LOOP(UINT32),
              LOOP(UINT16), LOOP(UINT8)},
    .scalars_only = true,
    .scratch_bytes = LONG_TILE_VALUES * sizeof(uint32_t),
};
