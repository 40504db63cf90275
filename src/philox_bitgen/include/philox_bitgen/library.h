/* How <philox_bitgen/samplers.h> reaches the installed package. All of it is private. */
#ifndef PHILOX_BITGEN_LIBRARY_H
#define PHILOX_BITGEN_LIBRARY_H

#include <Python.h>

#include "rng.h"

#define PHILOX_TABLE_NAME "philox_bitgen._C_API"
/* Compiled modules hold the table's layout. So add fields only at its end, and then raise this. */
#define PHILOX_TABLE_VERSION 2
#define PHILOX_MOST_CALLS 64

#ifdef __cplusplus
extern "C" {
#endif

struct philox_call;

typedef struct philox_table {
    int version;
    int (*get_keys)(PyObject *rng, PyObject *leading_keys, philox_keys *keys);
    int (*get_rng)(PyObject *rng, philox_rng *r);
    int (*put_rng)(PyObject *rng, const philox_rng *r);
    const struct philox_call *(*find_call)(const char *sampler);
    const char *(*draw)(const struct philox_call *call, philox_rng *r,
                        const philox_number *parameters, unsigned marks, philox_number *value);
    int (*get_law)(PyObject *tabulated, philox_law *law);
    /* The first parameter is an index into the law, and is overwritten. */
    const char *(*draw_from_law)(const struct philox_call *call, philox_rng *r,
                                 const philox_law *law, philox_number *parameters,
                                 philox_number *value);
} philox_table;

struct philox_loaded {
    const philox_table *table;
    const struct philox_call *calls[PHILOX_MOST_CALLS];
};

/* Every source file defines this, and the linker keeps one for the module. */
#ifdef _WIN32
__declspec(selectany)
#else
__attribute__((weak, visibility("hidden")))
#endif
struct philox_loaded philox_library = {NULL, {NULL}};

#ifdef __cplusplus
}
#endif

static inline int philox_too_old(const char *lacking)
{
    PyErr_Format(PyExc_ImportError,
                 "the installed philox_bitgen is older than the one that this module was built "
                 "with, and lacks %s; upgrade philox-bitgen",
                 lacking);
    return -1;
}

static inline int philox_load(const char *const *samplers, size_t count)
{
    const philox_table *table = (const philox_table *)PyCapsule_Import(PHILOX_TABLE_NAME, 0);
    if (!table) {
        return PyErr_ExceptionMatches(PyExc_AttributeError) ? philox_too_old("samplers for C") : -1;
    }
    if (table->version < PHILOX_TABLE_VERSION) {
        return philox_too_old("a part of its table for C");
    }
    for (size_t i = 0; i < count; i++) {
        philox_library.calls[i] = table->find_call(samplers[i]);
        if (!philox_library.calls[i]) {
            return philox_too_old(samplers[i]);
        }
    }
    philox_library.table = table;
    return 0;
}

static inline void philox_note_error(philox_rng *r, const char *message)
{
    if (message && !r->error) {
        r->error = message;
    }
}

static inline philox_number philox_call_with(philox_rng *r, int call,
                                             const philox_number *parameters)
{
    philox_number value;
    philox_note_error(
        r, philox_library.table->draw(philox_library.calls[call], r, parameters, 0, &value));
    return value;
}

static inline philox_number philox_call_with_law(philox_rng *r, int call, const philox_law *law,
                                                 philox_number *parameters)
{
    philox_number value;
    philox_note_error(r, philox_library.table->draw_from_law(philox_library.calls[call], r, law,
                                                             parameters, &value));
    return value;
}

#endif
