/* The parameters of a call from compiled code, which are one philox_number each. */
#ifndef PHILOX_NUMBERS_H
#define PHILOX_NUMBERS_H

#include "base/compiler.h"
#include "base/kernels.h"
#include "contract/descriptor.h"

/* As the sampler's `tabulate` left it. */
typedef struct philox_list {
    double *values;
    size_t length;
} philox_list;

/* The loop whose values are philox_numbers: the default one, or for bools the next. */
INLINE const philox_loop *philox_number_loop(const philox_sampler *sampler)
{
    return sampler->loops + (sampler->loops[0].type == PHILOX_BOOL);
}

INLINE void philox_set_argument(philox_job *job, const philox_sampler *sampler,
                                const philox_number *numbers, unsigned absent, int i)
{
    const philox_parameter *parameter = &sampler->parameters[i];
    philox_argument *argument = &job->arguments[i];
    argument->given = parameter->name && !(parameter->optional && absent >> i & 1);
    argument->varies = false;
    argument->real = parameter->absent;
    if (argument->given && parameter->form == PHILOX_LAW) {
        argument->laws = numbers[i].law;
    } else if (argument->given && parameter->form != PHILOX_NUMBER) {
        argument->lists = numbers[i].list->values;
        argument->length = numbers[i].list->length;
    } else if (argument->given && parameter->domain.type == PHILOX_FLOAT64) {
        argument->real = numbers[i].real;
    } else if (argument->given) {
        argument->integer = (uint64_t)numbers[i].integer;
    }
}

/* `absent` has a bit for each optional parameter that was not given. As in philox_check_one, a loop
 * would slow the build. */
INLINE void philox_set_arguments(philox_job *job, const philox_sampler *sampler,
                                 const philox_number *numbers, unsigned absent)
{
    _Static_assert(PHILOX_MOST_PARAMETERS == 5, "list them all");
    philox_set_argument(job, sampler, numbers, absent, 0);
    philox_set_argument(job, sampler, numbers, absent, 1);
    philox_set_argument(job, sampler, numbers, absent, 2);
    philox_set_argument(job, sampler, numbers, absent, 3);
    philox_set_argument(job, sampler, numbers, absent, 4);
}

#endif
