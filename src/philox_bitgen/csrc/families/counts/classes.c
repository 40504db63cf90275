/* The table has a key for each cumulative chance F. Below 1/2 it is the bits of F, and from there
 * on it is FULL_KEY less the bits of 1 - F. So keys rise with F, and keep its digits at both ends.
 */
#include "families/counts/classes.h"

#include "families/counts/sums.h"
#include "families/fractions.h"

/* Twice the bits of 1/2. */
#define FULL_KEY UINT64_C(0x7FC0000000000000)
/* A guide pays if it has this many values to serve for each entry. */
#define VALUES_PER_ENTRY 4
/* Each doubling of a list beyond the guide adds a step to a search, and beyond this a wait for
 * memory. */
#define CACHED_CLASSES (1 << 18)
#define STEP_NS 1.3
#define MISS_NS 7
/* Enough for their waits to overlap. They all take as many steps as the longest. */
#define SEARCHES_TOGETHER 64

typedef struct {
    const double *lists;
    size_t length;
    const size_t *guide; /* the class at each multiple of 2^-bits, or NULL */
    int bits;
} class_plan;

void tabulate_classes(double *weights, size_t length, double total)
{
    const double scale = 1 / total;
    size_t median = 0;
    for (running_sum below = {0, 0};; median++) {
        add_weight(&below, weights[median]);
        const double chance = total_of(below) * scale;
        if (chance >= 0.5) {
            break;
        }
        weights[median] = fabs(chance);
    }
    running_sum above = {0, 0};
    for (size_t i = length; i-- > median;) {
        const double chance = total_of(above) * scale;
        add_weight(&above, weights[i]);
        write_u64(weights + i, FULL_KEY - bits_of(chance < 0.5 ? chance : 0.5));
    }
}

/* The first class from `first` to `last` whose key reaches this one. The last does. */
INLINE size_t search(const double *keys, size_t first, size_t last, uint64_t key)
{
    for (size_t left = last - first + 1; left > 1;) {
        const size_t half = left / 2;
        first += read_u64(keys + first + half - 1) < key ? half : 0;
        left -= half;
    }
    return first;
}

/* Each entry is searched for between two that are known. */
static void build_guide(size_t *guide, int bits, const double *keys, size_t length)
{
    const size_t entries = (size_t)1 << bits;
    const double width = 1 / (double)entries;
    guide[0] = 0;
    guide[entries] = length - 1;
    for (size_t reach = entries / 2; reach > 0; reach /= 2) {
        for (size_t i = reach; i < entries; i += 2 * reach) {
            const double u = (double)i * width;
            const uint64_t key = u < 0.5 ? bits_of(u) : FULL_KEY - bits_of(1 - u);
            guide[i] = search(keys, guide[i - reach], guide[i + reach], key);
        }
    }
}

INLINE const size_t *guide_entry(class_plan plan, const uint32_t *words, size_t index)
{
    return plan.guide + (words[2 * index + 1] >> (32 - plan.bits));
}

/* Move each of `firsts` on to the first key that reaches the one sought, which is among the `left`
 * from there. A search's next read waits for its last, so all take each step together. */
static void search_together(const double *keys, double *firsts, const double *sought, size_t count,
                            size_t left)
{
    while (left > 1) {
        const size_t half = left / 2;
        left -= half;
        for (size_t i = 0; i < count; i++) {
            uint64_t first = read_u64(firsts + i);
            first +=
                half & (0 - (size_t)(read_u64(keys + first + half - 1) < read_u64(sought + i)));
            write_u64(firsts + i, first);
            prefetch_at(keys, (first + left / 2 - 1) * sizeof keys[0]);
        }
    }
}

/* For a list with several classes to each entry of the guide. */
static void search_long_list(real_tile tile, class_plan plan)
{
    for (size_t start = 0; start < tile.count; start += SEARCHES_TOGETHER) {
        const size_t count = smaller(tile.count - start, SEARCHES_TOGETHER);
        double *firsts = tile.rows[1]; /* not the results, which another thread could change */
        size_t widest = 1;
        for (size_t i = 0; i < count; i++) {
            const size_t *entry = guide_entry(plan, tile.words, start + i);
            write_u64(firsts + i, entry[0]);
            widest = entry[1] - entry[0] < widest ? widest : entry[1] - entry[0] + 1;
        }
        for (size_t i = 0; i < count; i++) {
            write_u64(firsts + i, smaller(read_u64(firsts + i), plan.length - widest));
        }
        search_together(plan.lists, firsts, tile.rows[0] + start, count, widest);
        memcpy(tile.results + start, firsts, count * sizeof firsts[0]);
    }
}

static void search_short_list(real_tile tile, class_plan plan)
{
    for (size_t i = 0; i < tile.count; i++) {
        const uint64_t key = read_u64(tile.rows[0] + i);
        const size_t *entry = guide_entry(plan, tile.words, i);
        size_t found = entry[0] + (read_u64(plan.lists + entry[0]) < key);
        if (read_u64(plan.lists + found) < key) {
            found = search(plan.lists, found + 1, entry[1], key);
        }
        write_u64(tile.results + i, found);
    }
}

static void class_kernel(real_tile tile, const void *any_plan)
{
    const class_plan plan = *(const class_plan *)any_plan;
    FOR_EACH_VECTOR (i, tile.count) {
        const fraction u = load_fraction(&tile, i);
        const vu64 upper = u64_sub(u64_splat(FULL_KEY), f64_to_bits(mass_above(u)));
        f64_store(tile.rows[0] + i,
                  f64_select(f64_below(u.head, 0.5), mass_below(u), f64_from_bits(upper)));
    }
    if (plan.guide) {
        (plan.length >> plan.bits >= 4 ? search_long_list : search_short_list)(tile, plan);
        return;
    }
    const column numbers = tile.columns[0];
    for (size_t i = 0; i < tile.count; i++) {
        const double *keys =
            plan.lists + (size_t)(int64_t)numbers.values[i & numbers.index_mask] * plan.length;
        write_u64(tile.results + i, search(keys, 0, plan.length - 1, read_u64(tile.rows[0] + i)));
    }
}

double search_cost(const philox_job *job)
{
    double cost = STEP_NS;
    for (size_t left = job->arguments[0].length; left > 1 << MOST_GUIDE_BITS; left /= 2) {
        cost += left > CACHED_CLASSES ? MISS_NS : STEP_NS;
    }
    return cost;
}

void fill_classes(const philox_job *job)
{
    const philox_argument *list = job->arguments;
    class_plan plan = {list->lists, list->length};
    while (plan.bits < MOST_GUIDE_BITS &&
           (size_t)VALUES_PER_ENTRY << (plan.bits + 1) <= job->count) {
        plan.bits++;
    }
    if (!list->varies && plan.bits > 0) {
        size_t *guide = ((class_scratch *)job->scratch)->guide;
        plan.lists += (size_t)list->real * plan.length;
        build_guide(guide, plan.bits, plan.lists, plan.length);
        plan.guide = guide;
    }
    fill_counts(job, &(count_method){1, class_kernel}, &plan);
}
