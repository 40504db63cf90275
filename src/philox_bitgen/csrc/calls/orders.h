/* The orders of FastGenerator's `shuffle` and `permutation`. Each takes four words. */
#ifndef PHILOX_CALL_ORDERS_H
#define PHILOX_CALL_ORDERS_H

#include "calls/call.h"

void philox_shuffle_items(philox_source *source, char *start, ptrdiff_t stride, size_t item_bytes,
                          size_t length);
void philox_fill_permutation(philox_source *source, uint64_t *items, size_t length);

#endif
