#include "calls/small_stream.h"

#include "stream/stream.h"

/* From here on, a batch of blocks is made sooner than single ones. */
#define MANY_WORDS 24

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
            philox_block_after(r, 0, r->block);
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
