/* TensorFlow's standard normal values. */
#include "compat/tf_groups.h"

static void fill(const philox_job *job)
{
    groups *values = job->scratch;
    const size_t size = working_size(job->type), most = sizeof *values / size;
    for (size_t start = 0; start < job->count; start += most) {
        const size_t taken = smaller(job->count - start, most),
                     count = groups_holding(taken * size);
        job->source->read(job->source, values->words, 4 * count);
        box_muller(values, count * pairs_per_block(size), size);
        store_groups(job, start, values, taken);
    }
}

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
