#include "families/counts/table.h"

#define GUIDE_SHIFT (32 - GUIDE_BITS)
/* Marks a guide entry whose words are not all well between the same two steps. */
#define MIXED 0x8000
/* In top words. It is twenty times what a kernel or the table may be off by. */
#define MARGIN 1

typedef struct {
    const table_scratch *table;
    uint64_t origin; /* the value of place 0 */
    count_kernel *stand_in;
} table_plan;

static void place_steps(table_scratch *table, table_span span)
{
    double total = 0;
    for (size_t place = span.first; place <= span.last; place++) {
        table->weights[place] = total += table->weights[place];
    }
    /* The tail that was left out below has a step too. */
    table->steps[span.first - 1] = 0;
    const double scale = 0x1p32 / total;
    for (size_t place = span.first; place <= span.last; place++) {
        table->steps[place] = (int64_t)(table->weights[place] * scale);
    }
}

static size_t fill_guide(uint16_t *guide, size_t start, int64_t end, size_t entry)
{
    const size_t stop = smaller(end < 0 ? 0 : (size_t)end, 1 << GUIDE_BITS);
    for (size_t i = start; i < stop; i++) {
        guide[i] = (uint16_t)entry;
    }
    return start < stop ? stop : start;
}

static void build_guide(table_scratch *table, table_span span)
{
    const int64_t width = INT64_C(1) << GUIDE_SHIFT;
    size_t done = 0;
    for (size_t place = span.first - 1; place <= span.last; place++) {
        const int64_t step = table->steps[place];
        done = fill_guide(table->guide, done, (step - MARGIN) / width, place);
        done = fill_guide(table->guide, done, (step + MARGIN) / width + 1, place | MIXED);
    }
}

static void look_up(real_tile tile, const void *any_plan)
{
    const table_plan plan = *(const table_plan *)any_plan;
    const table_scratch *table = plan.table;
    bool is_beside_step = false;
    for (size_t start = 0; start < tile.count; start += F32_LANES) {
        UNROLL
        for (size_t lane = 0; lane < F32_LANES; lane++) {
            const int64_t top = tile.words[2 * (start + lane) + 1];
            size_t place = table->guide[top >> GUIDE_SHIFT];
            if (UNLIKELY(place & MIXED)) {
                for (place -= MIXED; top > table->steps[place] + MARGIN; place++) {
                }
                is_beside_step |= top >= table->steps[place] - MARGIN;
            }
            write_u64(tile.results + start + lane, plan.origin + place);
        }
    }
    if (UNLIKELY(is_beside_step)) {
        plan.stand_in(tile, NULL);
    }
}

void fill_from_weights(const philox_job *job, const count_method *method, table_span span)
{
    table_scratch *table = job->scratch;
    place_steps(table, span);
    build_guide(table, span);
    const table_plan plan = {table, span.middle - TABLE_MIDDLE, method->kernel};
    fill_counts(job, &(count_method){method->parameters, look_up}, &plan);
}
