#include "gen/explicit/round.h"

#include "base/clock.h"
#include "base/ids.h"
#include "base/memory.h"

#include <assert.h>

/* The successors that a thread makes in a round should fit in the processor's own cache, yet be enough to be worth a
 * thread's while. It makes them in several batches, so that one which is done early can take over from another. */
enum {
    BYTES_PER_THREAD = 256 << 10,
    BYTES_BESIDE_STATE = sizeof(sd_arrival) + sizeof(uint32_t),
    BATCHES_PER_THREAD = SD_MAX_TEAM_TASKS / SD_MAX_THREADS,
    SMALLEST_BATCH = 64,
    CACHE_LINES = 128, /* in bytes: what keeps two threads' data apart */
};

static const double SECONDS_BETWEEN_POLLS = 0.004;

static void release(void *resource) {
    sd_round *round = resource;
    for (uint32_t b = 0; b < SD_MAX_TEAM_TASKS && round->batches[b]; b++)
        sd_arena_free(&round->batches[b]->arena);
    for (uint32_t w = 0; w < SD_MAX_THREADS && round->workers[w]; w++)
        sd_arena_free(&round->workers[w]->arena);
    sd_arena_free(&round->storage);
}

sd_status sd_round_new(sd_arena *arena, sd_state_set *set, sd_expander expander, const sd_gen_options *options,
                       sd_round **out) {
    sd_round *round;
    SD_TRY(SD_NEW(arena, round, 1));
    round->set = set;
    round->expander = expander;
    round->observer = options->observer;
    round->profile = options->profile;
    round->width = 1;
    SD_TRY(sd_defer(arena, release, round));
    set->memory_bound = sd_memory_bound(options);
    SD_TRY(sd_team_new(arena, sd_gen_threads(options), &set->team));
    for (uint32_t w = 0; w < sd_team_size(set->team); w++) {
        sd_worker *worker = round->workers[w] = sd_alloc(&round->storage, 1, expander.worker_size + CACHE_LINES);
        if (!worker)
            return SD_NO_MEMORY;
        worker->packer.arena = worker->moves.arena = &worker->arena;
    }
    *out = round;
    return SD_OK;
}

/* ---- Running ---- */

static sd_status add_batch(sd_round *round, uint32_t first, uint32_t end) {
    sd_batch **batch = &round->batches[round->count];
    if (!*batch) {
        *batch = sd_alloc(&round->storage, 1, round->expander.batch_size + CACHE_LINES);
        if (!*batch)
            return SD_NO_MEMORY;
        (*batch)->targets.arena = &(*batch)->arena;
        round->targets[round->count] = &(*batch)->targets;
    }
    (*batch)->first = first;
    (*batch)->end = end;
    round->count++;
    return SD_OK;
}

static sd_status plan(sd_round *round, uint32_t first, uint32_t end) {
    round->count = 0;
    if (end - first <= 1)
        return add_batch(round, first, end);
    uint64_t degree = round->all_arrivals / (round->all_expanded + 1) + 1;
    uint64_t bytes = degree * (round->set->packer.words.count * sizeof(uint64_t) + BYTES_BESIDE_STATE);
    uint64_t fitting = BYTES_PER_THREAD / (round->width > 1 ? BATCHES_PER_THREAD * bytes : bytes) + 1;
    uint64_t states = SD_MIN(end - first, fitting * round->width);
    uint64_t count = SD_MIN(round->width, SD_MAX(states / SD_MIN(fitting, SMALLEST_BATCH), 1));
    for (uint64_t b = 0; b < count; b++)
        SD_TRY(add_batch(round, first + (uint32_t)(states * b / count), first + (uint32_t)(states * (b + 1) / count)));
    return SD_OK;
}

static void expand_batch(void *context, uint32_t task, uint32_t thread) {
    const sd_round *round = context;
    sd_batch_expand(round->batches[task], round->workers[thread], &round->expander, round->set);
}

/* What comes after a batch that stopped early is wasted, so rounds are narrow for a while after that. */
static void drop_unreached(sd_round *round) {
    uint32_t threads = sd_team_size(round->set->team);
    round->width = SD_MIN(2 * round->width, threads > 1 ? threads * BATCHES_PER_THREAD : 1);
    for (uint32_t b = 0; b < round->count; b++)
        if (round->batches[b]->is_last || sd_batch_position(round->batches[b]) < round->batches[b]->end) {
            round->count = b + 1;
            round->width = 1;
        }
}

static sd_status widen_slots(sd_round *round) {
    for (uint32_t b = 0; b < round->count; b++) {
        const sd_batch *batch = round->batches[b];
        for (size_t i = 0; i < batch->overflows.count; i++)
            SD_TRY(sd_state_set_admit(round->set, batch->overflows.at[i].slot, batch->overflows.at[i].value));
    }
    return SD_OK;
}

static void sum_up(sd_round *round) {
    round->expanded = round->arrivals = round->firsts = 0;
    for (uint32_t b = 0; b < round->count; b++) {
        sd_batch *batch = round->batches[b];
        batch->earlier_arrivals = round->arrivals;
        batch->earlier_firsts = round->firsts;
        round->expanded += (uint32_t)batch->parents.count;
        round->arrivals += (uint32_t)batch->arrivals.count;
        round->firsts += (uint32_t)batch->targets.firsts.count;
        round->any_terminates |= batch->any_terminates;
    }
}

sd_status sd_round_run(sd_round *round, uint32_t first, uint32_t end) {
    assert(first < end);
    uint64_t version;
    if (round->compresses)
        SD_TRY(sd_state_set_compress(round->set));
    do {
        version = round->set->packer.version;
        SD_TRY(plan(round, first, end));
        sd_team_run(round->set->team, round->count, expand_batch, round);
        drop_unreached(round);
        SD_TRY(widen_slots(round));
    } while (version != round->set->packer.version);
    SD_TRY(sd_state_set_visit(round->set, round->targets, round->count));
    sum_up(round);
    round->all_expanded += round->expanded;
    round->all_arrivals += round->arrivals;
    return SD_OK;
}

/* ---- Recording ---- */

void sd_round_cut(sd_round *round, uint32_t batch, size_t arrival) {
    sd_batch *last = round->batches[batch];
    sd_ids *firsts = &last->targets.firsts;
    uint32_t source = last->arrivals.at[arrival].source;
    while (arrival && last->arrivals.at[arrival - 1].source == source)
        arrival--;
    while (firsts->count && firsts->at[firsts->count - 1] >= arrival)
        firsts->count--;
    last->parents.count = source - last->first;
    last->arrivals.count = arrival;
    last->status = SD_OK;
    round->count = batch + 1;
    sum_up(round);
}

static sd_status number(sd_arena *arena, sd_renumbering *numbers, uint32_t id) {
    if (sd_is_numbered(numbers, id))
        return SD_OK;
    SD_TRY(sd_ids_cover(arena, &numbers->by_id, id));
    SD_TRY(SD_PUSH(arena, numbers->ids, id));
    numbers->by_id.at[id] = (uint32_t)numbers->ids.count - 1;
    return SD_OK;
}

sd_status sd_round_number_ids(sd_arena *arena, const sd_round *round) {
    for (uint32_t b = 0; b < round->count; b++) {
        const sd_batch *batch = round->batches[b];
        for (size_t i = 0; batch->has_new_ids && i < batch->arrivals.count; i++) {
            sd_arrival arrival = batch->arrivals.at[i];
            SD_TRY(number(arena, round->expander.labels, arrival.label));
            if (round->expander.origins && arrival.origin != SD_NONE)
                SD_TRY(number(arena, round->expander.origins, arrival.origin));
        }
    }
    return SD_OK;
}

typedef struct {
    const sd_round *round;
    uint8_t *flags, flag;
} clearing;

static void clear_entered(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    const clearing c = *(clearing *)context;
    const sd_batch *batch = c.round->batches[task];
    for (size_t i = 0; i < batch->arrivals.count; i++) {
        uint8_t *flags = &c.flags[batch->targets.ids.at[i]];
        if (__atomic_load_n(flags, __ATOMIC_RELAXED) & c.flag && !batch->arrivals.at[i].terminates)
            __atomic_fetch_and(flags, (uint8_t)~c.flag, __ATOMIC_RELAXED);
    }
}

void sd_round_clear_entered(const sd_round *round, uint8_t *flags, uint8_t flag) {
    if (round->any_terminates)
        sd_team_run(round->set->team, round->count, clear_entered, &(clearing){round, flags, flag});
}

/* ---- Memory ---- */

bool sd_round_poll(sd_round *round, uint64_t states) {
    double now = sd_seconds();
    if (now - round->last_poll < SECONDS_BETWEEN_POLLS)
        return false;
    round->last_poll = now;
    sd_progress(round->observer, "exploring", states);
    return true;
}

void sd_round_report(const sd_round *round, uint64_t own_bytes) {
    if (!round->profile)
        return;
    round->profile->parallel_seconds = sd_team_seconds(round->set->team);
    round->profile->state_bytes = sd_state_set_used(round->set) + own_bytes;
    round->profile->has_compressed = round->set->first_plain;
}

/* A limit on address space can be reached before the bound, since it also counts memory that is reserved but unused.
 * A set that has run out of ids is full too. */
bool sd_round_is_at_bound(const sd_round *round, sd_status status) {
    return status == SD_NO_MEMORY &&
           (sd_memory_used() > round->set->memory_bound / 4 || round->set->count > SD_MAX_SET_SIZE / 2);
}
