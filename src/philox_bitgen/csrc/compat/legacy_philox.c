#include "compat/legacy_philox.h"

#include "compat/box_muller.h"
#include "philox_bitgen/philox.h"

/* MindSpore's value, kept although it biases the cosines. */
#define LEGACY_PI 3.14f

void legacy_seed(legacy_philox *state, uint64_t seed, uint64_t seed2)
{
    *state = (legacy_philox){.key = (uint32_t)seed, .counter = {0, seed2}, .used = 4};
}

void legacy_jump(legacy_philox *state, uint64_t step)
{
    state->counter = uint128_add(state->counter, uint128_from(step));
}

static void make_block(legacy_philox *state)
{
    uint32_t words[4];
    uint128_to_words(state->counter, words);
    for (int round = 0; round < PHILOX_ROUNDS; round++) {
        philox_round(words, state->key, state->key);
        state->key += PHILOX_KEY_STEP_0;
    }
    state->counter = (philox_uint128){join_words(words), join_words(words + 2)};
    legacy_jump(state, 1);
    uint128_to_words(state->counter, state->block);
}

uint32_t legacy_next_uint32(void *pointer)
{
    legacy_philox *state = pointer;
    /* The remainder keeps a caller that ignores the lock inside the block. */
    const size_t index = state->used % 4;
    if (index == 0) {
        make_block(state);
    }
    state->used = index + 1;
    return state->block[index];
}

uint64_t legacy_next_uint64(void *state)
{
    const uint64_t low = legacy_next_uint32(state);
    return low | (uint64_t)legacy_next_uint32(state) << 32;
}

uint64_t legacy_next_raw(void *state) { return legacy_next_uint32(state); }
double legacy_next_double(void *state)
{
    return (double)(legacy_next_uint64(state) >> 11) * 0x1p-53;
}

void legacy_normal(legacy_philox *state, float *out, size_t count)
{
    for (size_t i = 0; i < count; i += 2) {
        const double radius = sqrt(-2.0 * logf(floored_unit(legacy_next_uint32(state))));
        const float angle = 2 * LEGACY_PI * floored_unit(legacy_next_uint32(state));
        const float sine = sinf(angle), cosine = cosf(angle);
        out[i] = (float)(radius * sine);
        if (i + 1 < count) {
            out[i + 1] = (float)(radius * cosine);
        }
    }
}
