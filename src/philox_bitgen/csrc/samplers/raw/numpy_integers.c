/* Integers from low to low + span inclusive, wrapping, by Lemire's multiply-and-reject method. It
 * spends words exactly as NumPy's Generator does if span > 0. Integer loops cannot differ between
 * backends, so these are left to the compiler's vectorizer. */
#include "base/position.h"
#include "frames/tiles.h"

/* One rejection sends only this many words down the scalar path. */
#define REJECTION_GROUP 64

enum { LOW, SPAN };

INLINE void store_integer(void *out, size_t size, size_t index, uint64_t value)
{
    if (size == sizeof(uint32_t)) {
        ((uint32_t *)out)[index] = (uint32_t)value;
    } else {
        ((uint64_t *)out)[index] = value;
    }
}

/* The accept functions return how many values they wrote. */
INLINE size_t accept_words(const uint32_t *words, size_t count, uint64_t low, uint32_t choices,
                           uint32_t threshold, size_t size, void *out)
{
    uint32_t least_remainder = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const uint32_t remainder = words[i] * choices;
        least_remainder = remainder < least_remainder ? remainder : least_remainder;
        store_integer(out, size, i, low + ((uint64_t)words[i] * choices >> 32));
    }
    if (least_remainder >= threshold) {
        return count;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t product = (uint64_t)words[i] * choices;
        store_integer(out, size, kept, low + (product >> 32));
        kept += (uint32_t)product >= threshold;
    }
    return kept;
}

/* A group's worth at a time, so that the misses overlap with work. */
INLINE void prefetch_next_tile(const void *out, size_t size)
{
    for (size_t i = 0; i < REJECTION_GROUP * size; i += CACHE_LINE) {
        prefetch_at(out, SHORT_TILE_VALUES * size + i);
    }
}

INLINE size_t accept_tile_of_words(const uint32_t *words, size_t count, uint64_t low, uint32_t span,
                                   size_t size, void *out)
{
    if (span == UINT32_MAX) {
        for (size_t i = 0; i < count; i++) {
            store_integer(out, size, i, low + words[i]);
        }
        return count;
    }
    const uint32_t choices = span + 1, threshold = (UINT32_MAX - span) % choices;
    size_t kept = 0;
    for (size_t start = 0; start < count; start += REJECTION_GROUP) {
        prefetch_next_tile((char *)out + kept * size, size);
        kept += accept_words(words + start, smaller(count - start, REJECTION_GROUP), low, choices,
                             threshold, size, (char *)out + kept * size);
    }
    return kept;
}

static size_t accept_tile_of_pairs(const uint32_t *words, size_t count, uint64_t low, uint64_t span,
                                   uint64_t *out)
{
    if (span == UINT64_MAX) {
        for (size_t i = 0; i < count; i++) {
            out[i] = low + join_words(words + 2 * i);
        }
        return count;
    }
    const uint64_t choices = span + 1, threshold = (UINT64_MAX - span) % choices;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const philox_uint128 product = uint128_product(join_words(words + 2 * i), choices);
        out[kept] = low + product.high;
        kept += product.low >= threshold;
    }
    return kept;
}

static void fill(const philox_job *job)
{
    CACHE_ALIGNED uint32_t words[TILE_WORDS];
    const size_t size = philox_size_of(job->type), count = job->count;
    const uint64_t low = job->arguments[LOW].integer;
    const uint64_t span = job->arguments[SPAN].integer & (UINT64_MAX >> (64 - 8 * size));
    /* A candidate gives one value at most, so asking for the missing number never reads a
     * word that NumPy would have left in the stream. */
    for (size_t done = 0; done < count;) {
        const size_t candidates = smaller(count - done, SHORT_TILE_VALUES);
        void *next = (char *)job->out + done * size;
        job->source->read(job->source, words, span > UINT32_MAX ? 2 * candidates : candidates);
        if (span > UINT32_MAX) {
            done += accept_tile_of_pairs(words, candidates, low, span, next);
        } else if (size == sizeof(uint32_t)) {
            done += accept_tile_of_words(words, candidates, low, (uint32_t)span, sizeof(uint32_t),
                                         next);
        } else {
            done += accept_tile_of_words(words, candidates, low, (uint32_t)span, sizeof(uint64_t),
                                         next);
        }
    }
}

SAMPLER(numpy_integers) = {
    .name = "numpy_integers",
    .parameters = {[LOW] = {"low", ANY_UINT64, 3}, [SPAN] = {"span", ANY_UINT64, 999}},
    .loops = {{PHILOX_INT64, 0, fill, COST(1.7, 0)},
              {PHILOX_INT32, 0, fill, COST(1.5, 0)},
              {PHILOX_UINT64, 0, fill, COST(1.7, 0)},
              {PHILOX_UINT32, 0, fill, COST(1.5, 0)}},
    .spending = PHILOX_AS_NEEDED,
    .scalars_only = true,
};
