/* The quantile of a beta distribution that is cut to an interval.
 *
 * It is found as an offset along t from an *anchor*: the point of the interval that is nearest to
 * the center. Masses are in units of the density there. So a remote interval neither underflows
 * nor loses the digits of its width. */
#ifndef PHILOX_BETA_SEARCH_H
#define PHILOX_BETA_SEARCH_H

#include "families/beta/guesses.h"

/* Each step is a long chain, so this many vectors go through it together. */
#define BETA_BUNCH (F64_LANES > 1 ? 8 : 1)

#define FOR_EACH_SEARCH(search)                                                                    \
    for (beta_search *search = searches; search < searches + vectors; search++)

typedef struct {
    vf64 a, b;      /* not negative, and perhaps infinite */
    vf64 anchor;    /* from the center */
    vf64 bounds[2]; /* from the anchor */
    vf64 least_x;   /* the x of the lower one, if b can be small */
} beta_interval;

/* The power guess is tried at the end whose shape weighs more on the wanted point. */
typedef struct {
    vf64 below, above; /* as shares of the whole */
    vf64 z, log;
    guess made;
    vmask turned, tries_power;
} guesswork;

typedef struct {
    /* The caller sets these. u is head + tail, and 1 - head is exact. */
    beta_interval interval;
    vf64 head, tail;
    /* The result. Any will do for an interval that is one point at an end of the support. */
    vf64 offset;

    /* What follows from the interval. */
    beta_point anchor;
    vf64 center_total; /* where the center's density is 1 */
    beta_masses ends[2];

    /* What one pass leaves for the next. */
    beta_masses wanted, found;
    union {
        guesswork guessed;
        struct {
            beta_move move;
            beta_point point;
            vf64 fall;
        };
    };
    vmask going;
} beta_search;

#define open_beta_searches LINKED_SYMBOL(open_beta_searches)
/* Work out what follows from the intervals. That then serves for any u. */
void open_beta_searches(beta_search *searches, int vectors);

#define find_beta_offsets LINKED_SYMBOL(find_beta_offsets)
void find_beta_offsets(beta_search *searches, int vectors);

INLINE vmask is_plateau(const beta_point *point)
{
    return f64_below(f64_max(point->a, point->b), POLE_SHAPE);
}

INLINE vf64 within_interval(const beta_search *search, vf64 offset)
{
    return f64_clamp(offset, search->interval.bounds[0], search->interval.bounds[1]);
}

#endif
