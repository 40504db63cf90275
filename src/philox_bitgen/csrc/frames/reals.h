/* The frame of a continuous distribution. Its kernel works in float64 whatever the result's type,
 * and need only survive a NaN. The frame saturates, rounds to the type, and puts in the NaNs. */
#ifndef PHILOX_REALS_H
#define PHILOX_REALS_H

#include "frames/retries.h"
#include "math/formats.h"

#define REAL_ROWS 10

typedef struct {
    CACHE_ALIGNED uint32_t words[PHILOX_MOST_VALUE_WORDS * TILE_VALUES];
    real_row results, rows[REAL_ROWS];
    CACHE_ALIGNED float floats[TILE_VALUES], float_columns[3][TILE_VALUES];
    retry_work retries;
} real_scratch;

/* Kernels take it by value, so that the compiler knows that no store changes it. */
typedef struct {
    const uint32_t *words;
    size_t width; /* words for each value */
    column columns[PHILOX_MOST_PARAMETERS];
    size_t count;
    philox_type type;
    bool saturates; /* at `limit` */
    real_row *rows; /* REAL_ROWS of them, for the kernel's passes */
    retry_work *retries;
    double *results; /* may be the words or a column: see put_result */
    double limit;
    bool is_given_standard; /* see has_standard */
    double standard;
} real_tile;

typedef struct {
    int parameters;
    void (*kernel)(real_tile tile);
    /* A result saturates unless its true value is infinite. That takes an infinite or a zero value
     * of one of these parameters, with a bit for each. */
    unsigned unbounded_at_infinity, unbounded_at_zero;
    /* No float64 result is near overflow, if the parameters are within PHILOX_BOUND of 0. */
    bool is_tame;
    /* With scalar parameters, the kernel takes a long tile. So it has one pass, or STAGGERED ones
     * that reach the rows through `slot`. */
    bool streams;
} real_method;

#define fill_reals BACKEND_SYMBOL(fill_reals)
SHARED void fill_reals(const philox_job *job, const real_method *method);

#define transform_reals BACKEND_SYMBOL(transform_reals)
/* The same for one tile. */
SHARED void transform_reals(const philox_job *job, const real_method *method, const tile *tile);

/* Whether a one-value form was given the standard value that its descriptor names. */
INLINE bool has_standard(const real_tile *tile)
{
    return TILE_VALUES == 1 && tile->is_given_standard;
}

/* Rows are rings, since staggered passes need only their last few vectors. */
INLINE double *slot(double *row, size_t index) { return row + index % TILE_VALUES; }

/* Call it after the last use of these lanes' words and parameters. */
INLINE void put_result(const real_tile *tile, size_t index, vf64 x)
{
    f64_store(tile->results + index, tile->saturates ? f64_saturate(x, tile->limit) : x);
}

INLINE vf64 load_parameter(const real_tile *tile, int parameter, size_t index)
{
    return load_column(tile->columns[parameter], index);
}

/* loc + scale standard, for a sampler whose first two parameters are those. */
INLINE vf64 located(const real_tile *tile, size_t index, vf64 standard)
{
    return f64_fma(load_parameter(tile, 1, index), standard, load_parameter(tile, 0, index));
}

/* numerator / x for each x of a column. */
INLINE column quotients(double numerator, column given, size_t count, double *row)
{
    const column result = column_like(row, given.index_mask);
    FOR_EACH_VECTOR (i, distinct_values(result, count)) {
        f64_store(row + i, f64_div(f64_splat(numerator), load_column(given, i)));
    }
    return result;
}

/* An `extra_cost`, for a method that brings array parameters into a narrower type's range. */
static inline double narrowing_cost(const philox_job *job)
{
    const bool narrows = job->type != PHILOX_FLOAT64 && any_varies(job, PHILOX_MOST_PARAMETERS);
    return narrows ? COST(0, 0.5) : 0;
}

/* The rest of a descriptor, for a method that spends that many words on a float64 and on a narrower
 * type. `ns` is as for COST. */
#define REAL_LOOPS(fill, wide_words, narrow_words, ns)                                             \
    .loops = {{PHILOX_FLOAT64, wide_words, fill, COST(wide_words, ns)},                            \
              {PHILOX_FLOAT32, narrow_words, fill, COST(narrow_words, ns)},                        \
              {PHILOX_FLOAT16, narrow_words, fill, COST(narrow_words, ns)},                        \
              {PHILOX_BFLOAT16, narrow_words, fill, COST(narrow_words, ns)}},                      \
    .scratch_bytes = sizeof(real_scratch)

#endif
