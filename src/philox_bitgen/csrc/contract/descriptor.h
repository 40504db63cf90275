/* All that the engine knows of a sampler, and the job that it hands to the sampler's kernel. */
#ifndef PHILOX_DESCRIPTOR_H
#define PHILOX_DESCRIPTOR_H

#include <stdbool.h>

#include "base/kernels.h"
#include "base/types.h"
#include "stream/source.h"

#define PHILOX_MOST_PARAMETERS 5
#define PHILOX_MOST_RULES 3
#define PHILOX_MOST_LOOPS 9
#define PHILOX_SCRATCH_ALIGNMENT 64
#define PHILOX_BOUND 0x1p500

/* What a call gave for one parameter. Under an integer domain, `values` hold integers' bits. For a
 * list or a law, the number is that of the element's own among `lists` or `laws`. */
typedef struct philox_argument {
    bool given;
    bool varies;          /* one of `values` for each element, or else one number for all */
    bool is_bounded;      /* the check found all `values` to be within PHILOX_BOUND of 0 */
    const double *values; /* may be the job's `out`: read an element before writing it */
    union {
        double real;
        uint64_t integer;
    };
    union {
        const double *lists; /* one after another, each as the sampler's `tabulate` left it */
        const philox_law_record *laws;
    };
    size_t length; /* of each list */
} philox_argument;

/* Write `count` values to `out`, which is aligned and contiguous. The arguments were valid, but
 * another thread can change `values` at any time: then any result will do, but no hang or crash. */
typedef struct {
    philox_source *source;
    philox_argument arguments[PHILOX_MOST_PARAMETERS];
    philox_type type;
    size_t words;      /* for each value */
    size_t components; /* of each value: 1, unless values are rows */
    void *out;
    size_t count;
    void *scratch;
} philox_job;

/* The values that a parameter may take. */
typedef struct {
    /* PHILOX_FLOAT64; PHILOX_INT64, from `least` on; or PHILOX_UINT64, for any integer of it */
    philox_type type;
    double least, greatest;
    const char *requirement; /* follows "NAME must" in an error */
    bool is_count;           /* it is read as NumPy reads a count */
    bool is_exact;           /* an integer that a double would round is refused */
    bool excludes_least;
    bool allows_nan;
    bool refuses_minus_zero;
    bool overflows; /* the error is an OverflowError, as NumPy's is, and no ValueError */
} philox_domain;

/* What each element of a result gets of a parameter. A sampler has one list or law at most. */
typedef enum {
    PHILOX_NUMBER,
    PHILOX_SHARED_LIST,
    PHILOX_OWN_LIST, /* the argument's last axis; its other axes broadcast */
    PHILOX_LAW,      /* discrete if the sampler's values are integers, and else continuous */
} philox_form;

typedef struct {
    const char *name;
    philox_domain domain;
    double typical; /* a valid value, with which the tests and benchmarks call the sampler */
    bool optional;  /* None is accepted, and stands for `absent` */
    double absent;  /* also what a twin's own parameter is, for the sampler that lacks it */
    philox_form form;
    bool may_be_empty; /* of an own list, as any shared one may */
} philox_parameter;

/* A rule gets no easier to keep as a lower parameter rises or an upper one falls. So the engine
 * need not try every pair of a row and a column, unless a change of either kind can break it. */
typedef enum { PHILOX_UNINVOLVED, PHILOX_LOWER, PHILOX_UPPER, PHILOX_EITHER } philox_side;

/* A relation between parameters. */
typedef struct {
    const char *requirement; /* starts an error; %s stands for the result's type */
    /* For all `count` elements. Only the job's arguments and type are set besides. */
    bool (*holds)(const philox_job *job);
    philox_side sides[PHILOX_MOST_PARAMETERS];
    bool overflows; /* as for a domain */
    /* For a rule with PHILOX_EITHER: whether the extremes of the arguments that vary show it. */
    bool (*surely_holds)(const philox_job *job, const philox_extremes *extremes);
} philox_rule;

/* The kernel for one type of result. */
typedef struct {
    philox_type type;
    size_t words; /* for each value */
    void (*fill)(const philox_job *job);
    double cost; /* nanoseconds for each value; it decides when threads start, and no result */
} philox_loop;

typedef enum {
    /* A value is a function of its own words, so any part of an array can be drawn alone. */
    PHILOX_PER_VALUE,
    /* Up to four neighbours share their words. The source is a philox_stream that the kernel may
     * read too far, and a job starts at a multiple of four values. Parameters must be scalars. */
    PHILOX_IN_GROUPS,
    /* The count depends on the words themselves, so none can be reserved. */
    PHILOX_AS_NEEDED,
} philox_spending;

/* What a jitted loop may write out for itself, in place of a call. */
typedef enum {
    PHILOX_NEVER_INLINED,
    PHILOX_AS_UNIT, /* the top 53 bits of two words */
    /* Its own standard value, which is below 2^20, times the last parameter, plus any other. */
    PHILOX_SCALED,
} philox_inlining;

#define ITSELF ""

/* Each list ends at its first empty entry. */
typedef struct philox_sampler {
    const char *name; /* pickles of lazy arrays hold it */
    /* ITSELF, if a value is a quantile of one uniform; or the name of a twin that is, with the same
     * parameters and distribution, and perhaps bounds after them. With either, `quantiles` has the
     * sampler's methods. */
    const char *quantile;
    philox_parameter parameters[PHILOX_MOST_PARAMETERS];
    philox_rule rules[PHILOX_MOST_RULES];
    philox_loop loops[PHILOX_MOST_LOOPS]; /* the first is the default */
    philox_spending spending;
    philox_inlining inlining;
    /* Optional: a sampler whose standard value, for the same first two words, saves the one-value
     * form work. Compiled loops draw those ahead. */
    const char *standard;
    bool scalars_only;
    /* Each value is a row as long as the list. A loop's words and cost are one component's. */
    bool draws_rows;
    /* Optional: turn a list into what the kernel reads, once for all jobs. Return NULL, or the
     * start of an error. Only those arguments that are scalars are set. */
    const char *(*tabulate)(double *list, size_t length, const philox_argument *arguments);
    size_t scratch_bytes; /* for arrays that are too large for the stack */
    double array_cost;    /* what the kernel adds to a loop's cost if any parameter varies */
    /* Optional: what else the job's arguments add to it. Their `values` are not set. */
    double (*extra_cost)(const philox_job *job);
} philox_sampler;

#endif
