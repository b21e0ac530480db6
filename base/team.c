#include "base/team.h"

#include "base/clock.h"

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
    double seconds;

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

static void start_team(sd_team *team, uint32_t threads) {
    assert(threads >= 1 && threads <= SD_MAX_THREADS);
    *team = (sd_team){threads, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
}

sd_status sd_team_new(sd_arena *arena, uint32_t threads, sd_team **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    start_team(*out, threads);
    return sd_defer(arena, end_members, *out);
}

double sd_team_seconds(const sd_team *team) {
    return team ? team->seconds : 0;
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
    team->seconds -= sd_seconds();
    team->task = task;
    team->context = context;
    team->count = team->unfinished = count;
    for (uint32_t i = 0; i < count; i++)
        atomic_store_explicit(&team->is_waiting[i], true, memory_order_release);
    announce(team, &team->begun);
    take_tasks(team, 0);
    await_change(team, &team->finished, finished);
    team->seconds += sd_seconds();
}

/* ---- One job ---- */

typedef struct {
    sd_task *task;
    void *context;
    uint32_t count;
    atomic_uint_fast64_t next;
    atomic_uint_fast64_t first_failure; /* its task, above its status */
} ordered_job;

static void take_in_order(void *context, uint32_t share, uint32_t thread) {
    (void)share;
    ordered_job *job = context;
    for (uint64_t task; (task = job->next++) < job->count;) {
        sd_status status = job->task(job->context, (uint32_t)task, thread);
        if (status == SD_OK)
            continue;
        job->next = job->count;
        uint_fast64_t failure = task << 32 | status, first = job->first_failure;
        while (failure < first && !atomic_compare_exchange_weak(&job->first_failure, &first, failure))
            continue;
    }
}

sd_status sd_parallel(uint32_t threads, uint32_t count, sd_task *task, void *context) {
    ordered_job job = {task, context, count, .first_failure = (uint64_t)SD_NONE << 32 | SD_OK};
    sd_team team;
    start_team(&team, SD_MAX(SD_MIN(SD_MIN(threads, count), SD_MAX_THREADS), 1));
    sd_team_run(&team, team.threads, take_in_order, &job);
    end_members(&team);
    return (sd_status)(uint32_t)job.first_failure;
}

uint32_t sd_processor_count(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return 1;
    return (uint32_t)SD_MIN(CPU_COUNT(&allowed), SD_MAX_THREADS);
}
