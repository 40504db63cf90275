/* The float32 initializers of MindSpore 2.x. */
#ifndef PHILOX_COMPAT_MINDSPORE_H
#define PHILOX_COMPAT_MINDSPORE_H

#include "kernels.h"

void mindspore_uniform(philox_source *source, float low, float high, float *out, size_t count);
void mindspore_normal(philox_source *source, float mean, float sigma, float *out, size_t count);
void mindspore_truncated_normal(philox_source *source, float low, float high, float mean,
                                float sigma, float *out, size_t count);

#endif
