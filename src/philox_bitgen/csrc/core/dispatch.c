/* Find the backends that this CPU and operating system can run. */
#include "core/kernels.h"

extern const philox_kernels philox_avx512_kernels, philox_avx2_kernels, philox_neon_kernels,
    philox_portable_kernels;

#ifdef PHILOX_HAVE_AVX2

#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#include <x86intrin.h>
#endif

typedef struct {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

static cpuid_leaf read_cpuid(int leaf)
{
#ifdef _MSC_VER
    int values[4];
    __cpuidex(values, leaf, 0);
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

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

static bool runs_avx2(void)
{
    const uint32_t fma = 1u << 12, osxsave = 1u << 27, avx = 1u << 28, f16c = 1u << 29;
    const uint32_t avx2 = 1u << 5, xmm_and_ymm = 0x06;
    return read_cpuid(0).eax >= 7 && has_all(read_cpuid(1).ecx, fma | osxsave | avx | f16c) &&
           has_all(saved_registers(), xmm_and_ymm) && has_all(read_cpuid(7).ebx, avx2);
}

static bool runs_avx512(void)
{
    /* MSVC's /arch:AVX512 may emit any of these five subsets. */
    const uint32_t f = 1u << 16, dq = 1u << 17, cd = 1u << 28, bw = 1u << 30, vl = 1u << 31;
    const uint32_t masks_and_zmm = 0xE0;
    return runs_avx2() && has_all(saved_registers(), masks_and_zmm) &&
           has_all(read_cpuid(7).ebx, f | dq | cd | bw | vl);
}

#endif

const philox_kernels *philox_available_backend(size_t index)
{
    const philox_kernels *available[3];
    size_t count = 0;
#ifdef PHILOX_HAVE_AVX512
    if (runs_avx512()) {
        available[count++] = &philox_avx512_kernels;
    }
#endif
#ifdef PHILOX_HAVE_AVX2
    if (runs_avx2()) {
        available[count++] = &philox_avx2_kernels;
    }
#endif
#ifdef PHILOX_HAVE_NEON
    available[count++] = &philox_neon_kernels;
#endif
    available[count++] = &philox_portable_kernels;
    return index < count ? available[index] : NULL;
}

philox_backends philox_with_stand_ins(const philox_kernels *chosen)
{
    philox_backends backends = {chosen, chosen, chosen};
#ifdef PHILOX_HAVE_AVX512
    /* Skylake, Cascade Lake and Cooper Lake slow the whole core, interpreter included, for about
     * a millisecond after wide instructions: by a sixth for 512 bits, and a tenth for 256. Every
     * later CPU with AVX-512 has VBMI. */
    const uint32_t vbmi = 1u << 1;
    if (runs_avx512() && !has_all(read_cpuid(7).ecx, vbmi)) {
        backends.brief = chosen == &philox_avx512_kernels ? &philox_avx2_kernels : chosen;
        backends.sparse = &philox_portable_kernels;
    }
#endif
    return backends;
}

uint64_t philox_ticks(void)
{
#ifdef PHILOX_HAVE_AVX512
    return __rdtsc();
#else
    return 0;
#endif
}
