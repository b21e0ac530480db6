#include "model/warnings.h"

#include "base/hash.h"

#include <pthread.h>
#include <string.h>

enum { MOST_REMEMBERED = 64 };

typedef struct {
    sd_gen_options *options; /* as they were given */
    uint32_t input_count;
    pthread_mutex_t lock;
    uint64_t seen[MOST_REMEMBERED]; /* the hashes of the warnings so far */
    size_t seen_count;
    bool *given; /* by warning and input */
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

static bool has_glob(const sd_gen_options *options, const char *glob) {
    return lists(&options->hide, glob) || lists(&options->visible, glob) || lists(&options->drop, glob);
}

/* Records that an input has given a warning, and says whether to pass it on: the first time or, if it is about a glob,
 * when the last input that has the glob gives it. One that there is no room to record is passed on. */
static bool is_due(merger *m, uint64_t hash, uint32_t input, const char *glob) {
    size_t i = 0;
    while (i < m->seen_count && m->seen[i] != hash)
        i++;
    if (i == MOST_REMEMBERED)
        return true;
    bool *given = &m->given[i * m->input_count], due = glob ? !given[input] : i == m->seen_count;
    m->seen_count += i == m->seen_count;
    m->seen[i] = hash;
    given[input] = true;
    for (uint32_t k = 0; glob && k < m->input_count; k++)
        due &= given[k] || !has_glob(&m->options[k], glob);
    return due;
}

static void warn(void *context, const sd_warning *warning) {
    const input_observer *self = context;
    merger *m = self->merger;
    const char *glob = warning->code == SD_WARN_UNUSED_GLOB ? warning->subject : NULL;
    /* A warning about a glob is keyed by its message alone, since each input names its own file as the place. */
    uint64_t hash = sd_hash_next(sd_hash_text(warning->text->message), glob ? 0 : sd_hash_text(warning->text->place));
    pthread_mutex_lock(&m->lock);
    bool due = is_due(m, hash, self->input, glob);
    pthread_mutex_unlock(&m->lock);
    if (due)
        sd_pass_warning(m->options[self->input].observer, warning);
}

static void progress(void *context, const char *stage, uint64_t states) {
    const input_observer *self = context;
    sd_progress(self->merger->options[self->input].observer, stage, states);
}

sd_status sd_merge_warnings(sd_arena *arena, sd_gen_options *options, uint32_t count) {
    merger *m;
    input_observer *observers;
    SD_TRY(SD_NEW(arena, m, 1));
    *m = (merger){.input_count = count, .lock = PTHREAD_MUTEX_INITIALIZER};
    SD_TRY(SD_NEW(arena, m->options, count));
    SD_TRY(SD_NEW(arena, m->given, (size_t)MOST_REMEMBERED * count));
    SD_TRY(SD_NEW(arena, observers, count));
    for (uint32_t i = 0; i < count; i++) {
        m->options[i] = options[i];
        observers[i] = (input_observer){{warn, progress, .context = &observers[i]}, m, i};
        options[i].observer = &observers[i].observer;
    }
    return SD_OK;
}
