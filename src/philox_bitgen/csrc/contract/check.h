/* Check a sampler's arguments against its descriptor, and say which is wrong. Every caller's errors
 * come from here, with Python or without.
 *
 * A condition has a number. That of a domain is its parameter's, and the rules follow from
 * PHILOX_FIRST_RULE on. */
#ifndef PHILOX_CHECK_H
#define PHILOX_CHECK_H

#include <math.h>

#include "base/compiler.h"
#include "base/kernels.h"
#include "contract/descriptor.h"

#define PHILOX_VALID (-1)
#define PHILOX_FIRST_RULE PHILOX_MOST_PARAMETERS
#define PHILOX_MESSAGE_BYTES 160

INLINE bool philox_is_within(const philox_domain *domain, philox_extremes extremes)
{
    return !(extremes.least < domain->least ||
             (domain->excludes_least && extremes.least == domain->least) ||
             extremes.greatest > domain->greatest || (extremes.has_nan && !domain->allows_nan) ||
             (extremes.has_minus_sign && domain->refuses_minus_zero));
}

INLINE bool philox_is_bounded(philox_extremes extremes)
{
    return extremes.least >= -PHILOX_BOUND && extremes.greatest <= PHILOX_BOUND &&
           !extremes.has_nan;
}

INLINE bool philox_has_limits(const philox_parameter *parameter)
{
    return parameter->form == PHILOX_NUMBER && parameter->domain.type != PHILOX_UINT64;
}

/* One comparison of integers settles most values, and leaves the floating-point units free. */
INLINE bool philox_surely_takes(const philox_domain *domain, double x)
{
    const uint64_t bits = bits_of(x), greatest = bits_of(domain->greatest);
    if (domain->least >= 0) {
        const uint64_t least = bits_of(fabs(domain->least));
        return bits - least - 1 < greatest - least;
    }
    return domain->least == -domain->greatest && !domain->excludes_least &&
           !domain->refuses_minus_zero && bits << 1 <= greatest << 1;
}

INLINE bool philox_takes(const philox_domain *domain, const philox_argument *scalar)
{
    const double x = domain->type == PHILOX_INT64 ? (double)(int64_t)scalar->integer : scalar->real;
    if (philox_surely_takes(domain, x)) {
        return true;
    }
    return philox_is_within(domain, (philox_extremes){x, x, x != x, x == x && signbit(x)});
}

INLINE bool philox_breaks_domain(const philox_sampler *sampler, const philox_job *job, int i)
{
    return sampler->parameters[i].name && philox_has_limits(&sampler->parameters[i]) &&
           !philox_takes(&sampler->parameters[i].domain, &job->arguments[i]);
}

INLINE bool philox_breaks_rule(const philox_sampler *sampler, const philox_job *job, int r)
{
    return sampler->rules[r].holds && !sampler->rules[r].holds(job);
}

/* Return the first condition that the job's arguments break, or PHILOX_VALID. They are scalars,
 * apart from a list, which is valid if philox_is_within its domain and `tabulate` accepts it. */
int philox_check(const philox_sampler *sampler, const philox_job *job);

/* The same for a job of one value. Given a constant descriptor, it becomes a few comparisons. A
 * loop would keep that descriptor alive, and have GCC compile every function that it names. */
INLINE int philox_check_one(const philox_sampler *sampler, const philox_job *job)
{
    _Static_assert(PHILOX_MOST_PARAMETERS == 5 && PHILOX_MOST_RULES == 3, "list them all");
    return philox_breaks_domain(sampler, job, 0)   ? 0
           : philox_breaks_domain(sampler, job, 1) ? 1
           : philox_breaks_domain(sampler, job, 2) ? 2
           : philox_breaks_domain(sampler, job, 3) ? 3
           : philox_breaks_domain(sampler, job, 4) ? 4
           : philox_breaks_rule(sampler, job, 0)   ? PHILOX_FIRST_RULE
           : philox_breaks_rule(sampler, job, 1)   ? PHILOX_FIRST_RULE + 1
           : philox_breaks_rule(sampler, job, 2)   ? PHILOX_FIRST_RULE + 2
                                                   : PHILOX_VALID;
}

/* The same from condition `first` on, for a job whose arguments may vary. Those are judged by their
 * extremes, so a rule that is returned may yet hold for each element: ask its `holds`. */
int philox_check_extremes(const philox_sampler *sampler, const philox_job *job,
                          const philox_extremes extremes[PHILOX_MOST_PARAMETERS], int first);

/* Write what a condition asks of a job of that type, such as "shape must not be negative". */
void philox_explain(const philox_sampler *sampler, int condition, philox_type type,
                    char message[PHILOX_MESSAGE_BYTES]);

#endif
