/* The layouts and the calls that <philox_bitgen/samplers.h> of 0.2.0 compiled into a module. */
#include <Python.h>
#include <stdint.h>

typedef struct {
    uint64_t key, base;
} keys;

typedef struct {
    uint64_t key, counter_low, counter_high;
    uint32_t block[4], left;
    const char *error;
} rng;

typedef union {
    double real;
    int64_t integer;
    const void *list;
} number;

typedef struct {
    int version;
    int (*get_keys)(PyObject *, PyObject *, keys *);
    int (*get_rng)(PyObject *, rng *);
    int (*put_rng)(PyObject *, const rng *);
    const void *(*find_call)(const char *);
    const char *(*draw)(const void *, rng *, const number *, unsigned, number *);
} table;

/* Draw from the stream of the leading keys and 7, and then from the generator's own. */
int use_every_entry(PyObject *generator, PyObject *leading, number values[2])
{
    const table *library = PyCapsule_Import("philox_bitgen._C_API", 0);
    const number parameters[] = {{1}, {2}, {3}, {4}};
    keys own;
    rng plain;
    if (!library || library->version < 1 || library->get_keys(generator, leading, &own) < 0 ||
        library->get_rng(generator, &plain) < 0) {
        return -1;
    }
    rng keyed = {own.key, 0, own.base + 7};
    const void *call = library->find_call("truncated_normal");
    if (library->draw(call, &keyed, parameters, 0, values) ||
        library->draw(call, &plain, parameters, 0, values + 1)) {
        return -1;
    }
    return library->put_rng(generator, &plain);
}
