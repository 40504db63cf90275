#include "calls/handle.h"

/* A call is repeated this often before anything is drawn ahead. */
#define MISSES 8
#define GROWTH 4
#define WIDEST_STRIDE (PHILOX_BUFFER_WORDS / FIRST_BATCH)

void philox_handle_init(philox_handle *handle, philox_stream *stream, void *bit_generator)
{
    handle->owner.token = handle->locker = PHILOX_NOBODY;
    handle->stream = stream;
    handle->bit_generator = bit_generator;
    handle->ahead[PHILOX_NORMALS].latest.call = philox_find_call("normal");
    handle->ahead[PHILOX_EXPONENTIALS].latest.call = philox_find_call("exponential");
}

/* The caller would scale standard values in its own floating-point mode, so in an unusual one it
 * gets none. */
void philox_handle_resume(philox_handle *handle)
{
    if (philox_mode_is_unusual()) {
        for (int i = 0; i < PHILOX_OTHERS; i++) {
            handle->ahead[i].count = 0;
        }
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
    if (philox_draw_spaced(call, parameters, marks, stream->buffer + next, stride, ahead->values,
                           count)) {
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
        if (ahead->count > 0 && (place - ahead->place_after) >> shift < PHILOX_MOST_WASTE) {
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
    const size_t waste = most_waste();
    ahead->misses = 0;
    if (waste > 0 && (place - ahead->first_miss) >> shift <= MISSES * waste) {
        ahead->batch = FIRST_BATCH;
        draw_ahead(call, stream, ahead, parameters, marks, next, shift);
    }
}

/* Return the place for a sampler's standard values. */
INLINE philox_ahead *ahead_for(philox_handle *handle, const philox_call *standard)
{
    philox_ahead *ahead = handle->ahead;
    while (ahead->latest.call != standard && ahead < handle->ahead + PHILOX_STANDARDS) {
        ahead++;
    }
    if (ahead->latest.call != standard) {
        ahead->latest.call = standard;
        ahead->count = ahead->misses = 0;
    }
    return ahead;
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
    } else if (needs_standard(call, *value) && !philox_mode_is_unusual()) {
        note_miss(call->standard, stream, ahead, standard_parameters(call->standard), 0, next);
    }
    return NULL;
}

const char *philox_handle_draw(const philox_call *call, philox_handle *handle,
                               const philox_number *parameters, unsigned marks,
                               philox_number *value)
{
    philox_stream *stream = handle->stream;
    philox_ahead *others = handle->ahead + PHILOX_OTHERS;
    const size_t next = philox_stream_peek(stream, call->words);
    if (call->standard != call && !call->has_list) {
        if (is_latest(&others->latest, call, parameters, marks)) {
            const philox_number *known = look_up(others, stream, next);
            if (!known) {
                return draw_and_note(call, stream, parameters, marks, value, others, false);
            }
            *value = *known;
            stream->next = next + call->words;
            return NULL;
        }
        make_latest(&others->latest, call, parameters, marks);
        others->count = others->misses = 0;
    }
    double standard = NAN;
    if (call->standard) {
        philox_ahead *ahead = ahead_for(handle, call->standard);
        const philox_number *known = look_up(ahead, stream, next);
        if (!known) {
            return draw_and_note(call, stream, parameters, marks, value, ahead, true);
        }
        standard = known->real;
    }
    const char *message =
        philox_value_of(call, stream->buffer + next, parameters, marks, standard, value);
    stream->next = message ? next : next + call->words;
    return message;
}
