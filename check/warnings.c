#include "check/warnings.h"

#include "base/hash.h"
#include "base/text.h"

#include <pthread.h>
#include <string.h>

enum { MOST_REMEMBERED = 64, BOTH_SIDES = 3 };

typedef struct {
    pthread_mutex_t lock;
    struct {
        uint64_t hash;
        unsigned sides; /* a bit for each that has said it */
    } said[MOST_REMEMBERED];
    size_t count;
} memory;

typedef struct {
    sd_observer observer;
    const sd_observer *inner;
    sd_gen_options other;
    uint32_t side;
    memory *shared;
} sieve;

static bool quotes_one_of(const char *message, const sd_names *globs) {
    const char *quoted = strchr(message, '\'') + 1;
    for (size_t i = 0; i < globs->count; i++)
        if (strncmp(quoted, globs->at[i], strlen(globs->at[i])) == 0 &&
            quoted + strlen(globs->at[i]) == strrchr(message, '\''))
            return true;
    return false;
}

static bool is_about_shared_glob(const sieve *s, const char *message) {
    return sd_glob_matches("--* '*' matches no label", message) &&
           (quotes_one_of(message, &s->other.hide) || quotes_one_of(message, &s->other.visible) ||
            quotes_one_of(message, &s->other.drop));
}

static void warn(void *context, const sd_error *warning) {
    const sieve *s = context;
    memory *m = s->shared;
    bool needs_both = is_about_shared_glob(s, warning->message);
    uint64_t hash = sd_hash_next(sd_hash_bytes(warning->message, strlen(warning->message)),
                                 needs_both ? 0 : sd_hash_bytes(warning->place, strlen(warning->place)));
    bool is_due = true;
    size_t i = 0;
    pthread_mutex_lock(&m->lock);
    while (i < m->count && m->said[i].hash != hash)
        i++;
    if (i < MOST_REMEMBERED) {
        unsigned before = m->said[i].sides;
        m->count += i == m->count;
        m->said[i].hash = hash;
        m->said[i].sides |= needs_both ? 1U << s->side : BOTH_SIDES;
        is_due = before != BOTH_SIDES && m->said[i].sides == BOTH_SIDES;
    }
    pthread_mutex_unlock(&m->lock);
    if (is_due)
        sd_warn(s->inner, warning);
}

static void progress(void *context, const char *stage, uint64_t states) {
    sd_progress(((const sieve *)context)->inner, stage, states);
}

sd_status sd_sift_warnings(sd_arena *arena, sd_gen_options options[SD_SIDES]) {
    sieve *sieves;
    memory *shared;
    SD_TRY(SD_NEW(arena, sieves, SD_SIDES));
    SD_TRY(SD_NEW(arena, shared, 1));
    *shared = (memory){.lock = PTHREAD_MUTEX_INITIALIZER};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sieves[side] = (sieve){{warn, progress, &sieves[side]}, options[side].observer, options[!side], side, shared};
        options[side].observer = &sieves[side].observer;
    }
    return SD_OK;
}

sd_status sd_sift_repeats(sd_arena *arena, sd_gen_options *options) {
    sd_gen_options sides[SD_SIDES] = {*options};
    SD_TRY(sd_sift_warnings(arena, sides));
    *options = sides[SD_OLD];
    return SD_OK;
}
