/* Count the triples on which the software fma and the C library's differ. */
#include <math.h>
#include <stddef.h>
#include <string.h>

#include "simd/exact_fma.h"

#define DEFINE_COUNT(real, name)                                                                   \
    size_t name##_differences(const real *a, const real *b, const real *c, size_t count)           \
    {                                                                                              \
        size_t differences = 0;                                                                    \
        for (size_t i = 0; i < count; i++) {                                                       \
            const real own = philox_exact_##name(a[i], b[i], c[i]),                                \
                       other = name(a[i], b[i], c[i]);                                             \
            differences += memcmp(&own, &other, sizeof own) && !(isnan(own) && isnan(other));      \
        }                                                                                          \
        return differences;                                                                        \
    }

DEFINE_COUNT(double, fma)
DEFINE_COUNT(float, fmaf)
