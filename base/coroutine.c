#include "base/coroutine.h"

#include <assert.h>
#include <pthread.h>
#include <semaphore.h>

struct sd_coroutine {
    sd_coroutine_body *body;
    void *context;
    pthread_t thread;
    sem_t resumed, paused;
    bool is_cancelled, has_ended;
    sd_status status;
};

static void wait_for(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0) /* a signal came */
        continue;
}

static void *run(void *argument) {
    sd_coroutine *c = argument;
    wait_for(&c->resumed);
    if (!c->is_cancelled)
        c->status = c->body(c->context);
    c->has_ended = true;
    sem_post(&c->paused);
    return NULL;
}

static void release(void *resource) {
    sd_coroutine *c = resource;
    c->is_cancelled = true;
    sem_post(&c->resumed);
    pthread_join(c->thread, NULL);
    sem_destroy(&c->resumed);
    sem_destroy(&c->paused);
}

sd_status sd_coroutine_new(sd_arena *arena, size_t stack_size, sd_coroutine_body *body, void *context,
                           sd_coroutine **out) {
    sd_coroutine *c;
    pthread_attr_t attributes;
    SD_TRY(SD_NEW(arena, c, 1));
    *c = (sd_coroutine){.body = body, .context = context};
    sem_init(&c->resumed, 0, 0);
    sem_init(&c->paused, 0, 0);
    pthread_attr_init(&attributes);
    bool started =
        pthread_attr_setstacksize(&attributes, stack_size) == 0 && pthread_create(&c->thread, &attributes, run, c) == 0;
    pthread_attr_destroy(&attributes);
    *out = c;
    return started ? sd_defer(arena, release, c) : SD_NO_MEMORY;
}

sd_status sd_resume(sd_coroutine *c) {
    assert(!c->has_ended);
    sem_post(&c->resumed);
    wait_for(&c->paused);
    return c->status;
}

bool sd_yield(sd_coroutine *c) {
    assert(!c->is_cancelled);
    sem_post(&c->paused);
    wait_for(&c->resumed);
    return !c->is_cancelled;
}
