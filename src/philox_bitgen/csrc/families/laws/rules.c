/* Whether a law has enough mass between its bounds for its table to give their distribution. */
#include "families/laws/draws.h"
#include "families/laws/slivers.h"

INLINE vmask is_safe(law_column laws, size_t i, vf64 low, vf64 high)
{
    return mask_and(f64_at_most(low, LOAD_LAW_FIELD(laws, i, safe_high)),
                    f64_at_most(LOAD_LAW_FIELD(laws, i, safe_low), high));
}

INLINE vmask is_safe_lane(const law_columns *given, const law_interval *own, size_t i)
{
    return is_safe(given->laws, i, LOAD_BOUND(own->low, x, i), LOAD_BOUND(own->high, x, i));
}

/* Whether the interval and the support have just one point in common. */
INLINE vmask is_point_of_support(const law_columns *given, const law_interval *own, size_t i)
{
    const vf64 low = LOAD_BOUND(own->low, x, i), high = LOAD_BOUND(own->high, x, i);
    const vf64 first = LOAD_LAW_FIELD(given->laws, i, low);
    const vf64 last = LOAD_LAW_FIELD(given->laws, i, high);
    const vf64 x = f64_max(low, first);
    /* Two bounds can round to one x, and yet have values between them. */
    const vmask is_single =
        mask_or(f64_equal(load_column(given->low, i), load_column(given->high, i)),
                mask_or(f64_equal(low, last), f64_equal(high, first)));
    const vmask is_continuous = f64_is(f64_splat(given->laws.records->table->is_discrete), 0);
    return mask_and(mask_and(is_single, is_continuous),
                    mask_and(f64_equal(x, f64_min(high, last)), f64_within(x, DBL_MAX)));
}

INLINE vmask holds_mass(const law_columns *given, const law_interval *own, size_t i)
{
    const interval_chances chances = chances_of(own, i);
    vmask has_digits = f64_at_most(f64_times(chances.tail, SLIVER_SHARE), chances.mass);
    if (given->laws.records->table->is_discrete) {
        const vf64 low = LOAD_BOUND(own->low, x, i), high = LOAD_BOUND(own->high, x, i);
        const vmask is_one_value = f64_is(f64_add(f64_floor(high), f64_floor(f64_negate(low))), 0);
        has_digits = mask_or(has_digits, mask_and(is_one_value, f64_above(chances.mass, 0)));
    } else if (!mask_all(has_digits)) {
        sliver found;
        measure_sliver(given, own, i, &found);
        has_digits = mask_or(has_digits, found.is_trusted);
    }
    const vf64 far = f64_times(LOAD_LAW_FIELD(given->laws, i, smallest_tail), PHILOX_LEAST_TAILS);
    const vmask is_point =
        mask_and(is_point_of_support(given, own, i), f64_less(chances.tail, far));
    return mask_or(is_point, mask_and(has_digits, f64_at_most(far, chances.tail)));
}

INLINE bool block_holds_mass(const law_columns *given, size_t count)
{
    law_interval own;
    place_bound(given, false, &own.low, count);
    place_bound(given, true, &own.high, count);
    bool holds = true;
    FOR_EACH_VECTOR (i, count) {
        holds &= mask_all(is_safe_lane(given, &own, i));
    }
    if (holds) {
        return true;
    }
    weigh_bound(given, false, &own.low, count);
    weigh_bound(given, true, &own.high, count);
    FOR_EACH_VECTOR (i, count) {
        if (!mask_all(mask_or(is_safe_lane(given, &own, i), holds_mass(given, &own, i)))) {
            return false;
        }
    }
    return true;
}

bool bounds_hold_mass(const philox_job *job)
{
    double padded[PHILOX_MOST_PARAMETERS][F32_LANES];
    for (size_t start = 0, count; !has_no_bounds(job) && start < job->count; start += count) {
        const size_t left = job->count - start;
        column given[PHILOX_MOST_PARAMETERS];
        for (int i = 0; i < parameters_of(job); i++) {
            given[i] = open_column(job->arguments + i, start, left, padded[i]);
        }
        count = left < F32_LANES ? F32_LANES : smaller(left, LAW_BLOCK) / F32_LANES * F32_LANES;
        const law_columns columns = columns_of(job, given);
        if (!block_holds_mass(&columns, count)) {
            return false;
        }
    }
    return true;
}

INLINE vf64 extreme_of(const philox_job *job, const philox_extremes *extremes, int parameter,
                       bool is_greatest)
{
    const philox_argument *given = job->arguments + parameter;
    return f64_splat(!given->varies ? given->real
                     : is_greatest  ? extremes[parameter].greatest
                                    : extremes[parameter].least);
}

/* The least upper bound that any element can have, or the greatest lower one. */
INLINE vf64 tightest_bound(const philox_job *job, const philox_extremes *extremes, bool is_high)
{
    const vf64 bound = extreme_of(job, extremes, is_high ? HIGH : LOW, !is_high);
    if (is_discrete_job(job)) {
        return bound;
    }
    const vf64 loc = extreme_of(job, extremes, LOC, is_high);
    const vf64 one = standardize(bound, loc, extreme_of(job, extremes, SCALE, false), is_high);
    const vf64 other = standardize(bound, loc, extreme_of(job, extremes, SCALE, true), is_high);
    return is_high ? f64_min(one, other) : f64_max(one, other);
}

bool bounds_surely_hold_mass(const philox_job *job, const philox_extremes *extremes)
{
    const philox_argument *law = job->arguments + LAW;
    const law_column only = {law->laws, column_like(&law->real, 0)};
    return has_no_bounds(job) ||
           (!law->varies && mask_all(is_safe(only, 0, tightest_bound(job, extremes, false),
                                             tightest_bound(job, extremes, true))));
}
