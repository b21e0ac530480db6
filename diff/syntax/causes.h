/* Ties each construct to the edit that would explain a difference at it. */
#ifndef SD_DIFF_SYNTAX_CAUSES_H
#define SD_DIFF_SYNTAX_CAUSES_H

#include "diff/syntax/versions.h"

/* How closely a construct is tied to an edit. */
typedef enum {
    SD_UNTOUCHED,
    SD_GLOBAL,   /* the edit affects the whole model */
    SD_ADJACENT, /* the edit is just before or after it */
    SD_INDIRECT, /* it uses a constant or a declaration that was edited */
    SD_EDITED,
} sd_involvement;

/* What to blame when behaviour differs at a construct. */
typedef struct {
    sd_involvement involvement;
    uint32_t side, construct; /* whose line to show */
    uint32_t group;           /* of the edit, or SD_NONE */
} sd_cause;

typedef struct {
    const sd_versions *versions;
    sd_cause *of[SD_SIDES]; /* by construct */
} sd_causes;

/* `group_of` gives, by construct, the group of the edit that it is part of, or SD_NONE. */
sd_status sd_causes_find(sd_arena *arena, const sd_versions *versions, uint32_t *const group_of[SD_SIDES],
                         sd_causes *causes);

/* The edit to a composition that explains why there is a component that starts at this rule, or as this process. */
sd_cause sd_cause_of_component(const sd_causes *causes, uint32_t side, uint32_t start);

/* An edit that changes which steps are hidden, synchronise, wait for a choice or pre-empt others. It is SD_UNTOUCHED if
 * there is none. */
sd_cause sd_cause_of_scheduling(const sd_causes *causes);

#endif
