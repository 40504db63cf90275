#include "calls/float_mode.h"

bool philox_probes_mode;

#if defined(__x86_64__) || defined(_M_X64)

#include <xmmintrin.h>

#define MODE_BITS 0xE040u /* of MXCSR: flush to zero, rounding, and denormals are zero */

philox_float_mode philox_get_float_mode(void) { return _mm_getcsr() & MODE_BITS; }

void philox_set_float_mode(philox_float_mode mode)
{
    _mm_setcsr((_mm_getcsr() & ~MODE_BITS) | (unsigned)mode);
}

#elif defined(__aarch64__)

#define MODE_BITS UINT64_C(0x3C80007) /* of FPCR: default NaN, flushing, rounding, and FEAT_AFP */

static uint64_t read_control(void)
{
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}

philox_float_mode philox_get_float_mode(void) { return read_control() & MODE_BITS; }

void philox_set_float_mode(philox_float_mode mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"((read_control() & ~MODE_BITS) | mode));
}

#else

#include <fenv.h>

philox_float_mode philox_get_float_mode(void) { return (unsigned)(fegetround() ^ FE_TONEAREST); }
void philox_set_float_mode(philox_float_mode mode) { fesetround((int)mode ^ FE_TONEAREST); }

#endif
