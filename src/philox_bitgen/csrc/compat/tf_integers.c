/* TensorFlow's integers: low plus the words modulo the number of choices, bias included. No
 * choices stands for the type's whole range. */
#include "base/position.h"
#include "frames/tiles.h"

enum { LOW, CHOICES };

static void narrow(const void *plan, const tile *tile)
{
    const philox_argument *arguments = plan;
    const uint32_t low = (uint32_t)arguments[LOW].integer;
    const uint32_t choices = (uint32_t)arguments[CHOICES].integer, *words = tile->words;
    uint32_t *out = tile->out;
    for (size_t i = 0, count = tile->count; i < count; i++) {
        out[i] = low + (choices ? words[i] % choices : words[i]);
    }
}

static void wide(const void *plan, const tile *tile)
{
    const philox_argument *arguments = plan;
    const uint64_t low = arguments[LOW].integer, choices = arguments[CHOICES].integer;
    const uint32_t *words = tile->words;
    uint64_t *out = tile->out;
    for (size_t i = 0, count = tile->count; i < count; i++) {
        const uint64_t pair = join_words(words + 2 * i);
        out[i] = low + (choices ? pair % choices : pair);
    }
}

static void fill(const philox_job *job)
{
    transform_tiles(job, 0, job->words == 1 ? narrow : wide, job->arguments);
}

static double cost_of_division(const philox_job *job)
{
    return job->arguments[CHOICES].integer ? 1.5 * (double)job->words : 0;
}

SAMPLER(tf_integers) = {
    .name = "tf_integers",
    .parameters = {[LOW] = {"low", ANY_UINT64, 3}, [CHOICES] = {"choices", ANY_UINT64, 1000}},
    .loops = {{PHILOX_INT32, 1, fill, COST(1, 0)},
              {PHILOX_INT64, 2, fill, COST(2, 0)},
              {PHILOX_UINT32, 1, fill, COST(1, 0)},
              {PHILOX_UINT64, 2, fill, COST(2, 0)}},
    .scalars_only = true,
    .extra_cost = cost_of_division,
};
