/* A step along t, from a point towards the one that has the wanted mass. */
#ifndef PHILOX_BETA_STEPS_H
#define PHILOX_BETA_STEPS_H

#include "families/beta/points.h"

typedef struct {
    vf64 length;
    vmask holds, is_last; /* the series converges; it is exact to rounding */
} taylor_step;

/* a x + y, for a constant a. */
INLINE vf64 add_times(double a, vf64 x, vf64 y) { return f64_fma(f64_splat(a), x, y); }

/* The Taylor series of the quantile function, to the seventh order. Its first term, `newton`, is
 * the missing mass over the density. The nth derivative is P_n / density^n, where
 * P_(n+1) = P_n' + n s P_n, s is minus the slope, and c1 to c5 are the derivatives of s. Each is
 * scaled here by its power of `newton`. */
INLINE taylor_step step_by_series(const beta_point *point, vf64 newton)
{
    const vf64 s = f64_negate(f64_mul(point->slope, newton));
    const vf64 d = f64_mul(f64_sub(point->y, point->x), newton), dd = f64_mul(d, d);
    const vf64 e = f64_mul(f64_mul(point->x, point->y), f64_mul(newton, newton));
    const vf64 c1 = f64_mul(f64_add(point->a, point->b), e), c2 = f64_mul(c1, d);
    const vf64 c3 = f64_mul(c1, add_times(-2, e, dd)), c4 = f64_mul(c2, add_times(-8, e, dd));
    const vf64 c5 = f64_mul(c1, f64_fma(dd, add_times(-22, e, dd), f64_times(f64_mul(e, e), 16)));
    const vf64 c11 = f64_mul(c1, c1), c12 = f64_mul(c1, c2);

    /* The sum of P_n / n!, by powers of s. */
    vf64 by_power[7];
    by_power[0] = add_times(25. / 5040, f64_mul(c2, c2), f64_times(c5, 1. / 5040));
    by_power[0] = f64_fma(c1, add_times(127. / 5040, c11, f64_times(c3, 41. / 5040)), by_power[0]);
    by_power[0] = add_times(1. / 720, c4, add_times(25. / 720, c12, by_power[0]));
    by_power[0] = add_times(1. / 120, c3, add_times(7. / 120, c11, by_power[0]));
    by_power[0] = add_times(1. / 6, c1, add_times(1. / 24, c2, by_power[0]));
    by_power[1] = add_times(22. / 5040, c4, add_times(606. / 5040, c12, f64_splat(1. / 2)));
    by_power[1] = add_times(16. / 720, c3, add_times(127. / 720, c11, by_power[1]));
    by_power[1] = add_times(7. / 24, c1, add_times(11. / 120, c2, by_power[1]));
    by_power[2] = add_times(197. / 5040, c3, add_times(1740. / 5040, c11, f64_splat(1. / 3)));
    by_power[2] = add_times(46. / 120, c1, add_times(101. / 720, c2, by_power[2]));
    by_power[3] = add_times(326. / 720, c1, add_times(932. / 5040, c2, f64_splat(1. / 4)));
    by_power[4] = add_times(2556. / 5040, c1, f64_splat(1. / 5));
    by_power[5] = f64_splat(1. / 6);
    by_power[6] = f64_splat(1. / 7);
    vf64 sum = by_power[6];
    UNROLL
    for (int power = 5; power >= 0; power--) {
        sum = f64_fma(sum, s, by_power[power]);
    }

    /* The square of the ratio between one term and the next. */
    const vf64 size = add_times(1. / 64, f64_mul(newton, newton), f64_fma(s, s, c1));
    return (taylor_step){f64_fma(newton, sum, newton), f64_below(size, 0.25),
                         f64_below(size, 0x1p-11)};
}

/* Newton's step on the logarithm of a tail's mass, which is concave. It is positive towards the
 * other tail. One outward could overshoot far, so it is taken in a variable in which that logarithm
 * ends as a straight line. `far` is the coordinate that tends to 1 there. */
INLINE vf64 step_by_logarithm(vf64 mass, vf64 wanted, vf64 density, vf64 far)
{
    const vf64 ratio = f64_clamp(f64_div(wanted, mass), f64_splat(1e-300), f64_splat(1e300));
    const vf64 inward = f64_mul(f64_log(ratio), f64_div(mass, density));
    const vf64 outward = f64_max(f64_negate(inward), f64_splat(0));
    const vf64 shortened = f64_fma(far, outward, f64_log1p(f64_mul(f64_from(1, far), outward)));
    return f64_select(f64_above(inward, 0), inward, f64_negate(shortened));
}

#endif
