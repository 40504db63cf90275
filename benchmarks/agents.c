/* The benchmark's loop over agents in C: on keyed streams, and on NumPy's own C samplers. */
#include <philox_bitgen/samplers.h>

#include <numpy/random/distributions.h>

int keyed(PyObject *rng, PyObject *leading_keys, const double *rates, int64_t *cases, size_t count)
{
    philox_keys keys;
    if (philox_get_keys(rng, leading_keys, &keys) < 0) {
        return -1;
    }
    for (size_t i = 0; i < count; i++) {
        philox_rng r = philox_at(keys, i);
        cases[i] = philox_random(&r) < 0.3 ? philox_poisson(&r, rates[i]) : 0;
    }
    return 0;
}

void in_turn(bitgen_t *bitgen, const double *rates, int64_t *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        cases[i] = random_standard_uniform(bitgen) < 0.3 ? random_poisson(bitgen, rates[i]) : 0;
    }
}
