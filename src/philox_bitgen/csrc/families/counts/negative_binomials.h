/* What the negative binomial's samplers ask of their first two parameters. */
#ifndef PHILOX_COUNTS_NEGATIVE_BINOMIALS_H
#define PHILOX_COUNTS_NEGATIVE_BINOMIALS_H

#include "families/counts/binomials.h"
#include "frames/rules.h"

enum { N, P };

INLINE vf64 odds_against(vf64 p) { return f64_div(f64_from(1, p), p); }

static vmask is_too_large(vf64 n, vf64 p, philox_type type)
{
    (void)type;
    return f64_above(f64_mul(odds_against(p), f64_add(n, f64_times(f64_sqrt(n), 10))),
                     GREATEST_MEAN);
}

static bool fits(const philox_job *job) { return no_pair_is(is_too_large, job, N, P); }

#define SUCCESSES_AND_CHANCE                                                                       \
    [N] = {"n", {PHILOX_FLOAT64, 0, INFINITY, "be positive", .excludes_least = true}, 5.5},        \
    [P] = {"p", POSITIVE_PROBABILITY, 0.3}

#define FAILURES_FIT                                                                               \
    {                                                                                              \
        "(n + 10 sqrt(n)) (1 - p) / p must be at most 9.223372006484771e18", fits,                 \
        {                                                                                          \
            [N] = PHILOX_LOWER, [P] = PHILOX_UPPER                                                 \
        }                                                                                          \
    }

#endif
