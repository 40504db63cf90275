/* The vector operations of the backend being compiled. portable.h and composed.h define what each
 * one means; the other headers must give the same bits in every lane whose arguments it allows. */
#ifndef PHILOX_SIMD_H
#define PHILOX_SIMD_H

#include <stdbool.h>
#include <stdint.h>

#include "base/compiler.h"

#if defined(PHILOX_SIMD_AVX512)
#include "simd/avx512.h"
#elif defined(PHILOX_SIMD_AVX2)
#include "simd/avx2.h"
#elif defined(PHILOX_SIMD_NEON)
#include "simd/neon.h"
#else
#include "simd/portable.h"
#endif

#ifndef PHILOX_SIMD_AVX512
#include "simd/composed.h"
#endif

/* What the one-value forms link to: the portable backend's, or a build of it with FMA. */
#ifdef PHILOX_FUSED
#define LINKED_SYMBOL(name) philox_fused_##name
#else
#define LINKED_SYMBOL(name) BACKEND_SYMBOL(name)
#endif

#define FOR_EACH_VECTOR(index, count) for (size_t index = 0; index < (count); index += F64_LANES)

/* A long chain of operations fills a CPU's scheduler, and leaves its units idle. A bunch of chains
 * that are written side by side does not. */
#define BUNCH 4
#define FOR_EACH_IN_BUNCH(index, vectors)                                                          \
    UNROLL                                                                                         \
    for (int index = 0; index < (vectors); index++)

/* Call step(..., index, vectors) for each whole bunch, then for each vector that is left. */
#define IN_BUNCHES(count, lanes, step, ...)                                                        \
    do {                                                                                           \
        size_t done = 0;                                                                           \
        for (; done + BUNCH * (lanes) <= (count); done += BUNCH * (lanes)) {                       \
            step(__VA_ARGS__, done, BUNCH);                                                        \
        }                                                                                          \
        for (; done < (count); done += (lanes)) {                                                  \
            step(__VA_ARGS__, done, 1);                                                            \
        }                                                                                          \
    } while (0)

/* f64_select, for a mask that is as good as random. One lane would otherwise take a branch. */
INLINE vf64 f64_blend(vmask mask, vf64 yes, vf64 no)
{
#if F64_LANES == 1
    const uint64_t bits = f64_to_bits(no);
    return f64_from_bits(bits ^ ((bits ^ f64_to_bits(yes)) & (0 - (uint64_t)mask)));
#else
    return f64_select(mask, yes, no);
#endif
}

INLINE bool mask_any(vmask mask) { return mask_bits(mask) != 0; }
INLINE bool mask_all(vmask mask) { return mask_bits(mask) == (1u << F64_LANES) - 1; }

#endif
