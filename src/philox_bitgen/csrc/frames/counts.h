/* The frame of a discrete distribution. Its kernel gets a tile as a continuous one does, but puts
 * 64-bit integers into the results. The frame narrows them to the type. */
#ifndef PHILOX_COUNTS_H
#define PHILOX_COUNTS_H

#include "frames/reals.h"

typedef void count_kernel(real_tile tile, const void *plan);
/* It may give up, and return false. With scalar parameters, its tile can be long. */
typedef bool count_shortcut(real_tile tile, const void *plan);

typedef struct {
    int parameters;
    count_kernel *kernel;
    bool wraps;               /* an int32 takes the low bits of a result, and does not saturate */
    count_shortcut *shortcut; /* optional; it gives the kernel's values sooner */
} count_method;

#define fill_counts BACKEND_SYMBOL(fill_counts)
/* The job's scratch starts with a real_scratch. */
SHARED void fill_counts(const philox_job *job, const count_method *method, const void *plan);

/* Rows and columns carry integers as the bits of their doubles. */
INLINE vu64 load_u64s(const double *row) { return f64_to_bits(f64_load(row)); }
INLINE void store_u64s(double *row, vu64 a) { f64_store(row, f64_from_bits(a)); }
INLINE vu64 load_u64_column(column column, size_t i) { return f64_to_bits(load_column(column, i)); }

INLINE uint64_t read_u64(const double *place)
{
    uint64_t integer;
    memcpy(&integer, place, sizeof integer);
    return integer;
}

INLINE void write_u64(double *place, uint64_t integer) { memcpy(place, &integer, sizeof integer); }

/* For a whole number within 2^51 of 0. */
INLINE vu64 to_integer(vf64 x)
{
    return u64_sub(f64_to_bits(f64_plus(x, ROUNDING_SHIFT)),
                   f64_to_bits(f64_splat(ROUNDING_SHIFT)));
}

/* base + offset exactly, for whole numbers: the base from 0 to 2^64, the offset within 2^50. */
INLINE vu64 integer_sum(vf64 base, vf64 offset)
{
    const vf64 high = f64_fma(base, f64_splat(0x1p-32), f64_splat(ROUNDING_SHIFT));
    const vf64 low = f64_fma(f64_plus(high, -ROUNDING_SHIFT), f64_splat(-0x1p32), base);
    return u64_add(u64_shift_left(f64_to_bits(high), 32), to_integer(f64_add(low, offset)));
}

/* All ones where the top bit is set. */
INLINE vu64 spread_sign(vu64 a) { return u64_sub(u64_splat(0), u64_shift_right(a, 63)); }
INLINE vu64 at_most_int64(vu64 a)
{
    return u64_and(u64_or(a, spread_sign(a)), u64_splat(INT64_MAX));
}

INLINE double real_at(const philox_job *job, int parameter, size_t index)
{
    const philox_argument *argument = job->arguments + parameter;
    return argument->varies ? argument->values[index] : argument->real;
}

/* The loops of a descriptor. `ns` is as for COST. */
#define COUNT_LOOPS(fill, words, ns)                                                               \
    .loops = {{PHILOX_INT64, words, fill, COST(words, ns)},                                        \
              {PHILOX_INT32, words, fill, COST(words, ns)}}

#endif
