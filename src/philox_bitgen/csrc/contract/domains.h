/* The domains that many parameters share. */
#ifndef PHILOX_DOMAINS_H
#define PHILOX_DOMAINS_H

#include <float.h>
#include <math.h>

#include "contract/descriptor.h"

#define NOT_NAN {PHILOX_FLOAT64, -INFINITY, INFINITY, "not be NaN"}
#define EXACT_BOUND {PHILOX_FLOAT64, -INFINITY, INFINITY, "not be NaN", .is_exact = true}
#define FINITE {PHILOX_FLOAT64, -DBL_MAX, DBL_MAX, "be finite"}
#define FINITE_NOT_NEGATIVE {PHILOX_FLOAT64, 0, DBL_MAX, "be finite and not negative"}
#define ANY_UINT64 {.type = PHILOX_UINT64}
#define COUNT {PHILOX_INT64, 0, INFINITY, "not be negative", .is_count = true}
#define PROBABILITY {PHILOX_FLOAT64, 0, 1, "be from 0 to 1"}
#define POSITIVE_PROBABILITY                                                                       \
    {PHILOX_FLOAT64, 0, 1, "be above 0 and at most 1", .excludes_least = true}

/* NumPy's domains. They let NaN and infinity through, and count -0.0 as negative. */
#define ANY_REAL {PHILOX_FLOAT64, -INFINITY, INFINITY, "", .allows_nan = true}
#define POSITIVE                                                                                   \
    {PHILOX_FLOAT64, 0, INFINITY, "be positive", .excludes_least = true, .allows_nan = true}
#define NOT_NEGATIVE                                                                               \
    {PHILOX_FLOAT64, 0, INFINITY, "not be negative", .allows_nan = true, .refuses_minus_zero = true}

#endif
