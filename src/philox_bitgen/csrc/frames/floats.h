/* The frame of a quantile. Its narrower types come from a second kernel, which works in float32 at
 * twice the lanes, for each element whose parameters leave that accurate enough. */
#ifndef PHILOX_FLOATS_H
#define PHILOX_FLOATS_H

#include "frames/reals.h"
#include "math/vmath32.h"

#define FOR_EACH_VECTOR32(index, count) for (size_t index = 0; index < (count); index += F32_LANES)

/* It has one word for each value, and can be long. */
typedef struct {
    const uint32_t *words;
    const float *columns[2];
    size_t index_mask; /* as in a column, for both */
    float *row;        /* for one more column */
    size_t count;
    float *results; /* may be the words, and may hold what one pass leaves for the next */
} float_tile;

typedef struct {
    real_method doubles; /* of two parameters at most */
    void (*kernel)(float_tile tile);
    /* The lanes for which that kernel is accurate and cannot overflow; it need only survive the
     * others. A parameter that the method lacks is 0. Without parameters, this is NULL. */
    vmask (*suits)(vf64 first, vf64 second);
} quantile_method;

#ifdef PHILOX_ONE_VALUE
#define fill_quantiles(job, method) fill_reals(job, &(method)->doubles)
#else
#define fill_quantiles BACKEND_SYMBOL(fill_quantiles)
void fill_quantiles(const philox_job *job, const quantile_method *method);
#endif

INLINE vf32 load_column32(const float_tile *tile, const float *values, size_t index)
{
    return f32_load(values + (index & tile->index_mask));
}

INLINE vf32 load_parameter32(const float_tile *tile, int parameter, size_t index)
{
    return load_column32(tile, tile->columns[parameter], index);
}

/* numerator / x for each x of a parameter. */
INLINE const float *quotients32(float numerator, const float_tile *tile, int parameter)
{
    FOR_EACH_VECTOR32 (i, tile->index_mask != 0 ? tile->count : F32_LANES) {
        f32_store(tile->row + i,
                  f32_div(f32_splat(numerator), load_parameter32(tile, parameter, i)));
    }
    return tile->row;
}

INLINE void put_result32(const float_tile *tile, size_t index, vf32 x)
{
    f32_store(tile->results + index, x);
}

INLINE vf32 load_result32(const float_tile *tile, size_t index)
{
    return f32_load(tile->results + index);
}

INLINE vf32 located32(const float_tile *tile, size_t index, vf32 standard)
{
    return f32_fma(load_parameter32(tile, 1, index), standard, load_parameter32(tile, 0, index));
}

INLINE vmask f64_between(vf64 a, double low, double high)
{
    return mask_and(f64_at_most(f64_splat(low), a), f64_at_most(a, f64_splat(high)));
}

/* Both must lie well inside float32's range. They may cancel: a standard value is below 23, so all
 * the roundings then come to 3.7e-6 of the scale at most. */
static inline vmask fits_float32(vf64 loc, vf64 scale)
{
    return mask_and(f64_within(loc, 0x1p100), f64_between(scale, 0x1p-100, 0x1p100));
}

static inline vmask scale_fits_float32(vf64 scale, vf64 zero) { return fits_float32(zero, scale); }

/* For an exponential of a logarithm over `a`. A smaller one magnifies the logarithm's error, and
 * takes the farthest values out of range. */
static inline vmask shape_fits_float32(vf64 a, vf64 zero)
{
    (void)zero;
    return f64_between(a, 0.3, 0x1p60);
}

/* As REAL_LOOPS. `narrow_ns` is for float32 arithmetic. */
#define QUANTILE_LOOPS(fill, ns, narrow_ns)                                                        \
    .loops = {{PHILOX_FLOAT64, 2, fill, COST(2, ns)},                                              \
              {PHILOX_FLOAT32, 1, fill, COST(1, narrow_ns)},                                       \
              {PHILOX_FLOAT16, 1, fill, COST(1, narrow_ns + 0.1)},                                 \
              {PHILOX_BFLOAT16, 1, fill, COST(1, narrow_ns + 0.25)}},                              \
    .scratch_bytes = sizeof(real_scratch), .extra_cost = narrowing_cost

#endif
