/* Callbacks for warnings and progress, so that only cli/ has to print. */
#ifndef SD_BASE_OBSERVER_H
#define SD_BASE_OBSERVER_H

#include "base/error.h"

/* Code that treats a warning specially goes by this, never by its words. */
typedef enum {
    SD_WARN_FILE_CONTENT,   /* a part of an LTS file was passed over or guessed */
    SD_WARN_MODEL_TEXT,     /* a model says something that may not be meant */
    SD_WARN_UNUSED_GLOB,    /* a glob of --hide, --visible or --drop, the subject, matches no label */
    SD_WARN_UNUSED_OPTION,  /* another option has no effect */
    SD_WARN_UNKNOWN_LABEL,  /* a property names a label that no transition has */
    SD_WARN_UNKNOWN_VALUE,  /* a query's condition names a value that no state has */
    SD_WARN_OTHER_SIDE,     /* a query has no rows, but would have for the other side */
    SD_WARN_SAMPLE,         /* a query sees only a sample of the states */
    SD_WARN_MAYBE_INTERNAL, /* a visible label may stand for tau */
    SD_WARN_BOUND,          /* a bound left the result incomplete */
    SD_WARN_ABSTRACTION,    /* a reduction or ω may make the result untrue of the model */
    SD_WARN_QUICKER_ENGINE, /* another engine would answer at once */
    SD_WARN_NOT_WRITTEN,    /* there was nothing to put in an output */
} sd_warning_code;

typedef struct {
    sd_warning_code code;
    const char *subject;  /* if the code has one */
    const sd_error *text; /* worded as an error: with sd_error_set or sd_error_at, and notes */
} sd_warning;

/* An observer, and each of its functions, may be NULL. They may be called from several threads at once. */
typedef struct {
    void (*warn)(void *context, const sd_warning *warning);
    void (*progress)(void *context, const char *stage, uint64_t states);
    void *context;
    void (*fetching)(void *context, const char *name); /* an input or a file that it includes, even a missing one */
} sd_observer;

static inline void sd_pass_warning(const sd_observer *observer, const sd_warning *warning) {
    if (observer && observer->warn)
        observer->warn(observer->context, warning);
}

/* For a warning without a subject. */
static inline void sd_warn(const sd_observer *observer, sd_warning_code code, const sd_error *text) {
    sd_pass_warning(observer, &(sd_warning){.code = code, .text = text});
}

/* `stage` is a participle, such as "exploring". Call it every few thousand states; the observer sets the pace. */
static inline void sd_progress(const sd_observer *observer, const char *stage, uint64_t states) {
    if (observer && observer->progress)
        observer->progress(observer->context, stage, states);
}

#endif
