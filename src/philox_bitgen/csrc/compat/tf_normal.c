/* TensorFlow's standard normal values. */
#include "compat/tf_groups.h"

static void transform(const philox_job *job, groups *values, size_t pairs, size_t size)
{
    (void)job;
    box_muller(values, pairs, size);
}

static void fill(const philox_job *job) { fill_groups(job, transform); }

/* Most of the cost is libm's, which is the same on every backend. */
SAMPLER(tf_normal) = {
    .name = "tf_normal",
    .loops = {{PHILOX_FLOAT32, 1, fill, COST(1, 0) + 7.2},
              {PHILOX_FLOAT64, 2, fill, COST(2, 0) + 17},
              {PHILOX_FLOAT16, 1, fill, COST(1, 0) + 7.2},
              {PHILOX_BFLOAT16, 1, fill, COST(1, 0) + 7.2}},
    .spending = PHILOX_IN_GROUPS,
    .scratch_bytes = sizeof(groups),
};
