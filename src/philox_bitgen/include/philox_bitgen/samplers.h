/* FastGenerator's distributions for C, C++ and Cython, with the values that Python gives.
 *
 * There is nothing to link. The functions here call the installed package through a table, so the
 * flags of your compiler cannot change a value, and your module runs on every later release.
 * "Compiled loops" in the manual describes them. distributions.h lists the distributions.
 */
#ifndef PHILOX_BITGEN_SAMPLERS_H
#define PHILOX_BITGEN_SAMPLERS_H

#include "distributions.h"

/* The five functions here need the GIL. They return 0, or -1 with an exception set. */

/* Find the package's table. Call it when your module is imported, so that a package that is missing
 * or too old is an ImportError there. Once is enough for all the source files of a module. */
static inline int philox_import(void)
{
    static const char *const names[] = PHILOX_SAMPLER_NAMES;
    return philox_library.table ? 0 : philox_load(names, sizeof names / sizeof names[0]);
}

/* Write the seed of a generator or a PhiloxTF, with a tuple of integers and strings added to it. */
static inline int philox_get_keys(PyObject *rng, PyObject *leading_keys, philox_keys *keys)
{
    return philox_import() < 0 ? -1 : philox_library.table->get_keys(rng, leading_keys, keys);
}

/* Write its position. Hold the bit generator's lock from here until philox_put_rng. */
static inline int philox_get_rng(PyObject *rng, philox_rng *r)
{
    return philox_import() < 0 ? -1 : philox_library.table->get_rng(rng, r);
}

/* Move it to the position of `r`. */
static inline int philox_put_rng(PyObject *rng, const philox_rng *r)
{
    return philox_import() < 0 ? -1 : philox_library.table->put_rng(rng, r);
}

/* Write a view of a Tabulated. Keep a reference to that for as long as you draw from the view. */
static inline int philox_get_law(PyObject *tabulated, philox_law *law)
{
    return philox_import() < 0 ? -1 : philox_library.table->get_law(tabulated, law);
}

#endif
