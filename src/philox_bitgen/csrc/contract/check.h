/* Check a sampler's arguments against its descriptor, and say which is wrong. Every caller's errors
 * come from here, with Python or without.
 *
 * A condition has a number. That of a domain is its parameter's, and the rules follow from
 * PHILOX_FIRST_RULE on. */
#ifndef PHILOX_CHECK_H
#define PHILOX_CHECK_H

#include "base/kernels.h"
#include "contract/descriptor.h"

#define PHILOX_VALID (-1)
#define PHILOX_FIRST_RULE PHILOX_MOST_PARAMETERS
#define PHILOX_MESSAGE_BYTES 160

/* Return the first condition that the job's arguments break, or PHILOX_VALID. They are scalars,
 * apart from a list, which is valid if philox_is_within its domain and `tabulate` accepts it. */
int philox_check(const philox_sampler *sampler, const philox_job *job);

/* The same from condition `first` on, for a job whose arguments may vary. Those are judged by their
 * extremes, so a rule that is returned may yet hold for each element: ask its `holds`. */
int philox_check_extremes(const philox_sampler *sampler, const philox_job *job,
                          const philox_extremes extremes[PHILOX_MOST_PARAMETERS], int first);

bool philox_is_within(const philox_domain *domain, philox_extremes extremes);

/* Write what a condition asks of a job of that type, such as "shape must not be negative". */
void philox_explain(const philox_sampler *sampler, int condition, philox_type type,
                    char message[PHILOX_MESSAGE_BYTES]);

#endif
