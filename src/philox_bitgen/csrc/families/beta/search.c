/* Each round weighs a point, and steps from it. A good guess leaves only one. */
#include "families/beta/search.h"

#include "families/beta/guesses.h"
#include "families/beta/steps.h"
#include "math/twofold.h"

#define MOST_ROUNDS 40
/* Beyond this drop, the anchor is a better start than a guess. */
#define DEEPEST_GUESS 12

#define FOR_EACH_CUT(index)                                                                        \
    NO_UNROLL                                                                                      \
    for (int index = 0; index < vectors; index++)

/* Two tiny shapes share the mass between the ends by their ratio, so that is kept. */
INLINE beta_point center_within_limits(vf64 a, vf64 b)
{
    const vf64 larger = f64_max(a, b), least = f64_splat(TINY_SHAPE), most = f64_splat(HUGE_SHAPE);
    const vmask both_tiny = f64_below(larger, 0x1p-200);
    if (UNLIKELY(mask_any(both_tiny))) {
        a = f64_select(both_tiny, f64_times(f64_div(a, larger), 0x1p-200), a);
        b = f64_select(both_tiny, f64_times(f64_div(b, larger), 0x1p-200), b);
    }
    return beta_center(f64_clamp(a, least, most), f64_clamp(b, least, most));
}

/* Go from each anchor by its offset, and weigh the lanes that still have any density. */
static void weigh_points(const beta_cut *cuts, const vf64 *offsets, const vmask *lanes,
                         beta_point *points, beta_masses *masses, int vectors)
{
    beta_move moves[BETA_BUNCH];
    vf64 falls[BETA_BUNCH];
    FOR_EACH_CUT (v) {
        moves[v] = start_move(&cuts[v].anchor, offsets[v]);
    }
    FOR_EACH_CUT (v) {
        falls[v] = finish_move(&cuts[v].anchor, moves[v], points + v);
    }
    FOR_EACH_CUT (v) {
        points[v].density = density_after(falls[v]);
    }
    FOR_EACH_CUT (v) {
        const vmask weighed = mask_and(lanes[v], f64_below(falls[v], DEEPEST_FALL));
        weigh_beta_point(points + v, &weighed, masses + v);
    }
}

static void weigh_bounds(beta_cut *cuts, bool is_upper, int vectors)
{
    beta_point points[BETA_BUNCH];
    beta_masses masses[BETA_BUNCH];
    vf64 offsets[BETA_BUNCH];
    vmask finite[BETA_BUNCH];
    bool any_finite = false;
    FOR_EACH_CUT (v) {
        masses[v] = masses_at_end(&cuts[v].anchor, is_upper);
        offsets[v] = cuts[v].bounds[is_upper];
        finite[v] = f64_within(offsets[v], DBL_MAX);
        any_finite |= mask_any(finite[v]);
    }
    if (any_finite) {
        weigh_points(cuts, offsets, finite, points, masses, vectors);
    }
    FOR_EACH_CUT (v) {
        cuts[v].ends[is_upper] = masses[v];
    }
}

void open_beta_cuts(const beta_interval *intervals, beta_cut *cuts, int vectors)
{
    bool moves_any = false;
    FOR_EACH_CUT (v) {
        cuts[v].anchor = center_within_limits(intervals[v].a, intervals[v].b);
        cuts[v].center_total = cuts[v].anchor.total;
        cuts[v].bounds[0] = intervals[v].bounds[0];
        cuts[v].bounds[1] = intervals[v].bounds[1];
        moves_any |= !mask_all(f64_is(intervals[v].anchor, 0));
    }
    /* A move of 0 changes no bit. */
    if (moves_any) {
        beta_move moves[BETA_BUNCH];
        FOR_EACH_CUT (v) {
            moves[v] = start_move(&cuts[v].anchor, intervals[v].anchor);
        }
        FOR_EACH_CUT (v) {
            finish_move(&cuts[v].anchor, moves[v], &cuts[v].anchor);
        }
        FOR_EACH_CUT (v) {
            cuts[v].anchor.density = f64_splat(1);
            cuts[v].anchor.total = total_after(cuts[v].anchor.drop, cuts[v].center_total);
        }
    }
    weigh_bounds(cuts, false, vectors);
    weigh_bounds(cuts, true, vectors);
}

INLINE vmask is_plateau(const beta_point *point)
{
    return f64_below(f64_max(point->a, point->b), POLE_SHAPE);
}

/* On a whole plateau, `past` is E (u / b - (1 - u) / a), which can take all of u's digits. */
RARELY_CALLED vf64 past_on_plateau(const beta_cut *cut, const beta_share *u, vf64 rounded)
{
    const vf64 a = cut->anchor.a, b = cut->anchor.b;
    const twofold upper = twofold_mul(exact_sum(u->head, u->tail), exact_sum(a, b));
    const vf64 excess = twofold_difference(upper, (twofold){b, f64_splat(0)});
    const vmask is_whole =
        mask_and(f64_is(cut->bounds[0], -INFINITY), f64_is(cut->bounds[1], INFINITY));
    return f64_select(is_whole, f64_mul(f64_div(excess, f64_add(a, b)), cut->anchor.total),
                      rounded);
}

INLINE beta_masses wanted_masses(const beta_cut *cut, const beta_share *u)
{
    beta_masses wanted = masses_between(cut->ends, f64_add(u->head, u->tail),
                                        f64_sub(f64_from(1, u->head), u->tail));
    if (UNLIKELY(mask_any(is_plateau(&cut->anchor)))) {
        wanted.past = past_on_plateau(cut, u, wanted.past);
    }
    return wanted;
}

/* The power guess is tried at the end whose shape weighs more on the wanted point. */
typedef struct {
    vf64 below, above; /* as shares of the whole */
    vmask turned, tries_power;
    vf64 z, log;
    guess made;
} guesswork;

INLINE beta_point own_center(const beta_cut *cut, vmask turned)
{
    const beta_point own = mirrored(turned, &cut->anchor);
    const vf64 a = lifted(own.a), b = lifted(own.b), share = f64_inverse(f64_add(a, b));
    return (beta_point){own.a, own.b, f64_mul(a, share), f64_mul(b, share),
                        .total = cut->center_total};
}

INLINE vf64 power_log(const beta_cut *cut, const beta_masses *wanted, const guesswork *work)
{
    const beta_point center = own_center(cut, work->turned);
    const vf64 log =
        log_of_power_guess(&center, f64_select(work->turned, work->above, work->below));
    const vmask has_pole = f64_below(center.a, POLE_SHAPE);
    if (!UNLIKELY(mask_any(has_pole))) {
        return log;
    }
    const vf64 weight = pole_weight(&cut->anchor);
    const vf64 below = f64_div(f64_select(work->turned, wanted->above, wanted->below), weight);
    const vf64 above = f64_div(f64_select(work->turned, wanted->below, wanted->above), weight);
    const vf64 past = f64_select(is_plateau(&center),
                                 f64_div(f64_negate_if(work->turned, wanted->past), weight),
                                 f64_sub(f64_inverse(center.b), above));
    return f64_select(has_pole, log_of_pole_guess(&center, below, past), log);
}

static void guess_offsets(const beta_cut *cuts, const beta_masses *wanted, vf64 *offsets,
                          int vectors)
{
    guesswork work[BETA_BUNCH];
    bool tries_any = false;
    FOR_EACH_CUT (v) {
        const beta_point *anchor = &cuts[v].anchor;
        const vf64 unit = f64_inverse(anchor->total), one = f64_splat(1);
        work[v].below = f64_mul(wanted[v].below, unit);
        work[v].above = f64_mul(wanted[v].above, unit);
        const vf64 lean = f64_sub(f64_mul(work[v].below, f64_min(anchor->a, one)),
                                  f64_mul(work[v].above, f64_min(anchor->b, one)));
        /* At the gamma's end there is no power to try. */
        const vmask only_lower = f64_above(anchor->b, GREATEST_POWER);
        const vmask only_upper = f64_above(anchor->a, GREATEST_POWER);
        const vmask leans_up = f64_above(f64_select(is_plateau(anchor), wanted[v].past, lean), 0);
        work[v].turned = mask_without(mask_or(only_upper, leans_up), only_lower);
        work[v].tries_power = f64_at_most(f64_min(anchor->a, anchor->b), f64_splat(GREATEST_POWER));
        tries_any |= mask_any(work[v].tries_power);
        work[v].z = normal_quantile(work[v].below, work[v].above);
    }
    FOR_EACH_CUT (v) {
        work[v].made = guess_by_cube_roots(cuts[v].anchor.a, cuts[v].anchor.b, work[v].z);
    }
    if (tries_any) {
        FOR_EACH_CUT (v) {
            work[v].log = power_log(cuts + v, wanted + v, work + v);
        }
        FOR_EACH_CUT (v) {
            const beta_point center = own_center(cuts + v, work[v].turned);
            vmask holds;
            const guess power = guess_by_power(&center, work[v].log, &holds);
            holds = mask_and(holds, work[v].tries_power);
            const vf64 odds = f64_select(work[v].turned, f64_inverse(power.head), power.head);
            work[v].made = (guess){f64_or_zero(holds, f64_negate_if(work[v].turned, power.base)),
                                   f64_select(holds, odds, work[v].made.head),
                                   f64_select(holds, power.tail, work[v].made.tail)};
        }
    }
    FOR_EACH_CUT (v) {
        const vf64 offset = f64_sub(offset_of(work[v].made), cuts[v].anchor.offset);
        offsets[v] = f64_clamp(f64_or_zero(f64_below(cuts[v].anchor.drop, DEEPEST_GUESS), offset),
                               cuts[v].bounds[0], cuts[v].bounds[1]);
    }
}

/* Across a sliver the density is a straight line. Its mass would be lost in the tails' rounding. */
INLINE vmask settle_slivers(const beta_cut *cut, const beta_share *u, vf64 *offset)
{
    const beta_point *anchor = &cut->anchor;
    const vf64 width = f64_sub(cut->bounds[1], cut->bounds[0]), tilt = f64_mul(anchor->slope, width);
    const vf64 curvature = f64_mul(f64_add(anchor->a, anchor->b), f64_mul(anchor->x, anchor->y));
    const vf64 size = f64_fma(f64_plus(curvature, 1), f64_mul(width, width), f64_mul(tilt, tilt));
    const vmask is_sliver = f64_below(size, 0x1p-32);
    const vf64 share = f64_add(u->head, u->tail);
    const vf64 bent = f64_fma(f64_mul(f64_times(tilt, 0.5), share), f64_from(1, share), share);
    *offset = f64_select(is_sliver, f64_fma(width, bent, cut->bounds[0]), *offset);
    return mask_without(f64_above(width, 0), is_sliver);
}

/* Each lane goes by the smallest of its masses. Return those that need another round. */
INLINE vmask take_step(const beta_cut *cut, const beta_masses *wanted, const beta_point *point,
                       const beta_masses *found, vmask lanes, vf64 *offset)
{
    const vmask is_upper = f64_less(wanted->above, wanted->below);
    const vf64 tail = f64_select(is_upper, found->above, found->below);
    const vf64 wanted_tail = f64_min(wanted->above, wanted->below);
    const vmask is_level =
        mask_and(is_plateau(point), f64_less(f64_abs(wanted->past), wanted_tail));
    const vf64 missing = f64_select(is_level, f64_sub(wanted->past, found->past),
                                    f64_negate_if(is_upper, f64_sub(wanted_tail, tail)));
    const vf64 newton = f64_div(missing, point->density);
    const taylor_step taylor = step_by_series(point, newton);
    vf64 step = taylor.length;
    vmask going = mask_without(lanes, taylor.is_last);
    if (UNLIKELY(mask_any(going))) {
        /* Where a tiny shape has put the point beyond all floats, rounding alone is this large. */
        going = mask_and(going, f64_less(f64_times(f64_abs(*offset), 0x1p-48), f64_abs(newton)));
        const vf64 far = f64_select(is_upper, point->x, point->y);
        const vf64 inward = step_by_logarithm(tail, wanted_tail, point->density, far);
        step = f64_select(taylor.holds, step,
                          f64_select(is_level, newton, f64_negate_if(is_upper, inward)));
    }
    *offset = f64_select(lanes, f64_clamp(f64_add(*offset, step), cut->bounds[0], cut->bounds[1]),
                         *offset);
    return going;
}

void find_beta_offsets(const beta_cut *cuts, const beta_share *shares, vf64 *offsets, int vectors)
{
    beta_masses wanted[BETA_BUNCH], found[BETA_BUNCH];
    beta_point points[BETA_BUNCH];
    vmask going[BETA_BUNCH];
    FOR_EACH_CUT (v) {
        found[v] = wanted[v] = wanted_masses(cuts + v, shares + v);
    }
    guess_offsets(cuts, wanted, offsets, vectors);
    FOR_EACH_CUT (v) {
        going[v] = settle_slivers(cuts + v, shares + v, offsets + v);
    }
    weigh_points(cuts, offsets, going, points, found, vectors);
    FOR_EACH_CUT (v) {
        going[v] = take_step(cuts + v, wanted + v, points + v, found + v, going[v], offsets + v);
    }
    FOR_EACH_CUT (v) {
        for (int round = 1; round < MOST_ROUNDS && UNLIKELY(mask_any(going[v])); round++) {
            COUNT_ROUND(going[v], round);
            weigh_points(cuts + v, offsets + v, going + v, points, found + v, 1);
            going[v] = take_step(cuts + v, wanted + v, points, found + v, going[v], offsets + v);
        }
    }
}
