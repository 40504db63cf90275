/* The wanted `past` on a plateau that is open above. With the names of poles.h, it is
 *
 *     E (u / b + (1 - u) (e^(a l) - 1) / a)
 *
 * for the l of a tiny lower bound. The terms can cancel by more digits than the result may lose. */
#ifndef PHILOX_BETA_PLATEAUS_H
#define PHILOX_BETA_PLATEAUS_H

#include "families/beta/search.h"
#include "math/twofold.h"

/* With a larger shape or bound, the second term is too small for that. */
#define FLAT_SHAPE 0x1p-6
#define TINY_BOUND 0x1p-64

/* e^(a l) - 1 at the lower bound. */
INLINE twofold power_less_one(vf64 a, vf64 b, vf64 x)
{
    const vf64 zero = f64_splat(0);
    const twofold ln_2 = {f64_splat(LN_2), f64_splat(LN_2_REMAINDER)};
    /* A subnormal number has no binade. */
    const twofold log_x = twofold_add(twofold_log_of_sum(f64_times(x, 0x1p600), zero),
                                      twofold_mul(ln_2, twofold_of(-600)));
    const twofold log = twofold_add(log_x, (twofold){pole_log(a, b, f64_splat(1)), zero});
    return twofold_select(f64_is(x, 0), twofold_of(-1),
                          twofold_expm1(twofold_mul(log, (twofold){a, zero})));
}

RARELY_CALLED void want_on_plateau(beta_search *search)
{
    const vf64 a = search->anchor.a, b = search->anchor.b, zero = f64_splat(0);
    const vf64 x = search->interval.least_x;
    const twofold u = exact_sum(search->head, search->tail);
    const twofold rest = exact_sum(f64_from(1, search->head), f64_negate(search->tail));
    const twofold lower =
        twofold_mul(twofold_mul(rest, (twofold){f64_negate(b), zero}), power_less_one(a, b, x));
    const vf64 excess = twofold_difference(twofold_mul(u, (twofold){a, zero}), lower);
    const vmask cancels = mask_and(mask_and(f64_below(a, FLAT_SHAPE), f64_below(x, TINY_BOUND)),
                                   f64_is(search->interval.bounds[1], INFINITY));
    search->wanted.past =
        f64_select(cancels, f64_mul(f64_div(excess, f64_add(a, b)), search->anchor.total),
                   search->wanted.past);
}

#endif
