#include "frames/floats.h"

typedef struct {
    const philox_job *job;
    const quantile_method *method;
} float_plan;

/* Run the float32 kernel on the scratch's columns. */
static void draw_floats(const float_plan *plan, const tile *tile, size_t index_mask, void *out)
{
    real_scratch *scratch = tile->scratch;
    const philox_type type = plan->job->type;
    float *results = type == PHILOX_FLOAT32 ? out : scratch->floats;
    plan->method->kernel((float_tile){tile->words,
                                      {scratch->float_columns[0], scratch->float_columns[1]},
                                      index_mask,
                                      scratch->float_columns[2],
                                      tile->count,
                                      results});
    if (type == PHILOX_FLOAT16) {
        const vf32 largest = f32_splat((float)largest_finite(type));
        FOR_EACH_VECTOR32 (i, tile->count) {
            const vf32 x = f32_max(f32_load(results + i), f32_negate(largest));
            f32_store_halves((uint16_t *)out + i, f32_min(x, largest));
        }
    } else if (type == PHILOX_BFLOAT16) {
        store_narrowed(out, results, tile->count, type);
    }
}

static void shared_transform(const void *plan, const tile *tile)
{
    draw_floats(plan, tile, 0, tile->out);
}

/* Draw the listed lanes again in float64. A quantile has no retries, so their buffers are free. */
RARELY_CALLED void redraw_lanes(const float_plan *plan, const tile *whole, uint16_t *list,
                                size_t length)
{
    retry_work *spare = &((real_scratch *)whole->scratch)->retries;
    union {
        float floats[TILE_VALUES];
        uint16_t halves[TILE_VALUES];
    } drawn;
    const real_method *method = &plan->method->doubles;
    tile packed =
        pack_tile(whole, method->parameters, 1, list, length, spare->blocks, spare->gathered);
    packed.out = &drawn;
    transform_reals(plan->job, method, &packed);
    if (plan->job->type == PHILOX_FLOAT32) {
        unpack_results(whole->out, list, length, &drawn, sizeof drawn.floats[0]);
    } else {
        unpack_results(whole->out, list, length, &drawn, sizeof drawn.halves[0]);
    }
}

static void varying_transform(const void *any_plan, const tile *tile)
{
    static const double zeros[F64_LANES] = {0};
    const float_plan *plan = any_plan;
    const quantile_method method = *plan->method;
    real_scratch *scratch = tile->scratch;
    const column firsts = tile->columns[0];
    const column seconds = method.doubles.parameters > 1 ? tile->columns[1] : column_like(zeros, 0);
    const size_t count = tile->count;
    lane_marks unsuited;
    FOR_EACH_VECTOR (i, count) {
        const vf64 first = load_column(firsts, i), second = load_column(seconds, i);
        f64_store_floats(scratch->float_columns[0] + i, first);
        f64_store_floats(scratch->float_columns[1] + i, second);
        mark_lanes(&unsuited, i, ~mask_bits(method.suits(first, second)) & ALL_LANES);
    }
    uint16_t list[TILE_VALUES];
    const size_t length = list_marked(&unsuited, count, list);
    if (length == count) {
        transform_reals(plan->job, &method.doubles, tile);
        return;
    }
    draw_floats(plan, tile, SIZE_MAX, tile->out);
    if (length > 0) {
        redraw_lanes(plan, tile, list, length);
    }
}

/* If the job's scalars suit float32, leave them in the scratch's columns. */
static bool take_scalars(const philox_job *job, const quantile_method *method)
{
    real_scratch *scratch = job->scratch;
    double given[2];
    for (int i = 0; i < 2; i++) {
        given[i] = i < method->doubles.parameters ? job->arguments[i].real : 0;
        f32_store(scratch->float_columns[i], f32_splat((float)given[i]));
    }
    return !method->suits || mask_all(method->suits(f64_splat(given[0]), f64_splat(given[1])));
}

void fill_quantiles(const philox_job *job, const quantile_method *method)
{
    real_scratch *scratch = job->scratch;
    const float_plan plan = {job, method};
    const int parameters = method->doubles.parameters;
    const bool varies = any_varies(job, parameters);
    if (job->type == PHILOX_FLOAT64 || !(varies || take_scalars(job, method))) {
        fill_reals(job, &method->doubles);
    } else if (varies) {
        transform_tiles_through(scratch->words, TILE_VALUES, job, parameters, varying_transform,
                                &plan);
    } else {
        const size_t most = job->type == PHILOX_FLOAT32 ? LONG_TILE_VALUES : TILE_VALUES;
        transform_tiles_through(scratch->words, most, job, 0, shared_transform, &plan);
    }
}
