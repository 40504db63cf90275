#include "calls/orders.h"

#include "orders/bijection.h"
#include "orders/shuffle.h"
#include "stream/stream.h"

static philox_position next_order(philox_source *source)
{
    uint32_t words[4];
    source->read(source, words, 4);
    return (philox_position){join_words(words), {0, join_words(words + 2)}, 0};
}

void philox_shuffle_items(philox_source *source, char *start, ptrdiff_t stride, size_t item_bytes,
                          size_t length)
{
    philox_stream stream;
    philox_stream_init(&stream, philox_call_backends(), next_order(source));
    if (length > 1) {
        philox_stream_expect(&stream, 2 * (length - 1));
        philox_shuffle(&stream.source, (philox_line){start, stride, item_bytes, length}, 0,
                       length - 1);
    }
}

void philox_fill_permutation(philox_source *source, uint64_t *items, size_t length)
{
    if (length <= PHILOX_LONGEST_SHUFFLED) {
        for (size_t i = 0; i < length; i++) {
            items[i] = i;
        }
        philox_shuffle_items(source, (char *)items, sizeof items[0], sizeof items[0], length);
        return;
    }
    const philox_kernels *kernels = philox_call_backends()->bulk;
    const philox_position order = next_order(source);
    philox_network network;
    philox_bijection_init(&network, kernels, length, order.key, order.counter.high);
    philox_bijection_read(&network, kernels, 0, items, length);
}
