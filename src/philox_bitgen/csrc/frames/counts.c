#include "frames/counts.h"

typedef struct {
    const philox_job *job;
    const count_method *method;
    const void *plan;
} count_plan;

INLINE void narrow(const double *results, void *out, size_t count, size_t size, uint64_t limit)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t integer = read_u64(results + i), kept = integer < limit ? integer : limit;
        if (size == 4) {
            ((uint32_t *)out)[i] = (uint32_t)kept;
        } else if (size == 2) {
            ((uint16_t *)out)[i] = (uint16_t)kept;
        } else {
            ((uint8_t *)out)[i] = (uint8_t)kept;
        }
    }
}

/* Only a tile without array parameters is long, so no column has to move along. */
static void run_in_parts(const count_plan *plan, real_tile whole)
{
    for (size_t start = 0; start < whole.count; start += TILE_VALUES) {
        real_tile part = whole;
        part.words += start * whole.width;
        part.results += start;
        part.count = smaller(whole.count - start, TILE_VALUES);
        plan->method->kernel(part, plan->plan);
    }
}

INLINE void count_transform(const void *any_plan, const tile *tile)
{
    const count_plan *plan = any_plan;
    const size_t size = philox_size_of(plan->job->type);
    real_scratch *scratch = tile->scratch;
    real_tile real = {
        .words = tile->words,
        .width = plan->job->words,
        .count = tile->count,
        .type = plan->job->type,
        .rows = scratch->rows,
        .retries = &scratch->retries,
        .results = size == 8 ? tile->out : scratch->results,
    };
    for (int parameter = 0; parameter < plan->method->parameters; parameter++) {
        real.columns[parameter] = tile->columns[parameter];
    }
    if (TILE_VALUES == 1 || !plan->method->shortcut) {
        plan->method->kernel(real, plan->plan);
    } else if (!plan->method->shortcut(real, plan->plan)) {
        run_in_parts(plan, real);
    }

    if (size == 4 && !plan->method->wraps) {
        narrow(real.results, tile->out, tile->count, 4, INT32_MAX);
    } else if (size == 4) {
        narrow(real.results, tile->out, tile->count, 4, UINT64_MAX);
    } else if (size == 2) {
        narrow(real.results, tile->out, tile->count, 2, UINT64_MAX);
    } else if (size == 1) {
        narrow(real.results, tile->out, tile->count, 1, UINT64_MAX);
    }
}

void fill_counts(const philox_job *job, const count_method *method, const void *plan)
{
    real_scratch *scratch = job->scratch;
    const count_plan whole_plan = {job, method, plan};
    const bool streams =
        method->shortcut && philox_size_of(job->type) == 8 && !any_varies(job, method->parameters);
    transform_tiles_through(scratch->words, streams ? LONG_TILE_VALUES : TILE_VALUES, job,
                            method->parameters, count_transform, &whole_plan);
}
