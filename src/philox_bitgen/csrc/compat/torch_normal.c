/* PyTorch's normal values on a GPU: cuRAND's Box-Muller transform, times std, plus mean. The GPU
 * takes a fast sine in float32. Ours is nearer to the true one, and the same on every CPU. */
#include "compat/curand_units.h"
#include "compat/groups.h"
#include "math/vmath32.h"

#define TILE_PAIRS (TILE_WORDS / 2)

enum { MEAN, STD };

/* Vectors need the halves of the pairs apart: as words, and then as results. */
typedef union {
    uint32_t words[TILE_PAIRS];
    float floats[TILE_PAIRS];
    double doubles[TILE_PAIRS / 2];
} halves;

typedef struct {
    groups values;
    halves firsts, seconds;
} normal_scratch;

static void float_pairs(normal_scratch *scratch, size_t pairs, vf32 mean, vf32 std)
{
    halves *firsts = &scratch->firsts, *seconds = &scratch->seconds;
    for (size_t i = 0; i < pairs; i++) {
        scratch->firsts.words[i] = scratch->values.words[2 * i];
        scratch->seconds.words[i] = scratch->values.words[2 * i + 1];
    }
    for (size_t i = 0; i < pairs; i += F32_LANES) {
        const vf32 energy = f32_fine_minus_log(unit_of_word(u32_load(firsts->words + i), 1));
        f32_store(firsts->floats + i, f32_sqrt(f32_add(energy, energy)));
    }
    for (size_t i = 0; i < pairs; i += F32_LANES) {
        const vf32 radius = f32_load(firsts->floats + i);
        const vf32 angle = unit_of_word(u32_load(seconds->words + i), (float)(2 * PI));
        const vf32 sine = f32_sin_with_phase(angle, 0), cosine = f32_sin_with_phase(angle, 0.5f);
        f32_store(firsts->floats + i, f32_fma(f32_mul(sine, radius), std, mean));
        f32_store(seconds->floats + i, f32_fma(f32_mul(cosine, radius), std, mean));
    }
    for (size_t i = 0; i < pairs; i++) {
        scratch->values.floats[2 * i] = scratch->firsts.floats[i];
        scratch->values.floats[2 * i + 1] = scratch->seconds.floats[i];
    }
}

static void double_pairs(normal_scratch *scratch, size_t pairs, vf64 mean, vf64 std)
{
    double *firsts = scratch->firsts.doubles, *seconds = scratch->seconds.doubles;
    FOR_EACH_VECTOR (i, pairs) {
        vu64 front, back;
        u64_load_groups(scratch->values.words + 4 * i, 4, &front, &back);
        f64_store(firsts + i, f64_sqrt(finish_log_times(start_log(unit_of_pair(front)), -2)));
        f64_store(seconds + i, f64_times(unit_of_pair(back), 2));
    }
    FOR_EACH_VECTOR (i, pairs) {
        const vf64 radius = f64_load(firsts + i);
        const direction angle = f64_sincospi(f64_load(seconds + i));
        f64_store(firsts + i, f64_fma(f64_mul(angle.sine, radius), std, mean));
        f64_store(seconds + i, f64_fma(f64_mul(angle.cosine, radius), std, mean));
    }
    for (size_t i = 0; i < pairs; i++) {
        scratch->values.doubles[2 * i] = scratch->firsts.doubles[i];
        scratch->values.doubles[2 * i + 1] = scratch->seconds.doubles[i];
    }
}

static void transform(const philox_job *job, groups *values, size_t pairs, size_t size)
{
    const double mean = job->arguments[MEAN].real, std = job->arguments[STD].real;
    const size_t padded = (pairs + F32_LANES - 1) / F32_LANES * F32_LANES;
    memset(values->bytes + 2 * size * pairs, 0, 2 * size * (padded - pairs));
    if (size == sizeof(double)) {
        double_pairs(job->scratch, pairs, f64_splat(mean), f64_splat(std));
    } else {
        float_pairs(job->scratch, padded, f32_splat((float)mean), f32_splat((float)std));
    }
}

static void fill(const philox_job *job) { fill_groups(job, transform); }

/* An infinite one could give a NaN, and CPUs differ in those. */
static bool fit_the_working_type(const philox_job *job)
{
    const double largest = job->type == PHILOX_FLOAT64 ? DBL_MAX : FLT_MAX;
    return fabs(job->arguments[MEAN].real) <= largest && job->arguments[STD].real <= largest;
}

SAMPLER(torch_normal) = {
    .name = "torch_normal",
    .parameters = {[MEAN] = {"mean", FINITE, 0.5}, [STD] = {"std", FINITE_NOT_NEGATIVE, 2}},
    .rules = {{"mean and std must fit float32, in which a GPU computes %s values",
               fit_the_working_type,
               {[MEAN] = PHILOX_LOWER, [STD] = PHILOX_LOWER}}},
    .loops = {{PHILOX_FLOAT32, 1, fill, COST(1, 0.5)},
              {PHILOX_FLOAT64, 2, fill, COST(2, 1.5)},
              {PHILOX_FLOAT16, 1, fill, COST(1, 0.6)},
              {PHILOX_BFLOAT16, 1, fill, COST(1, 0.6)}},
    .spending = PHILOX_IN_GROUPS,
    .scalars_only = true,
    .scratch_bytes = sizeof(normal_scratch),
};
