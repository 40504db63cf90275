/* The contract of `integers`. Its kernel takes bounds modulo 2^64, which cannot tell 2^64 from 0.
 * So they are checked before that, as signed numbers of 128 bits in two's complement. */
#ifndef PHILOX_BOUNDS_H
#define PHILOX_BOUNDS_H

#include "contract/check.h"

enum { PHILOX_LOW_FITS, PHILOX_HIGH_FITS, PHILOX_BOUNDS_IN_ORDER, PHILOX_BOUND_CONDITIONS };

typedef struct {
    philox_uint128 low, high;
    bool endpoint; /* `high` is among the values */
    philox_type type;
} philox_bounds;

/* Return the first of those conditions that the bounds break, or PHILOX_VALID. */
int philox_check_bounds(const philox_bounds *bounds);
bool philox_bounds_keep(const philox_bounds *bounds, int condition);
void philox_explain_bounds(const philox_bounds *bounds, int condition,
                           char message[PHILOX_MESSAGE_BYTES]);

#endif
