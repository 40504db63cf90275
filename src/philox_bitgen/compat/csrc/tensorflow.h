/* TensorFlow's CPU samplers, before scaling. `format` is float32 or float64. */
#ifndef PHILOX_COMPAT_TENSORFLOW_H
#define PHILOX_COMPAT_TENSORFLOW_H

#include "kernels.h"

/* Each output reserves this many blocks of the truncated normal's stream. */
#define TF_TRUNCATED_BLOCKS_PER_VALUE 64

/* A float32 takes the low `bits` bits of its word, so that a 16-bit type can hold it. */
void tf_uniform(philox_source *source, philox_format format, int bits, void *out, size_t count);
void tf_normal(philox_source *source, philox_format format, void *out, size_t count);
void tf_truncated_normal(const philox_kernels *kernels, philox_position start, philox_format format,
                         void *out, size_t count);

#endif
