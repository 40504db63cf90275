/* What each x86 backend needs of the CPU and the operating system. */
#ifndef PHILOX_X86_FEATURES_H
#define PHILOX_X86_FEATURES_H

#include <stdbool.h>
#include <stdint.h>

/* Registers of CPUID's leaves 1, 7 and 0x80000001, and of XGETBV. */
typedef struct {
    uint32_t leaf1_ecx, leaf7_ebx, leaf7_ecx, extended_ecx, saved_registers;
} x86_features;

#define OSXSAVE (1u << 27)

static inline bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

/* All of x86-64-v3, since MSVC's /arch:AVX2 may emit any of it. */
static inline bool runs_avx2(x86_features cpu)
{
    const uint32_t sse3 = 1u << 0, ssse3 = 1u << 9, fma = 1u << 12, cmpxchg16b = 1u << 13;
    const uint32_t sse4_1 = 1u << 19, sse4_2 = 1u << 20, movbe = 1u << 22, popcnt = 1u << 23;
    const uint32_t xsave = 1u << 26, avx = 1u << 28, f16c = 1u << 29;
    const uint32_t bmi = 1u << 3, avx2 = 1u << 5, bmi2 = 1u << 8, lahf = 1u << 0, lzcnt = 1u << 5;
    const uint32_t older = sse3 | ssse3 | cmpxchg16b | sse4_1 | sse4_2 | popcnt, xmm_and_ymm = 0x06;
    return has_all(cpu.leaf1_ecx, older | fma | movbe | xsave | avx | f16c) &&
           has_all(cpu.leaf7_ebx, bmi | avx2 | bmi2) && has_all(cpu.extended_ecx, lahf | lzcnt) &&
           has_all(cpu.saved_registers, xmm_and_ymm);
}

/* All of x86-64-v4, for /arch:AVX512. macOS saves these registers only once a thread has used
 * them, so the check fails there. That is as well: before 12.2 a signal could corrupt them. */
static inline bool runs_avx512(x86_features cpu)
{
    const uint32_t f = 1u << 16, dq = 1u << 17, cd = 1u << 28, bw = 1u << 30, vl = 1u << 31;
    const uint32_t masks_and_zmm = 0xE0;
    return runs_avx2(cpu) && has_all(cpu.leaf7_ebx, f | dq | cd | bw | vl) &&
           has_all(cpu.saved_registers, masks_and_zmm);
}

/* Skylake, Cascade Lake and Cooper Lake slow the whole core, interpreter included, for about a
 * millisecond after wide instructions: by a sixth for 512 bits, and a tenth for 256. Every later
 * CPU with AVX-512 has VBMI. */
static inline bool slows_after_wide_instructions(x86_features cpu)
{
    const uint32_t vbmi = 1u << 1;
    return runs_avx512(cpu) && !has_all(cpu.leaf7_ecx, vbmi);
}

#endif
