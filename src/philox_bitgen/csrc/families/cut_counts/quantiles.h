/* The kernel of a cut count. Each lane takes the first of three ways that serves it: the plain
 * sampler's, if its bounds cut off nothing; sums.h; or the search. */
#ifndef PHILOX_CUT_COUNTS_QUANTILES_H
#define PHILOX_CUT_COUNTS_QUANTILES_H

#include "families/cut_counts/sums.h"
#include "frames/rules.h"

/* The bounds are a sampler's last two parameters. */
#define COUNT_BOUNDS(least, greatest)                                                              \
    [LOW] = {"low", EXACT_BOUND, least, .absent = 0}, [HIGH] = {"high", EXACT_BOUND, greatest,     \
                                                                .absent = INFINITY}

INLINE int low_parameter(count_family family) { return family == POISSON ? 1 : 2; }

INLINE cut_count cut_count_of(count_family family, const vf64 given[4], vu64 rank)
{
    const vf64 *bounds = given + low_parameter(family), zero = f64_splat(0);
    return (cut_count){given[0], family == POISSON ? zero : given[1],
                       f64_max(f64_ceil(bounds[0]), zero), f64_floor(bounds[1]), rank};
}

INLINE cut_count load_cut_count(count_family family, const real_tile *tile, size_t i)
{
    vf64 given[4];
    for (int parameter = 0; parameter < low_parameter(family) + 2; parameter++) {
        given[parameter] = load_parameter(tile, parameter, i);
    }
    return cut_count_of(family, given, u64_load_pairs(tile->words + 2 * i));
}

INLINE cut_count gather_cut_count(count_family family, const real_tile *tile, const uint16_t *lanes)
{
    vf64 given[4];
    uint32_t words[2 * F64_LANES];
    for (int parameter = 0; parameter < low_parameter(family) + 2; parameter++) {
        given[parameter] = gather_lanes(tile->columns[parameter], lanes);
    }
    for (int lane = 0; lane < F64_LANES; lane++) {
        memcpy(words + 2 * lane, tile->words + 2 * lanes[lane], 2 * sizeof words[0]);
    }
    return cut_count_of(family, given, u64_load_pairs(words));
}

/* By Bernstein's inequality, a chance below e^-72 lies beyond this reach, which no u can tell. */
INLINE vmask is_uncut(count_family family, const cut_count *count)
{
    if (family == NEGATIVE_BINOMIAL) {
        return f64_below(count->low, 0);
    }
    const twofold last = family == POISSON ? twofold_of(DBL_MAX) : trials_of(count);
    const vf64 mean = family == POISSON ? count->size : f64_mul(last.high, count->chance);
    const vf64 variance = f64_mul(mean, f64_from(1, count->chance));
    const vf64 room_below =
        f64_select(f64_is(count->low, 0), f64_splat(INFINITY), f64_sub(mean, count->low));
    const vf64 beyond = twofold_difference((twofold){count->high, f64_splat(0)}, last);
    const vf64 room_above =
        f64_select(f64_below(beyond, 0), f64_sub(count->high, mean), f64_splat(INFINITY));
    /* The mean may have been rounded. */
    const vf64 room =
        f64_fma(mean, f64_splat(-0x1p-50), f64_plus(f64_min(room_below, room_above), -48));
    return mask_and(f64_above(room, 0), f64_less(f64_times(variance, 144), f64_mul(room, room)));
}

INLINE void put_uncut_counts(count_family family, real_tile tile, double *results)
{
    inversion work = open_inversion(tile);
    work.results = results;
    if (family == POISSON) {
        invert_poissons(work, tile.columns[0]);
    } else {
        invert_binomials(work, tile.columns[0], rarer_chances_of(tile, tile.columns[1]));
    }
}

INLINE void search_listed(count_family family, real_tile tile, const lane_marks *marks,
                          double *results)
{
    uint16_t list[TILE_VALUES + F64_LANES];
    const size_t length = pad_list(list, list_marked(marks, tile.count, list), F64_LANES);
    FOR_EACH_VECTOR (i, length) {
        const cut_count count = gather_cut_count(family, &tile, list + i);
        vu64 found;
        search_cut_counts(family, &count, &found);
        scatter_lanes(results, list + i, f64_from_bits(found));
    }
}

INLINE void put_cut_counts(count_family family, real_tile tile)
{
    /* The tile's own results may be a parameter. The plain samplers are done with their ranks. */
    double *results = tile.rows[RANKS];
    bool any_uncut = false, all_uncut = true;
    FOR_EACH_VECTOR (i, tile.count) {
        const cut_count count = load_cut_count(family, &tile, i);
        any_uncut |= mask_any(is_uncut(family, &count));
        all_uncut &= mask_all(is_uncut(family, &count));
    }
    if (family != NEGATIVE_BINOMIAL && any_uncut) {
        put_uncut_counts(family, tile, all_uncut ? tile.results : results);
        if (all_uncut) {
            return;
        }
    }

    lane_marks marks;
    for (size_t start = 0; start < tile.count; start += BUNCH * F64_LANES) {
        const int vectors = (int)smaller((tile.count - start) / F64_LANES, BUNCH);
        summands terms[BUNCH];
        vf64 wanted[BUNCH];
        vmask cut[BUNCH];
        for (int v = 0; v < vectors; v++) {
            const cut_count count = load_cut_count(family, &tile, start + v * F64_LANES);
            terms[v] = terms_of(family, &count);
        }
        for (int v = 0; v < vectors; v++) {
            const cut_count count = load_cut_count(family, &tile, start + v * F64_LANES);
            cut[v] = f64_is(f64_splat(0), 0);
            cut[v] = any_uncut ? mask_without(cut[v], is_uncut(family, &count)) : cut[v];
            wanted[v] = uncut_chance(family, terms + v, &count, cut[v]);
        }
        for (int v = 0; v < vectors; v++) {
            const size_t i = start + v * F64_LANES;
            vu64 found;
            const vmask is_sure = settle_by_sums(family, terms + v, wanted[v], &found);
            f64_store(results + i,
                      any_uncut ? f64_select(cut[v], f64_from_bits(found), f64_load(results + i))
                                : f64_from_bits(found));
            mark_lanes(&marks, i, mask_bits(mask_without(cut[v], is_sure)));
        }
    }
    search_listed(family, tile, &marks, results);
    memcpy(tile.results, results, tile.count * sizeof results[0]);
}

static inline vmask holding_no_count(vf64 low, vf64 high, philox_type type)
{
    return holding_no_integer(f64_max(low, f64_splat(0)), high, type);
}

#define BOUNDS_HOLD_A_COUNT(holds)                                                                 \
    {                                                                                              \
        "low and high must have an %s between them that is not negative", holds,                   \
        {                                                                                          \
            [LOW] = PHILOX_LOWER, [HIGH] = PHILOX_UPPER                                            \
        }                                                                                          \
    }

#endif
