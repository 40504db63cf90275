/* Choose among the backends. Whatever calls these links every kernel, so only the engine does. */
#ifndef PHILOX_DISPATCH_H
#define PHILOX_DISPATCH_H

#include "base/kernels.h"

/* The backends that this CPU runs, fastest first; NULL once `index` is past the last. */
const philox_kernels *philox_available_backend(size_t index);
/* On x86, `always` gives them to any CPU, and not only to those that gain. */
philox_backends philox_with_stand_ins(const philox_kernels *chosen, bool always);
/* Whether a few sums show the floating-point mode sooner than its register does. */
bool philox_reads_mode_slowly(void);

#endif
