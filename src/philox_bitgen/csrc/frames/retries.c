#include "frames/retries.h"

/* Valid parameters pass at least half of their attempts, so only others come this far. */
#define MOST_RETRIES 256
/* No retry of a first series has a key this high. */
#define SECOND_SERIES_KEY (RETRY_KEY + 0x10000)

INLINE void copy_counter(uint32_t counter[4], const uint32_t *words, size_t stride)
{
    if (stride >= 4) {
        memcpy(counter, words, 4 * sizeof words[0]);
        return;
    }
    for (size_t i = 0; i < 4; i++) {
        counter[i] = i < stride ? words[i] : 0;
    }
}

#ifdef PHILOX_ONE_VALUE

/* Go on from the attempt `next`, with the keys that follow this one. */
INLINE void retry(attempt_function *attempt, trial first, trial next, retry_work *work,
                  uint64_t key)
{
    next.rows = work->rows;
    for (const uint64_t last = key + MOST_RETRIES;
         UNLIKELY(attempt(next, work->pending) > 0) && key < last;) {
        copy_counter(work->blocks, first.words, first.stride);
        philox_one_block(++key, work->blocks);
        next.words = work->blocks;
    }
}

void attempt_until_accepted(attempt_function *attempt, trial first, retry_work *work)
{
    retry(attempt, first, first, work, RETRY_KEY);
}

void attempt_anew(attempt_function *attempt, trial first, retry_work *work, size_t pending)
{
    (void)pending;
    trial next = first;
    next.words = work->blocks;
    copy_counter(work->blocks, first.words, first.stride);
    philox_one_block(SECOND_SERIES_KEY + 1, work->blocks);
    retry(attempt, first, next, work, SECOND_SERIES_KEY + 1);
}

#else

extern const philox_kernels BACKEND_SYMBOL(kernels);

/* Pack the pending values into whole vectors, with the words of that key. */
static trial next_trial(const trial *first, retry_work *work, size_t pending, uint64_t key)
{
    trial next = {.words = work->blocks, .stride = 4, .values = work->values, .rows = work->rows};
    next.count = pad_list(work->pending, pending, F64_LANES);
    for (size_t i = 0; i < next.count; i++) {
        copy_counter(work->blocks + 4 * i, first->words + work->pending[i] * first->stride,
                     first->stride);
    }
    const size_t batches = (next.count + PHILOX_BATCH_BLOCKS - 1) / PHILOX_BATCH_BLOCKS;
    BACKEND_SYMBOL(kernels).scattered_blocks(key, work->blocks, batches);

    for (int which = 0; which < TRIAL_CONSTANTS; which++) {
        next.constants[which] =
            pack_column(first->constants[which], work->pending, next.count, work->gathered[which]);
    }
    return next;
}

/* Attempt the pending values with the keys that follow this one. */
INLINE void retry(attempt_function *attempt, trial first, retry_work *work, size_t pending,
                  uint64_t key)
{
    for (const uint64_t last = key + MOST_RETRIES; pending > 0 && key < last;) {
        const size_t rejected = attempt(next_trial(&first, work, pending, ++key), work->rejected);
        for (size_t i = 0; i < pending; i++) {
            first.values[work->pending[i]] = work->values[i];
        }
        size_t left = 0;
        for (; left < rejected && work->rejected[left] < pending; left++) {
            work->pending[left] = work->pending[work->rejected[left]];
        }
        pending = left;
    }
}

void attempt_until_accepted(attempt_function *attempt, trial first, retry_work *work)
{
    first.rows = work->rows;
    retry(attempt, first, work, attempt(first, work->pending), RETRY_KEY);
}

void attempt_anew(attempt_function *attempt, trial first, retry_work *work, size_t pending)
{
    retry(attempt, first, work, pending, SECOND_SERIES_KEY);
}

#endif
