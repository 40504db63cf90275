#include "contract/check.h"

#include <stdio.h>

/* Whether a rule holds for the worst combination of the arguments' values. */
static bool holds_at_worst(const philox_rule *rule, const philox_job *job,
                           const philox_extremes *extremes)
{
    if (rule->surely_holds) {
        return rule->surely_holds(job, extremes);
    }
    philox_job worst;
    worst.type = job->type;
    worst.count = 1;
    for (int i = 0; i < PHILOX_MOST_PARAMETERS; i++) {
        worst.arguments[i] = job->arguments[i];
        worst.arguments[i].varies = false;
        if (job->arguments[i].varies && rule->sides[i] != PHILOX_UNINVOLVED) {
            worst.arguments[i].real =
                rule->sides[i] == PHILOX_LOWER ? extremes[i].greatest : extremes[i].least;
        }
    }
    return rule->holds(&worst);
}

int philox_check_extremes(const philox_sampler *sampler, const philox_job *job,
                          const philox_extremes extremes[PHILOX_MOST_PARAMETERS], int first)
{
    for (int i = first; i < PHILOX_MOST_PARAMETERS && sampler->parameters[i].name; i++) {
        const philox_parameter *parameter = sampler->parameters + i;
        if (philox_has_limits(parameter) &&
            !(job->arguments[i].varies ? philox_is_within(&parameter->domain, extremes[i])
                                       : philox_takes(&parameter->domain, job->arguments + i))) {
            return i;
        }
    }
    for (int r = 0; r < PHILOX_MOST_RULES && sampler->rules[r].holds; r++) {
        if (PHILOX_FIRST_RULE + r >= first && !holds_at_worst(sampler->rules + r, job, extremes)) {
            return PHILOX_FIRST_RULE + r;
        }
    }
    return PHILOX_VALID;
}

int philox_check(const philox_sampler *sampler, const philox_job *job)
{
    philox_job one = *job;
    one.count = 1;
    return philox_check_one(sampler, &one);
}

void philox_explain(const philox_sampler *sampler, int condition, philox_type type,
                    char message[PHILOX_MESSAGE_BYTES])
{
    if (condition < PHILOX_FIRST_RULE) {
        const philox_parameter *parameter = sampler->parameters + condition;
        snprintf(message, PHILOX_MESSAGE_BYTES, "%s must %s", parameter->name,
                 parameter->domain.requirement);
    } else {
        snprintf(message, PHILOX_MESSAGE_BYTES,
                 sampler->rules[condition - PHILOX_FIRST_RULE].requirement, philox_name_of(type));
    }
}
