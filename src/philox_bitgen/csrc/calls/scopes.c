#include "calls/scopes.h"

#include "base/compiler.h"

/* From its low end, a token has a slot, that slot's generation, and the number of a share. */
#define SLOT_BITS 12
#define GENERATION_BITS 30
#define SLOTS (1 << SLOT_BITS)
#define GENERATIONS (UINT64_C(1) << GENERATION_BITS)

/* A slot's generation is odd while its token is in use. Unlike a list, this survives a fork. */
static uint64_t generations[SLOTS];
static THREAD_LOCAL philox_thread this_thread;

philox_thread *philox_this_thread(void) { return &this_thread; }

INLINE uint64_t generation_of(uint64_t token) { return (token >> SLOT_BITS) % GENERATIONS; }

uint64_t philox_issue_token(void)
{
    for (uint64_t slot = 0; slot < SLOTS; slot++) {
        const uint64_t last = load_acquire(generations + slot);
        if (last % 2 == 0 && replace_if_equal(generations + slot, last, last + 1)) {
            return slot | (last + 1) << SLOT_BITS;
        }
    }
    return 0;
}

void philox_retire_token(uint64_t token)
{
    if (token != 0) {
        store_release(generations + token % SLOTS, (generation_of(token) + 1) % GENERATIONS);
    }
}

static bool is_in_use(uint64_t token)
{
    const uint64_t generation = generation_of(token);
    return generation % 2 == 1 && load_acquire(generations + token % SLOTS) == generation;
}

static uint64_t count_up(uint64_t *counter)
{
    uint64_t last;
    do {
        last = load_acquire(counter);
    } while (!replace_if_equal(counter, last, last + 1));
    return last + 1;
}

static uint64_t next_share(philox_parallel_loop *loop)
{
    static uint64_t threads;
    if (loop->is_by_thread && this_thread.number == 0) {
        this_thread.number = count_up(&threads);
    }
    const uint64_t share = loop->is_by_thread ? this_thread.number : count_up(&loop->shares);
    return loop->token == 0 ? 0 : loop->token | share << (SLOT_BITS + GENERATION_BITS);
}

void philox_enter_scope(philox_scope *scope, philox_parallel_loop *loop)
{
    philox_thread *thread = &this_thread;
    *scope = (philox_scope){loop ? next_share(loop) : philox_issue_token(),
                            loop ? loop->outer : thread->scope, thread->scope, loop};
    thread->scope = scope;
    thread->token = scope->token;
}

void philox_leave_scope(philox_scope *scope)
{
    philox_thread *thread = &this_thread;
    if (!scope->loop) {
        philox_retire_token(scope->token);
    }
    thread->scope = scope->before;
    thread->token = scope->before ? scope->before->token : 0;
}

bool philox_is_inside(uint64_t token)
{
    const philox_scope *scope = this_thread.scope;
    while (scope && scope->token != token) {
        scope = scope->outer;
    }
    return scope != NULL;
}

bool philox_is_shared(const void *source)
{
    for (const philox_scope *scope = this_thread.scope; scope; scope = scope->outer) {
        for (size_t i = 0; scope->loop && scope->loop->shared[i]; i++) {
            if (scope->loop->shared[i] == source) {
                return true;
            }
        }
    }
    return false;
}

static bool take(uint64_t *place, uint64_t token)
{
    for (;;) {
        const uint64_t last = load_acquire(place);
        if (is_in_use(last) && !philox_is_inside(last)) {
            return false;
        }
        if (replace_if_equal(place, last, token)) {
            return true;
        }
    }
}

bool philox_claim(philox_owner *owner, uint64_t token)
{
    const philox_scope *outermost = NULL;
    for (const philox_scope *scope = this_thread.scope; scope; scope = scope->outer) {
        outermost = scope->loop ? scope : outermost;
    }
    return (!outermost || take(&owner->share, outermost->token)) && take(&owner->token, token);
}
