/* Ask the CPU check about CPUs that each lack one feature. The bits are those of GCC's header. */
#include <cpuid.h>
#include <stdio.h>

#include "dispatch/x86_features.h"

#define WITHOUT(name, field, bit)                                                                  \
    cpu = (x86_features){~0u, ~0u, ~0u, ~0u, ~0u};                                                 \
    cpu.field &= ~(uint32_t)(bit);                                                                 \
    printf("%s %d %d\n", name, runs_avx2(cpu), runs_avx512(cpu));
#define WITHOUT_BIT(name, field) WITHOUT(#name, field, bit_##name)

int main(void)
{
    x86_features cpu;
    WITHOUT("nothing", leaf1_ecx, 0)
    WITHOUT_BIT(SSE3, leaf1_ecx)
    WITHOUT_BIT(SSSE3, leaf1_ecx)
    WITHOUT_BIT(SSE4_1, leaf1_ecx)
    WITHOUT_BIT(SSE4_2, leaf1_ecx)
    WITHOUT("CRC32", leaf1_ecx, bit_SSE4_2)
    WITHOUT_BIT(POPCNT, leaf1_ecx)
    WITHOUT_BIT(MOVBE, leaf1_ecx)
    WITHOUT_BIT(XSAVE, leaf1_ecx)
    WITHOUT_BIT(AVX, leaf1_ecx)
    WITHOUT_BIT(FMA, leaf1_ecx)
    WITHOUT_BIT(F16C, leaf1_ecx)
    WITHOUT("GCC_HAVE_SYNC_COMPARE_AND_SWAP_16", leaf1_ecx, bit_CMPXCHG16B)
    WITHOUT_BIT(BMI, leaf7_ebx)
    WITHOUT_BIT(BMI2, leaf7_ebx)
    WITHOUT_BIT(AVX2, leaf7_ebx)
    WITHOUT_BIT(AVX512F, leaf7_ebx)
    WITHOUT_BIT(AVX512CD, leaf7_ebx)
    WITHOUT_BIT(AVX512DQ, leaf7_ebx)
    WITHOUT_BIT(AVX512BW, leaf7_ebx)
    WITHOUT_BIT(AVX512VL, leaf7_ebx)
    WITHOUT("LAHF_SAHF", extended_ecx, bit_LAHF_LM)
    WITHOUT_BIT(LZCNT, extended_ecx)
    WITHOUT("YMM", saved_registers, 1 << 2)
    WITHOUT("ZMM", saved_registers, 1 << 6)
    return 0;
}
