/* Drawing a part of a lazy array: its words are runs, and its array parameters are gathered. */
#ifndef PHILOX_PART_H
#define PHILOX_PART_H

#include "contract/descriptor.h"
#include "parts/runs.h"

#define PHILOX_GATHERED_VALUES 1024

/* A C-contiguous parameter that broadcasts to the whole array. */
typedef struct {
    const double *values;
    size_t axes;
    const intptr_t *shape;
} philox_array;

/* One thread's progress. It can be cast to the source of the words. */
typedef struct {
    philox_runs runs;
    size_t next; /* the number of the next element */
    double gathered[PHILOX_MOST_PARAMETERS][PHILOX_GATHERED_VALUES];
} philox_part_reader;

/* What a part keeps of each row that it draws: `length` components, from that of `index` on. */
typedef struct {
    philox_index index;
    size_t length;
    size_t batch_rows; /* how many rows to draw at once */
} philox_components;

/* Turn an argument into a scalar if every element of the part has the same one. */
void philox_part_simplify(const philox_selection *selection, philox_array array,
                          philox_argument *argument);
/* Start at the part's element number `first`. */
void philox_part_open(philox_part_reader *reader, const philox_kernels *kernels,
                      const philox_layout *layout, size_t first);
/* Do a job whose source is a reader. Each argument that varies comes from `arrays`. */
void philox_part_fill(const philox_loop *loop, const philox_job *job, const philox_array *arrays);

/* Turn a selection of components into that of their rows, and return what it keeps of them. */
philox_components philox_part_split(philox_selection *selection);
/* As philox_part_fill, but `out` gets only those components. The reader must be followed by room
 * for a batch of rows. */
void philox_part_fill_components(const philox_loop *loop, const philox_job *job,
                                 const philox_array *arrays, const philox_components *kept);

#endif
