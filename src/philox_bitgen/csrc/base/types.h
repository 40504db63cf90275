/* The types of results. */
#ifndef PHILOX_TYPES_H
#define PHILOX_TYPES_H

#include <stddef.h>

typedef enum {
    PHILOX_FLOAT64,
    PHILOX_FLOAT32,
    PHILOX_FLOAT16,
    PHILOX_BFLOAT16,
    PHILOX_INT64,
    PHILOX_INT32,
    PHILOX_UINT64,
    PHILOX_UINT32,
    PHILOX_INT16,
    PHILOX_UINT16,
    PHILOX_INT8,
    PHILOX_UINT8,
    PHILOX_BOOL,
} philox_type;

static inline size_t philox_size_of(philox_type type)
{
    static const size_t sizes[] = {
        [PHILOX_FLOAT64] = 8, [PHILOX_FLOAT32] = 4, [PHILOX_FLOAT16] = 2, [PHILOX_BFLOAT16] = 2,
        [PHILOX_INT64] = 8,   [PHILOX_INT32] = 4,   [PHILOX_UINT64] = 8,  [PHILOX_UINT32] = 4,
        [PHILOX_INT16] = 2,   [PHILOX_UINT16] = 2,  [PHILOX_INT8] = 1,    [PHILOX_UINT8] = 1,
        [PHILOX_BOOL] = 1,
    };
    return sizes[type];
}

/* NumPy's name for it. */
static inline const char *philox_name_of(philox_type type)
{
    static const char *const names[] = {
        [PHILOX_FLOAT64] = "float64",   [PHILOX_FLOAT32] = "float32", [PHILOX_FLOAT16] = "float16",
        [PHILOX_BFLOAT16] = "bfloat16", [PHILOX_INT64] = "int64",     [PHILOX_INT32] = "int32",
        [PHILOX_UINT64] = "uint64",     [PHILOX_UINT32] = "uint32",   [PHILOX_INT16] = "int16",
        [PHILOX_UINT16] = "uint16",     [PHILOX_INT8] = "int8",       [PHILOX_UINT8] = "uint8",
        [PHILOX_BOOL] = "bool",
    };
    return names[type];
}

#endif
