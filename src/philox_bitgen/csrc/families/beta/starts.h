/* Choose where each search starts, among the guesses. */
#ifndef PHILOX_BETA_STARTS_H
#define PHILOX_BETA_STARTS_H

#include "families/beta/search.h"

/* The power guess serves shapes up to this. */
#define GREATEST_POWER 8

INLINE void choose_end(beta_search *search)
{
    const beta_point *anchor = &search->anchor;
    guesswork *work = &search->guessed;
    const vf64 unit = f64_inverse(anchor->total), one = f64_splat(1);
    work->below = f64_mul(search->wanted.below, unit);
    work->above = f64_mul(search->wanted.above, unit);
    const vf64 lean = f64_sub(f64_mul(work->below, f64_min(anchor->a, one)),
                              f64_mul(work->above, f64_min(anchor->b, one)));
    const vmask leans_up = f64_above(f64_select(is_plateau(anchor), search->wanted.past, lean), 0);
    work->turned = mask_without(mask_or(f64_above(anchor->a, GREATEST_POWER), leans_up),
                                f64_above(anchor->b, GREATEST_POWER));
    work->tries_power = f64_at_most(f64_min(anchor->a, anchor->b), f64_splat(GREATEST_POWER));
}

/* The center, as it is seen from that end. */
INLINE beta_point own_center(const beta_search *search)
{
    const beta_point own = mirrored(search->guessed.turned, &search->anchor);
    const vf64 a = lifted(own.a), b = lifted(own.b), share = f64_inverse(f64_add(a, b));
    return (beta_point){own.a, own.b, f64_mul(a, share), f64_mul(b, share),
                        .total = search->center_total};
}

INLINE vf64 power_log(const beta_search *search)
{
    const beta_masses *wanted = &search->wanted;
    const vmask turned = search->guessed.turned;
    const beta_point center = own_center(search);
    const vf64 log = log_of_power_guess(
        &center, f64_select(turned, search->guessed.above, search->guessed.below));
    const vmask has_pole = f64_below(center.a, POLE_SHAPE);
    if (UNLIKELY(mask_any(has_pole))) {
        const vf64 unit = f64_inverse(pole_weight(&search->anchor));
        const vf64 below = f64_mul(f64_select(turned, wanted->above, wanted->below), unit);
        const vf64 above = f64_mul(f64_select(turned, wanted->below, wanted->above), unit);
        const vf64 past =
            f64_select(is_plateau(&center), f64_mul(f64_negate_if(turned, wanted->past), unit),
                       f64_sub(f64_inverse(center.b), above));
        return f64_select(has_pole, log_of_pole_guess(&center, below, past), log);
    }
    return log;
}

INLINE void prefer_power(beta_search *search)
{
    guesswork *work = &search->guessed;
    const beta_point center = own_center(search);
    vmask holds;
    const guess power = guess_by_power(&center, work->log, &holds);
    holds = mask_and(holds, work->tries_power);
    const vf64 odds = f64_select(work->turned, f64_inverse(power.head), power.head);
    work->made = (guess){f64_or_zero(holds, f64_negate_if(work->turned, power.base)),
                         f64_select(holds, odds, work->made.head),
                         f64_select(holds, power.tail, work->made.tail)};
}

INLINE void guess_offsets(beta_search *searches, int vectors)
{
    bool tries_any = false;
    FOR_EACH_SEARCH (search) {
        choose_end(search);
        tries_any |= mask_any(search->guessed.tries_power);
    }
    FOR_EACH_SEARCH (search) {
        search->guessed.z = normal_quantile(search->guessed.below, search->guessed.above);
    }
    FOR_EACH_SEARCH (search) {
        search->guessed.made =
            guess_by_cube_roots(search->anchor.a, search->anchor.b, search->guessed.z);
    }
    if (tries_any) {
        FOR_EACH_SEARCH (search) {
            search->guessed.log = power_log(search);
        }
        FOR_EACH_SEARCH (search) {
            prefer_power(search);
        }
    }
    FOR_EACH_SEARCH (search) {
        const vf64 offset = f64_sub(offset_of(search->guessed.made), search->anchor.offset);
        const vmask is_near = f64_below(search->anchor.drop, DEEPEST_GUESS);
        search->offset = within_interval(search, f64_or_zero(is_near, offset));
    }
}

#endif
