/* The incomplete beta function, and so the incomplete gamma function. */
#ifndef PHILOX_BETA_MASSES_H
#define PHILOX_BETA_MASSES_H

#include "families/beta/poles.h"

/* The smaller of the first two keeps its digits. If both shapes are below POLE_SHAPE, the density
 * is a long plateau, and both can be huge. `past` then tells the points apart: see poles.h. */
typedef struct {
    vf64 below, above, past;
} beta_masses;

#define weigh_beta_point LINKED_SYMBOL(weigh_beta_point)
/* Set the masses of the given lanes, in the point's unit, and leave the others. */
void weigh_beta_point(const beta_point *point, const vmask *lanes, beta_masses *masses);

INLINE beta_masses masses_at_end(const beta_point *point, bool is_upper)
{
    const vf64 zero = f64_splat(0), share = f64_div(point->total, f64_add(point->a, point->b));
    return is_upper ? (beta_masses){point->total, zero, f64_mul(share, point->a)}
                    : (beta_masses){zero, point->total, f64_negate(f64_mul(share, point->b))};
}

/* The masses at the quantile of the distribution between two points. Those of the tails are sums of
 * positive terms, so they keep their digits however narrow or remote the interval is. */
INLINE beta_masses masses_between(const beta_masses ends[2], vf64 u, vf64 one_less_u)
{
    return (beta_masses){f64_fma(u, ends[1].below, f64_mul(one_less_u, ends[0].below)),
                         f64_fma(u, ends[1].above, f64_mul(one_less_u, ends[0].above)),
                         f64_fma(u, ends[1].past, f64_mul(one_less_u, ends[0].past))};
}

#endif
