#include "families/counts/table.h"

#define GUIDE_SHIFT (32 - GUIDE_BITS)
/* Marks a guide entry whose words are not all well between the same two steps. */
#define MIXED 0x8000
/* In top words. It is twenty times what a kernel or the table may be off by. */
#define MARGIN 1

#ifdef U16_LANES
/* A run of steps, cut to their top 16 bits, that is short enough to search in registers. */
typedef struct {
    uint16_t passed[2 * U16_TABLE_LENGTH]; /* above this, a word is well past the step */
    uint16_t short_of[U16_TABLE_LENGTH];   /* below this, it is well short of it */
    size_t first;                          /* the first step's place; 0 if no run would do */
} step_window;
#endif

typedef struct {
    const table_scratch *table;
    uint64_t origin; /* the value of place 0 */
#ifdef U16_LANES
    step_window window;
#endif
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

INLINE size_t place_of(const table_scratch *table, int64_t top, bool *is_beside_step)
{
    size_t place = table->guide[top >> GUIDE_SHIFT];
    if (UNLIKELY(place & MIXED)) {
        for (place -= MIXED; top > table->steps[place] + MARGIN; place++) {
        }
        *is_beside_step |= top >= table->steps[place] - MARGIN;
    }
    return place;
}

#ifdef U16_LANES

INLINE uint16_t top_half(int64_t top)
{
    return (uint16_t)(top < 0 ? 0 : smaller((size_t)top, UINT32_MAX) >> 16);
}

static void open_window(step_window *window, const int64_t *steps, table_span span)
{
    const int64_t little = INT64_C(1) << 22; /* a chance that may be left out on each side */
    size_t first = span.first - 1;
    while (steps[first + 1] < little) {
        first++;
    }
    const size_t last = smaller(first + U16_TABLE_LENGTH - 1, span.last);
    window->first = steps[last] > UINT32_MAX - little ? first : 0;
    memset(window->passed, 0xFF, sizeof window->passed);
    memset(window->short_of, 0, sizeof window->short_of);
    for (size_t place = first; place <= last; place++) {
        window->passed[place - first] = top_half(steps[place] + MARGIN);
        /* Below the first step, there are others. */
        window->short_of[place - first] = place == first ? 0 : top_half(steps[place] - MARGIN);
    }
}

INLINE void search_bunch(real_tile tile, const table_plan *plan, bool *is_beside_step, size_t index,
                         int vectors)
{
    const step_window *window = &plan->window;
    vu16 tops[BUNCH], found[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        tops[v] = u16_load_tops(tile.words + 2 * (index + v * U16_LANES));
        found[v] = u16_splat(0);
    }
    NO_UNROLL
    for (uint16_t reach = U16_TABLE_LENGTH / 2; reach > 0; reach /= 2) {
        FOR_EACH_IN_BUNCH (v, vectors) {
            const vu16 step = u16_look_up(window->passed + reach - 1, found[v]);
            found[v] = u16_add_where(u16_less(step, tops[v]), found[v], u16_splat(reach));
        }
    }
    const vu64 origin = u64_splat(plan->origin + window->first);
    FOR_EACH_IN_BUNCH (v, vectors) {
        const size_t start = index + v * U16_LANES;
        uint16_t places[U16_LANES];
        u16_store(places, found[v]);
        UNROLL
        FOR_EACH_VECTOR (i, U16_LANES) {
            store_u64s(tile.results + start + i, u64_add(origin, u64_load_halves(places + i)));
        }
        uint32_t unsure = ~u16_less(tops[v], u16_look_up(window->short_of, found[v]));
        for (; UNLIKELY(unsure != 0); unsure &= unsure - 1) {
            const size_t i = start + lowest_set_bit(unsure);
            const size_t place = place_of(plan->table, tile.words[2 * i + 1], is_beside_step);
            write_u64(tile.results + i, plan->origin + place);
        }
    }
}

#endif

static bool look_up(real_tile tile, const void *any_plan)
{
    const table_plan *plan = any_plan;
    const table_scratch *table = plan->table;
    const uint64_t origin = plan->origin;
    bool is_beside_step = false;
    size_t start = 0;
#ifdef U16_LANES
    if (plan->window.first != 0) {
        start = tile.count - tile.count % U16_LANES;
        IN_BUNCHES(start, U16_LANES, search_bunch, tile, plan, &is_beside_step);
    }
#endif
    for (; start < tile.count; start += F32_LANES) {
        UNROLL
        for (size_t lane = 0; lane < F32_LANES; lane++) {
            const size_t i = start + lane;
            write_u64(tile.results + i,
                      origin + place_of(table, tile.words[2 * i + 1], &is_beside_step));
        }
    }
    return !is_beside_step;
}

void fill_from_weights(const philox_job *job, const count_method *method, table_span span)
{
    table_scratch *table = job->scratch;
    place_steps(table, span);
    build_guide(table, span);
    table_plan plan = {table, span.middle - TABLE_MIDDLE};
#ifdef U16_LANES
    open_window(&plan.window, table->steps, span);
#endif
    fill_counts(job, &(count_method){method->parameters, method->kernel, .shortcut = look_up},
                &plan);
}
