/* PyTorch's integers on a GPU, for many choices: low plus two words modulo their number. The first
 * word is the high half. No choices stands for 2^64. */
#include "base/position.h"
#include "frames/tiles.h"

enum { LOW, CHOICES };

static void transform(const void *plan, const tile *tile)
{
    const philox_job *job = plan;
    const uint64_t low = job->arguments[LOW].integer, choices = job->arguments[CHOICES].integer;
    /* It gives the quotient, or one less. */
    const uint64_t reciprocal = choices ? UINT64_MAX / choices : 0;
    const bool is_long = philox_size_of(job->type) == sizeof(uint64_t);
    const uint32_t *words = tile->words;
    void *out = tile->out;
    for (size_t i = 0, count = tile->count; i < count; i++) {
        const uint64_t pair = (uint64_t)words[2 * i] << 32 | words[2 * i + 1];
        const uint64_t rest = pair - uint128_product(pair, reciprocal).high * choices;
        const uint64_t value = low + (rest < choices ? rest : rest - choices);
        if (is_long) {
            ((uint64_t *)out)[i] = value;
        } else {
            ((uint32_t *)out)[i] = (uint32_t)value;
        }
    }
}

static void fill(const philox_job *job) { transform_tiles(job, 0, transform, job); }

#define LOOP(type) {PHILOX_##type, 2, fill, COST(2, 0) + 1}

SAMPLER(torch_wide_integers) = {
    .name = "torch_wide_integers",
    .parameters = {[LOW] = {"low", ANY_UINT64, 3}, [CHOICES] = {"choices", ANY_UINT64, 1e9}},
    .loops = {LOOP(INT64), LOOP(INT32), LOOP(UINT64), LOOP(UINT32)},
    .scalars_only = true,
};
