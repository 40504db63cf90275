/* The benchmark's loops in C: on our streams, and on NumPy's own C samplers. */
#include <philox_bitgen/samplers.h>

#include <numpy/random/distributions.h>

/* Each has a stream `r` for every key, or one for all its turns. */
#define KEYED(name, value)                                                                         \
    void name(PyObject *rng, PyObject *leading, const double *means, double *out, size_t count)    \
    {                                                                                              \
        philox_keys keys;                                                                          \
        count = philox_get_keys(rng, leading, &keys) < 0 ? 0 : count;                              \
        for (size_t i = 0; i < count; i++) {                                                       \
            philox_rng r = philox_at(keys, i);                                                     \
            out[i] = (value);                                                                      \
        }                                                                                          \
    }
#define IN_TURN(name, value)                                                                       \
    void name(PyObject *rng, PyObject *leading, const double *means, double *out, size_t count)    \
    {                                                                                              \
        philox_rng r;                                                                              \
        count = philox_get_rng(rng, &r) < 0 ? 0 : count;                                           \
        for (size_t i = 0; i < count; i++) {                                                       \
            out[i] = (value);                                                                      \
        }                                                                                          \
    }
#define NUMPYS(name, value)                                                                        \
    void numpys_##name(bitgen_t *r, const double *means, double *out, size_t count)                \
    {                                                                                              \
        for (size_t i = 0; i < count; i++) {                                                       \
            out[i] = (value);                                                                      \
        }                                                                                          \
    }

KEYED(keyed_agents, philox_random(&r) < 0.3 ? philox_poisson(&r, means[i]) : 0)
NUMPYS(keyed_agents, random_standard_uniform(r) < 0.3 ? random_poisson(r, means[i]) : 0)

KEYED(keyed_normal, philox_normal(&r, 0, 1))
NUMPYS(keyed_normal, random_normal(r, 0, 1))

IN_TURN(normal, philox_normal(&r, 0, 1))
NUMPYS(normal, random_normal(r, 0, 1))

IN_TURN(new_gamma, philox_gamma(&r, 1 + means[i], 1.5))
NUMPYS(new_gamma, random_gamma(r, 1 + means[i], 1.5))
