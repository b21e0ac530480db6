#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct {
    sd_task *task;
    void *context;
    uint32_t count;
    atomic_uint_fast64_t next;
} job;

typedef struct {
    job *job;
    pthread_t handle;
    uint32_t number, failed_task;
    sd_status status;
} worker;

static void *work(void *argument) {
    worker *w = argument;
    for (uint64_t task; (task = atomic_fetch_add(&w->job->next, 1)) < w->job->count;) {
        w->status = w->job->task(w->job->context, (uint32_t)task, w->number);
        if (w->status != SD_OK) {
            w->failed_task = (uint32_t)task;
            atomic_store(&w->job->next, w->job->count);
        }
    }
    return NULL;
}

sd_status sd_parallel(uint32_t threads, uint32_t count, sd_task *task, void *context) {
    job shared = {.task = task, .context = context, .count = count};
    worker workers[SD_MAX_THREADS];
    uint32_t started = 1;
    for (; started < threads && started < count && started < SD_MAX_THREADS; started++) {
        workers[started] = (worker){.job = &shared, .number = started, .failed_task = SD_NONE};
        if (pthread_create(&workers[started].handle, NULL, work, &workers[started]) != 0)
            break;
    }
    workers[0] = (worker){.job = &shared, .failed_task = SD_NONE};
    work(&workers[0]);
    const worker *first = &workers[0];
    for (uint32_t i = 1; i < started; i++) {
        pthread_join(workers[i].handle, NULL);
        if (workers[i].failed_task < first->failed_task)
            first = &workers[i];
    }
    return first->status;
}

uint32_t sd_processor_count(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return 1;
    return (uint32_t)SD_MIN(CPU_COUNT(&allowed), SD_MAX_THREADS);
}
