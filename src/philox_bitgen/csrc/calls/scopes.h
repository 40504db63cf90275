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

/* The tokens of the scope that drew last, and of the outermost share around that one. The second
 * keeps a claim that was made in an inner loop until the outer loop ends. */
typedef struct {
    uint64_t token, share;
} philox_owner;

typedef struct {
    philox_rng rng;
    philox_owner owner;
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
    bool is_by_thread;   /* its body asks for the thread's number, so a thread's shares are one */
    const char *failure;
} philox_parallel_loop;

typedef struct {
    uint64_t token;  /* of `scope` */
    uint64_t number; /* 0 until a loop needs it */
    philox_scope *scope;
    const char *message; /* of the error that it is raising */
    /* For the loop that it starts next. */
    const void **shared;
    bool is_by_thread;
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
bool philox_claim(philox_owner *owner, uint64_t token);

#endif
