/* Find the backends that this CPU and operating system can run. */
#include "dispatch/dispatch.h"

extern const philox_kernels philox_avx512_kernels, philox_avx2_kernels, philox_neon_kernels,
    philox_portable_kernels;

#ifdef PHILOX_HAVE_AVX2

#include "dispatch/x86_features.h"

#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#include <x86intrin.h>
#endif

typedef struct {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

static cpuid_leaf read_cpuid(uint32_t leaf)
{
#ifdef _MSC_VER
    int values[4];
    __cpuidex(values, (int)leaf, 0);
    return (cpuid_leaf){values[0], values[1], values[2], values[3]};
#else
    cpuid_leaf values;
    __cpuid_count(leaf, 0, values.eax, values.ebx, values.ecx, values.edx);
    return values;
#endif
}

/* The register files that the operating system saves on a context switch. */
static uint32_t saved_registers(void)
{
#if defined(_MSC_VER) && !defined(__clang__)
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static uint64_t read_ticks(void) { return __rdtsc(); }

static x86_features read_features(void)
{
    const cpuid_leaf first = read_cpuid(1);
    if (read_cpuid(0).eax < 7 || !has_all(first.ecx, OSXSAVE)) {
        return (x86_features){0};
    }
    const cpuid_leaf seventh = read_cpuid(7);
    return (x86_features){first.ecx, seventh.ebx, seventh.ecx, read_cpuid(0x80000001).ecx,
                          saved_registers()};
}

#endif

const philox_kernels *philox_available_backend(size_t index)
{
    const philox_kernels *available[3];
    size_t count = 0;
#ifdef PHILOX_HAVE_AVX512
    if (runs_avx512(read_features())) {
        available[count++] = &philox_avx512_kernels;
    }
#endif
#ifdef PHILOX_HAVE_AVX2
    if (runs_avx2(read_features())) {
        available[count++] = &philox_avx2_kernels;
    }
#endif
#ifdef PHILOX_HAVE_NEON
    available[count++] = &philox_neon_kernels;
#endif
    available[count++] = &philox_portable_kernels;
    return index < count ? available[index] : NULL;
}

philox_backends philox_with_stand_ins(const philox_kernels *chosen, bool always)
{
    philox_backends backends = {chosen, chosen, chosen};
#ifdef PHILOX_HAVE_AVX512
    if (always || slows_after_wide_instructions(read_features())) {
        backends.brief = chosen == &philox_avx512_kernels ? &philox_avx2_kernels : chosen;
        backends.sparse = &philox_portable_kernels;
        backends.ticks = read_ticks;
    }
#else
    (void)always;
#endif
    return backends;
}

/* Reading MXCSR takes 7 ns on a Zen 5. On Intel's CPUs, subnormal sums can be far slower. */
bool philox_reads_mode_slowly(void)
{
#ifdef PHILOX_HAVE_AVX2
    const uint32_t intel = 0x756E6547; /* "Genu" */
    return read_cpuid(0).ebx != intel;
#else
    return false;
#endif
}
