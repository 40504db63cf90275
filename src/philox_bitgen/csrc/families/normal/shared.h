/* Tiles of the truncated normal whose elements share one distribution: plan once, then run
 * that regime's quantile. */
#ifndef PHILOX_NORMAL_SHARED_H
#define PHILOX_NORMAL_SHARED_H

#include "families/normal/central32.h"
#include "families/normal/narrow.h"
#include "families/normal/tail.h"

typedef enum { CENTRAL32, CENTRAL, TAIL, NARROW, POINT } method;

typedef struct {
    method method;
    distribution normal;
    range limits;
    union {
        central32_plan central32;
        central_plan central;
        tail_plan tail;
        narrow_plan narrow;
    };
} shared_plan;

INLINE method choose_method(distribution normal, range sigmas, philox_type type)
{
    if (mask_any(is_central(ends_of(sigmas)))) {
        return type != PHILOX_FLOAT64 && mask_any(suits_float32(normal, sigmas)) ? CENTRAL32
                                                                                 : CENTRAL;
    }
    if (mask_any(is_point(normal))) {
        return POINT;
    }
    return mask_any(is_tail(sigmas, width_in_sigmas(normal))) ? TAIL : NARROW;
}

INLINE vf32 f32_from_first_lane(vf64 a) { return f32_splat((float)f64_first_lane(a)); }

static void plan_shared(const distribution *given, bool two_sigma, philox_type type,
                        shared_plan *plan)
{
    const distribution normal = *given;
    const range sigmas = bounds_in_sigmas(normal, two_sigma);
    plan->method = choose_method(normal, sigmas, type);
    plan->normal = normal;
    plan->limits = result_limits(normal, two_sigma, type);
    if (plan->method == CENTRAL32) {
        plan->central32 =
            plan_central32(f32_from_first_lane(sigmas.low), f32_from_first_lane(sigmas.high));
    } else if (plan->method == CENTRAL) {
        const ends outside = ends_of(sigmas);
        plan_central(&outside, type, &plan->central, 1);
    } else if (plan->method == TAIL) {
        plan->tail = plan_tail(normal, sigmas, width_in_sigmas(normal));
    } else if (plan->method == NARROW) {
        plan->narrow = plan_narrow(normal, sigmas, width_in_sigmas(normal));
    }
}

typedef struct {
    central32_plan central;
    vf32 loc, scale, low, high;
} shared32_plan;

INLINE void shared_central32_bunch(const shared32_plan *plan, const uint32_t *words, float *out,
                                   size_t index, int vectors)
{
    vf32 x[BUNCH];
    central32_quantiles(plan->central, plan->loc, plan->scale, words + index, x, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        f32_store(out + index + v * F32_LANES, f32_min(f32_max(x[v], plan->low), plan->high));
    }
}

static void shared_central32_tile(const shared_plan *plan, const uint32_t *words, float *out,
                                  size_t count)
{
    const shared32_plan narrow = {
        plan->central32,
        f32_from_first_lane(plan->normal.loc),
        f32_from_first_lane(plan->normal.scale),
        f32_from_first_lane(plan->limits.low),
        f32_from_first_lane(plan->limits.high),
    };
    IN_BUNCHES(count, F32_LANES, shared_central32_bunch, &narrow, words, out);
}

INLINE void shared_central_bunch(const shared_plan *plan, philox_type type, const uint32_t *words,
                                 void *out, size_t index, int vectors)
{
    vf64 z[BUNCH];
    central_bunch(plan->central, type, words, index, z, vectors);
    FOR_EACH_IN_BUNCH (v, vectors) {
        const vf64 x = f64_fma(plan->normal.scale, z[v], plan->normal.loc);
        store_result(out, index + v * F64_LANES, x, plan->limits, type);
    }
}

INLINE void shared_outlier_tile(const shared_plan *plan, philox_type type, const uint32_t *words,
                                void *out, size_t count, tile_row *spare)
{
    vf64 *results = spare[3];
    if (plan->method == TAIL) {
        tail_quantiles(&plan->tail, 0, words, type, results, count / F64_LANES, spare);
    } else if (plan->method == NARROW) {
        narrow_quantiles(&plan->narrow, 0, words, type, results, count / F64_LANES, spare);
    }
    for (size_t i = 0; i < count; i += F64_LANES) {
        const vf64 x = plan->method == POINT ? plan->normal.loc : results[i / F64_LANES];
        store_result(out, i, x, plan->limits, type);
    }
}

INLINE void shared_tile(const shared_plan *plan, philox_type type, const uint32_t *words, void *out,
                        size_t count, tile_row *spare)
{
    if (plan->method == CENTRAL32) {
        shared_central32_tile(plan, words, out, count);
    } else if (plan->method == CENTRAL) {
        IN_BUNCHES(count, F64_LANES, shared_central_bunch, plan, type, words, out);
    } else {
        shared_outlier_tile(plan, type, words, out, count, spare);
    }
}

#endif
