#include "calls/small_stream.h"

#include <string.h>

#include "stream/stream.h"

/* From here on, a batch of blocks is made sooner than single ones. */
#define MANY_WORDS 24

/* Read `left` once, so that threads that race on a stream stay inside its block. */
INLINE size_t words_left(const philox_rng *r) { return *(const volatile uint32_t *)&r->left % 4; }

philox_rng philox_rng_at(philox_position position)
{
    philox_rng r = {position.key, position.counter.low, position.counter.high};
    if (position.offset > 0) {
        philox_block_after(&r, 0, r.block);
        philox_skip_blocks(&r, 1);
        r.left = 4 - position.offset;
    }
    return r;
}

philox_position philox_rng_tell(const philox_rng *r)
{
    const unsigned left = (unsigned)words_left(r);
    const philox_uint128 after = {r->counter_low, r->counter_high};
    return (philox_position){r->key, uint128_add(after, uint128_from_signed(-(left > 0))),
                             (4 - left) % 4};
}

/* Inlined in a loop, it would first put the keys of all its rounds on the stack. */
RARELY_CALLED void make_block(const philox_rng *r, size_t skipped, uint32_t block[4])
{
    philox_block_after(r, skipped, block);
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
        make_block(r, i, words + 4 + 4 * i);
    }
    const char *message = philox_value_of(call, words + start, parameters, marks, NAN, value);
    if (!message) {
        memcpy(r->block, words + 4 * blocks, sizeof r->block);
        philox_skip_blocks(r, blocks);
        r->left = (uint32_t)(4 + 4 * blocks - end);
    }
    return message;
}

const char *philox_rng_draw(const philox_call *call, philox_rng *r, const philox_number *parameters,
                            unsigned marks, philox_number *value)
{
    const size_t left = words_left(r);
    if (left < call->words) {
        return draw_from_new_blocks(call, r, parameters, marks, value);
    }
    const char *message = philox_value_of(call, r->block + 4 - left, parameters, marks, NAN, value);
    r->left = (uint32_t)(message ? left : left - call->words);
    return message;
}

const char *philox_rng_draw_from_law(const philox_call *call, philox_rng *r, const philox_law *law,
                                     philox_number *parameters, philox_number *value)
{
    *value = call->refused;
    if (parameters[0].integer < 0 || parameters[0].integer >= law->size) {
        return "index must be from 0 to one less than the law's size";
    }
    parameters[0].law = law->records + (int64_t)law->numbers[parameters[0].integer];
    if (parameters[0].law->table->is_discrete != (call->refused.integer == -1)) {
        return "law must be continuous for philox_draw, and discrete for philox_draw_discrete";
    }
    return philox_rng_draw(call, r, parameters, 0, value);
}

RARELY_CALLED void read_many(philox_rng *r, uint32_t *words, size_t count)
{
    philox_stream stream;
    philox_stream_init(&stream, philox_call_backends(), philox_rng_tell(r));
    philox_stream_read(&stream, words, count);
    *r = philox_rng_at(philox_stream_tell(&stream));
}

static void read_as_source(philox_source *source, uint32_t *words, size_t count)
{
    philox_rng *r = ((philox_rng_source *)source)->rng;
    if (count >= MANY_WORDS) {
        read_many(r, words, count);
        return;
    }
    size_t left = words_left(r);
    for (size_t i = 0; i < count; i++, left--) {
        if (left == 0) {
            make_block(r, 0, r->block);
            philox_skip_blocks(r, 1);
            left = 4;
        }
        words[i] = r->block[4 - left];
    }
    r->left = (uint32_t)left;
}

philox_source *philox_rng_open(philox_rng_source *memory, philox_rng *r)
{
    *memory = (philox_rng_source){{.read = read_as_source}, r};
    return &memory->source;
}
