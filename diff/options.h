/* What a caller can ask of a diff. */
#ifndef SD_DIFF_OPTIONS_H
#define SD_DIFF_OPTIONS_H

#include "base/arena.h"
#include "base/observer.h"

typedef enum { SD_MATCH_AUTO, SD_MATCH_STRUCTURE, SD_MATCH_IDS } sd_match_mode;

typedef struct {
    sd_names renames; /* "OLD=NEW": a label, an event, a variable or a process */
    sd_names ignore;  /* globs over attributes */
    sd_match_mode match;
    /* By old state: a matching to take as it is, such as an audit's embedding. May be NULL. */
    const uint32_t *given;
    const struct sd_whole *whole; /* if the LTSs are samples, and `given` matches equal states (whole.h); else NULL */
    uint32_t sharers; /* the other diffs among which the time for a thorough match of small graphs is divided */
    uint32_t threads;
    uint64_t seed;
    const sd_observer *observer;
} sd_diff_options;

#endif
