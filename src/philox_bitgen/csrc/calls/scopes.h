/* Decide which thread may draw from a stream in jitted code.
 *
 * A scope is a call from Python, or one thread's share of a parallel loop. Each has a token, and
 * each stream has the token of the scope that drew from it last. So a draw compares the two, and
 * only a scope's first draw does more. A claim ends with its call, or with its share's whole loop:
 * of two shares, the later is refused even if the earlier is done. */
#ifndef PHILOX_SCOPES_H
#define PHILOX_SCOPES_H

#include <stdbool.h>
#include <stdint.h>

#include "philox_bitgen/rng.h"

/* No scope has this token. That of a thread outside any scope is 0. */
#define PHILOX_NOBODY 1

typedef struct {
    philox_rng rng;
    uint64_t owner;
} philox_owned_rng;

typedef struct philox_scope {
    uint64_t token;
    struct philox_scope *outer;        /* for a share, that of the thread that started the loop */
    struct philox_scope *before;       /* the one that its own thread was in */
    struct philox_parallel_loop *loop; /* NULL for a call */
    bool has_failed;
    void *last_locked; /* the engine's list of the generators whose locks it holds */
} philox_scope;

typedef struct philox_parallel_loop {
    uint64_t token, shares;
    philox_scope *outer;
    const void **shared; /* sources that every turn has, and none may use; NULL ends them */
    const char *failure;
} philox_parallel_loop;

typedef struct {
    uint64_t token; /* of `scope` */
    philox_scope *scope;
    const void **shared; /* for the loop that it starts next */
    const char *message; /* of the error that it is raising */
} philox_thread;

philox_thread *philox_this_thread(void);

/* Return a new token, whose claims hold until it is retired; or 0 if 4096 are in use. */
uint64_t philox_issue_token(void);
void philox_retire_token(uint64_t token);

/* Enter a share of that loop, or a call if it is NULL. */
void philox_enter_scope(philox_scope *scope, philox_parallel_loop *loop);
void philox_leave_scope(philox_scope *scope);

/* Whether the token is that of this thread's scope, or of one around it. */
bool philox_is_inside(uint64_t token);
/* Whether a loop around this thread has given that source to all its turns. */
bool philox_is_shared(const void *source);
/* Make the token a stream's owner, unless a scope that runs beside this thread's has it. */
bool philox_claim(uint64_t *owner, uint64_t token);

#endif
