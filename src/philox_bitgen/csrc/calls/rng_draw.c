/* Draw one value from a philox_rng, alone or from a track. */
#include <string.h>

#include "calls/small_stream.h"
#include "calls/tracks.h"

#define FIRST_BLOCKS 4
/* A track has this many draws before anything is drawn ahead. */
#define MISSES 16
/* Where nothing was worth drawing ahead, this many draws then go unnoted. */
#define REST 256

static THREAD_LOCAL philox_track tracks[PHILOX_TRACKS];

philox_track *philox_thread_tracks(void) { return tracks; }

/* Store each pair of words at once, since a form loads them so, and would otherwise stall. */
INLINE void make_block(const philox_rng *r, size_t skipped, uint32_t block[4])
{
    uint32_t words[4];
    philox_block_after(r, skipped, words);
    const bool is_swapped = is_big_endian();
    for (int i = 0; i < 4; i += 2) {
        const uint64_t pair = words[i + is_swapped] | (uint64_t)words[i + !is_swapped] << 32;
        memcpy(block + i, &pair, sizeof pair);
    }
}

/* Inlined in a loop, it would first put the keys of all its rounds on the stack. */
RARELY_CALLED void make_one_of_several(const philox_rng *r, size_t skipped, uint32_t block[4])
{
    make_block(r, skipped, block);
}

RARELY_CALLED const char *draw_from_new_blocks(const philox_call *call, philox_rng *r,
                                               const philox_number *parameters, unsigned marks,
                                               philox_number *value)
{
    uint32_t words[4 + PHILOX_MOST_VALUE_WORDS];
    const size_t start = 4 - words_left(r), end = start + call->words, blocks = (end - 1) / 4;
    if (start < 4) {
        memcpy(words, r->block, sizeof r->block);
    }
    for (size_t i = 0; i < blocks; i++) {
        make_one_of_several(r, i, words + 4 + 4 * i);
    }
    const char *message = philox_value_of(call, words + start, parameters, marks, NAN, value);
    if (!message) {
        memcpy(r->block, words + 4 * blocks, sizeof r->block);
        philox_skip_blocks(r, blocks);
        r->left = (uint32_t)(4 + 4 * blocks - end);
    }
    return message;
}

RARELY_CALLED const char *draw_from_next_block(const philox_call *call, philox_rng *r,
                                               const philox_number *parameters, unsigned marks,
                                               philox_number *value)
{
    make_block(r, 0, r->block);
    const char *message = philox_value_of(call, r->block, parameters, marks, NAN, value);
    if (!message) {
        philox_skip_blocks(r, 1);
        r->left = (uint32_t)(4 - call->words);
    }
    return message;
}

/* The value's words end within one block. */
INLINE const char *draw_alone(const philox_call *call, philox_rng *r,
                              const philox_number *parameters, unsigned marks, philox_number *value,
                              size_t left)
{
    if (left == 0) {
        return draw_from_next_block(call, r, parameters, marks, value);
    }
    const char *message = philox_value_of(call, r->block + 4 - left, parameters, marks, NAN, value);
    r->left = (uint32_t)(message ? left : left - call->words);
    return message;
}

/* Make `count` blocks from `first` on, with the latest call's values or with standard ones. */
static void draw_ahead(philox_track *own, uint64_t first, size_t count, bool is_repeated,
                       const philox_call *standard)
{
    /* A later draw from a block finds its words in the stream. */
    if (!is_repeated && !standard && own->place % 4 > 0) {
        own->rest = REST;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const philox_uint128 along = {first + i, own->fixed}, across = {own->fixed, first + i};
        uint128_to_words(own->place < 4 ? across : along, own->blocks + 4 * i);
    }
    philox_call_backends()->brief->scattered_blocks(own->key, own->blocks,
                                                    count / PHILOX_BATCH_BLOCKS);
    own->first = first;
    own->count = count;
    const philox_latest *latest = &own->latest;
    const uint32_t *words = own->blocks + own->place % 4;
    own->has_values =
        is_repeated && philox_draw_spaced(latest->call, latest->parameters, latest->marks, words, 4,
                                          own->values, count);
    const bool has_standards = !is_repeated && standard &&
                               philox_draw_spaced(standard, standard_parameters(standard), 0, words,
                                                  4, own->values, count);
    own->standard = has_standards ? standard : NULL;
}

/* Draw alone. Then go on with the track if its last batch paid, or start it after dense misses. */
RARELY_CALLED const char *draw_and_note(const philox_call *call, philox_rng *r,
                                        const philox_number *parameters, unsigned marks,
                                        philox_number *value, philox_track *own)
{
    const char *message = draw_alone(call, r, parameters, marks, value, (4 - own->place) % 4);
    if (message || call->has_list) {
        return message;
    }
    const uint64_t at = own->last_miss;
    const bool has_paid = own->count > 0 && own->hits * most_waste() >= own->count;
    const bool is_repeated = is_latest(&own->latest, call, parameters, marks);
    const philox_call *standard = needs_standard(call, *value) ? call->standard : NULL;
    make_latest(&own->latest, call, parameters, marks);
    own->count = own->hits = 0;
    own->first_miss = own->misses++ == 0 ? at : own->first_miss;
    if (has_paid) {
        own->misses = 0;
        draw_ahead(own, at + 1, PHILOX_TRACK_BLOCKS, is_repeated, standard);
    } else if (own->misses > MISSES) {
        own->misses = 0;
        if (at - own->first_miss - 1 < MISSES * most_waste()) {
            draw_ahead(own, at + 1, FIRST_BATCH, is_repeated, standard);
        } else {
            own->rest = REST;
        }
    }
    return NULL;
}

INLINE void move_on(philox_rng *r, philox_track *own, size_t index, size_t left, size_t words)
{
    own->hits++;
    if (left == 0) {
        memcpy(r->block, own->blocks + 4 * index, sizeof r->block);
        philox_skip_blocks(r, 1);
    }
    r->left = (uint32_t)((left - words) % 4);
}

/* `left` and `is_along` are constants, since a draw takes about as long as its instructions. */
INLINE const char *draw_in_track(const philox_call *call, philox_rng *r,
                                 const philox_number *parameters, unsigned marks,
                                 philox_number *value, size_t left, bool is_along)
{
    const uint64_t low = r->counter_low - (left > 0), high = r->counter_high;
    const uint64_t fixed = is_along ? high : low, at = is_along ? low : high;
    const size_t start = (4 - left) % 4, place = start + 4 * is_along;
    philox_track *own = tracks + (r->key + 2 * fixed + place / 2) % PHILOX_TRACKS;
    if (own->key != r->key || own->fixed != fixed || own->place != place) {
        own->key = r->key;
        own->fixed = fixed;
        own->place = place;
        own->count = own->misses = own->rest = 0;
        return draw_alone(call, r, parameters, marks, value, left);
    }
    const uint64_t index = at - own->first;
    if (index >= own->count) {
        if (own->rest > 0) {
            own->rest--;
            return draw_alone(call, r, parameters, marks, value, left);
        }
        const bool is_near = at - own->last_miss < 2 * PHILOX_TRACK_BLOCKS;
        own->last_miss = at;
        own->misses = is_near ? own->misses : 0;
        return is_near ? draw_and_note(call, r, parameters, marks, value, own)
                       : draw_alone(call, r, parameters, marks, value, left);
    }
    if (own->has_values && is_latest(&own->latest, call, parameters, marks)) {
        *value = own->values[index];
    } else {
        const bool is_known = own->standard && own->standard == call->standard;
        const char *message =
            philox_value_of(call, own->blocks + 4 * index + start, parameters, marks,
                            is_known ? own->values[index].real : NAN, value);
        if (message) {
            return message;
        }
    }
    move_on(r, own, (size_t)index, left, call->words);
    return NULL;
}

const char *philox_rng_draw(const philox_call *call, philox_rng *r, const philox_number *parameters,
                            unsigned marks, philox_number *value)
{
    const size_t left = words_left(r);
    if (left == 0 && call->words <= 4) {
        return r->counter_low < FIRST_BLOCKS
                   ? draw_in_track(call, r, parameters, marks, value, 0, false)
                   : draw_in_track(call, r, parameters, marks, value, 0, true);
    }
    if (left == 2 && call->words == 2 && r->counter_low > FIRST_BLOCKS) {
        return draw_in_track(call, r, parameters, marks, value, 2, true);
    }
    /* A count after a uniform is most often drawn for a few agents, and the search would be lost.
     * If the counter's lower half is 0, the block that it is in had another upper half. */
    if (left == 2 && call->words == 2 && r->counter_low > 0 && !call->is_discrete) {
        return draw_in_track(call, r, parameters, marks, value, 2, false);
    }
    return left < call->words ? draw_from_new_blocks(call, r, parameters, marks, value)
                              : draw_alone(call, r, parameters, marks, value, left);
}

const char *philox_rng_draw_from_law(const philox_call *call, philox_rng *r, const philox_law *law,
                                     philox_number *parameters, philox_number *value)
{
    *value = call->refused;
    if (parameters[0].integer < 0 || parameters[0].integer >= law->size) {
        return "index must be from 0 to one less than the law's size";
    }
    parameters[0].law = law->records + (int64_t)law->numbers[parameters[0].integer];
    if (parameters[0].law->table->is_discrete != call->is_discrete) {
        return "law must be continuous for philox_draw, and discrete for philox_draw_discrete";
    }
    return philox_rng_draw(call, r, parameters, 0, value);
}
