/* The quantile of a beta distribution that is cut to an interval.
 *
 * It is found as an offset along t from an *anchor*: the point of the interval that is nearest to
 * the center. Masses are in units of the density there. So a remote interval neither underflows
 * nor loses the digits of its width. */
#ifndef PHILOX_BETA_SEARCH_H
#define PHILOX_BETA_SEARCH_H

#include "families/beta/masses.h"

/* The vectors that go through each pass together. */
#define BETA_BUNCH BUNCH

typedef struct {
    vf64 a, b;      /* not negative, and perhaps infinite */
    vf64 anchor;    /* from the center */
    vf64 bounds[2]; /* from the anchor */
} beta_interval;

typedef struct {
    beta_point anchor;
    vf64 center_total; /* where the center's density is 1 */
    vf64 bounds[2];
    beta_masses ends[2];
} beta_cut;

typedef struct {
    vf64 head, tail; /* u is their sum, and 1 - head is exact */
} beta_share;

#define open_beta_cuts BACKEND_SYMBOL(open_beta_cuts)
void open_beta_cuts(const beta_interval *intervals, beta_cut *cuts, int vectors);

#define find_beta_offsets BACKEND_SYMBOL(find_beta_offsets)
/* Any result will do for an interval that is one point at an end of the support. */
void find_beta_offsets(const beta_cut *cuts, const beta_share *shares, vf64 *offsets, int vectors);

#endif
