/* What the two samplers of laws share: their kernel, and the rule for their bounds. */
#ifndef PHILOX_LAWS_DRAWS_H
#define PHILOX_LAWS_DRAWS_H

#include "families/laws/intervals.h"
#include "families/laws/quantiles.h"

typedef struct {
    quantile_work quantiles;
    CACHE_ALIGNED uint32_t words[2 * TILE_VALUES];
    real_row values, slivers;
    law_interval interval;
    CACHE_ALIGNED float halves[TILE_VALUES]; /* before they are narrowed */
} law_scratch;
#define ONE_VALUE_SCRATCH law_scratch

#define fill_from_laws BACKEND_SYMBOL(fill_from_laws)
SHARED void fill_from_laws(const philox_job *job);

#define law_cost BACKEND_SYMBOL(law_cost)
SHARED double law_cost(const philox_job *job);

#define bounds_hold_mass BACKEND_SYMBOL(bounds_hold_mass)
SHARED bool bounds_hold_mass(const philox_job *job);

#define bounds_surely_hold_mass BACKEND_SYMBOL(bounds_surely_hold_mass)
SHARED bool bounds_surely_hold_mass(const philox_job *job, const philox_extremes *extremes);

#define LAW_PARAMETERS                                                                             \
    [LAW] = {"law", FINITE_NOT_NEGATIVE, .form = PHILOX_LAW}, [LOW] = {"low", NOT_NAN, 0.5},       \
    [HIGH] = {"high", NOT_NAN, 6}

#define BOUNDS_HOLD_MASS(...)                                                                      \
    {"the law has too little mass from low to high; if its source has any, build the law with "    \
     "those bounds",                                                                               \
     bounds_hold_mass,                                                                             \
     {__VA_ARGS__},                                                                                \
     .surely_holds = bounds_surely_hold_mass}

INLINE bool has_no_bounds(const philox_job *job)
{
    const philox_argument *low = job->arguments + LOW, *high = job->arguments + HIGH;
    return !low->varies && low->real == -INFINITY && !high->varies && high->real == INFINITY;
}

INLINE bool is_discrete_job(const philox_job *job)
{
    return job->type == PHILOX_INT64 || job->type == PHILOX_INT32;
}

INLINE int parameters_of(const philox_job *job) { return is_discrete_job(job) ? LOC : SCALE + 1; }

INLINE law_columns columns_of(const philox_job *job, const column *given)
{
    static const double zeros[8], ones[8] = {1, 1, 1, 1, 1, 1, 1, 1};
    return (law_columns){{job->arguments[LAW].laws, given[LAW]},
                         given[LOW],
                         given[HIGH],
                         is_discrete_job(job) ? column_like(zeros, 0) : given[LOC],
                         is_discrete_job(job) ? column_like(ones, 0) : given[SCALE]};
}

#endif
