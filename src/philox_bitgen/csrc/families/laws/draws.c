#include "families/laws/draws.h"

#include "families/fractions.h"
#include "families/laws/rounding.h"
#include "families/laws/slivers.h"
#include "frames/counts.h"

INLINE void ask_without_bounds(const tile *tile, size_t width)
{
    law_scratch *scratch = tile->scratch;
    const uint32_t *words = tile->words;
    const size_t count = tile->count;
    FOR_EACH_VECTOR (i, count) {
        const fraction u = fraction_at(words, width, i);
        ask_at_place(&scratch->quantiles, i, as_chance(mass_below(u), mass_above(u)),
                     f64_to_bits(u.carried_head));
    }
}

INLINE void open_bound(const law_columns *block, bool is_high, law_bound *bound, size_t count,
                       bool is_first)
{
    if (is_first || bound->index_mask != 0) {
        place_bound(block, is_high, bound, count);
        weigh_bound(block, is_high, bound, count);
    }
}

/* Return whether there is any sliver. Their row then has their values, and NaN in other lanes. */
INLINE bool ask_within_bounds(const philox_job *job, const tile *tile, const law_columns *given)
{
    law_scratch *scratch = tile->scratch;
    law_interval *own = &scratch->interval;
    bool has_slivers = false;
    for (size_t start = 0; start < tile->count; start += LAW_BLOCK) {
        const size_t count = smaller(tile->count - start, LAW_BLOCK);
        const law_columns block = columns_from(given, start);
        open_bound(&block, false, &own->low, count, start == 0);
        open_bound(&block, true, &own->high, count, start == 0);
        FOR_EACH_VECTOR (i, count) {
            const fraction u = fraction_at(tile->words, job->words, start + i);
            const interval_chances chances = chances_of(own, i);
            ask_for_quantile(&scratch->quantiles, start + i,
                             chance_within(own, i, chances.mass, mass_below(u), mass_above(u)));
            vf64 x = plain_nan();
            if (!is_discrete_job(job) && UNLIKELY(mask_any(is_sliver(chances)))) {
                sliver found;
                measure_sliver(&block, own, i, &found);
                x = f64_select(is_sliver(chances), value_in_sliver(&found, mass_below(u)), x);
                has_slivers = true;
            }
            f64_store(scratch->slivers + start + i, x);
        }
    }
    return has_slivers;
}

INLINE void store_counts(const tile *tile, philox_type type)
{
    const double *values = ((law_scratch *)tile->scratch)->values;
    void *out = tile->out;
    const size_t count = tile->count;
    FOR_EACH_VECTOR (i, count) {
        const vf64 x = f64_load(values + i);
        if (type == PHILOX_INT64) {
            store_u64s((double *)out + i, to_integer(x));
        } else {
            u64_store_words((uint32_t *)out + i,
                            to_integer(f64_clamp(x, f64_splat(INT32_MIN), f64_splat(INT32_MAX))));
        }
    }
}

INLINE void store_reals(const tile *tile, law_columns given, bool has_slivers, philox_type type)
{
    law_scratch *scratch = tile->scratch;
    const bool has_gaps = given.laws.records->table->has_gaps;
    void *out = philox_size_of(type) == 2 ? scratch->halves : tile->out;
    const size_t count = tile->count;
    const size_t varying = given.low.index_mask | given.high.index_mask;
    const size_t moving =
        given.laws.numbers.index_mask | given.loc.index_mask | given.scale.index_mask;
    range inner, support;
    FOR_EACH_VECTOR (i, count) {
        vf64 x = f64_fma(load_column(given.scale, i), f64_load(scratch->values + i),
                         load_column(given.loc, i));
        if (has_slivers) {
            const vf64 exact = f64_load(scratch->slivers + i);
            x = f64_select(f64_equal(exact, exact), exact, x);
        }
        if (type != PHILOX_FLOAT64) {
            support = i == 0 || moving ? rounded_support(&given, i, type) : support;
            x = f64_clamp(x, support.low, support.high);
            if (has_gaps) {
                const law_columns lanes = columns_from(&given, i);
                x = out_of_gaps(&lanes, x, type);
            }
        }
        if (i == 0 || varying) {
            inner = round_inward(load_column(given.low, i), load_column(given.high, i), type);
        }
        x = before_narrowing(f64_clamp(x, inner.low, inner.high), type);
        if (type == PHILOX_FLOAT64) {
            f64_store((double *)out + i, x);
        } else {
            f64_store_floats((float *)out + i, x);
        }
    }
    if (philox_size_of(type) == 2) {
        store_narrowed(tile->out, scratch->halves, count, type);
    }
}

/* Whether the law's own values are the results. */
INLINE bool is_standard(const philox_job *job)
{
    const philox_argument *loc = job->arguments + LOC, *scale = job->arguments + SCALE;
    return job->type == PHILOX_FLOAT64 && has_no_bounds(job) && !loc->varies && !scale->varies &&
           loc->integer == 0 && scale->real == 1;
}

INLINE void law_transform(const void *plan, const tile *tile)
{
    const philox_job *job = plan;
    law_scratch *scratch = tile->scratch;
    const law_columns given = columns_of(job, tile->columns);
    bool has_slivers = false;
    if (!has_no_bounds(job)) {
        has_slivers = ask_within_bounds(job, tile, &given);
    } else if (job->words == 2) {
        ask_without_bounds(tile, 2);
    } else {
        ask_without_bounds(tile, 1);
    }
    const bool is_final = TILE_VALUES > 1 && is_standard(job);
    find_quantiles(given.laws, &scratch->quantiles, tile->count,
                   is_final ? tile->out : scratch->values);
    if (is_final) {
        return;
    }
    if (job->type == PHILOX_INT64) {
        store_counts(tile, PHILOX_INT64);
    } else if (job->type == PHILOX_INT32) {
        store_counts(tile, PHILOX_INT32);
    } else if (job->type == PHILOX_FLOAT64) {
        store_reals(tile, given, has_slivers, PHILOX_FLOAT64);
    } else if (job->type == PHILOX_FLOAT32) {
        store_reals(tile, given, has_slivers, PHILOX_FLOAT32);
    } else {
        store_reals(tile, given, has_slivers,
                    job->type == PHILOX_FLOAT16 ? PHILOX_FLOAT16 : PHILOX_BFLOAT16);
    }
}

void fill_from_laws(const philox_job *job)
{
    law_scratch *scratch = job->scratch;
    transform_tiles_through(scratch->words, TILE_VALUES, job, parameters_of(job), law_transform,
                            job);
}

double law_cost(const philox_job *job)
{
    double searches = 0;
    for (int bound = LOW; bound <= HIGH; bound++) {
        const philox_argument *given = job->arguments + bound;
        searches +=
            given->varies || (fabs(given->real) <= DBL_MAX && any_varies(job, parameters_of(job)));
    }
    return searches * (4 + COST(0, is_discrete_job(job) ? 0.3 : 1.5));
}
