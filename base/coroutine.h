/* A function that runs on a stack of its own, and can pause anywhere. It has a thread, which sanitizers and debuggers
 * understand, but it never runs at the same time as its caller. */
#ifndef SD_BASE_COROUTINE_H
#define SD_BASE_COROUTINE_H

#include "base/arena.h"

typedef struct sd_coroutine sd_coroutine;
typedef sd_status sd_coroutine_body(void *context);

/* The body starts at the first sd_resume. Freeing the arena lets a paused body run to its end. By then the arena's
 * newer blocks are gone, so the body must allocate elsewhere. */
sd_status sd_coroutine_new(sd_arena *arena, size_t stack_size, sd_coroutine_body *body, void *context,
                           sd_coroutine **out);
/* Runs the body until it yields, which is SD_OK, or returns. It must not have returned yet. */
sd_status sd_resume(sd_coroutine *coroutine);
/* For the body: pauses. False if the arena is being freed; the body must then return without yielding again. */
bool sd_yield(sd_coroutine *coroutine);

#endif
