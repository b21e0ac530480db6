#include "base/team.h"

#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

/* Most waits are shorter than it takes to wake a thread, so a thread looks this often before it sleeps. */
enum { LOOKS_BEFORE_SLEEP = 500 };

typedef struct {
    sd_team *team;
    pthread_t handle;
    uint32_t number;
} member;

struct sd_team {
    uint32_t threads, started;
    member members[SD_MAX_THREADS];

    /* The job. A thread may read these two once it has taken one of its tasks. */
    sd_team_task *task;
    void *context;
    atomic_uint count, unfinished;
    atomic_bool is_waiting[SD_MAX_TEAM_TASKS];

    atomic_uint begun, finished; /* how many jobs */
    atomic_bool is_ending;
    atomic_uint sleepers;
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

static void await_change(sd_team *team, atomic_uint *counter, uint32_t seen) {
    for (uint32_t look = 0; look < LOOKS_BEFORE_SLEEP; look++) {
        if (*counter != seen)
            return;
        sched_yield();
    }
    pthread_mutex_lock(&team->lock);
    team->sleepers++;
    while (*counter == seen)
        pthread_cond_wait(&team->changed, &team->lock);
    team->sleepers--;
    pthread_mutex_unlock(&team->lock);
}

static void announce(sd_team *team, atomic_uint *counter) {
    ++*counter;
    if (!team->sleepers)
        return;
    pthread_mutex_lock(&team->lock);
    pthread_cond_broadcast(&team->changed);
    pthread_mutex_unlock(&team->lock);
}

static void try_task(sd_team *team, uint32_t task, uint32_t thread) {
    if (!team->is_waiting[task] || !atomic_exchange(&team->is_waiting[task], false))
        return;
    team->task(team->context, task, thread);
    if (--team->unfinished == 0)
        announce(team, &team->finished);
}

/* A thread does its own share from the front, and then what is left of the others' from the back. */
static void take_tasks(sd_team *team, uint32_t thread) {
    uint32_t count = team->count, threads = team->threads;
    uint32_t first = (thread * count + threads - 1) / threads, end = ((thread + 1) * count + threads - 1) / threads;
    for (uint32_t task = first; task < end; task++)
        try_task(team, task, thread);
    for (uint32_t task = first + count; task-- > end;)
        try_task(team, task % count, thread);
}

static void *serve(void *argument) {
    const member *m = argument;
    for (;;) {
        uint32_t begun = m->team->begun;
        if (m->team->is_ending)
            return NULL;
        take_tasks(m->team, m->number);
        await_change(m->team, &m->team->begun, begun);
    }
}

static void start_members(sd_team *team) {
    for (team->started = 1; team->started < team->threads; team->started++) {
        member *m = &team->members[team->started];
        *m = (member){.team = team, .number = team->started};
        if (pthread_create(&m->handle, NULL, serve, m) != 0)
            return;
    }
}

static void end_members(void *resource) {
    sd_team *team = resource;
    team->is_ending = true;
    announce(team, &team->begun);
    for (uint32_t i = 1; i < team->started; i++)
        pthread_join(team->members[i].handle, NULL);
}

sd_status sd_team_new(sd_arena *arena, uint32_t threads, sd_team **out) {
    assert(threads >= 1 && threads <= SD_MAX_THREADS);
    SD_TRY(SD_NEW(arena, *out, 1));
    (*out)->threads = threads;
    (*out)->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    (*out)->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    return sd_defer(arena, end_members, *out);
}

uint32_t sd_team_size(const sd_team *team) {
    return team ? team->threads : 1;
}

void sd_team_run(sd_team *team, uint32_t count, sd_team_task *task, void *context) {
    assert(count <= SD_MAX_TEAM_TASKS);
    if (count < 2 || sd_team_size(team) == 1) {
        for (uint32_t i = 0; i < count; i++)
            task(context, i, 0);
        return;
    }
    if (!team->started)
        start_members(team);
    uint32_t finished = team->finished;
    team->task = task;
    team->context = context;
    team->count = team->unfinished = count;
    for (uint32_t i = 0; i < count; i++)
        atomic_store_explicit(&team->is_waiting[i], true, memory_order_release);
    announce(team, &team->begun);
    take_tasks(team, 0);
    await_change(team, &team->finished, finished);
}
