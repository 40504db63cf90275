/* The functions of math/ by name, for the tests. */
#ifndef PHILOX_FUNCTIONS_H
#define PHILOX_FUNCTIONS_H

#include "base/kernels.h"
#include "math/trigonometry.h"
#include "math/wide.h"

#define FOR_EACH_FUNCTION(ENTRY)                                                                   \
    ENTRY(exp, f64_any_exp(x))                                                                     \
    ENTRY(expm1, f64_any_expm1(x))                                                                 \
    ENTRY(log, f64_any_log(x))                                                                     \
    ENTRY(log1p, f64_log1p(x))                                                                     \
    ENTRY(sinpi, f64_sinpi(x))                                                                     \
    ENTRY(any_sinpi, f64_sincospi(x).sine)                                                         \
    ENTRY(any_cospi, f64_sincospi(x).cosine)                                                       \
    ENTRY(tanpi, f64_tanpi(x, f64_mul(f64_from(0.5, x), f64_plus(x, 0.5))))                        \
    ENTRY(atan, f64_atan(x))                                                                       \
    ENTRY(reduce_angle, f64_reduce_angle(x))

#define DEFINE_FUNCTION(name, expression)                                                          \
    static void apply_##name(double *values, size_t count)                                         \
    {                                                                                              \
        FOR_EACH_VECTOR (i, count) {                                                               \
            const vf64 x = f64_load(values + i);                                                   \
            f64_store(values + i, expression);                                                     \
        }                                                                                          \
    }
#define LIST_FUNCTION(name, expression) {#name, apply_##name},

FOR_EACH_FUNCTION(DEFINE_FUNCTION)
static const philox_function functions[] = {FOR_EACH_FUNCTION(LIST_FUNCTION){NULL, NULL}};

#endif
