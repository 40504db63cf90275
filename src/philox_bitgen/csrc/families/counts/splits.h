/* Rows of counts with a given sum, made by halving. A part of a row starts at `left`, and is cut at
 * `right`, by the two words of component `right`. Parts of one level do not wait for each other, so
 * even a single row fills the vectors.
 *
 * A component's place in the result holds its words, until the count of the part that starts there
 * replaces them. */
#ifndef PHILOX_COUNTS_SPLITS_H
#define PHILOX_COUNTS_SPLITS_H

#include "base/position.h"
#include "families/counts/inversion.h"

/* Rows are split in batches that stay in the cache. */
#define BATCH_COMPONENTS (8 * TILE_VALUES)

/* Parts that wait to be cut, all at the same distance from their starts. */
typedef struct {
    real_row rows[INVERSION_ROWS], parameters[LAW_CONSTANTS], left_counts;
    double *starts[TILE_VALUES];
} split_scratch;

typedef struct {
    size_t left, right, end;
    uint64_t count;
} part;

typedef struct {
    int total, list, parameters; /* two parameters' numbers, and how many a cut has */
    /* Write element `index` of each of the cut's parameters. */
    void (*describe)(real_row *parameters, size_t index, const double *list, part part);
    void (*invert)(inversion work, const column parameters[LAW_CONSTANTS]);
} splitter;

INLINE void cut_parts(splitter how, split_scratch *scratch, size_t waiting, size_t distance)
{
    size_t padded = waiting;
    for (; padded % F64_LANES != 0; padded++) {
        scratch->rows[RANKS][padded] = scratch->rows[RANKS][0];
        for (int which = 0; which < how.parameters; which++) {
            scratch->parameters[which][padded] = scratch->parameters[which][0];
        }
    }
    column columns[LAW_CONSTANTS];
    for (int which = 0; which < LAW_CONSTANTS; which++) {
        columns[which] = column_like(scratch->parameters[which], SIZE_MAX);
    }
    how.invert((inversion){scratch->rows, padded, scratch->left_counts}, columns);
    for (size_t i = 0; i < waiting; i++) {
        double *start = scratch->starts[i];
        const uint64_t left = read_u64(scratch->left_counts + i);
        write_u64(start + distance, read_u64(start) - left);
        write_u64(start, left);
    }
}

INLINE void split_level(splitter how, const philox_job *job, size_t first_row, size_t rows,
                        size_t distance)
{
    split_scratch *scratch = job->scratch;
    const size_t length = job->components;
    size_t waiting = 0;
    for (size_t row = first_row; row < first_row + rows; row++) {
        double *counts = (double *)job->out + row * length;
        const size_t number = (size_t)(int64_t)real_at(job, how.list, row);
        const double *list = job->arguments[how.list].lists + number * length;
        for (size_t left = 0; left + distance < length; left += 2 * distance) {
            const part part = {left, left + distance, smaller(left + 2 * distance, length),
                               read_u64(counts + left)};
            uint32_t words[2];
            memcpy(words, counts + part.right, sizeof words);
            write_u64(counts + part.right, 0);
            write_u64(scratch->rows[RANKS] + waiting, join_words(words));
            how.describe(scratch->parameters, waiting, list, part);
            scratch->starts[waiting] = counts + left;
            waiting += part.count != 0;
            if (waiting == TILE_VALUES) {
                cut_parts(how, scratch, waiting, distance);
                waiting = 0;
            }
        }
    }
    if (waiting > 0) {
        cut_parts(how, scratch, waiting, distance);
    }
}

INLINE void fill_by_splitting(splitter how, const philox_job *job)
{
    const philox_argument *total = job->arguments + how.total;
    const size_t length = job->components, most_rows = BATCH_COMPONENTS / length + 1;
    size_t first_distance = 1;
    while (2 * first_distance < length) {
        first_distance *= 2;
    }
    for (size_t first = 0; first < job->count; first += most_rows) {
        const size_t rows = smaller(job->count - first, most_rows);
        double *counts = job->out;
        job->source->read(job->source, (uint32_t *)(counts + first * length), rows * job->words);
        for (size_t row = first; row < first + rows; row++) {
            write_u64(counts + row * length,
                      total->varies ? read_u64(total->values + row) : total->integer);
        }
        for (size_t distance = first_distance; distance > 0; distance /= 2) {
            split_level(how, job, first, rows, distance);
        }
    }
}

#endif
