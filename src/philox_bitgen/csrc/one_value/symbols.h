/* The one-value forms are built for any CPU and, on x86, again for those with FMA instructions. */
#ifndef PHILOX_ONE_VALUE_SYMBOLS_H
#define PHILOX_ONE_VALUE_SYMBOLS_H

#define JOINED(front, back) front##back
#ifdef PHILOX_FUSED
#define ONE_VALUE_SYMBOL(name) JOINED(philox_fused_, name)
#else
#define ONE_VALUE_SYMBOL(name) JOINED(philox_plain_, name)
#endif

#endif
