#include "orders/shuffle.h"

#include <string.h>

#include "base/compiler.h"
#include "base/kernels.h"

#define PREFETCHED_STEPS 32
/* A line up to this long is in the caches, so its partners need not be known ahead. */
#define CACHED_LINE_BYTES 0x8000
#define PIECE_BYTES 128
#define RANGE_STEPS_TOGETHER 2048

/* As the sampler of integers does. */
RARELY_CALLED uint64_t retry_if_biased(uint64_t rank, uint64_t choices)
{
    philox_uint128 product = uint128_product(rank, choices);
    for (uint64_t key = RETRY_KEY + 1; product.low < (0 - choices) % choices; key++) {
        uint32_t block[4];
        uint128_to_words(uint128_from(rank), block);
        philox_one_block(key, block);
        product = uint128_product(join_words(block), choices);
    }
    return product.high;
}

INLINE uint64_t partner_of(const uint64_t *pair, uint64_t length, uint64_t step)
{
    uint32_t words[2];
    memcpy(words, pair, sizeof words);
    const uint64_t rank = join_words(words), choices = length - step;
    const philox_uint128 product = uint128_product(rank, choices);
    return step + (UNLIKELY(product.low < choices) ? retry_if_biased(rank, choices) : product.high);
}

INLINE void words_to_partners(uint64_t length, uint64_t first, uint64_t *partners, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        partners[i] = partner_of(partners + i, length, first + i);
    }
}

void philox_find_partners(philox_source *source, uint64_t length, uint64_t first,
                          uint64_t *partners, size_t count)
{
    source->read(source, (uint32_t *)partners, 2 * count);
    words_to_partners(length, first, partners, count);
}

/* They may be the same. */
INLINE void swap_pieces(char *a, char *b, size_t bytes)
{
    char was_a[PIECE_BYTES], was_b[PIECE_BYTES];
    memcpy(was_a, a, bytes);
    memcpy(was_b, b, bytes);
    memcpy(a, was_b, bytes);
    memcpy(b, was_a, bytes);
}

INLINE void swap_items(char *a, char *b, size_t bytes)
{
    size_t done = 0;
    for (; done + PIECE_BYTES <= bytes; done += PIECE_BYTES) {
        swap_pieces(a + done, b + done, PIECE_BYTES);
    }
    for (; done + 8 <= bytes; done += 8) {
        swap_pieces(a + done, b + done, 8);
    }
    UNROLL
    for (size_t piece = 4; piece > 0; piece /= 2) {
        if (bytes & piece) {
            swap_pieces(a + done, b + done, piece);
            done += piece;
        }
    }
}

INLINE char *item_at(philox_line line, uint64_t index)
{
    return line.start + (ptrdiff_t)index * line.stride;
}

INLINE void swap_with_partners(philox_line line, size_t first, const uint64_t *partners,
                               size_t count, size_t bytes)
{
    for (size_t i = 0; i < count; i++) {
        PREFETCH(item_at(line, partners[smaller(i + PREFETCHED_STEPS, count - 1)]));
        swap_items(item_at(line, first + i), item_at(line, partners[i]), bytes);
    }
}

INLINE void take_steps(philox_line line, size_t first, const uint64_t *partners, size_t count)
{
    if (line.item_bytes == 8) {
        swap_with_partners(line, first, partners, count, 8);
    } else if (line.item_bytes == 4) {
        swap_with_partners(line, first, partners, count, 4);
    } else if (line.item_bytes == 2) {
        swap_with_partners(line, first, partners, count, 2);
    } else {
        swap_with_partners(line, first, partners, count, line.item_bytes);
    }
}

void philox_take_steps(philox_line line, size_t first, const uint64_t *partners, size_t count)
{
    take_steps(line, first, partners, count);
}

INLINE void step_through(char *items, size_t length, size_t first, const uint64_t *pairs,
                         size_t count, size_t bytes)
{
    char *item = items + first * bytes;
    for (size_t choices = length - first; count > 0; count--, choices--, item += bytes) {
        swap_items(item, item + partner_of(pairs++, choices, 0) * bytes, bytes);
    }
}

/* The same from the steps' words, which may be overwritten. */
INLINE void take_steps_of_words(philox_line line, size_t first, uint64_t *pairs, size_t count)
{
    const bool is_cached = line.stride == (ptrdiff_t)line.item_bytes &&
                           line.length * line.item_bytes <= CACHED_LINE_BYTES;
    if (is_cached && line.item_bytes == 8) {
        step_through(line.start, line.length, first, pairs, count, 8);
    } else if (is_cached && line.item_bytes == 4) {
        step_through(line.start, line.length, first, pairs, count, 4);
    } else {
        words_to_partners(line.length, first, pairs, count);
        take_steps(line, first, pairs, count);
    }
}

void philox_shuffle(philox_source *source, philox_line line, size_t first, size_t stop)
{
    uint64_t partners[PHILOX_MOST_PARTNERS];
    for (; first < stop; first += PHILOX_MOST_PARTNERS) {
        const size_t count = smaller(stop - first, PHILOX_MOST_PARTNERS);
        source->read(source, (uint32_t *)partners, 2 * count);
        take_steps_of_words(line, first, partners, count);
    }
}

void philox_shuffle_short(philox_source *source, philox_line line, char *const *starts,
                          size_t count)
{
    uint64_t partners[PHILOX_MOST_PARTNERS];
    const size_t steps = line.length - 1;
    source->read(source, (uint32_t *)partners, 2 * steps * count);
    for (size_t i = 0; i < count; i++) {
        line.start = starts[i];
        take_steps_of_words(line, 0, partners + i * steps, steps);
    }
}

INLINE void set_out(uint16_t *items, size_t length)
{
    for (uint16_t i = 0; i < (uint16_t)length; i++) {
        items[i] = i;
    }
}

INLINE void put_back(uint16_t *items, size_t length, const uint64_t *sample, size_t taken)
{
    if (length < 8 * taken) {
        set_out(items, length);
        return;
    }
    /* A place beyond the sample has changed only if its item is in the sample. */
    set_out(items, taken);
    for (size_t i = 0; i < taken; i++) {
        items[sample[i]] = (uint16_t)sample[i];
    }
}

void philox_shuffle_ranges(philox_source *source, uint16_t *items, size_t length, uint64_t *out,
                           size_t wanted, size_t count)
{
    set_out(items, length);
    for (size_t ahead = 0; count-- > 0; ahead--, out += wanted) {
        if (ahead == 0) {
            ahead = smaller(count, RANGE_STEPS_TOGETHER / wanted) + 1;
            source->read(source, (uint32_t *)out, 2 * wanted * ahead);
        }
        for (size_t i = 0; i < wanted; i++) {
            const uint64_t partner = partner_of(out + i, length, i);
            out[i] = items[partner];
            items[partner] = items[i];
        }
        if (count > 0) {
            put_back(items, length, out, wanted);
        }
    }
}
