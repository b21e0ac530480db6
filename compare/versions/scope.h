/* What a diff compared, and what it left out. */
#ifndef SD_COMPARE_VERSIONS_SCOPE_H
#define SD_COMPARE_VERSIONS_SCOPE_H

#include "compare/verdicts/result.h"

typedef struct {
    const char *name[SD_SIDES]; /* NULL on a side that has no choice of process */
    bool is_gone;               /* OLD asserts something of it, and NEW lacks it */
    sd_answer different;
} sd_process_pair;

/* An attribute in which two DOT files differ, and that has no meaning for us; with one place where it does. */
typedef struct {
    const char *attribute;
    const char *of;              /* "state s1", "s1 -> s2", "the graph" */
    const char *value[SD_SIDES]; /* NULL for none */
} sd_unread;

typedef struct sd_scope {
    SD_VEC(sd_process_pair) processes; /* at least one of them is not gone */
    size_t shown;                      /* the one that the rest of the comparison is about */
    sd_names uncompared;               /* the edited declarations that no compared process or assertion uses */
    uint64_t unchecked[SD_RELATIONS];  /* how many assertions were not checked */
    SD_VEC(sd_unread) unread;          /* looked for unless a difference has failed the comparison */
} sd_scope;

/* Its name in NEW, if it has one there. */
static inline const char *sd_process_name(const sd_process_pair *process) {
    return process->name[process->name[SD_NEW] ? SD_NEW : SD_OLD];
}

static inline uint64_t sd_unchecked_restated(const sd_scope *scope) {
    return scope->unchecked[SD_OLD_NAMES] + scope->unchecked[SD_OTHER_MEANING] + scope->unchecked[SD_OTHER_DEFINITION];
}

#endif
