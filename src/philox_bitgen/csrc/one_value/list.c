/* The one-value forms of one build, in the order of their samplers. */
#include "base/kernels.h"
#include "one_value/symbols.h"
#include "sampler_list.h"

#define DECLARE(name) philox_one_value ONE_VALUE_SYMBOL(name);
#define LIST(name) ONE_VALUE_SYMBOL(name),

FOR_EACH_ONE_VALUE(DECLARE)
philox_one_value *const ONE_VALUE_SYMBOL(one_values)[] = {FOR_EACH_ONE_VALUE(LIST) NULL};
