#include "frames/retries.h"

/* Valid parameters pass at least half of their attempts, so only others come this far. */
#define MOST_RETRIES 256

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

void attempt_until_accepted(attempt_function *attempt, trial first, retry_work *work)
{
    trial next = first;
    next.rows = work->rows;
    for (uint64_t key = RETRY_KEY + 1;
         UNLIKELY(attempt(next, work->pending) > 0) && key <= RETRY_KEY + MOST_RETRIES; key++) {
        copy_counter(work->blocks, first.words, first.stride);
        philox_one_block(key, work->blocks);
        next.words = work->blocks;
    }
}

#else

extern const philox_kernels BACKEND_SYMBOL(kernels);

/* Pack the pending values into whole vectors, with the words of that attempt. */
static trial next_trial(const trial *first, retry_work *work, size_t pending, uint64_t attempt)
{
    trial next = {.words = work->blocks, .stride = 4, .values = work->values, .rows = work->rows};
    next.count = pad_list(work->pending, pending, F64_LANES);
    for (size_t i = 0; i < next.count; i++) {
        copy_counter(work->blocks + 4 * i, first->words + work->pending[i] * first->stride,
                     first->stride);
    }
    const size_t batches = (next.count + PHILOX_BATCH_BLOCKS - 1) / PHILOX_BATCH_BLOCKS;
    BACKEND_SYMBOL(kernels).scattered_blocks(RETRY_KEY + attempt, work->blocks, batches);

    for (int which = 0; which < TRIAL_CONSTANTS; which++) {
        next.constants[which] =
            pack_column(first->constants[which], work->pending, next.count, work->gathered[which]);
    }
    return next;
}

void attempt_until_accepted(attempt_function *attempt, trial first, retry_work *work)
{
    first.rows = work->rows;
    size_t pending = attempt(first, work->pending);
    for (uint64_t number = 1; pending > 0 && number <= MOST_RETRIES; number++) {
        const size_t rejected = attempt(next_trial(&first, work, pending, number), work->rejected);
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

#endif
