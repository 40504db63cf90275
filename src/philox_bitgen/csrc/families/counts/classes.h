/* The quantile of a list of weights. Every value, alone or among many, searches the same table. */
#ifndef PHILOX_COUNTS_CLASSES_H
#define PHILOX_COUNTS_CLASSES_H

#include "frames/counts.h"

#define MOST_GUIDE_BITS 12

typedef struct {
    real_scratch reals;
    size_t guide[(1 << MOST_GUIDE_BITS) + 1];
} class_scratch;

#define tabulate_classes BACKEND_SYMBOL(tabulate_classes)
/* Their total must be positive, and far from both ends of float64's range. */
SHARED void tabulate_classes(double *weights, size_t length, double total);

#define fill_classes BACKEND_SYMBOL(fill_classes)
/* For a sampler whose first parameter is the list. */
SHARED void fill_classes(const philox_job *job);

#define search_cost BACKEND_SYMBOL(search_cost)
SHARED double search_cost(const philox_job *job);

#define CLASS_LOOPS                                                                                \
    COUNT_LOOPS(fill_classes, 2, 0.4), .scratch_bytes = sizeof(class_scratch),                     \
        .extra_cost = search_cost

#endif
