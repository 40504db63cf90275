/* What GCC, Clang and MSVC spell differently, and a few helpers that C lacks. */
#ifndef PHILOX_COMPILER_H
#define PHILOX_COMPILER_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "excess precision would change the results; on x86, build with -msse2 -mfpmath=sse"
#endif

/* meson.build refuses such flags. This finds those that a compiler's wrapper adds. */
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    defined(__NO_SIGNED_ZEROS__) || defined(_M_FP_FAST) || __FINITE_MATH_ONLY__
#error "fast maths would change the results; build without -ffast-math and the flags that it sets"
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#pragma fp_contract(off)
#define INLINE static __forceinline
#define RARELY_CALLED static __declspec(noinline)
#define FLATTEN
#define UNLIKELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#define UNROLL
#define NO_UNROLL
#define THREAD_LOCAL __declspec(thread)
INLINE bool replace_if_equal(uint64_t *place, uint64_t old, uint64_t value)
{
    return _InterlockedCompareExchange64((__int64 *)place, value, old) == (__int64)old;
}
INLINE uint64_t load_acquire(uint64_t *place)
{
    return _InterlockedCompareExchange64((__int64 *)place, 0, 0);
}
INLINE void store_release(uint64_t *place, uint64_t value)
{
    _InterlockedExchange64((__int64 *)place, value);
}
INLINE unsigned lowest_set_bit(uint64_t bits)
{
    unsigned long place;
    if (_BitScanForward(&place, (uint32_t)bits)) {
        return place;
    }
    _BitScanForward(&place, (uint32_t)(bits >> 32));
    return 32 + place;
}
#else
#define INLINE static inline __attribute__((always_inline))
#define RARELY_CALLED static __attribute__((noinline))
#define FLATTEN __attribute__((flatten))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address)
#define THREAD_LOCAL _Thread_local
INLINE bool replace_if_equal(uint64_t *place, uint64_t old, uint64_t value)
{
    return __sync_bool_compare_and_swap(place, old, value);
}
INLINE uint64_t load_acquire(uint64_t *place) { return __atomic_load_n(place, __ATOMIC_ACQUIRE); }
INLINE void store_release(uint64_t *place, uint64_t value)
{
    __atomic_store_n(place, value, __ATOMIC_RELEASE);
}
INLINE unsigned lowest_set_bit(uint64_t bits) { return (unsigned)__builtin_ctzll(bits); }
#ifdef __clang__
/* Given a count, Clang unrolls a polynomial's loop before inlining has told it the length. */
#define UNROLL _Pragma("clang loop unroll(full)")
#define NO_UNROLL _Pragma("clang loop unroll(disable)")
#else
#define UNROLL _Pragma("GCC unroll 32")
#define NO_UNROLL _Pragma("GCC unroll 1")
#endif
#endif

#define CACHE_LINE 64
/* SHARED marks a function that a backend's samplers link to. A one-value form has its own copy. */
#ifdef PHILOX_ONE_VALUE
#define SHARED INLINE
#define CACHE_ALIGNED
#undef PREFETCH
#define PREFETCH(address) ((void)(address))
#else
#define SHARED
#define CACHE_ALIGNED _Alignas(CACHE_LINE)
#endif
#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* That place may be past the array's end, where no pointer may point. */
INLINE void prefetch_at(const void *array, size_t bytes)
{
    PREFETCH((const void *)((uintptr_t)array + bytes));
}

INLINE uint64_t bits_of(double x)
{
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

INLINE bool is_big_endian(void)
{
    const union {
        uint64_t whole;
        uint32_t words[2];
    } one = {1};
    return one.words[1];
}

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

#endif
