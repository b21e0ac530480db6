#include "gen/explicit/search.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "gen/explicit/columns.h"

#include <pthread.h>

/* The successors of a batch should fit in the processor's own cache, yet be enough to be worth waking a thread for. */
enum { BATCH_BYTES = 256 << 10, SMALLEST_BATCH = 128, BYTES_BESIDE_STATE = sizeof(sd_arrival) + sizeof(uint32_t) };

static const double SECONDS_BETWEEN_POLLS = 0.004;

typedef struct {
    sd_space *space;
    const sd_observer *observer;
    const sd_rival *rival;
    uint32_t threads;
    uint64_t memory_bound;
    sd_error *err;

    pthread_mutex_t lock;                       /* over the space and all below */
    pthread_cond_t work, turns[SD_MAX_THREADS]; /* each batch under way waits for its turn on one of `turns` */
    uint32_t claimed, batches;
    uint64_t next_turn; /* the count of transitions at which the rival is next called */
    bool over;
    sd_status status;
    double last_poll;
} search;

static uint32_t unclaimed(const search *s) {
    /* A sleep set is final only when the level before it is. */
    return (s->space->expansion.sleep ? s->space->level_end : (uint32_t)s->space->flags.count) - s->claimed;
}

static uint32_t batch_size(const search *s) {
    const sd_space *space = s->space;
    uint64_t degree = space->edge_count / (space->expanded + 1) + 1;
    uint64_t fitting = BATCH_BYTES / (degree * (space->states.packer.words.count * 8 + BYTES_BESIDE_STATE)) + 1;
    uint32_t share = SD_MAX(unclaimed(s) / (2 * s->threads), SMALLEST_BATCH);
    uint32_t in_level = s->claimed < space->level_end ? space->level_end - s->claimed : unclaimed(s);
    return (uint32_t)SD_MIN(SD_MIN(share, in_level), fitting);
}

/* Reports progress and checks the memory bound every few milliseconds. It goes by time because nothing else tells
 * how fast the model's own tables grow. */
static void poll_memory(search *s) {
    double now = sd_seconds();
    if (now - s->last_poll < SECONDS_BETWEEN_POLLS)
        return;
    s->last_poll = now;
    sd_space *space = s->space;
    sd_progress(s->observer, "exploring", space->flags.count);
    uint64_t growth = sd_state_set_next_growth(&space->states);
    uint64_t columns = space->keep_edges ? sd_space_column_cost(space) : 0;
    if (sd_memory_used() + SD_MAX(growth, columns) > s->memory_bound)
        space->bound = SD_BOUND_MEMORY;
}

/* Holds the lock on entry and on return. */
static sd_status process_batch(search *s, sd_batch *batch) {
    sd_space *space = s->space;
    uint32_t first = s->claimed, end = first + batch_size(s), turn = s->batches++ % s->threads;
    SD_TRY(sd_batch_load(batch, &space->states, first, end));
    s->claimed = end;
    if (unclaimed(s) >= SMALLEST_BATCH)
        pthread_cond_signal(&s->work);
    pthread_mutex_unlock(&s->lock);
    sd_batch_expand(batch);
    pthread_mutex_lock(&s->lock);
    while (space->expanded != first && !s->over)
        pthread_cond_wait(&s->turns[turn], &s->lock);
    if (s->over)
        return SD_OK;
    SD_TRY(sd_space_merge(space, batch, end, s->err));
    for (; s->rival && space->edge_count >= s->next_turn; s->next_turn *= 2)
        SD_TRY(s->rival->take_turn(s->rival->context, s->next_turn, s->err));
    pthread_cond_signal(&s->turns[(turn + 1) % s->threads]);
    if (!space->bound && space->expanded < space->flags.count)
        poll_memory(s);
    s->over = space->bound || space->expanded == space->flags.count;
    return SD_OK;
}

static sd_status work(void *context, uint32_t task, uint32_t thread) {
    (void)task;
    (void)thread;
    search *s = context;
    SD_SCRATCH(scratch);
    sd_batch *batch = NULL;
    pthread_mutex_lock(&s->lock);
    while (!s->over) {
        if (!unclaimed(s)) {
            pthread_cond_wait(&s->work, &s->lock);
            continue;
        }
        sd_status status = batch ? process_batch(s, batch) : sd_batch_new(&scratch, &s->space->expansion, &batch);
        if (status != SD_OK) {
            s->status = status;
            s->over = true;
        }
    }
    for (uint32_t turn = 0; turn < s->threads; turn++)
        pthread_cond_signal(&s->turns[turn]);
    pthread_cond_broadcast(&s->work);
    pthread_mutex_unlock(&s->lock);
    return SD_OK;
}

sd_status sd_space_search(sd_space *space, const sd_gen_options *options, sd_error *err) {
    search s = {.space = space,
                .observer = options->observer,
                .rival = options->rival,
                .next_turn = SD_FIRST_TURN,
                .threads = sd_gen_threads(options),
                .memory_bound = sd_memory_bound(options),
                .err = err,
                .lock = PTHREAD_MUTEX_INITIALIZER,
                .work = PTHREAD_COND_INITIALIZER};
    for (uint32_t turn = 0; turn < s.threads; turn++)
        s.turns[turn] = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    SD_TRY(sd_parallel(s.threads, s.threads, work, &s));
    /* A limit on address space can be reached before the bound, since it also counts memory that is reserved but
     * unused. */
    if (s.status == SD_NO_MEMORY && sd_memory_used() > s.memory_bound / 4) {
        space->bound = SD_BOUND_MEMORY;
        s.status = SD_OK;
    }
    sd_state_set_freeze(&space->states, (uint32_t)space->flags.count);
    return s.status;
}
