/* The edits that turn one version of a model into the other. */
#ifndef SD_DIFF_SYNTAX_EDITS_H
#define SD_DIFF_SYNTAX_EDITS_H

#include "diff/syntax/versions.h"

/* How closely a construct is tied to an edit. */
typedef enum {
    SD_UNTOUCHED,
    SD_AFAR,     /* the edit bears on the whole model */
    SD_BESIDE,   /* the edit is just before or after it */
    SD_INDIRECT, /* it uses a constant or a declaration that was edited */
    SD_EDITED,
} sd_involvement;

/* What to blame when behaviour parts at a construct. */
typedef struct {
    sd_involvement involvement;
    uint32_t side, construct; /* whose line to show */
    uint32_t group;           /* of the edit, or SD_NONE */
} sd_cause;

typedef struct {
    const sd_versions *versions;
    sd_cause *of[SD_SIDES]; /* by construct */
} sd_causes;

/* Adds the edits to the diff, not yet in their order. The causes go in `scratch`. */
sd_status sd_edits_find(sd_arena *arena, sd_arena *scratch, const sd_versions *versions, sd_diff *diff,
                        sd_causes *causes);

/* A construct in both versions; SD_NONE on a side that lacks it. */
typedef struct {
    uint32_t construct[SD_SIDES];
} sd_piece;

/* Words the edit that these pieces make up, and gives a key that like edits share. */
sd_status sd_edit_describe(sd_arena *arena, const sd_versions *versions, const sd_piece *pieces, size_t count,
                           const char **what, uint64_t *likeness);

/* Given by construct the group of the edit that it is part of, or SD_NONE. */
sd_status sd_causes_find(sd_arena *arena, const sd_versions *versions, uint32_t *const group_of[SD_SIDES],
                         sd_causes *causes);

/* Why a component that starts at this rule, or as this process, is there: an edit to the composition. */
sd_cause sd_cause_of_component(const sd_causes *causes, uint32_t side, uint32_t start);

/* An edit to which steps are hidden, must synchronise, wait for a choice or shut others out. It is SD_UNTOUCHED if
 * there is none. */
sd_cause sd_cause_of_scheduling(const sd_causes *causes);

/* An edited constant that a construct is written with, or SD_NONE. */
uint32_t sd_edited_constant(const sd_versions *versions, uint32_t side, uint32_t construct);

#endif
