/* A path as a person reads it. It is all text, so it looks the same whether it came from an LTS or from a search. */
#ifndef SD_LTS_TRACE_H
#define SD_LTS_TRACE_H

#include "lts/lts.h"

typedef struct {
    const char *name;
    const sd_value *value;
    sd_attribute_kind kind;
    bool is_new; /* the state before lacked it */
} sd_assignment;

typedef SD_VEC(sd_assignment) sd_assignments;

/* A trace may have millions of these, so they only point to what steps share. */
typedef struct {
    const char *label;
    const char *shown; /* in a witness, the label with the observed values that change (lts/observed.h); else NULL */
    const sd_origin *origin; /* empty in a file */
    const sd_syntax *syntax; /* of the origin's constructs */
    const sd_assignment *changes;
    uint32_t change_count;
    uint32_t state; /* where it leads, as an index into the LTS; SD_NONE if a search made no LTS */
} sd_step;

typedef struct {
    const sd_step *steps;
    uint32_t count;
    uint32_t loop; /* the step that comes after the last, or SD_NONE */
} sd_trace;

/* A step with as yet no changes. `origin` may be NULL, and otherwise must outlive it. */
sd_step sd_step_of(const char *label, const sd_origin *origin, const sd_syntax *syntax);
/* Gives a step a copy of these changes. The variables of a process that is removed just go with it, and are left out.
 */
sd_status sd_step_set_changes(sd_arena *arena, sd_step *step, const sd_assignments *changes);

static inline const char *sd_shown_label(const sd_step *step) {
    return step->shown ? step->shown : step->label;
}

/* The text whose line stands for the step. It has no source in a file. */
sd_span sd_step_span(const sd_step *step);

/* Whether the step's other changes say it all: it is a value with parts, or a part that went with the value around it.
 */
bool sd_is_implied(const sd_step *step, const sd_assignment *change);

/* False for that, for a control location, which a label or a line shows, and for a new process's variable that starts
 * at 0. */
static inline bool sd_is_worth_showing(const sd_step *step, const sd_assignment *change) {
    return change->kind != SD_CONTROL && !sd_is_implied(step, change) &&
           !(step->origin->actor && change->is_new && change->value->is_number && !change->value->number);
}

/* Where a step is written: "line 7" or, in an included file, "lock.h:7"; empty if it has no span. It is valid to the
 * end of the full expression. */
typedef struct {
    char text[64];
} sd_step_place;
sd_step_place sd_place_of(const sd_step *step);

/* The trace along `edges`, which start at the initial state. It points into the LTS. */
sd_status sd_trace_along(sd_arena *arena, const sd_lts *lts, const uint32_t *edges, uint32_t count, sd_trace *out);
/* The edges of the tree's path to a state that can be reached. */
sd_status sd_tree_path(sd_arena *arena, const sd_lts *lts, const sd_tree *tree, uint32_t state, sd_ids *edges);

#endif
