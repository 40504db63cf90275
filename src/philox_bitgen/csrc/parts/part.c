#include "parts/part.h"

#include <string.h>

#include "base/compiler.h"

/* The indices of the axes that a parameter has: the array's last ones. */
static const philox_index *indices_of(const philox_selection *selection, philox_array array)
{
    return selection->indices + (selection->array_axes - array.axes);
}

static size_t offset_at(const philox_selection *selection, philox_array array, const size_t *place)
{
    const philox_index *indices = indices_of(selection, array);
    size_t offset = 0;
    for (size_t axis = 0; axis < array.axes; axis++) {
        if (array.shape[axis] > 1) {
            offset = offset * (size_t)array.shape[axis] + coordinate_at(indices + axis, place);
        }
    }
    return offset;
}

void philox_part_simplify(const philox_selection *selection, philox_array array,
                          philox_argument *argument)
{
    const philox_index *indices = indices_of(selection, array);
    for (size_t axis = 0; axis < array.axes; axis++) {
        if (array.shape[axis] > 1 && (indices[axis].table || indices[axis].step != 0)) {
            return;
        }
    }
    const size_t first[PHILOX_MOST_AXES] = {0};
    argument->varies = false;
    argument->real = array.values[offset_at(selection, array, first)];
}

void philox_part_open(philox_part_reader *reader, const philox_kernels *kernels,
                      const philox_layout *layout, size_t first)
{
    philox_runs_init(&reader->runs, kernels, layout, first);
    reader->next = first;
}

/* Whether an index array changes a parameter from one place to the next along the last axis. */
static bool jumps_along_lines(const philox_selection *selection, philox_array array)
{
    const philox_index *indices = indices_of(selection, array);
    for (size_t axis = 0; axis < array.axes; axis++) {
        const philox_index *index = indices + axis;
        if (array.shape[axis] > 1 && index->table &&
            index->along + index->table_axes == selection->axes) {
            return true;
        }
    }
    return false;
}

/* Each load may miss the cache. In a pass of their own, they overlap. */
static void gather_singly(const philox_selection *selection, philox_array array, size_t *place,
                          double *out, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        out[i] = (double)(int64_t)offset_at(selection, array, place);
        advance_place(selection, place, selection->axes);
    }
    for (size_t i = 0; i < count; i++) {
        out[i] = array.values[(int64_t)out[i]];
    }
}

static void gather_lines(const philox_selection *selection, philox_array array, size_t *place,
                         double *out, size_t count)
{
    const size_t last = selection->axes - 1;
    while (count > 0) {
        const size_t taken = smaller(count, selection->shape[last] - place[last]);
        const double *line = array.values + offset_at(selection, array, place);
        *out = *line;
        if (taken > 1) {
            place[last]++;
            const ptrdiff_t step = array.values + offset_at(selection, array, place) - line;
            for (size_t i = 1; i < taken; i++) {
                out[i] = line[(ptrdiff_t)i * step];
            }
            place[last] += taken - 2;
        }
        advance_place(selection, place, selection->axes);
        out += taken;
        count -= taken;
    }
}

/* Copy a parameter's values for `count` elements, from number `first` on. */
static void gather(const philox_selection *selection, philox_array array, size_t first, double *out,
                   size_t count)
{
    size_t place[PHILOX_MOST_AXES];
    seek_place(selection, place, first);
    if (jumps_along_lines(selection, array)) {
        gather_singly(selection, array, place, out, count);
    } else {
        gather_lines(selection, array, place, out, count);
    }
}

void philox_part_fill(const philox_loop *loop, const philox_job *job, const philox_array *arrays)
{
    philox_part_reader *reader = (philox_part_reader *)job->source;
    size_t most = job->count;
    for (int i = 0; i < PHILOX_MOST_PARAMETERS; i++) {
        most = job->arguments[i].varies ? PHILOX_GATHERED_VALUES : most;
    }
    philox_job piece = *job;
    for (size_t done = 0; done < job->count; done += piece.count) {
        piece.count = smaller(job->count - done, most);
        piece.out = (char *)job->out + done * job->components * philox_size_of(job->type);
        for (int i = 0; i < PHILOX_MOST_PARAMETERS; i++) {
            if (piece.arguments[i].varies) {
                gather(reader->runs.layout->selection, arrays[i], reader->next, reader->gathered[i],
                       piece.count);
                piece.arguments[i].values = reader->gathered[i];
            }
        }
        loop->fill(&piece);
        reader->next += piece.count;
    }
}

philox_components philox_part_split(philox_selection *selection)
{
    philox_components kept = {selection->indices[--selection->array_axes], 1, 0};
    kept.batch_rows = PHILOX_GATHERED_VALUES / kept.index.length + 1;
    /* A slice's axis is the last of the part that is longer than 1, so its components adjoin. */
    if (kept.index.step != 0) {
        kept.length = selection->shape[kept.index.along];
        selection->shape[kept.index.along] = 1;
    }
    return kept;
}

void philox_part_fill_components(const philox_loop *loop, const philox_job *job,
                                 const philox_array *arrays, const philox_components *kept)
{
    philox_part_reader *reader = (philox_part_reader *)job->source;
    const philox_selection *selection = reader->runs.layout->selection;
    const size_t size = philox_size_of(job->type);
    size_t place[PHILOX_MOST_AXES];
    seek_place(selection, place, reader->next);
    char *out = job->out;
    philox_job batch = *job;
    batch.out = reader + 1;
    for (size_t done = 0; done < job->count; done += batch.count) {
        batch.count = smaller(job->count - done, kept->batch_rows);
        philox_part_fill(loop, &batch, arrays);
        for (size_t row = 0; row < batch.count; row++) {
            size_t at = row * job->components + coordinate_at(&kept->index, place);
            for (size_t i = 0; i < kept->length; i++, at += (size_t)kept->index.step, out += size) {
                memcpy(out, (char *)batch.out + at * size, size);
            }
            advance_place(selection, place, selection->axes);
        }
    }
}
