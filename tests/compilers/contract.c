/* Check calls' arguments with no Python. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "contract/bounds.h"
#include "dispatch/dispatch.h"

static void check_integers(philox_type type, char **numbers, char *message)
{
    const philox_bounds bounds = {uint128_from_signed(atoll(numbers[0])),
                                  uint128_from_signed(atoll(numbers[1])), atoi(numbers[2]), type};
    const int broken = philox_check_bounds(&bounds);
    if (broken != PHILOX_VALID) {
        philox_explain_bounds(&bounds, broken, message);
    }
}

static void check(const philox_sampler *sampler, philox_type type, char **numbers, char *message)
{
    philox_job job = {.type = type};
    for (int i = 0; numbers[i]; i++) {
        job.arguments[i].given = true;
        if (sampler->parameters[i].domain.type == PHILOX_FLOAT64) {
            job.arguments[i].real = atof(numbers[i]);
        } else {
            job.arguments[i].integer = (uint64_t)atoll(numbers[i]);
        }
    }
    const int broken = philox_check(sampler, &job);
    if (broken != PHILOX_VALID) {
        philox_explain(sampler, broken, type, message);
    }
}

/* Each line of the input is a sampler, a type and numbers. Each of the output is a verdict. */
int main(void)
{
    for (char line[200]; fgets(line, sizeof line, stdin);) {
        char *fields[8] = {strtok(line, " \n")}, message[PHILOX_MESSAGE_BYTES] = "valid";
        for (int i = 1; (fields[i] = strtok(NULL, " \n")); i++) {
        }
        const philox_sampler *const *sampler = philox_available_backend(0)->samplers;
        while (strcmp((*sampler)->name, fields[0]) != 0) {
            sampler++;
        }
        philox_type type = 0;
        while (strcmp(philox_name_of(type), fields[1]) != 0) {
            type++;
        }
        if (strcmp(fields[0], "integers") == 0) {
            check_integers(type, fields + 2, message);
        } else {
            check(*sampler, type, fields + 2, message);
        }
        puts(message);
    }
}
