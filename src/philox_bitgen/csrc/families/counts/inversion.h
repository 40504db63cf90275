/* The quantile of a count with one peak: the least k whose cumulative chance reaches u.
 *
 * A family first estimates k, and bounds the estimate's error. Where a step is within that, a walk
 * over the chances settles it. So estimates can be tuned without changing a value. */
#ifndef PHILOX_COUNTS_INVERSION_H
#define PHILOX_COUNTS_INVERSION_H

#include "families/fractions.h"
#include "families/normal/whole32.h"
#include "frames/counts.h"

#define LAW_CONSTANTS 3
/* A walk leaves out chances below this share of the smaller of u and 1 - u. */
#define NEGLIGIBLE_SHARE 0x1p-46
/* Both walks stop this much early, lest rounding swap the values beside a step at 1/2. */
#define TIE_SHARE 0x1p-47

#define STEPS_BETWEEN_CHECKS 128
/* Below this, an estimate can start from a float32 normal. A wider law would then have too many
 * values near a step, and their walks are longer. */
#define ROUGH_VARIANCE 400.0

/* A value is its base, a whole number near the mean, plus its offset. Only the base can be huge.
 * The row of offsets, and the next, first serve for the normal quantiles. */
enum { RANKS, BASES, OFFSETS, SPARE, FAMILY_ROWS, INVERSION_ROWS = FAMILY_ROWS + 4 };

/* What a family inverts: the 64 bits behind each u are in rows[RANKS]. */
typedef struct {
    real_row *rows;
    size_t count;
    double *results; /* may be a parameter: it is written last */
} inversion;

typedef struct {
    vf64 constants[LAW_CONSTANTS];
} law;

typedef struct {
    vf64 numerator, denominator;
} ratio;

/* The chance of k + 1 over that of k. One part of it must be 0 at each end of the support. */
typedef ratio ratio_function(law law, vf64 k);

typedef struct {
    uint16_t lanes[TILE_VALUES + F64_LANES];
    size_t length;
} lane_list;

/* Start on a tile whose values each end with the two words of their u. */
INLINE inversion open_inversion(real_tile tile)
{
    FOR_EACH_VECTOR (i, tile.count) {
        store_u64s(tile.rows[RANKS] + i,
                   tile.width == 2 ? u64_load_pairs(tile.words + 2 * i)
                                   : load_group(tile.words + tile.width - 4, tile.width, i).back);
    }
    return (inversion){tile.rows, tile.count, tile.results};
}

INLINE fraction load_uniform(inversion work, size_t index)
{
    return fraction_of_pair(load_u64s(work.rows[RANKS] + index));
}

/* Beyond five sigma, one word says too little. A NaN sends such a value on a walk. */
INLINE void find_rough_normals(inversion work)
{
    CACHE_ALIGNED union {
        uint32_t tops[TILE_VALUES];
        float normals[TILE_VALUES];
    } row;
    CACHE_ALIGNED float standard[2][F32_LANES];
    size_t count = 0;
    for (; count < work.count; count++) {
        row.tops[count] = (uint32_t)(read_u64(work.rows[RANKS] + count) >> 32);
    }
    for (; count % F32_LANES != 0; count++) {
        row.tops[count] = row.tops[0];
    }
    f32_store(standard[0], f32_splat(0));
    f32_store(standard[1], f32_splat(1));
    put_normals32(
        (float_tile){row.tops, {standard[0], standard[1]}, .count = count, .results = row.normals});
    FOR_EACH_VECTOR (i, work.count) {
        const vf64 w = f64_load_floats(row.normals + i);
        f64_store(work.rows[OFFSETS] + i, f64_select(f64_within(w, 5), w, plain_nan()));
    }
}

/* Leave each u's normal quantile in the row of offsets, and return whether they are rough. No law's
 * variance is above the one given. */
INLINE bool find_normals(inversion work, vf64 variance)
{
    if (F64_LANES > 1 && work.count > BUNCH * F32_LANES &&
        mask_all(f64_below(variance, ROUGH_VARIANCE))) {
        find_rough_normals(work);
        return true;
    }
    FOR_EACH_VECTOR (i, work.count) {
        prepare_normal(work.rows + OFFSETS, i, load_uniform(work, i));
    }
    finish_normals(work.rows + OFFSETS, work.count);
    return false;
}

/* Twice what the error of a normal w can add to an estimate. A rough w has that of put_normals32,
 * and in the tails that of leaving out u's low word. Any other has only `rounding`. */
INLINE vf64 normal_error(bool is_rough, vf64 deviation, vf64 w_to_the_sixth, vf64 rounding)
{
    return is_rough ? f64_mul(deviation, f64_fma(w_to_the_sixth, f64_splat(2e-8), f64_splat(2e-6)))
                    : rounding;
}

/* Whether an estimate that is off by `error` at most could have another floor. True for NaN. */
INLINE unsigned lanes_near_step(vf64 estimate, vf64 floor, vf64 error)
{
    const vf64 off_centre = f64_abs(f64_plus(f64_sub(estimate, floor), -0.5));
    return ~mask_bits(f64_below(f64_add(off_centre, error), 0.5)) & ALL_LANES;
}

INLINE void add_near_steps(lane_list *list, size_t index, unsigned lanes)
{
    for (; UNLIKELY(lanes != 0); lanes &= lanes - 1) {
        list->lanes[list->length++] = (uint16_t)(index + lowest_set_bit(lanes));
    }
}

/* The chance of the neighbour above k or below it, over that of k. */
INLINE vf64 step_factor(ratio_function *ratio_at, law law, vf64 k, vmask upward)
{
    const ratio step = ratio_at(law, f64_select(upward, k, f64_plus(k, -1)));
    return f64_div(f64_select(upward, step.numerator, step.denominator),
                   f64_select(upward, step.denominator, step.numerator));
}

/* Whether a valid law can have this weight so far out. Its variance is below base + 1 and 2^40. */
INLINE vmask is_plausible(vf64 base, vf64 weight, size_t steps)
{
    const vf64 variance = f64_min(f64_plus(f64_abs(base), 1), f64_splat(0x1p40));
    const vf64 reach = f64_fma(f64_sqrt(variance), f64_splat(16), f64_splat(128));
    return mask_and(f64_above(reach, (double)steps), f64_below(weight, INFINITY));
}

/* Chances are weights here: multiples of that of the base. */
typedef struct {
    vf64 k, weight, passed;
    size_t steps;
} far_end;

INLINE far_end walk_outward(ratio_function *ratio_at, law law, vf64 base, vf64 negligible,
                            bool upward)
{
    far_end end = {base, f64_splat(1), f64_splat(0), 0};
    vf64 weight = end.weight;
    for (vf64 k = base;;) {
        const ratio step = ratio_at(law, upward ? k : f64_plus(k, -1));
        weight = f64_mul(weight, upward ? f64_div(step.numerator, step.denominator)
                                        : f64_div(step.denominator, step.numerator));
        k = f64_plus(k, upward ? 1 : -1);
        const vmask going = f64_less(negligible, weight);
        const size_t steps = end.steps + 1;
        if (!mask_any(going) || (UNLIKELY(steps % STEPS_BETWEEN_CHECKS == 0) &&
                                 !mask_any(mask_and(going, is_plausible(base, weight, steps))))) {
            return end;
        }
        weight = f64_select(going, weight, f64_splat(0));
        end = (far_end){f64_select(going, k, end.k), f64_select(going, weight, end.weight),
                        f64_add(end.passed, weight), steps};
    }
}

/* Walk to both ends for the total weight, then back from the end that u is nearer to. Nothing
 * cancels, so a tail keeps its digits, and no factorial is needed. */
INLINE vf64 walk(ratio_function *ratio_at, law law, vf64 base, fraction u)
{
    const vmask upward = f64_below(u.head, 0.5);
    const vf64 mass = f64_select(upward, mass_below(u), mass_above(u));
    const vf64 negligible = f64_times(mass, NEGLIGIBLE_SHARE);
    const far_end low = walk_outward(ratio_at, law, base, negligible, false);
    const far_end high = walk_outward(ratio_at, law, base, negligible, true);
    const vf64 total = f64_plus(f64_add(low.passed, high.passed), 1);
    const vf64 target = f64_times(f64_mul(mass, total), 1 - TIE_SHARE);

    const vf64 step = f64_select(upward, f64_splat(1), f64_splat(-1));
    vf64 found = f64_select(upward, low.k, high.k);
    vf64 weight = f64_select(upward, low.weight, high.weight), sum = weight;
    size_t left = low.steps + high.steps;
    for (vf64 k = found; left > 0 && mask_any(f64_less(sum, target)); left--) {
        const vmask going = f64_less(sum, target);
        weight = f64_mul(weight, step_factor(ratio_at, law, k, upward));
        k = f64_add(k, step);
        found = f64_select(going, k, found);
        sum = f64_select(going, f64_add(sum, weight), sum);
    }
    return found;
}

/* Replace the offsets of the listed lanes. */
INLINE void walk_near_steps(inversion work, lane_list *list, ratio_function *ratio_at,
                            const column constants[LAW_CONSTANTS], column bases)
{
    pad_list(list->lanes, list->length, F64_LANES);
    FOR_EACH_VECTOR (i, list->length) {
        const uint16_t *lanes = list->lanes + i;
        law law;
        for (int which = 0; which < LAW_CONSTANTS; which++) {
            law.constants[which] = gather_lanes(constants[which], lanes);
        }
        const vf64 base = gather_lanes(bases, lanes);
        const vf64 ranks = gather_lanes(column_like(work.rows[RANKS], SIZE_MAX), lanes);
        const vf64 found = walk(ratio_at, law, base, fraction_of_pair(f64_to_bits(ranks)));
        scatter_lanes(work.rows[OFFSETS], lanes, f64_sub(found, base));
    }
}

INLINE vu64 load_count(inversion work, column bases, size_t index)
{
    return integer_sum(load_column(bases, index), f64_load(work.rows[OFFSETS] + index));
}

#endif
