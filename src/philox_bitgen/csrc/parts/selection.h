/* The elements that an index picks from an array, and a walk over them in the part's C order. */
#ifndef PHILOX_SELECTION_H
#define PHILOX_SELECTION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* NumPy's limit. */
#define PHILOX_MOST_AXES 64

/* How the coordinate on one axis of the array follows from a place in the part. */
typedef struct {
    size_t length; /* of the array's axis */
    size_t along;  /* the part's axis that a slice runs along, or the first of a table's */
    /* A slice, or with a step of 0 an integer: first + step * place[along]. */
    int64_t first, step;
    /* Otherwise an index array of int64s, which count from the end if they are negative. */
    const char *table;
    size_t table_axes;
    const intptr_t *table_strides;
} philox_index;

typedef struct {
    size_t array_axes, axes;
    philox_index indices[PHILOX_MOST_AXES];
    size_t shape[PHILOX_MOST_AXES];
} philox_selection;

static inline uint64_t coordinate_at(const philox_index *index, const size_t *place)
{
    if (!index->table) {
        return (uint64_t)(index->first + index->step * (int64_t)place[index->along]);
    }
    const char *item = index->table;
    for (size_t axis = 0; axis < index->table_axes; axis++) {
        item += (intptr_t)place[index->along + axis] * index->table_strides[axis];
    }
    const int64_t coordinate = *(const int64_t *)item;
    return (uint64_t)coordinate + (coordinate < 0 ? index->length : 0);
}

/* Go to the element with that number. A part of no axes has the one place {0}. */
static inline void seek_place(const philox_selection *selection, size_t *place, size_t number)
{
    place[0] = 0;
    for (size_t axis = selection->axes; axis-- > 0;) {
        place[axis] = number % selection->shape[axis];
        number /= selection->shape[axis];
    }
}

/* Move on by one along the first `axes` axes. */
static inline void advance_place(const philox_selection *selection, size_t *place, size_t axes)
{
    while (axes-- > 0 && ++place[axes] == selection->shape[axes]) {
        place[axes] = 0;
    }
}

#endif
