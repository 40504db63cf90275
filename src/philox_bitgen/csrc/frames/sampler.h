/* What a file in samplers/ needs to write its descriptor. The build compiles each such file once
 * for every instruction set, and an elementwise one also for one_value/form.h. */
#ifndef PHILOX_SAMPLER_H
#define PHILOX_SAMPLER_H

#include "contract/domains.h"
#include "simd/simd.h"

/* `name` is that of the file. */
#ifdef PHILOX_ONE_VALUE
#define SAMPLER(name) static const philox_sampler descriptor
#else
#define SAMPLER(name) const philox_sampler BACKEND_SYMBOL(name)
#endif

/* Nanoseconds on this backend, from the words that are made for a value and the nanoseconds of its
 * arithmetic on AVX-512. */
#define COST(words, arithmetic_ns) ((words) * WORD_NS + (arithmetic_ns) * ARITHMETIC_SLOWDOWN)

INLINE bool any_varies(const philox_job *job, int parameters)
{
    bool varies = false;
    for (int i = 0; i < parameters; i++) {
        varies |= job->arguments[i].varies;
    }
    return varies;
}

#endif
