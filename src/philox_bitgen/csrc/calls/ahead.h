/* What handles and small streams share when they draw values ahead.
 *
 * A value depends only on its words. So once a loop has repeated a call a few times, the vector
 * kernel makes that call's values for the words ahead, and a draw is then a load. If the parameters
 * keep changing, it makes the standard values from which the call's one-value form starts. */
#ifndef PHILOX_AHEAD_H
#define PHILOX_AHEAD_H

#include "calls/call.h"

/* Each batch that is used to its end makes the next one longer, so a short loop wastes little. */
#define FIRST_BATCH 32
/* Values that may be made for each one that is used. */
#define PHILOX_MOST_WASTE 3
/* A lower count has most likely come from a sum, which has no use for a normal. */
#define LEAST_COUNT_FROM_NORMAL 16

/* The latest call, with its arguments. */
typedef struct {
    const philox_call *call;
    philox_number parameters[PHILOX_MOST_PARAMETERS];
    uint64_t serial; /* of the table, if the call has a law */
    unsigned marks;
} philox_latest;

INLINE bool is_latest(const philox_latest *latest, const philox_call *call,
                      const philox_number *parameters, unsigned marks)
{
    if (latest->call != call || latest->marks != marks) {
        return false;
    }
    NO_UNROLL
    for (size_t i = 0; i < call->parameters; i++) {
        if (latest->parameters[i].integer != parameters[i].integer) {
            return false;
        }
    }
    /* A new law can have the address of one that was freed. */
    return !call->has_law || latest->serial == parameters[0].law->table->serial;
}

/* The call has no list. */
INLINE void make_latest(philox_latest *latest, const philox_call *call,
                        const philox_number *parameters, unsigned marks)
{
    latest->call = call;
    latest->marks = marks;
    NO_UNROLL
    for (size_t i = 0; i < call->parameters; i++) {
        latest->parameters[i] = parameters[i];
    }
    if (call->has_law) {
        latest->serial = parameters[0].law->table->serial;
    }
}

/* Whether the call would have made that value sooner from a standard one. */
INLINE bool needs_standard(const philox_call *call, philox_number value)
{
    return call->standard && (!call->is_discrete || value.integer >= LEAST_COUNT_FROM_NORMAL);
}

/* Without vectors, drawing ahead never pays. */
INLINE size_t most_waste(void)
{
    return smaller(philox_call_backends()->bulk->lanes - 1, PHILOX_MOST_WASTE);
}

/* Write the call's values for the words from `first`, first + stride, and so on. The parameters are
 * valid. Return false if memory ran out. */
bool philox_draw_spaced(const philox_call *call, const philox_number *parameters, unsigned marks,
                        const uint32_t *first, size_t stride, philox_number *values, size_t count);

/* The parameters for which a sampler's values are its standard ones. Adding -0.0 changes no sign.
 */
INLINE const philox_number *standard_parameters(const philox_call *standard)
{
    static const philox_number loc_and_scale[] = {{-0.0}, {1}};
    return loc_and_scale + 2 - standard->parameters;
}

#endif
