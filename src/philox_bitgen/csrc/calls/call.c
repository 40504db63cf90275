#include "calls/call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sampler_list.h"

#define PLUS_ONE(name) +1
#define PLAIN_NAN INT64_C(0x7FF8000000000000)

const char philox_no_memory[] = "there is not enough memory for a draw of this size";

static philox_call calls[0 FOR_EACH_ONE_VALUE(PLUS_ONE)];
static const philox_backends *active;

static const philox_sampler *compiled_for(const philox_call *call, size_t values)
{
    return (values <= PHILOX_BRIEF_VALUES ? active->brief : active->bulk)->samplers[call->index];
}

static void write_messages(philox_call *call, const philox_sampler *sampler)
{
    const philox_bounds bounds = {.type = PHILOX_INT64};
    for (int i = 0; i < (int)call->parameters; i++) {
        if (!call->has_bounds) {
            philox_explain(sampler, i, sampler->loops[0].type, call->messages[i]);
        } else if (i < PHILOX_BOUND_CONDITIONS) {
            philox_explain_bounds(&bounds, i, call->messages[i]);
        }
    }
    for (int r = 0; r < PHILOX_MOST_RULES && sampler->rules[r].holds; r++) {
        philox_explain(sampler, PHILOX_FIRST_RULE + r, sampler->loops[0].type,
                       call->messages[PHILOX_FIRST_RULE + r]);
    }
    if (call->has_list) {
        snprintf(call->list_is_empty, PHILOX_MESSAGE_BYTES, "%s must not be empty",
                 sampler->parameters[0].name);
    }
}

static void describe(philox_call *call, size_t index)
{
    const philox_sampler *sampler = active->bulk->samplers[index];
    call->index = index;
    call->words = sampler->loops[0].words;
    while (call->parameters < PHILOX_MOST_PARAMETERS &&
           sampler->parameters[call->parameters].name) {
        call->parameters++;
    }
    call->has_bounds = sampler->parameters[0].domain.type == PHILOX_UINT64;
    call->has_law = sampler->parameters[0].form == PHILOX_LAW;
    call->has_list = sampler->parameters[0].form != PHILOX_NUMBER && !call->has_law;
    call->is_discrete = sampler->loops[0].type != PHILOX_FLOAT64;
    call->standard = sampler->inlining == PHILOX_SCALED ? call
                     : sampler->standard                ? philox_find_call(sampler->standard)
                                                        : NULL;
    call->refused.integer = call->is_discrete ? -1 : PLAIN_NAN;
    write_messages(call, sampler);
}

void philox_bind_calls(const philox_backends *backends)
{
    active = backends;
    for (int i = 0; i < LENGTH(calls); i++) {
        if (!calls[i].form) {
            describe(calls + i, (size_t)i);
        }
        calls[i].form = backends->bulk->one_values[i];
    }
}

const philox_backends *philox_call_backends(void) { return active; }

const philox_call *philox_find_call(const char *name)
{
    for (int i = 0; i < LENGTH(calls); i++) {
        if (strcmp(active->bulk->samplers[i]->name, name) == 0) {
            return calls + i;
        }
    }
    return NULL;
}

static philox_uint128 widen(philox_number bound, bool is_unsigned)
{
    return is_unsigned ? uint128_from((uint64_t)bound.integer) : uint128_from_signed(bound.integer);
}

int philox_check_marked_bounds(const philox_number *parameters, unsigned marks)
{
    const philox_bounds bounds = {widen(parameters[0], marks & 1), widen(parameters[1], marks & 2),
                                  parameters[2].integer != 0, PHILOX_INT64};
    return philox_check_bounds(&bounds);
}

int philox_form_in_default_mode(const philox_call *call, const uint32_t *words,
                                const philox_number *parameters, unsigned marks, double standard,
                                philox_number *value)
{
    const philox_float_mode mode = philox_enter_default_mode();
    const int broken = call->form(words, parameters, marks, standard, value);
    philox_restore_mode(mode);
    return broken;
}

const char *philox_tabulate(const philox_call *call, philox_list *list)
{
    static const philox_argument none_given[PHILOX_MOST_PARAMETERS];
    const philox_sampler *sampler = compiled_for(call, list->length);
    if (list->length == 0) {
        return call->list_is_empty;
    }
    const philox_float_mode mode = philox_enter_default_mode();
    const philox_extremes extremes = active->brief->extremes(list->values, list->length);
    const char *message = philox_is_within(&sampler->parameters[0].domain, extremes)
                              ? sampler->tabulate(list->values, list->length, none_given)
                              : call->messages[0];
    philox_restore_mode(mode);
    return message;
}

size_t philox_scratch_bytes(const philox_call *call, size_t count)
{
    return compiled_for(call, count)->scratch_bytes + PHILOX_SCRATCH_ALIGNMENT;
}

static void run(const philox_loop *loop, philox_job *job, char *scratch)
{
    job->type = loop->type;
    job->words = loop->words;
    job->components = 1;
    job->scratch = scratch + (0 - (uintptr_t)scratch) % PHILOX_SCRATCH_ALIGNMENT;
    loop->fill(job);
}

static const char *run_in_new_scratch(const philox_call *call, philox_job *job)
{
    char *scratch = malloc(philox_scratch_bytes(call, job->count));
    if (!scratch) {
        return philox_no_memory;
    }
    run(compiled_for(call, job->count)->loops, job, scratch);
    free(scratch);
    return NULL;
}

const char *philox_fill_values(const philox_call *call, philox_source *source,
                               const philox_number *parameters, unsigned marks, void *out,
                               size_t count)
{
    const philox_sampler *sampler = compiled_for(call, count);
    philox_job job = {.source = source, .type = sampler->loops[0].type, .out = out, .count = count};
    philox_set_arguments(&job, sampler, parameters, marks);
    const philox_float_mode mode = philox_enter_default_mode();
    /* NumPy looks at no bounds if no value is wanted. */
    int broken = count > 0 ? philox_check_call_bounds(call, parameters, marks) : PHILOX_VALID;
    broken = broken == PHILOX_VALID ? philox_check(sampler, &job) : broken;
    const char *message = broken != PHILOX_VALID ? call->messages[broken]
                          : count > 0            ? run_in_new_scratch(call, &job)
                                                 : NULL;
    philox_restore_mode(mode);
    return message;
}

void philox_fill_numbers(const philox_call *call, philox_source *source,
                         const philox_number *parameters, unsigned marks, philox_number *out,
                         size_t count, char *scratch)
{
    const philox_sampler *sampler = compiled_for(call, count);
    philox_job job = {.source = source, .out = out, .count = count};
    philox_set_arguments(&job, sampler, parameters, marks);
    const philox_float_mode mode = philox_enter_default_mode();
    run(philox_number_loop(sampler), &job, scratch);
    philox_restore_mode(mode);
}
