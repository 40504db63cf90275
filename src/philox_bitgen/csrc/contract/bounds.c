#include "contract/bounds.h"

#include <stdio.h>

static bool is_signed(philox_type type)
{
    return type == PHILOX_INT64 || type == PHILOX_INT32 || type == PHILOX_INT16 ||
           type == PHILOX_INT8;
}

static uint64_t greatest_of(philox_type type)
{
    return type == PHILOX_BOOL ? 1
                               : UINT64_MAX >> (64 - 8 * philox_size_of(type) + is_signed(type));
}

static int64_t least_of(philox_type type)
{
    return is_signed(type) ? -(int64_t)greatest_of(type) - 1 : 0;
}

static philox_uint128 greatest_high(const philox_bounds *bounds)
{
    return uint128_add(uint128_from(greatest_of(bounds->type)), uint128_from(!bounds->endpoint));
}

static bool is_less(philox_uint128 a, philox_uint128 b)
{
    return a.high == b.high ? a.low < b.low : (int64_t)a.high < (int64_t)b.high;
}

bool philox_bounds_keep(const philox_bounds *bounds, int condition)
{
    if (condition == PHILOX_LOW_FITS) {
        return !is_less(bounds->low, uint128_from_signed(least_of(bounds->type)));
    }
    if (condition == PHILOX_HIGH_FITS) {
        return !is_less(greatest_high(bounds), bounds->high);
    }
    return bounds->endpoint ? !is_less(bounds->high, bounds->low)
                            : is_less(bounds->low, bounds->high);
}

int philox_check_bounds(const philox_bounds *bounds)
{
    for (int condition = 0; condition < PHILOX_BOUND_CONDITIONS; condition++) {
        if (!philox_bounds_keep(bounds, condition)) {
            return condition;
        }
    }
    return PHILOX_VALID;
}

void philox_explain_bounds(const philox_bounds *bounds, int condition,
                           char message[PHILOX_MESSAGE_BYTES])
{
    const char *type = philox_name_of(bounds->type);
    const philox_uint128 most = greatest_high(bounds);
    if (condition == PHILOX_LOW_FITS) {
        snprintf(message, PHILOX_MESSAGE_BYTES, "low must be at least %lld for %s",
                 (long long)least_of(bounds->type), type);
    } else if (condition == PHILOX_HIGH_FITS && most.high == 0) {
        snprintf(message, PHILOX_MESSAGE_BYTES, "high must be at most %llu for %s",
                 (unsigned long long)most.low, type);
    } else if (condition == PHILOX_HIGH_FITS) { /* 2^64, which no format can print */
        snprintf(message, PHILOX_MESSAGE_BYTES, "high must be at most 18446744073709551616 for %s",
                 type);
    } else {
        snprintf(message, PHILOX_MESSAGE_BYTES, "low must %s high",
                 bounds->endpoint ? "not be above" : "be below");
    }
}
