/* Poisson, binomial and negative binomial counts that are cut to an interval. */
#ifndef PHILOX_CUT_COUNTS_LAWS_H
#define PHILOX_CUT_COUNTS_LAWS_H

#include "families/counts/binomials.h"

typedef enum { POISSON, BINOMIAL, NEGATIVE_BINOMIAL } count_family;

typedef struct {
    vf64 size;      /* the Poisson's mean, the bits of the binomial's n, or the other's n */
    vf64 chance;    /* p, if there is one */
    vf64 low, high; /* whole and not negative, though `high` may be infinite */
    vu64 rank;      /* the bits of u */
} cut_count;

INLINE twofold trials_of(const cut_count *count) { return exact_count(f64_to_bits(count->size)); }

#define search_cut_counts LINKED_SYMBOL(search_cut_counts)
/* Find the quantiles, whatever their parameters. They saturate. */
void search_cut_counts(count_family family, const cut_count *count, vu64 *found);

#endif
