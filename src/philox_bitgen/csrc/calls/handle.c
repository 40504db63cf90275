#include "calls/handle.h"

#include <string.h>

/* A call is repeated this often before anything is drawn ahead. */
#define MISSES 8
/* Each batch that is used to its end makes the next one longer, so a short loop wastes little. */
#define FIRST_BATCH 32
#define GROWTH 4
#define WIDEST_STRIDE (PHILOX_BUFFER_WORDS / FIRST_BATCH)
/* Values that may be made for each one that is used. It is less with narrow vectors. */
#define MOST_WASTE 3
/* A lower count has most likely come from a sum, which has no use for a normal. */
#define LEAST_COUNT_FROM_NORMAL 16

/* The words of one call in a loop's body, without those of the others. */
typedef struct {
    philox_source source;
    const uint32_t *buffer;
    size_t next, words, stride;
} spaced_source;

INLINE void gather(spaced_source *spaced, uint32_t *words, size_t count, size_t each)
{
    const uint32_t *buffer = spaced->buffer;
    size_t next = spaced->next;
    for (size_t done = 0, stride = spaced->stride; done < count; done += each, next += stride) {
        memcpy(words + done, buffer + next, each * sizeof words[0]);
    }
    spaced->next = next;
}

static void read_spaced(philox_source *source, uint32_t *words, size_t count)
{
    spaced_source *spaced = (spaced_source *)source;
    if (spaced->words == 2) {
        gather(spaced, words, count, 2);
    } else {
        gather(spaced, words, count, spaced->words);
    }
}

static const uint32_t *lend_adjacent(philox_source *source, size_t count)
{
    spaced_source *spaced = (spaced_source *)source;
    spaced->next += count;
    return spaced->buffer + spaced->next - count;
}

void philox_handle_init(philox_handle *handle, philox_stream *stream, void *bit_generator)
{
    handle->owner.token = handle->locker = PHILOX_NOBODY;
    handle->stream = stream;
    handle->bit_generator = bit_generator;
    handle->ahead[PHILOX_NORMALS].call = philox_find_call("normal");
    handle->ahead[PHILOX_NORMALS].parameters[1].real = 1;
    handle->ahead[PHILOX_EXPONENTIALS].call = philox_find_call("exponential");
    handle->ahead[PHILOX_EXPONENTIALS].parameters[0].real = 1;
}

/* The caller would scale standard values in its own floating-point mode, so in an unusual one it
 * gets none. */
void philox_handle_resume(philox_handle *handle)
{
    if (philox_mode_is_unusual()) {
        handle->ahead[PHILOX_NORMALS].count = handle->ahead[PHILOX_EXPONENTIALS].count = 0;
    }
}

INLINE uint64_t place_of(const philox_stream *stream, size_t next)
{
    return 4 * stream->counter.low + next;
}

/* The parameters are valid. */
RARELY_CALLED void draw_ahead(const philox_call *call, const philox_stream *stream,
                              philox_ahead *ahead, const philox_number *parameters, unsigned marks,
                              size_t next, unsigned shift)
{
    const size_t stride = (size_t)1 << shift, filled = stream->filled;
    ahead->count = ahead->misses = 0;
    if (stride < call->words || next + call->words > filled) {
        return;
    }
    const size_t count = smaller((filled - next - call->words) / stride + 1, (size_t)ahead->batch);
    spaced_source spaced = {{read_spaced, stride == call->words ? lend_adjacent : NULL},
                            stream->buffer,
                            next,
                            call->words,
                            stride};
    if (!philox_fill_numbers(call, &spaced.source, parameters, marks, ahead->values, count)) {
        ahead->first = stream->stamp + next;
        ahead->shift = shift;
        ahead->count = count;
        ahead->place_after = place_of(stream, next) + count * stride;
        ahead->batch = smaller((size_t)ahead->batch * GROWTH, PHILOX_AHEAD_VALUES);
    }
}

/* The spacing is the greatest power of two that divides every gap between the misses. */
INLINE void note_miss(const philox_call *call, const philox_stream *stream, philox_ahead *ahead,
                      const philox_number *parameters, unsigned marks, size_t next)
{
    const uint64_t place = place_of(stream, next);
    unsigned shift = (unsigned)ahead->shift;
    if (ahead->misses == 0) {
        if (ahead->count > 0 && (place - ahead->place_after) >> shift < MOST_WASTE) {
            draw_ahead(call, stream, ahead, parameters, marks, next, shift);
            return;
        }
        ahead->first_miss = place;
        ahead->gap_bits = 0;
    }
    ahead->gap_bits |= place - ahead->first_miss;
    if (ahead->misses++ < MISSES) {
        return;
    }
    const uint64_t gap_bits = ahead->gap_bits | WIDEST_STRIDE;
    for (shift = 0; !(gap_bits >> shift & 1); shift++) {
    }
    const size_t waste = smaller(philox_call_backends()->bulk->lanes - 1, MOST_WASTE);
    ahead->misses = 0;
    if (waste > 0 && (place - ahead->first_miss) >> shift <= MISSES * waste) {
        ahead->batch = FIRST_BATCH;
        draw_ahead(call, stream, ahead, parameters, marks, next, shift);
    }
}

/* Make this the call that `ahead` serves. Return whether it was already. */
INLINE bool take_over(philox_ahead *ahead, const philox_call *call, const philox_number *parameters,
                      unsigned marks)
{
    /* A new law can have the address of one that was freed. */
    const uint64_t serial = call->has_law ? parameters[0].law->table->serial : 0;
    bool is_same = ahead->call == call && ahead->marks == marks && ahead->serial == serial;
    for (size_t i = 0; i < call->parameters; i++) {
        is_same &= ahead->parameters[i].integer == parameters[i].integer;
        ahead->parameters[i].integer = parameters[i].integer;
    }
    if (!is_same) {
        ahead->call = call;
        ahead->marks = marks;
        ahead->serial = serial;
        ahead->count = ahead->misses = 0;
    }
    return is_same;
}

/* Return the value that was drawn ahead for that word of the buffer, or NULL. */
INLINE const philox_number *look_up(const philox_ahead *ahead, const philox_stream *stream,
                                    size_t next)
{
    /* A place between two values leaves bits that rotate to the top. */
    const uint64_t distance = stream->stamp + next - ahead->first, shift = ahead->shift;
    const uint64_t index = distance >> shift | distance << (64 - shift) % 64;
    return index < ahead->count ? ahead->values + index : NULL;
}

/* Draw by the one-value form, and count that as a miss of `ahead`, which makes those values. */
RARELY_CALLED const char *draw_and_note(const philox_call *call, philox_stream *stream,
                                        const philox_number *parameters, unsigned marks,
                                        philox_number *value, philox_ahead *ahead, bool is_standard)
{
    const size_t next = philox_stream_peek(stream, call->words);
    const char *message =
        philox_value_of(call, stream->buffer + next, parameters, marks, NAN, value);
    if (message) {
        return message;
    }
    stream->next = next + call->words;
    if (!is_standard) {
        note_miss(call, stream, ahead, parameters, marks, next);
    } else if ((!call->starts_from_normal || value->integer >= LEAST_COUNT_FROM_NORMAL) &&
               !philox_mode_is_unusual()) {
        note_miss(ahead->call, stream, ahead, ahead->parameters, 0, next);
    }
    return NULL;
}

const char *philox_handle_draw(const philox_call *call, philox_handle *handle,
                               const philox_number *parameters, unsigned marks,
                               philox_number *value)
{
    philox_stream *stream = handle->stream;
    philox_ahead *normals = handle->ahead + PHILOX_NORMALS, *others = handle->ahead + PHILOX_OTHERS;
    for (philox_ahead *standard = handle->ahead; standard < others; standard++) {
        if (standard->call == call) {
            return draw_and_note(call, stream, parameters, marks, value, standard, true);
        }
    }
    const size_t next = philox_stream_peek(stream, call->words);
    double normal = NAN;
    if (!call->has_list && take_over(others, call, parameters, marks)) {
        const philox_number *known = look_up(others, stream, next);
        if (!known) {
            return draw_and_note(call, stream, parameters, marks, value, others, false);
        }
        *value = *known;
        stream->next = next + call->words;
        return NULL;
    }
    if (call->starts_from_normal) {
        const philox_number *known = look_up(normals, stream, next);
        if (!known) {
            return draw_and_note(call, stream, parameters, marks, value, normals, true);
        }
        normal = known->real;
    }
    const char *message =
        philox_value_of(call, stream->buffer + next, parameters, marks, normal, value);
    stream->next = message ? next : next + call->words;
    return message;
}
