/* Turn the sampler that was included before this file into a function of one value's words.
 *
 * It runs the sampler's own `fill`, on portable.h and a tile of one value. The compiler sees all of
 * that code here, so it drops the loops, and keeps most of the scratch in registers. */
#ifndef PHILOX_ONE_VALUE_FORM_H
#define PHILOX_ONE_VALUE_FORM_H

#include "contract/check.h"
#include "contract/numbers.h"
#include "one_value/symbols.h"

#ifdef PHILOX_COUNTS_BINOMIALS_H
#include "families/counts/binomials.c"
#endif
#ifdef PHILOX_COUNTS_CLASSES_H
#include "families/counts/classes.c"
#endif
#ifdef PHILOX_COUNTS_GEOMETRICS_H
#include "families/counts/geometrics.c"
#endif
#ifdef PHILOX_COUNTS_HYPERGEOMETRICS_H
#include "families/counts/hypergeometrics.c"
#endif
#ifdef PHILOX_COUNTS_TABLE_H
#include "families/counts/table.c"
#endif
#ifdef PHILOX_LAWS_DRAWS_H
#include "families/laws/draws.c"
#include "families/laws/rules.c"
#endif
#ifdef PHILOX_FRACTIONS_H
#include "families/fractions.c"
#endif
#ifdef PHILOX_GAMMA_DRAWS_H
#include "families/gamma/draws.c"
#endif
#ifdef PHILOX_COUNTS_H
#include "frames/counts.c"
#endif
#ifdef PHILOX_REALS_H
#include "frames/reals.c"
#endif
#ifdef PHILOX_RETRIES_H
#include "frames/retries.c"
#endif

/* What a family's scratch has beyond this serves many values, and is never touched for one. */
#ifndef ONE_VALUE_SCRATCH
#define ONE_VALUE_SCRATCH real_scratch
#endif

/* Take the last step of a PHILOX_SCALED sampler, unless its result could need the frame's care. */
INLINE bool scale_standard(const philox_number *parameters, double standard, philox_number *value)
{
    const bool has_loc = descriptor.parameters[1].name != NULL;
    const double loc = has_loc ? parameters[0].real : 0, scale = parameters[has_loc].real;
    if (!(standard == standard && fabs(loc) <= PHILOX_BOUND && scale <= PHILOX_BOUND)) {
        return false;
    }
    value->real = has_loc ? f64_fma(scale, standard, loc) : scale * standard;
    return true;
}

FLATTEN int ONE_VALUE_SYMBOL(PHILOX_ONE_VALUE)(const uint32_t *words,
                                               const philox_number *parameters, unsigned absent,
                                               double standard, philox_number *value)
{
    const philox_loop *loop = philox_number_loop(&descriptor);
    given_words source = {.words = words, .standard = descriptor.standard ? standard : NAN};
    ONE_VALUE_SCRATCH scratch;
    double result;
    philox_job job;
    job.source = &source.source;
    job.type = loop->type;
    job.words = loop->words;
    job.components = job.count = 1;
    job.out = &result;
    job.scratch = &scratch;
    philox_set_arguments(&job, &descriptor, parameters, absent);
    const int broken = philox_check_one(&descriptor, &job);
    if (UNLIKELY(broken != PHILOX_VALID)) {
        return broken;
    }
#ifdef PHILOX_COUNTS_BINOMIALS_H
    scratch.rows[KNOWN_NORMAL][0] = standard;
#endif
    if (descriptor.inlining == PHILOX_SCALED && scale_standard(parameters, standard, value)) {
        return PHILOX_VALID;
    }
    loop->fill(&job);
    memcpy(value, &result, sizeof result);
    return PHILOX_VALID;
}

#endif
