#include "stream/keyed.h"

#include <string.h>

#include "base/compiler.h"

/* Stretches up to this long share their batches. With a key for each, that pays less. */
#define SHORT_WORDS 250
#define SHORT_WORDS_WITH_OWN_KEYS 64
/* A batch of such stretches fits the reader's blocks. */
#define MOST_PAIRED_WORDS 32

/* Of that many streams from the next on, whose stretches fit the reader's blocks. */
static const uint64_t *next_substreams(philox_keyed_reader *reader, size_t streams)
{
    const philox_streams *all = &reader->streams;
    if (!all->offsets) {
        return all->substreams + reader->next * all->substream_step;
    }
    const philox_backends *backends = &reader->current.backends;
    (streams > PHILOX_BRIEF_VALUES ? backends->bulk : backends->brief)
        ->widen(all->base, all->offsets + reader->next, reader->widened, streams);
    return reader->widened;
}

static void start_next(philox_keyed_reader *reader, uint64_t skipped)
{
    const philox_streams *all = &reader->streams;
    const uint64_t substream = *next_substreams(reader, 1);
    const size_t i = reader->next++;
    const philox_position start = {
        all->keys[i * all->key_step], {all->block, substream}, all->offset};
    philox_stream_seek(&reader->current, position_after(start, uint128_from(skipped)));
    reader->left = all->words - skipped;
}

static const philox_kernels *kernels_for_batches(const philox_keyed_reader *reader, size_t batches)
{
    return batches > 2 ? reader->current.backends.bulk : reader->current.backends.brief;
}

/* Make that many blocks for each of the next streams. */
INLINE void make_blocks(philox_keyed_reader *reader, size_t streams, size_t each)
{
    const philox_streams all = reader->streams;
    const uint64_t *substreams = next_substreams(reader, streams);
    const uint64_t *keys = all.keys + reader->next * all.key_step;
    for (size_t i = 0; i < streams; i++) {
        const uint64_t substream = substreams[i * all.substream_step];
        for (size_t j = 0; j < each; j++) {
            uint128_to_words((philox_uint128){all.block + j, substream},
                             reader->blocks + 4 * (i * each + j));
        }
    }
    const size_t batches = (streams * each - 1) / PHILOX_BATCH_BLOCKS + 1;
    const philox_kernels *kernels = kernels_for_batches(reader, batches);
    if (all.key_step == 0) {
        kernels->scattered_blocks(keys[0], reader->blocks, batches);
        return;
    }
    for (size_t i = 0; i < streams; i++) {
        const uint64_t key = keys[i * all.key_step], both = UINT64_C(0x100000001);
        for (size_t j = 0; j < each; j++) {
            uint128_to_words((philox_uint128){(uint32_t)key * both, (key >> 32) * both},
                             reader->keys + 4 * (i * each + j));
        }
    }
    kernels->keyed_blocks(reader->keys, reader->blocks, batches);
}

/* For a length that it cannot foresee, memcpy takes longer to start than this does to finish. */
INLINE void copy_few(uint32_t *target, const uint32_t *words, size_t count)
{
    if (count > 8) {
        memcpy(target, words, count * sizeof words[0]);
    } else if (count >= 4) {
        memcpy(target, words, 4 * sizeof words[0]);
        memcpy(target + count - 4, words + count - 4, 4 * sizeof words[0]);
    } else {
        target[0] = words[0];
        target[count / 2] = words[count / 2];
        target[count - 1] = words[count - 1];
    }
}

/* Read as many whole stretches as fit `count` and the buffer. Return the number of words. */
INLINE size_t read_short(philox_keyed_reader *reader, uint32_t *words, size_t count, size_t length,
                         size_t each)
{
    const size_t streams = smaller(count / length, PHILOX_KEYED_BLOCKS / each);
    make_blocks(reader, streams, each);
    const uint32_t *first = reader->blocks + reader->streams.offset;
    for (size_t i = 0; i < streams; i++) {
        copy_few(words + i * length, first + 4 * i * each, length);
    }
    reader->next += streams;
    return streams * length;
}

/* Row j gets pair j of each of the next streams' words. */
static void make_pairs(philox_keyed_reader *reader, uint32_t *rows, size_t batches)
{
    const philox_streams *all = &reader->streams;
    const size_t row_words = 2 * batches * PHILOX_BATCH_BLOCKS, first = all->offset / 2,
                 end = first + (size_t)all->words / 2;
    const uint64_t *substreams = next_substreams(reader, batches * PHILOX_BATCH_BLOCKS);
    for (size_t pair = 0; pair < end; pair += 2) {
        uint32_t *fronts = pair >= first ? rows + (pair - first) * row_words : NULL;
        uint32_t *backs = pair + 1 < end ? rows + (pair + 1 - first) * row_words : NULL;
        kernels_for_batches(reader, batches)
            ->pairs_across(all->keys[0], all->block + pair / 2, substreams, fronts, backs, batches);
    }
}

/* With one key, and whole pairs, the counters need not be written out. */
static size_t read_pairs(philox_keyed_reader *reader, uint32_t *words, size_t batches)
{
    const size_t length = (size_t)reader->streams.words;
    if (length > 2 || reader->streams.offsets) {
        batches = smaller(batches, LENGTH(reader->blocks) / PHILOX_BATCH_BLOCKS / length);
    }
    const size_t streams = batches * PHILOX_BATCH_BLOCKS;
    make_pairs(reader, length == 2 ? words : reader->blocks, batches);
    for (size_t word = 0; length > 2 && word < length; word += 2) {
        const uint32_t *row = reader->blocks + word * streams;
        for (size_t i = 0; i < streams; i++) {
            memcpy(words + i * length + word, row + 2 * i, 2 * sizeof words[0]);
        }
    }
    reader->next += streams;
    return streams * length;
}

/* One value for each key is the usual call, and gets loops of its own. */
static size_t read_stretches(philox_keyed_reader *reader, uint32_t *words, size_t count)
{
    const philox_streams *all = &reader->streams;
    const size_t length = (size_t)all->words, each = (all->offset + length + 3) / 4;
    const size_t batches = count / (length * PHILOX_BATCH_BLOCKS);
    if (length <= MOST_PAIRED_WORDS && (length | all->offset) % 2 == 0 && all->key_step == 0 &&
        all->substream_step == 1 && batches > 0) {
        return read_pairs(reader, words, batches);
    }
    switch (each == 1 ? length : 0) {
    case 1:
        return read_short(reader, words, count, 1, 1);
    case 2:
        return read_short(reader, words, count, 2, 1);
    case 4:
        return read_short(reader, words, count, 4, 1);
    default:
        return each == 2 ? read_short(reader, words, count, length, 2)
                         : read_short(reader, words, count, length, each);
    }
}

static void read_keyed(philox_source *source, uint32_t *words, size_t count)
{
    philox_keyed_reader *reader = (philox_keyed_reader *)source;
    const size_t most = reader->streams.key_step == 0 ? SHORT_WORDS : SHORT_WORDS_WITH_OWN_KEYS;
    while (count > 0) {
        size_t taken = 0;
        if (reader->left > 0) {
            taken = count < reader->left ? count : (size_t)reader->left;
            philox_stream_read(&reader->current, words, taken);
            reader->left -= taken;
        } else if (reader->streams.words <= smaller(count, most)) {
            taken = read_stretches(reader, words, count);
        } else {
            start_next(reader, 0);
        }
        words += taken;
        count -= taken;
    }
}

void philox_keyed_open(philox_keyed_reader *reader, const philox_backends *backends,
                       const philox_streams *streams, uint64_t skipped)
{
    reader->source = (philox_source){.read = read_keyed};
    reader->streams = *streams;
    reader->next = (size_t)(skipped / streams->words);
    reader->left = 0;
    philox_stream_init(&reader->current, backends, (philox_position){0});
    if (skipped % streams->words > 0) {
        start_next(reader, skipped % streams->words);
    }
}
