/* What a property says, apart from how it is written: its layout, brackets, macros and property patterns. */
#ifndef SD_CHECK_MEANING_H
#define SD_CHECK_MEANING_H

#include "model/model.h"

/* Rewrites an expression, an event or a process in other names. */
typedef struct {
    sd_status (*rename)(const void *context, sd_arena *arena, const char *text, const char **out);
    const void *context;
} sd_renamer;

typedef struct {
    /* With its macros expanded, and in the renamer's names. The argument of a claim lists the automaton's edges,
     * and its guards are only texts. */
    sd_property property;
    uint64_t key; /* equal for two properties that say the same, whatever their processes */
} sd_meaning;

/* `model` and `renamer` may be NULL. What the model cannot read stays as it is written; checking reports it. */
sd_status sd_meaning_of(sd_arena *arena, const sd_model *model, const sd_property *property, const sd_renamer *renamer,
                        sd_meaning *out);

#endif
