/* A thread's floating-point mode: the direction of rounding, and whether subnormal numbers count as
 * 0. Other libraries change it, so each call runs the kernels in the default one, and puts the
 * caller's back. */
#ifndef PHILOX_FLOAT_MODE_H
#define PHILOX_FLOAT_MODE_H

#include <stdbool.h>

#include "base/compiler.h"

/* The default is 0. */
typedef uint64_t philox_float_mode;

philox_float_mode philox_get_float_mode(void);
void philox_set_float_mode(philox_float_mode mode);

/* Whether to find the mode by arithmetic, which is faster on some CPUs. */
extern bool philox_probes_mode;

INLINE bool philox_mode_is_unusual(void)
{
    if (!philox_probes_mode) {
        return philox_get_float_mode() != 0;
    }
    /* The sums must round up and then down, and leave a subnormal difference. */
    static const volatile double start = 0x1p-1020, most_of_a_step = 0x3p-1074, rest = 0x1p-1074;
    const double base = start, step = base + most_of_a_step + rest - base;
    return bits_of(step) != 4;
}

/* Return the mode to restore. */
INLINE philox_float_mode philox_enter_default_mode(void)
{
    if (!UNLIKELY(philox_mode_is_unusual())) {
        return 0;
    }
    const philox_float_mode mode = philox_get_float_mode();
    philox_set_float_mode(0);
    return mode;
}

INLINE void philox_restore_mode(philox_float_mode mode)
{
    if (UNLIKELY(mode != 0)) {
        philox_set_float_mode(mode);
    }
}

#endif
