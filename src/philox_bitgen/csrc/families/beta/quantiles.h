/* The kernel of a distribution that is a beta's odds, or a function of them. */
#ifndef PHILOX_BETA_QUANTILES_H
#define PHILOX_BETA_QUANTILES_H

#include "families/beta/search.h"
#include "families/fractions.h"
#include "frames/rules.h"

/* What a value costs, as for COST, and what each finite bound adds if any parameter varies. */
#define BETA_QUANTILE_NS 20.0
#define BETA_BOUND_NS 10.0

typedef struct {
    int parameters;
    beta_interval (*interval)(const real_tile *tile, size_t index);
    vf64 (*value)(const real_tile *tile, size_t index, vf64 anchor, vf64 offset);
    bool is_folded; /* the quantile is that at |2 u - 1|, with the sign of 2 u - 1 */
} beta_method;

/* Under a finite bound, the largest float gives the limit for an infinite parameter. */
INLINE vf64 load_finite(const real_tile *tile, int parameter, size_t i)
{
    return f64_min(load_parameter(tile, parameter, i), f64_splat(DBL_MAX));
}

INLINE beta_interval whole_beta(vf64 a, vf64 b)
{
    return (beta_interval){a, b, f64_splat(0), {f64_splat(-INFINITY), f64_splat(INFINITY)}};
}

/* The bounds are offsets from the center. `excess` is the ratio of their odds less 1, which has the
 * digits of a narrow interval's width. */
INLINE beta_interval beta_between(vf64 a, vf64 b, range bounds, vf64 excess)
{
    const vf64 anchor = f64_clamp(f64_splat(0), bounds.low, bounds.high);
    vf64 low = f64_sub(bounds.low, anchor), high = f64_sub(bounds.high, anchor);
    const vmask is_narrow = f64_below(excess, 0x1p30);
    if (mask_any(is_narrow)) {
        const vf64 width = f64_log1p(excess);
        const vmask from_high = f64_below(anchor, 0);
        low = f64_select(mask_and(is_narrow, from_high), f64_negate(width), low);
        high = f64_select(mask_without(is_narrow, from_high), f64_add(low, width), high);
    }
    return (beta_interval){a, b, anchor, {low, high}};
}

/* The anchor's own value, from that of the center. */
INLINE vf64 at_anchor(vf64 anchor, range bounds, vf64 center)
{
    return f64_select(f64_above(anchor, 0), bounds.low,
                      f64_select(f64_below(anchor, 0), bounds.high, center));
}

/* There a value is a straight line in its offset, and can be rounded just once. */
INLINE vmask is_next_to_bound(vf64 anchor, vf64 offset)
{
    return mask_without(f64_within(offset, 0x1p-30), f64_is(anchor, 0));
}

/* Keep a value within its bounds once it is rounded to the tile's type. A NaN becomes the lower. */
INLINE vf64 within_bounds(const real_tile *tile, vf64 x, range bounds)
{
    const range inner = round_inward(bounds.low, bounds.high, tile->type);
    const vf64 high = f64_select(f64_is(bounds.high, INFINITY), bounds.high, inner.high);
    return f64_clamp(x, inner.low, high);
}

/* A shape over the lifted one: how far the center is from the peak, for each of the two shapes. */
INLINE vf64 unlifted_share(vf64 shape)
{
    return f64_select(f64_below(shape, 1), f64_div(shape, lifted(shape)), f64_splat(1));
}

INLINE void set_uniform(beta_search *search, fraction u, bool is_folded)
{
    const vmask is_lower = f64_below(u.head, 0.5);
    const vf64 doubled = f64_fma(u.head, f64_splat(2), f64_splat(-1));
    search->head = is_folded ? f64_negate_if(is_lower, doubled) : u.head;
    search->tail = is_folded ? f64_negate_if(is_lower, f64_times(u.tail, 2)) : u.tail;
}

INLINE void put_beta_quantiles(real_tile tile, beta_method method)
{
#ifdef PHILOX_ONE_VALUE
    beta_search searches[BETA_BUNCH];
#else
    _Static_assert(sizeof(beta_search[BETA_BUNCH]) <= sizeof(real_row[REAL_ROWS]), "they fit");
    beta_search *searches = (void *)tile.rows;
#endif
    size_t varies = 0;
    for (int parameter = 0; parameter < method.parameters; parameter++) {
        varies |= tile.columns[parameter].index_mask;
    }
    for (size_t start = 0; start < tile.count; start += BETA_BUNCH * F64_LANES) {
        const int vectors = (int)smaller((tile.count - start) / F64_LANES, BETA_BUNCH);
        if (varies || start == 0) {
            for (int v = 0; v < vectors; v++) {
                searches[v].interval = method.interval(&tile, start + v * F64_LANES);
            }
            open_beta_searches(searches, vectors);
        }
        for (int v = 0; v < vectors; v++) {
            set_uniform(searches + v, load_fraction(&tile, start + v * F64_LANES),
                        method.is_folded);
        }
        find_beta_offsets(searches, vectors);
        for (int v = 0; v < vectors; v++) {
            const size_t i = start + v * F64_LANES;
            const vf64 x = method.value(&tile, i, searches[v].interval.anchor, searches[v].offset);
            const vf64 sign = past_median(load_fraction(&tile, i));
            put_result(&tile, i, method.is_folded ? f64_copy_sign(x, sign) : x);
        }
    }
}

/* An `extra_cost`, for a sampler whose last two of four parameters are bounds. */
static inline double beta_bounds_cost(const philox_job *job, double greatest)
{
    const philox_argument *low = job->arguments + 2, *high = low + 1;
    const int bounds = (low->varies || low->real > 0) + (high->varies || high->real < greatest);
    return any_varies(job, 4) ? COST(0, bounds * BETA_BOUND_NS) : 0;
}

#endif
