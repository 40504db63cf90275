/* A sampler as compiled loops call it: with scalars, and with a message in place of an error.
 *
 * A function here that returns a message has drawn nothing. It returns NULL if all is well. */
#ifndef PHILOX_CALL_H
#define PHILOX_CALL_H

#include "calls/float_mode.h"
#include "contract/bounds.h"
#include "contract/numbers.h"

/* `marks` go with a call's parameters, a bit for each. An optional parameter is marked if it is
 * absent, and a bound of `integers` if it is a uint64. */
typedef struct philox_call {
    philox_one_value *form;
    size_t words, parameters;
    bool has_bounds, has_list, has_law, is_discrete;
    const struct philox_call *standard; /* as its descriptor names it, or NULL */
    size_t index;                       /* among a backend's samplers */
    philox_number refused;              /* the value of a draw with a bad parameter */
    char messages[PHILOX_FIRST_RULE + PHILOX_MOST_RULES][PHILOX_MESSAGE_BYTES];
    char list_is_empty[PHILOX_MESSAGE_BYTES];
} philox_call;

/* The one message that is not about a parameter. */
extern const char philox_no_memory[];

/* Point every call at these backends, which must stay where they are. */
void philox_bind_calls(const philox_backends *backends);
const philox_backends *philox_call_backends(void);
/* By the sampler's name, or NULL. A call lasts as long as the process. */
const philox_call *philox_find_call(const char *name);

/* Turn weights into the list that a call takes as its first parameter, in place. */
const char *philox_tabulate(const philox_call *call, philox_list *list);

/* Draw `count` values of the default type on the vector kernels. */
const char *philox_fill_values(const philox_call *call, philox_source *source,
                               const philox_number *parameters, unsigned marks, void *out,
                               size_t count);
/* The same for valid parameters, with each value a philox_number, in the caller's scratch. */
void philox_fill_numbers(const philox_call *call, philox_source *source,
                         const philox_number *parameters, unsigned marks, philox_number *out,
                         size_t count, char *scratch);
size_t philox_scratch_bytes(const philox_call *call, size_t count);

int philox_check_marked_bounds(const philox_number *parameters, unsigned marks);

INLINE int philox_check_call_bounds(const philox_call *call, const philox_number *parameters,
                                    unsigned marks)
{
    return call->has_bounds && (marks != 0 || parameters[0].integer >= parameters[1].integer)
               ? philox_check_marked_bounds(parameters, marks)
               : PHILOX_VALID;
}

/* Call the one-value form, for a thread whose floating-point mode is unusual. */
int philox_form_in_default_mode(const philox_call *call, const uint32_t *words,
                                const philox_number *parameters, unsigned marks, double standard,
                                philox_number *value);

/* Make one value from its words. `standard` is as for a philox_one_value. */
INLINE const char *philox_value_of(const philox_call *call, const uint32_t *words,
                                   const philox_number *parameters, unsigned marks, double standard,
                                   philox_number *value)
{
    int broken = philox_check_call_bounds(call, parameters, marks);
    if (!UNLIKELY(broken != PHILOX_VALID)) {
        broken = UNLIKELY(philox_mode_is_unusual())
                     ? philox_form_in_default_mode(call, words, parameters, marks, standard, value)
                     : call->form(words, parameters, marks, standard, value);
    }
    if (UNLIKELY(broken != PHILOX_VALID)) {
        *value = call->refused;
        return call->messages[broken];
    }
    return NULL;
}

#endif
