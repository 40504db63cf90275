/* The uniform number behind a quantile, and the standard variables that are made from it. */
#ifndef PHILOX_FRACTIONS_H
#define PHILOX_FRACTIONS_H

#include "frames/reals.h"
#include "math/normal_quantile.h"

/* u = (k + 1/2) 2^-b, exactly, as head + tail. Then u, 1 - u and u - 1/2 each round only once. */
typedef struct {
    vf64 head, tail;
    vf64 carried_head; /* head + HEAD_CARRIER, from which any multiple of 2^-32 is one step */
} fraction;

#define HEAD_CARRIER 0x1p20

/* (word - offset) * unit, by way of the significand of a power of two. */
INLINE vf64 scale_word(vu64 word, double unit, double offset)
{
    const vf64 carrier = f64_splat(0x1p52 * unit);
    return f64_plus(f64_from_bits(u64_or(word, f64_to_bits(carrier))), -(0x1p52 + offset) * unit);
}

INLINE vu64 low_word(vu64 pair) { return u64_and(pair, u64_splat(UINT32_MAX)); }
INLINE vu64 high_word(vu64 pair) { return u64_shift_right(pair, 32); }

INLINE fraction fraction_from(vu64 top_word, vf64 tail)
{
    const vf64 carried = f64_from_bits(u64_or(top_word, f64_to_bits(f64_splat(HEAD_CARRIER))));
    return (fraction){f64_plus(carried, -HEAD_CARRIER), tail, carried};
}

INLINE fraction fraction_of_word(vu64 word) { return fraction_from(word, f64_splat(0x1p-33)); }

INLINE fraction fraction_of_words(vu64 low, vu64 high)
{
    return fraction_from(high, scale_word(low, 0x1p-64, -0.5));
}

INLINE fraction fraction_of_pair(vu64 pair)
{
    return fraction_of_words(low_word(pair), high_word(pair));
}

/* For a method of one or two words a value. */
INLINE fraction fraction_at(const uint32_t *words, size_t width, size_t index)
{
    return width == 2 ? fraction_of_pair(u64_load_pairs(words + 2 * index))
                      : fraction_of_word(u64_load_words(words + index));
}

INLINE fraction load_fraction(const real_tile *tile, size_t index)
{
    return fraction_at(tile->words, tile->width, index);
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

/* For a method of two words a value, or of a group. */
INLINE fraction load_leading_fraction(const real_tile *tile, size_t index)
{
    return fraction_of_pair(tile->width == 2 ? u64_load_pairs(tile->words + 2 * index)
                                             : load_group(tile->words, tile->width, index).front);
}

INLINE vf64 mass_below(fraction u) { return f64_add(u.head, u.tail); }
INLINE vf64 head_above(fraction u) { return f64_from(HEAD_CARRIER + 1, u.carried_head); }
INLINE vf64 mass_above(fraction u) { return f64_sub(head_above(u), u.tail); }
INLINE vf64 mass_product(fraction u) { return f64_mul(mass_below(u), mass_above(u)); }
INLINE vf64 past_median(fraction u)
{
    return f64_add(f64_plus(u.carried_head, -(HEAD_CARRIER + 0.5)), u.tail);
}
INLINE log_parts log_below(fraction u) { return start_log_of_sum(u.head, u.tail); }
INLINE log_parts log_above(fraction u)
{
    return start_log_of_sum(head_above(u), f64_negate(u.tail));
}

/* A logarithm is a long chain, and is faster in two passes. Between them it takes two rows. */
INLINE void prepare_log(real_row rows[2], size_t index, log_parts parts)
{
    f64_store(slot(rows[0], index), parts.power);
    f64_store(slot(rows[1], index), parts.ratio);
}

INLINE vf64 load_log_times(real_row rows[2], size_t index, double factor)
{
    const log_parts parts = {f64_load(slot(rows[0], index)), f64_load(slot(rows[1], index))};
    return finish_log_times(parts, factor);
}

INLINE vf64 load_log(real_row rows[2], size_t index) { return load_log_times(rows, index, 1); }
INLINE vf64 load_minus_log(real_row rows[2], size_t index)
{
    return load_log_times(rows, index, -1);
}

RARELY_CALLED vf64 mend_far_normals(vf64 z, vf64 gap, vf64 product)
{
    const vf64 larger_mass = f64_times(f64_plus(f64_abs(gap), 1), 0.5);
    return beyond_body(z, product, f64_div(product, larger_mass));
}

/* u - (1 - u) */
INLINE vf64 mass_gap(fraction u) { return f64_times(past_median(u), 2); }

/* The standard normal's quantiles, from each u's mass_gap and mass_product. */
INLINE void normal_bunch(const vf64 *gap, const vf64 *product, vf64 *z, int vectors)
{
    bunch_within_body(gap, product, z, vectors);
    if (UNLIKELY(any_beyond_body(product, vectors))) {
        FOR_EACH_IN_BUNCH (v, vectors) {
            z[v] =
                any_beyond_body(product + v, 1) ? mend_far_normals(z[v], gap[v], product[v]) : z[v];
        }
    }
}

INLINE void bunch_of_fractions(const real_tile *tile, double *normals, size_t index, int vectors)
{
    vf64 gap[BUNCH], product[BUNCH], z[BUNCH];
    FOR_EACH_IN_BUNCH (v, vectors) {
        const fraction u = load_fraction(tile, index + v * F64_LANES);
        gap[v] = mass_gap(u);
        product[v] = mass_product(u);
    }
    normal_bunch(gap, product, z, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        f64_store(normals + index + v * F64_LANES, z[v]);
    }
}

INLINE void normals_of_fractions(const real_tile *tile, double *normals)
{
    if (has_standard(tile)) {
        *normals = tile->standard;
        return;
    }
    IN_BUNCHES(tile->count, F64_LANES, bunch_of_fractions, tile, normals);
}

/* Normal quantiles take a pass of their own. This leaves its input in two rows. */
INLINE void prepare_normal(real_row rows[2], size_t index, fraction u)
{
    f64_store(rows[0] + index, mass_gap(u));
    f64_store(rows[1] + index, mass_product(u));
}

#define finish_normals BACKEND_SYMBOL(finish_normals)
/* Leave the quantiles in the first row. */
SHARED void finish_normals(real_row rows[2], size_t count);

#define normals_of_groups BACKEND_SYMBOL(normals_of_groups)
/* Leave the quantile of each group's front pair in the first row, and the bits of its back pair in
 * the second. */
SHARED void normals_of_groups(const uint32_t *words, size_t stride, size_t count, real_row rows[2]);

#endif
