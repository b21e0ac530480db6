#include "model/warnings.h"

#include "base/hash.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

enum { MOST_REMEMBERED = 64 };

/* A set of inputs is a bit for each. */
typedef struct {
    sd_gen_options *options; /* as they were given */
    uint32_t input_count;
    pthread_mutex_t lock;
    struct {
        uint64_t hash;
        uint32_t inputs; /* that have given it */
    } seen[MOST_REMEMBERED];
    size_t seen_count;
} merger;

typedef struct {
    sd_observer observer;
    merger *merger;
    uint32_t input;
} input_observer;

static bool lists(const sd_names *globs, const char *glob) {
    for (size_t i = 0; i < globs->count; i++)
        if (strcmp(globs->at[i], glob) == 0)
            return true;
    return false;
}

static uint32_t inputs_given(const merger *m, const char *glob) {
    uint32_t inputs = 0;
    for (uint32_t i = 0; i < m->input_count; i++)
        if (lists(&m->options[i].hide, glob) || lists(&m->options[i].visible, glob) || lists(&m->options[i].drop, glob))
            inputs |= 1U << i;
    return inputs;
}

/* Records that `inputs` have given a warning. Returns whether they were the last of the `awaited` ones to give it, or
 * whether there is no room to record it. */
static bool completes(merger *m, uint64_t hash, uint32_t inputs, uint32_t awaited) {
    bool is_complete = true;
    size_t i = 0;
    pthread_mutex_lock(&m->lock);
    while (i < m->seen_count && m->seen[i].hash != hash)
        i++;
    if (i < MOST_REMEMBERED) {
        uint32_t before = m->seen[i].inputs;
        m->seen_count += i == m->seen_count;
        m->seen[i].hash = hash;
        m->seen[i].inputs |= inputs;
        is_complete = before != awaited && m->seen[i].inputs == awaited;
    }
    pthread_mutex_unlock(&m->lock);
    return is_complete;
}

static void warn(void *context, const sd_warning *warning) {
    const input_observer *self = context;
    merger *m = self->merger;
    uint32_t own = 1U << self->input;
    uint32_t awaited = own | (warning->code == SD_WARN_UNUSED_GLOB ? inputs_given(m, warning->subject) : 0);
    uint64_t hash = sd_hash_text(warning->text->message);
    /* A warning that waits for several inputs is keyed by its message alone, since each names its own file as the
     * place. */
    if (awaited == own ? completes(m, sd_hash_next(hash, sd_hash_text(warning->text->place)), UINT32_MAX, UINT32_MAX)
                       : completes(m, hash, own, awaited))
        sd_pass_warning(m->options[self->input].observer, warning);
}

static void progress(void *context, const char *stage, uint64_t states) {
    const input_observer *self = context;
    sd_progress(self->merger->options[self->input].observer, stage, states);
}

sd_status sd_merge_warnings(sd_arena *arena, sd_gen_options *options, uint32_t count) {
    assert(count <= 32);
    merger *m;
    input_observer *observers;
    SD_TRY(SD_NEW(arena, m, 1));
    *m = (merger){.input_count = count, .lock = PTHREAD_MUTEX_INITIALIZER};
    SD_TRY(SD_NEW(arena, m->options, count));
    SD_TRY(SD_NEW(arena, observers, count));
    for (uint32_t i = 0; i < count; i++) {
        m->options[i] = options[i];
        observers[i] = (input_observer){{warn, progress, &observers[i]}, m, i};
        options[i].observer = &observers[i].observer;
    }
    return SD_OK;
}
