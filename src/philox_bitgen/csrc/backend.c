/* One backend's table. The build compiles this file once for each instruction set. */
#include "kernels.h"
#include "kernels/blocks.h"
#include "kernels/integers.h"
#include "kernels/truncated_normal.h"
#include "kernels/uniform.h"
#include "simd.h"

const philox_kernels BACKEND_TABLE = {
    .name = BACKEND_NAME,
    .consecutive_blocks = consecutive_blocks,
    .scattered_blocks = scattered_blocks,
    .widened_words = widened_words,
    .uniform = uniform,
    .integers = integers,
    .truncated_normal = truncated_normal,
    .regime = regime,
    .first_empty_interval = first_empty_interval,
};
