/* Binomial quantiles, and Poisson ones: their limit as the chance falls to 0 at a fixed mean. */
#ifndef PHILOX_COUNTS_BINOMIALS_H
#define PHILOX_COUNTS_BINOMIALS_H

#include "families/counts/inversion.h"
#include "math/twofold.h"

/* NumPy's limit: ten standard deviations short of int64's. */
#define GREATEST_MEAN 9.223372006484771e18
#define POISSON_MEAN {PHILOX_FLOAT64, 0, GREATEST_MEAN, "be from 0 to 9.223372006484771e18"}

/* The mean takes two doubles, since the count can be too large for one. */
enum { MEAN_HIGH, MEAN_LOW, CHANCE };

/* In a one-value form, this row has the form's `normal`. */
enum { KNOWN_NORMAL = REAL_ROWS - 1 };

INLINE ratio binomial_ratio(law law, vf64 k)
{
    const vf64 chance = law.constants[CHANCE];
    const vf64 left = f64_fma(f64_negate(k), chance, law.constants[MEAN_HIGH]);
    return (ratio){f64_add(left, law.constants[MEAN_LOW]),
                   f64_mul(f64_plus(k, 1), f64_from(1, chance))};
}

/* A rarer chance is that of the rarer outcome, with a minus sign if that is failure. */
INLINE vf64 rarer_chance(vf64 p)
{
    return f64_select(f64_above(p, 0.5), f64_negate(f64_from(1, p)), f64_abs(p));
}

/* In the row after those of an inversion. */
INLINE column rarer_chances_of(real_tile tile, column chances)
{
    double *rarer = tile.rows[INVERSION_ROWS];
    FOR_EACH_VECTOR (i, distinct_values(chances, tile.count)) {
        f64_store(rarer + i, rarer_chance(load_column(chances, i)));
    }
    return column_like(rarer, chances.index_mask);
}

INLINE twofold exact_count(vu64 count)
{
    return exact_sum(scale_word(high_word(count), 0x1p32, 0), scale_word(low_word(count), 1, 0));
}

/* The law of the count of the rarer outcome. */
INLINE law binomial_law(vu64 trials, vf64 rarer)
{
    const twofold n = exact_count(trials);
    const vf64 chance = f64_abs(rarer);
    const twofold mean = exact_product(n.high, chance);
    return (law){{mean.high, f64_fma(n.low, chance, mean.low), chance}};
}

#define invert_binomials BACKEND_SYMBOL(invert_binomials)
SHARED void invert_binomials(inversion work, column trials, column rarer_chances);

#define invert_poissons BACKEND_SYMBOL(invert_poissons)
/* A mean may be up to 1.5 * 2^63. Results saturate. */
SHARED void invert_poissons(inversion work, column means);

#endif
