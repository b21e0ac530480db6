/* Which moves the explorer takes from a state. */
#ifndef SD_GEN_EXPLICIT_EXPANSION_H
#define SD_GEN_EXPLICIT_EXPANSION_H

#include "gen/explicit/batch.h"
#include "gen/explicit/sleep.h"

/* Flags beside those that a model's LTS has, until sd_space_finish clears them. */
enum {
    SD_STATE_HAS_CHILDREN = 8,
    SD_STATE_FIRST_CHILD = 16, /* in the tree of the search: see sd_space_parent */
    SD_STATE_VALID_END = 32,
    SD_STATE_STUCK = 64,
    SD_STATE_THROUGH_OMEGA = 128
};

typedef struct {
    const sd_model *model;
    const sd_reduction *reduction; /* NULL: every move is taken */
    sd_sleep *sleep;               /* NULL without sleep sets */
    bool concrete_only;            /* states that hold ω get no successors */
} sd_expansion;

typedef struct {
    sd_batch base;
    sd_sleep_lists sleep_lists; /* one for each arrival */
    bool is_abstract;           /* of the last state that it tried to expand */
} sd_explorer_batch;

/* Its batches are sd_explorer_batch. The caller sets the numberings. */
sd_expander sd_expander_for(sd_expansion *expansion);

#endif
