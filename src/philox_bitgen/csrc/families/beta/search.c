/* Each round weighs a point, and steps from it. A good guess leaves only one. */
#include "families/beta/plateaus.h"
#include "families/beta/starts.h"
#include "families/beta/steps.h"

#define MOST_ROUNDS 40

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

/* Go from each anchor by its offset, and weigh the lanes that are going and have any density. */
static void weigh_offsets(beta_search *searches, int vectors)
{
    FOR_EACH_SEARCH (search) {
        search->move = start_move(&search->anchor, search->offset);
    }
    FOR_EACH_SEARCH (search) {
        search->fall = finish_move(&search->anchor, search->move, &search->point);
    }
    FOR_EACH_SEARCH (search) {
        search->point.density = density_after(search->fall);
    }
    FOR_EACH_SEARCH (search) {
        const vmask weighed = mask_and(search->going, f64_below(search->fall, DEEPEST_FALL));
        weigh_beta_point(&search->point, &weighed, &search->found);
    }
}

static void weigh_bounds(beta_search *searches, int vectors, bool is_upper)
{
    bool any_finite = false;
    FOR_EACH_SEARCH (search) {
        search->found = masses_at_end(&search->anchor, is_upper);
        search->offset = search->interval.bounds[is_upper];
        search->going = f64_within(search->offset, DBL_MAX);
        any_finite |= mask_any(search->going);
    }
    if (any_finite) {
        weigh_offsets(searches, vectors);
    }
    FOR_EACH_SEARCH (search) {
        search->ends[is_upper] = search->found;
    }
}

void open_beta_searches(beta_search *searches, int vectors)
{
    bool moves_any = false;
    FOR_EACH_SEARCH (search) {
        search->anchor = center_within_limits(search->interval.a, search->interval.b);
        search->center_total = search->anchor.total;
        moves_any |= !mask_all(f64_is(search->interval.anchor, 0));
    }
    /* A move of 0 changes no bit. */
    if (moves_any) {
        FOR_EACH_SEARCH (search) {
            search->move = start_move(&search->anchor, search->interval.anchor);
        }
        FOR_EACH_SEARCH (search) {
            finish_move(&search->anchor, search->move, &search->anchor);
        }
        FOR_EACH_SEARCH (search) {
            search->anchor.density = f64_splat(1);
            search->anchor.total = total_after(search->anchor.drop, search->center_total);
        }
    }
    weigh_bounds(searches, vectors, false);
    weigh_bounds(searches, vectors, true);
}

/* Across a sliver the density is a straight line. Its mass would be lost in the tails' rounding. */
INLINE void settle_slivers(beta_search *search)
{
    const beta_point *anchor = &search->anchor;
    const vf64 *bounds = search->interval.bounds, u = f64_add(search->head, search->tail);
    const vf64 width = f64_sub(bounds[1], bounds[0]), tilt = f64_mul(anchor->slope, width);
    const vf64 curvature = f64_mul(f64_add(anchor->a, anchor->b), f64_mul(anchor->x, anchor->y));
    const vf64 size = f64_fma(f64_plus(curvature, 1), f64_mul(width, width), f64_mul(tilt, tilt));
    const vmask is_sliver = f64_below(size, 0x1p-32);
    const vf64 bent = f64_fma(f64_mul(f64_times(tilt, 0.5), u), f64_from(1, u), u);
    search->offset = f64_select(is_sliver, f64_fma(width, bent, bounds[0]), search->offset);
    search->going = mask_without(f64_above(width, 0), is_sliver);
}

/* Each lane goes by the smallest of its masses. */
INLINE void take_step(beta_search *search)
{
    const beta_masses *wanted = &search->wanted, *found = &search->found;
    const beta_point *point = &search->point;
    const vmask lanes = search->going, is_upper = f64_less(wanted->above, wanted->below);
    const vf64 tail = f64_select(is_upper, found->above, found->below);
    const vf64 wanted_tail = f64_min(wanted->above, wanted->below);
    const vmask is_level =
        mask_and(is_plateau(point), f64_less(f64_abs(wanted->past), wanted_tail));
    const vf64 missing = f64_select(is_level, f64_sub(wanted->past, found->past),
                                    f64_negate_if(is_upper, f64_sub(wanted_tail, tail)));
    const vf64 newton = f64_div(missing, point->density), offset = search->offset;
    const taylor_step taylor = step_by_series(point, newton);
    vf64 step = taylor.length;
    vmask going = mask_without(lanes, taylor.is_last);
    if (UNLIKELY(mask_any(going))) {
        /* Where a tiny shape has put the point beyond all floats, rounding alone is this large. */
        going = mask_and(going, f64_less(f64_times(f64_abs(offset), 0x1p-48), f64_abs(newton)));
        const vf64 far = f64_select(is_upper, point->x, point->y);
        const vf64 inward = step_by_logarithm(tail, wanted_tail, point->density, far);
        step = f64_select(taylor.holds, step,
                          f64_select(is_level, newton, f64_negate_if(is_upper, inward)));
    }
    search->offset = f64_select(lanes, within_interval(search, f64_add(offset, step)), offset);
    search->going = going;
}

void find_beta_offsets(beta_search *searches, int vectors)
{
    FOR_EACH_SEARCH (search) {
        search->wanted = masses_between(search->ends, f64_add(search->head, search->tail),
                                        f64_sub(f64_from(1, search->head), search->tail));
        if (UNLIKELY(mask_any(is_plateau(&search->anchor)))) {
            want_on_plateau(search);
        }
    }
    guess_offsets(searches, vectors);
    FOR_EACH_SEARCH (search) {
        settle_slivers(search);
    }
    weigh_offsets(searches, vectors);
    FOR_EACH_SEARCH (search) {
        take_step(search);
    }
    FOR_EACH_SEARCH (search) {
        for (int round = 1; round < MOST_ROUNDS && UNLIKELY(mask_any(search->going)); round++) {
            weigh_offsets(search, 1);
            take_step(search);
        }
    }
}
