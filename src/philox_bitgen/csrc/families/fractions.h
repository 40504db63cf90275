/* The uniform number behind a quantile, and the standard variables that are made from it. */
#ifndef PHILOX_FRACTIONS_H
#define PHILOX_FRACTIONS_H

#include "frames/reals.h"
#include "math/normal_quantile.h"

/* u = (k + 1/2) 2^-b, exactly, as head + tail. Then u, 1 - u and u - 1/2 each round only once. */
typedef struct {
    vf64 head, tail;
} fraction;

/* (word - offset) * unit, by way of the significand of a power of two. */
INLINE vf64 scale_word(vu64 word, double unit, double offset)
{
    const vf64 carrier = f64_splat(0x1p52 * unit);
    return f64_plus(f64_from_bits(u64_or(word, f64_to_bits(carrier))), -(0x1p52 + offset) * unit);
}

INLINE vu64 low_word(vu64 pair) { return u64_and(pair, u64_splat(UINT32_MAX)); }
INLINE vu64 high_word(vu64 pair) { return u64_shift_right(pair, 32); }

INLINE fraction fraction_of_word(vu64 word)
{
    return (fraction){scale_word(word, 0x1p-32, 0), f64_splat(0x1p-33)};
}

INLINE fraction fraction_of_words(vu64 low, vu64 high)
{
    return (fraction){scale_word(high, 0x1p-32, 0), scale_word(low, 0x1p-64, -0.5)};
}

INLINE fraction fraction_of_pair(vu64 pair)
{
    return fraction_of_words(low_word(pair), high_word(pair));
}

/* For a method of one or two words a value. */
INLINE fraction load_fraction(const real_tile *tile, size_t index)
{
    return tile->width == 2 ? fraction_of_pair(u64_load_pairs(tile->words + 2 * index))
                            : fraction_of_word(u64_load_words(tile->words + index));
}

/* Words 0 and 1, and words 2 and 3, of a group of four. */
typedef struct {
    vu64 front, back;
} group;

INLINE group load_group(const uint32_t *words, size_t stride, size_t index)
{
    group loaded;
    u64_load_groups(words + index * stride, stride, &loaded.front, &loaded.back);
    return loaded;
}

INLINE vf64 mass_below(fraction u) { return f64_add(u.head, u.tail); }
INLINE vf64 mass_above(fraction u) { return f64_sub(f64_from(1, u.head), u.tail); }
INLINE vf64 mass_product(fraction u) { return f64_mul(mass_below(u), mass_above(u)); }
INLINE vf64 past_median(fraction u) { return f64_add(f64_plus(u.head, -0.5), u.tail); }
INLINE log_parts log_below(fraction u) { return start_log_of_sum(u.head, u.tail); }
INLINE log_parts log_above(fraction u)
{
    return start_log_of_sum(f64_from(1, u.head), f64_negate(u.tail));
}

/* A logarithm is a long chain, and is faster in two passes. Between them it takes two rows. */
INLINE void prepare_log(real_row rows[2], size_t index, log_parts parts)
{
    f64_store(rows[0] + index, parts.power);
    f64_store(rows[1] + index, parts.ratio);
}

INLINE vf64 load_log(real_row rows[2], size_t index)
{
    return finish_log((log_parts){f64_load(rows[0] + index), f64_load(rows[1] + index)});
}

/* The first pass of log(u) or log(1 - u) over a whole tile, into its first two rows. */
INLINE void prepare_logs(const real_tile *tile, log_parts (*start)(fraction u))
{
    FOR_EACH_VECTOR (i, tile->count) {
        prepare_log(tile->rows, i, start(load_fraction(tile, i)));
    }
}

/* The second pass. Leave each logarithm times its factor in the first row, and return that. */
INLINE const double *scale_logs(const real_tile *tile, column factors)
{
    FOR_EACH_VECTOR (i, tile->count) {
        f64_store(tile->rows[0] + i, f64_mul(load_log(tile->rows, i), load_column(factors, i)));
    }
    return tile->rows[0];
}

/* Normal quantiles take a pass of their own. This leaves its input in two rows. */
INLINE void prepare_normal(real_row rows[2], size_t index, fraction u)
{
    f64_store(rows[0] + index, f64_times(past_median(u), 2));
    f64_store(rows[1] + index, mass_product(u));
}

#define finish_normals BACKEND_SYMBOL(finish_normals)
/* Leave the quantiles in the first row. */
SHARED void finish_normals(real_row rows[2], size_t count);

#endif
