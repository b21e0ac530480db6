/* A DVE model, compiled. */
#ifndef SD_LANG_DVE_MODEL_H
#define SD_LANG_DVE_MODEL_H

#include "lang/dve/system.h"
#include "lang/expr/footprint.h"

/* One way to move: a rule alone, or a sender with a receiver. Its index is the move's rule, and its origin. */
typedef struct {
    uint32_t label;
    uint32_t rules[2];     /* the second receives; SD_NONE for a rule alone */
    uint32_t partner_slot; /* of the receiver's process, so that most pairs are rejected by one comparison */
    int32_t partner_from;
} sd_dve_action;

typedef enum { SD_DVE_ALONE, SD_DVE_RENDEZVOUS, SD_DVE_BUFFERED } sd_dve_step_kind;

/* A compiled rule. */
typedef struct {
    sd_guard guard;
    sd_dve_step_kind kind;
    uint32_t first_action, action_count; /* the actions in which it moves alone or sends */
    uint32_t slot;                       /* of its process */
    int32_t from, to;
    const sd_code *effect;   /* NULL: none. A receiver's starts by storing the machine's parameters, the message */
    const sd_code **message; /* a sender's values */
    const sd_dve_rule *rule;
    const sd_expr *guard_tree, *effect_tree; /* folded; the effect is a block of assignments */
} sd_dve_step;

/* A location, with the steps that leave it. A rendezvous is listed under its sender only. */
typedef struct {
    SD_VEC(sd_dve_step) steps;
    bool committed;
} sd_dve_location;

typedef struct {
    uint32_t slot;
    sd_dve_location *locations; /* by location */
} sd_dve_component;

typedef struct {
    sd_model base;
    sd_dve_system system;
    sd_dve_step *steps; /* by rule */
    SD_VEC(sd_dve_action) actions;
    sd_dve_component *components;
    bool has_commits;
    sd_program program;
    sd_interner labels;
    sd_pool *buffers; /* a buffer is the values of its messages, oldest first; the empty one is 0 */
} sd_dve_model;

typedef struct {
    sd_stepper base;
    sd_machine machine;
    int32_t message[SD_DVE_MAX_FIELDS];
    int32_t *buffer;  /* room for the longest */
    uint32_t *points; /* for the reductions: one for each process */
} sd_dve_stepper;

/* ---- steps.c ---- */

/* Fills in the model's fields from `steps` on, but for the program. */
sd_status sd_dve_compile_steps(sd_arena *arena, sd_dve_model *model, sd_error *err);
/* Adds what a step reads and writes once it is taken, so without its guard. */
sd_status sd_dve_footprint(const sd_expr_factory *factory, const sd_dve_step *step, sd_footprint *out);
sd_status sd_dve_new_stepper(const sd_model *model, sd_arena *arena, sd_stepper **out);
sd_status sd_dve_moves(sd_stepper *stepper, const int32_t *state, sd_moves *out, sd_error *err);
/* The move of one action, if it has one, whether or not another process is committed. */
sd_status sd_dve_action_moves(sd_stepper *stepper, uint32_t action, const int32_t *state, sd_moves *out, sd_error *err);

/* ---- link.c ---- */

/* Sets the program. */
sd_status sd_dve_link(sd_arena *arena, sd_dve_model *model, const sd_gen_options *options);

/* ---- properties.c ---- */

sd_status sd_dve_compile(const sd_model *model, sd_arena *arena, const sd_source *text, bool events, sd_atom *out,
                         sd_error *err);
/* Sets the model's assertions. */
sd_status sd_dve_list_properties(sd_arena *arena, sd_dve_model *model, const sd_observer *observer, sd_error *err);

/* ---- groups.c ---- */

sd_status sd_dve_groups(const sd_model *model, sd_arena *arena, const struct sd_groups **out, sd_error *err);

/* ---- rules.c ---- */

sd_status sd_dve_describe_rules(const sd_model *model, sd_arena *arena, const struct sd_rules **out, sd_error *err);

/* ---- changes.c ---- */

/* False only if no move of this step can change the condition to this truth. */
bool sd_dve_may_change(const sd_dve_step *step, const sd_expr *condition, bool truth);

#endif
