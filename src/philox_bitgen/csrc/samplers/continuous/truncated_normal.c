/* The truncated normal by its inverse distribution function: one rank for each value. */
#include "families/normal/shared.h"
#include "families/normal/varying32.h"
#include "frames/rules.h"

typedef struct {
    bool varies, two_sigma;
    philox_type type;
    shared_plan shared;
} normal_plan;

typedef struct {
    CACHE_ALIGNED uint32_t words[2 * TILE_VALUES];
    varying32_work varying;
    CACHE_ALIGNED float halves[TILE_VALUES]; /* before they are narrowed */
} normal_scratch;
#define ONE_VALUE_SCRATCH normal_scratch

/* With neither bound, they are loc -+ 2 scale. */
static bool is_two_sigma(const philox_job *job)
{
    return !job->arguments[LOW].given && !job->arguments[HIGH].given;
}

INLINE distribution shared_distribution(const philox_job *job)
{
    const philox_argument *given = job->arguments;
    return (distribution){f64_splat(given[LOC].real), f64_splat(given[SCALE].real),
                          f64_splat(given[LOW].real), f64_splat(given[HIGH].real)};
}

INLINE void normal_tile(const normal_plan *plan, philox_type type, const tile *tile, void *out)
{
    normal_scratch *scratch = tile->scratch;
    if (TILE_VALUES == 1 || !plan->varies) {
        shared_tile(&plan->shared, type, tile->words, out, tile->count, scratch->varying.wide.rows);
    } else if (type == PHILOX_FLOAT64) {
        varying_tile(&scratch->varying.wide, *tile, plan->two_sigma, type, out);
    } else {
        varying32_tile(&scratch->varying, *tile, plan->two_sigma, type, out);
    }
}

static void doubles(const void *plan, const tile *tile)
{
    normal_tile(plan, PHILOX_FLOAT64, tile, tile->out);
}

static void floats(const void *plan, const tile *tile)
{
    normal_tile(plan, PHILOX_FLOAT32, tile, tile->out);
}

static void halves(const void *plan, const tile *tile)
{
    normal_scratch *scratch = tile->scratch;
    const philox_type type =
        ((const normal_plan *)plan)->type == PHILOX_FLOAT16 ? PHILOX_FLOAT16 : PHILOX_BFLOAT16;
    normal_tile(plan, type, tile, scratch->halves);
    store_narrowed(tile->out, scratch->halves, tile->count, type);
}

static void fill(const philox_job *job, tile_transform *transform)
{
    normal_plan plan;
    plan.type = job->type;
    plan.varies = any_varies(job, PARAMETERS);
    plan.two_sigma = is_two_sigma(job);
    if (!plan.varies) {
        const distribution normal = shared_distribution(job);
        plan_shared(&normal, plan.two_sigma, job->type, &plan.shared);
    }
    uint32_t *words = ((normal_scratch *)job->scratch)->words;
    const size_t most = plan.varies ? TILE_VALUES : SHORT_TILE_VALUES;
    transform_tiles_through(words, most, job, PARAMETERS, transform, &plan);
}

static void fill_doubles(const philox_job *job) { fill(job, doubles); }
static void fill_floats(const philox_job *job) { fill(job, floats); }
static void fill_halves(const philox_job *job) { fill(job, halves); }

static double cost_of_method(const philox_job *job)
{
    static const double ns[] = {
        [CENTRAL32] = 0.55, [CENTRAL] = 1.6, [TAIL] = 6.5, [NARROW] = 2.5, [POINT] = 0};
    if (any_varies(job, PARAMETERS)) {
        return COST(0, job->type == PHILOX_FLOAT64 ? 5.5 : 3.5);
    }
    const distribution normal = shared_distribution(job);
    const range sigmas = bounds_in_sigmas(normal, is_two_sigma(job));
    return COST(0, ns[choose_method(normal, sigmas, job->type)]);
}

static bool bounds_hold_a_value(const philox_job *job)
{
    return no_pair_is(holding_no_value, job, LOW, HIGH);
}

SAMPLER(truncated_normal) = {
    .name = "truncated_normal",
    .quantile = ITSELF,
    .parameters = {[LOC] = {"loc", FINITE, 0.3},
                   [SCALE] = {"scale", FINITE_NOT_NEGATIVE, 1},
                   [LOW] = {"low", NOT_NAN, -1, .optional = true, .absent = -INFINITY},
                   [HIGH] = {"high", NOT_NAN, 2, .optional = true, .absent = INFINITY}},
    .rules = {{"low must not be above high, and they must have a finite %s between them",
               bounds_hold_a_value,
               {[LOW] = PHILOX_LOWER, [HIGH] = PHILOX_UPPER}}},
    .loops = {{PHILOX_FLOAT64, 2, fill_doubles, COST(2, 0)},
              {PHILOX_FLOAT32, 1, fill_floats, COST(1, 0)},
              {PHILOX_FLOAT16, 1, fill_halves, COST(1, 0)},
              {PHILOX_BFLOAT16, 1, fill_halves, COST(1, 0)}},
    .scratch_bytes = sizeof(normal_scratch),
    .extra_cost = cost_of_method,
};
