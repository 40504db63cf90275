/* What a file in samplers/ needs to write its descriptor. The build compiles each such file once
 * for every instruction set. */
#ifndef PHILOX_SAMPLER_H
#define PHILOX_SAMPLER_H

#include <math.h>

#include "core/descriptor.h"
#include "simd/simd.h"

/* `name` is that of the file. */
#define SAMPLER(name) const philox_sampler BACKEND_SYMBOL(name)

/* Nanoseconds on this backend, from the words that are made for a value and the nanoseconds of its
 * arithmetic on AVX-512. Measure on a fast CPU, so that a slow one errs by starting threads late.
 */
#define COST(words, arithmetic_ns) ((words) * WORD_NS + (arithmetic_ns) * ARITHMETIC_SLOWDOWN)

INLINE bool any_varies(const philox_job *job, int parameters)
{
    bool varies = false;
    for (int i = 0; i < parameters; i++) {
        varies |= job->arguments[i].varies;
    }
    return varies;
}

#define NOT_NAN {PHILOX_FLOAT64, -INFINITY, INFINITY, "not be NaN"}
#define FINITE {PHILOX_FLOAT64, -DBL_MAX, DBL_MAX, "be finite"}
#define FINITE_NOT_NEGATIVE {PHILOX_FLOAT64, 0, DBL_MAX, "be finite and not negative"}
#define ANY_UINT64 {.type = PHILOX_UINT64}
#define COUNT {PHILOX_INT64, 0, INFINITY, "not be negative", .is_whole = true}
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
