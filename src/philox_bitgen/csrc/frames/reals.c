#include "frames/reals.h"

typedef struct {
    const philox_job *job;
    const real_method *method;
    bool is_bounded;
} real_plan;

/* Whether all parameters are known to be far from overflow, and from a pole at 0. */
INLINE bool is_bounded_job(const philox_job *job, const real_method *method)
{
    bool all = TILE_VALUES > 1 && !method->unbounded_at_zero;
    for (int parameter = 0; parameter < method->parameters; parameter++) {
        const philox_argument *given = job->arguments + parameter;
        all &= given->varies ? given->is_bounded : fabs(given->real) <= PHILOX_BOUND;
    }
    return all;
}

/* Whether every result of a tile is finite once it has saturated. */
INLINE bool is_ordinary(const real_method *method, const tile *tile)
{
    vmask ordinary = f64_is(f64_splat(0), 0);
    for (int parameter = 0; parameter < method->parameters; parameter++) {
        const column given = tile->columns[parameter];
        FOR_EACH_VECTOR (i, distinct_values(given, tile->count)) {
            const vf64 size = f64_abs(load_column(given, i));
            ordinary = mask_and(ordinary, f64_below(size, INFINITY));
            if (method->unbounded_at_zero >> parameter & 1) {
                ordinary = mask_and(ordinary, f64_above(size, 0));
            }
        }
    }
    return mask_all(ordinary);
}

/* Give `rounded` the infinities and NaNs that the parameters call for. */
INLINE vf64 with_special_values(const real_method *method, const tile *tile, size_t index,
                                vf64 exact, vf64 rounded)
{
    vmask ordered = f64_equal(exact, exact), unbounded = f64_is(f64_splat(0), 1);
    for (int parameter = 0; parameter < method->parameters; parameter++) {
        const vf64 size = f64_abs(load_column(tile->columns[parameter], index));
        ordered = mask_and(ordered, f64_equal(size, size));
        if (method->unbounded_at_infinity >> parameter & 1) {
            unbounded = mask_or(unbounded, f64_is(size, INFINITY));
        }
        if (method->unbounded_at_zero >> parameter & 1) {
            unbounded = mask_or(unbounded, f64_is(size, 0));
        }
    }
    const vmask infinite = mask_and(unbounded, f64_is(f64_abs(exact), INFINITY));
    return f64_select(ordered, f64_select(infinite, exact, rounded), plain_nan());
}

INLINE void finish(const real_method *method, const tile *tile, philox_type type, bool ordinary)
{
    real_scratch *scratch = tile->scratch;
    void *out = philox_size_of(type) == 2 ? scratch->floats : tile->out;
    const size_t count = tile->count;
    FOR_EACH_VECTOR (i, count) {
        const vf64 exact = f64_load(scratch->results + i);
        vf64 x =
            before_narrowing(ordinary ? exact : f64_saturate(exact, largest_finite(type)), type);
        x = ordinary ? x : with_special_values(method, tile, i, exact, x);
        if (type == PHILOX_FLOAT64) {
            f64_store((double *)out + i, x);
        } else {
            f64_store_floats((float *)out + i, x);
        }
    }
    if (philox_size_of(type) == 2) {
        store_narrowed(tile->out, scratch->floats, count, type);
    }
}

INLINE void real_transform(const void *any_plan, const tile *tile)
{
    const real_plan *plan = any_plan;
    const real_method *method = plan->method;
    const philox_type type = plan->job->type;
    real_scratch *scratch = tile->scratch;
    const bool ordinary = plan->is_bounded || is_ordinary(method, tile);
    const double standard = given_standard(plan->job);

    /* Storing in a kernel's pass hides the cache misses of a large `out` behind arithmetic. One
     * value stays in a register only if it has one place to go. */
    const bool is_direct = TILE_VALUES > 1 && ordinary && type == PHILOX_FLOAT64;
    real_tile real = {
        .words = tile->words,
        .width = plan->job->words,
        .count = tile->count,
        .type = type,
        .rows = scratch->rows,
        .retries = &scratch->retries,
        .results = is_direct ? tile->out : scratch->results,
        .limit = largest_finite(type),
        .is_given_standard = standard == standard,
        .standard = standard,
        .saturates = ordinary && !(plan->is_bounded && method->is_tame && type == PHILOX_FLOAT64),
    };
    for (int parameter = 0; parameter < method->parameters; parameter++) {
        real.columns[parameter] = tile->columns[parameter];
    }
    method->kernel(real);

    if (!ordinary) {
        finish(method, tile, type, false);
    } else if (type == PHILOX_FLOAT64 && !is_direct) {
        finish(method, tile, PHILOX_FLOAT64, true);
    } else if (type == PHILOX_FLOAT32) {
        finish(method, tile, PHILOX_FLOAT32, true);
    } else if (type == PHILOX_FLOAT16) {
        finish(method, tile, PHILOX_FLOAT16, true);
    } else if (type == PHILOX_BFLOAT16) {
        finish(method, tile, PHILOX_BFLOAT16, true);
    }
}

void transform_reals(const philox_job *job, const real_method *method, const tile *tile)
{
    real_transform(&(real_plan){job, method, is_bounded_job(job, method)}, tile);
}

void fill_reals(const philox_job *job, const real_method *method)
{
    real_scratch *scratch = job->scratch;
    const real_plan plan = {job, method, is_bounded_job(job, method)};
    const bool streams = method->streams && plan.is_bounded && job->type == PHILOX_FLOAT64 &&
                         !any_varies(job, method->parameters);
    transform_tiles_through(scratch->words, streams ? LONG_TILE_VALUES : TILE_VALUES, job,
                            method->parameters, real_transform, &plan);
}
