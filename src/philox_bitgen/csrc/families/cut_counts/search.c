/* The quantile of any cut count, by Newton's method on the logarithm of a tail.
 *
 * Each round weighs one cut, which narrows the range of counts that are left. Chances are summed
 * from the end of the interval that u is nearer to, so that they keep the digits of u or of 1 - u.
 */
#include "families/beta/guesses.h"
#include "families/cut_counts/tails.h"

/* From then on every other round halves the range, so the search ends before the last. */
#define FIRST_HALVING_ROUND 8
#define MOST_ROUNDS 160
/* No law has any chance beyond this cut. */
#define FARTHEST_CUT 0x1p700

typedef struct {
    count_anchor anchor;
    vmask from_high;
    twofold end; /* the cut at that end of the interval */
    beta_masses at_end;
    vf64 wanted;              /* the chance between that end and the quantile */
    beta_masses wanted_tails; /* of the whole law there */
    twofold least, greatest, cut;
    vmask going;
} count_search;

static void open_search(count_family family, const cut_count *count, count_search *search)
{
    const vf64 one = f64_splat(1), zero = f64_splat(0);
    count_anchor *anchor = &search->anchor;
    anchor->tails = tails_of(family, count);
    const twofold low = as_count(count->low);
    const twofold last = family == BINOMIAL ? trials_of(count) : twofold_of(FARTHEST_CUT);
    const twofold high =
        count_within(as_count(f64_min(count->high, f64_splat(FARTHEST_CUT))), low, last);
    search->least = low;
    search->greatest = count_within(high, low, twofold_of(0x1p63));
    search->going = f64_above(twofold_difference(high, low), 0);
    place_anchor(family, anchor, count_plus(low, one), high);

    const twofold cuts[2] = {low, count_plus(high, one)};
    const vmask closed[2] = {f64_above(count->low, 0),
                             f64_below(twofold_difference(high, last), 0)};
    beta_masses ends[2] = {{zero, anchor->total, zero}, {anchor->total, zero, zero}};
    for (int end = 0; end < 2; end++) {
        const vmask lanes = mask_and(search->going, closed[end]);
        if (mask_any(lanes)) {
            beta_point point;
            const vf64 fall = reach_cut(family, anchor, cuts + end, &point);
            weigh_cut(&point, mask_and(lanes, f64_below(fall, DEEPEST_FALL)), ends + end);
        }
    }
    const beta_point point = point_at_cut(family, &anchor->tails, anchor->cut);
    const vf64 inside = chance_between(family, anchor, cuts, ends,
                                       rate_of_change(&anchor->tails, &point), search->going);

    const fraction u = fraction_of_pair(count->rank);
    const vmask from_high = search->from_high = f64_at_most(f64_splat(0.5), u.head);
    search->end = twofold_select(from_high, cuts[1], cuts[0]);
    search->at_end = (beta_masses){f64_select(from_high, ends[1].below, ends[0].below),
                                   f64_select(from_high, ends[1].above, ends[0].above), zero};
    search->wanted = f64_mul(f64_select(from_high, mass_above(u), mass_below(u)), inside);
    search->wanted_tails = masses_between(ends, mass_below(u), mass_above(u));
}

/* Go to the cut on the end's side of the count that lies this far past `start`. */
INLINE void aim(count_search *search, twofold start, vf64 step)
{
    const vf64 whole = f64_add(f64_floor(step), f64_or_zero(search->from_high, f64_splat(1)));
    search->cut = count_within(count_plus(start, f64_saturate(whole, FARTHEST_CUT)),
                               count_plus(search->least, f64_splat(1)), search->greatest);
}

/* Wilson and Hilferty (1931), for the gamma with the count's first three moments. */
INLINE void guess_cut(count_search *search)
{
    const count_anchor *anchor = &search->anchor;
    const vf64 dispersion = f64_div(anchor->tails.failure, anchor->tails.growth);
    const vf64 deviation = f64_sqrt(f64_mul(anchor->tails.mean.high, dispersion));
    const vf64 skew =
        f64_div(f64_fma(dispersion, f64_splat(1. / 3), f64_splat(-1. / 6)), deviation);
    const vf64 z = f64_sub(normal_quantile(f64_div(search->wanted_tails.below, anchor->total),
                                           f64_div(search->wanted_tails.above, anchor->total)),
                           skew);
    const vf64 bend = f64_mul(skew, z);
    const vf64 sigmas =
        f64_fma(f64_mul(z, bend), f64_fma(bend, f64_splat(1. / 3), f64_splat(1)), z);
    const vf64 step = f64_fma(deviation, sigmas,
                              f64_plus(twofold_difference(anchor->tails.mean, anchor->cut), 0.5));
    aim(search, anchor->cut, f64_or_zero(f64_below(anchor->from_peak.drop, DEEPEST_GUESS), step));
}

/* The lower tail is taken for a power of the count, and the upper for a geometric series. */
INLINE vf64 newton_step(const count_search *search, const beta_masses *at, vf64 missing_below,
                        vf64 before, vf64 after)
{
    const beta_masses *wanted = &search->wanted_tails;
    const vmask is_upper = f64_less(wanted->above, wanted->below);
    const vf64 per_tail = f64_inverse(f64_select(is_upper, at->above, at->below));
    const vf64 ratio = f64_clamp(f64_mul(f64_min(wanted->above, wanted->below), per_tail),
                                 f64_splat(1e-300), f64_splat(1e300));
    const vf64 log =
        log_with_gap(f64_mul(f64_negate_if(is_upper, missing_below), per_tail), ratio).log;
    const vf64 hazard = f64_mul(f64_select(is_upper, before, after), per_tail);
    const vf64 inward = f64_div(log, f64_log1p(f64_min(hazard, f64_splat(1e300))));
    const vf64 cut = search->cut.high;
    const vf64 by_power = f64_mul(cut, f64_expm1(f64_saturate(f64_div(inward, cut), 50)));
    return f64_select(is_upper, f64_negate(inward), by_power);
}

/* From the least count to the middle of the range, which is its geometric one if it is long. */
INLINE vf64 half_of_range(const count_search *search)
{
    const vf64 near = f64_plus(search->least.high, 1), far = search->greatest.high;
    return f64_select(f64_less(f64_times(near, 4), far),
                      f64_sub(f64_sqrt(f64_mul(near, far)), near),
                      f64_times(twofold_difference(search->greatest, search->least), 0.5));
}

static void take_round(count_family family, count_search *search, bool halves)
{
    const count_anchor *anchor = &search->anchor;
    const vmask from_high = search->from_high, lanes = search->going;
    const twofold cut = search->cut;
    beta_point point;
    const vf64 fall = reach_cut(family, anchor, &cut, &point);
    beta_masses at = search->at_end;
    weigh_cut(&point, lanes, &at);

    const twofold cuts[2] = {twofold_select(from_high, cut, search->end),
                             twofold_select(from_high, search->end, cut)};
    const beta_masses *end = &search->at_end;
    const beta_masses ends[2] = {
        {f64_select(from_high, at.below, end->below), f64_select(from_high, at.above, end->above)},
        {f64_select(from_high, end->below, at.below), f64_select(from_high, end->above, at.above)}};
    const vf64 rate = rate_of_change(&anchor->tails, &point);
    const vf64 missing =
        f64_sub(search->wanted, chance_between(family, anchor, cuts, ends, rate, lanes));
    const vf64 missing_below = f64_negate_if(from_high, missing);
    const vmask is_past = f64_below(missing_below, 0);
    search->least = twofold_select(mask_without(lanes, is_past), cut, search->least);
    search->greatest =
        twofold_select(mask_and(lanes, is_past), count_plus(cut, f64_splat(-1)), search->greatest);

    /* Take the next counts for as likely as the first, if that makes no difference. */
    const vf64 before = chance_before(family, &point), after = chance_after(&anchor->tails, &point);
    const vf64 next = f64_select(from_high, before, after);
    const vf64 passed = f64_floor(f64_div(missing, next)), reach = f64_abs(passed);
    const vf64 error = f64_mul(f64_mul(reach, f64_mul(reach, rate)), next);
    const vmask is_found = mask_and(mask_and(lanes, f64_below(f64_mul(reach, rate), 0x1p-10)),
                                    f64_less(error, f64_times(search->wanted, 0x1p-46)));
    const twofold found =
        count_within(count_plus(cut, f64_select(from_high, f64_from(-1, passed), passed)),
                     search->least, search->greatest);
    search->least = twofold_select(is_found, found, search->least);
    search->going = mask_and(mask_without(lanes, is_found),
                             f64_above(twofold_difference(search->greatest, search->least), 0));
    if (mask_any(search->going)) {
        const vf64 step = newton_step(search, &at, missing_below, before, after);
        const vmask is_sound =
            mask_and(f64_below(fall, halves ? -INFINITY : DEEPEST_FALL), f64_within(step, DBL_MAX));
        aim(search, twofold_select(is_sound, cut, search->least),
            f64_select(is_sound, step, half_of_range(search)));
    }
}

void search_cut_counts(count_family family, const cut_count *count, vu64 *found)
{
    count_search search;
    open_search(family, count, &search);
    guess_cut(&search);
    for (int round = 0; round < MOST_ROUNDS && mask_any(search.going); round++) {
        take_round(family, &search, round >= FIRST_HALVING_ROUND && round % 2 == 0);
    }
    *found = at_most_int64(integer_sum(search.least.high, search.least.low));
}
