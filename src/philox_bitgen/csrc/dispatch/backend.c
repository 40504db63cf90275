/* One backend's table. The build compiles this file once for each instruction set. */
#include "contract/extremes.h"
#include "dispatch/functions.h"
#include "families/laws/functions.h"
#include "frames/sampler.h"
#include "orders/network.h"
#include "sampler_list.h"
#include "stream/blocks.h"
#include "stream/digests.h"
#include "stream/offsets.h"
#include "stream/uniforms.h"

#if defined(PHILOX_SIMD_AVX2) || defined(PHILOX_SIMD_AVX512)
#define ONE_VALUES philox_fused_one_values
#else
#define ONE_VALUES philox_plain_one_values
#endif

#define DECLARE(name) extern SAMPLER(name);
#define LIST(name) &BACKEND_SYMBOL(name),

extern philox_one_value *const ONE_VALUES[];
FOR_EACH_SAMPLER(DECLARE)
static const philox_sampler *const samplers[] = {FOR_EACH_SAMPLER(LIST) NULL};

const philox_kernels BACKEND_SYMBOL(kernels) = {
    .name = BACKEND_NAME,
    .lanes = F64_LANES,
    .consecutive_blocks = consecutive_blocks,
    .neighbouring_blocks = neighbouring_blocks,
    .scattered_blocks = scattered_blocks,
    .keyed_blocks = keyed_blocks,
    .pairs_across = pairs_across,
    .narrow = narrow,
    .widen = widen,
    .words_of_uniforms = words_of_uniforms,
    .digest_texts = digest_texts,
    .encipher = encipher,
    .encipher_range = encipher_range,
    .extremes = extremes,
    .evaluate_laws = evaluate_laws,
    .samplers = samplers,
    .one_values = ONE_VALUES,
    .functions = functions,
};
