/* The contract between languages and engines. An engine sees an sd_model, and knows no language. groups.h and rules.h
 * have the parts that only some engines need.
 *
 * A state is a fixed vector of 32-bit slots. What a slot's value, a label's id or an origin's id means is the model's
 * business: it may intern them as it goes, in an order that depends on the threads, so no output may depend on an id.
 * Slots are packed as narrowly as their values allow, so small values are best. */
#ifndef SD_MODEL_MODEL_H
#define SD_MODEL_MODEL_H

#include "lts/lts.h"
#include "model/options.h"
#include "model/property.h"

typedef struct sd_model sd_model;
#include <string.h>

struct sd_groups;
struct sd_infix;
struct sd_oracle;
struct sd_rules;

/* ---- Steps ---- */

typedef struct {
    uint32_t slot;
    int32_t value;
} sd_write;

enum { SD_LABEL_TAU = 0 }; /* the id of the internal label, in every model */

typedef struct {
    uint32_t label, origin;
    uint32_t rule;                     /* which move this is, for the reductions: see model/rules.h */
    uint32_t first_write, write_count; /* the target is the source with these applied in order */
    uint16_t component;                /* the process that moves; the first, if several do */
    bool terminates;                   /* a stuck state is no deadlock when it is entered by such a move */
    bool fails;                        /* an assertion fails in it; the run goes on */
} sd_move;

/* Start from {.arena = a}, and use it again for every state. */
typedef struct {
    sd_arena *arena;
    SD_VEC(sd_move) moves;
    SD_VEC(sd_write) writes;
    sd_ids unread; /* see model/groups.h */
} sd_moves;

static inline const sd_write *sd_writes_of(const sd_moves *moves, const sd_move *move) {
    return moves->writes.at + move->first_write;
}

static inline void sd_move_apply(const sd_moves *moves, const sd_move *move, int32_t *state) {
    for (uint32_t w = move->first_write; w < move->first_write + move->write_count; w++)
        state[moves->writes.at[w].slot] = moves->writes.at[w].value;
}

/* SD_NONE if none fails. */
static inline uint32_t sd_first_failing_move(const sd_moves *moves) {
    for (uint32_t m = 0; m < moves->moves.count; m++)
        if (moves->moves.at[m].fails)
            return m;
    return SD_NONE;
}

static inline bool sd_any_move_fails(const sd_moves *moves) {
    return sd_first_failing_move(moves) != SD_NONE;
}

/* The components that take part in a move, each once, the move's own first. Start from {.arena = a}. */
typedef struct {
    sd_arena *arena;
    sd_ids components;
    size_t owed_count; /* under fairness, the move counts as a turn of the first so many */
} sd_participants;

/* ---- What a state shows ---- */

/* One attribute's value. A slot usually gives one; a counted composition gives one for each term that it holds, and
 * a counter that it does not give is 0. No two slots give attributes of the same name. */
typedef struct {
    const char *name;
    sd_attribute_kind kind;
    sd_control declared;
    sd_value value;
    bool is_plain; /* whatever the slot holds, it shows as that number */
} sd_reading;

typedef SD_VEC(sd_reading) sd_readings;

/* The value of an attribute for which a slot gives no reading. */
static inline sd_value sd_value_unseen(sd_attribute_kind kind) {
    return kind == SD_COUNTER ? (sd_value){.text = "0", .is_number = true} : (sd_value){0};
}

/* ---- The model ---- */

/* A stepper holds what one thread needs to run the model. Each model's own begins with this. */
typedef struct {
    const sd_model *model;
} sd_stepper;

typedef struct {
    /* These may run on several threads at once, each with its own stepper and arena. */
    sd_status (*new_stepper)(const sd_model *model, sd_arena *arena, sd_stepper **out);
    /* Replaces `out` by the state's moves, by component and then in syntax order. */
    sd_status (*moves)(sd_stepper *stepper, const int32_t *state, sd_moves *out, sd_error *err);
    /* An expression's value; a condition's is 0 or not. */
    sd_status (*evaluate)(sd_stepper *stepper, const sd_atom *atom, const int32_t *state, int32_t *out, sd_error *err);
    /* An estimate of how far a condition is from holding; 0 when it does. May be NULL. */
    sd_status (*distance)(sd_stepper *stepper, const sd_atom *atom, const int32_t *state, uint32_t *out, sd_error *err);
    /* Lets the states that this stepper is given hold unknown values (model/unknown.h). From then on it serves only for
     * groups and `evaluate`. May be NULL. */
    void (*consult)(sd_stepper *stepper, struct sd_oracle *oracle);
    /* Whether the state holds a count of ω. May be NULL unless `can_be_abstract`. */
    bool (*is_abstract)(sd_stepper *stepper, const int32_t *state);
    /* Whether several processes run inside the component, nested or counted. May be NULL if none ever does. */
    bool (*is_nested)(sd_stepper *stepper, const int32_t *state, uint32_t component);
    /* Replaces `out`. May be NULL if every move is its own component's alone; call it through sd_move_participants. */
    sd_status (*participants)(const sd_model *model, const sd_move *move, sd_participants *out);
    /* The text lives as long as the model, and different ids have different texts. It may be made when it is first
     * asked for, and is NULL if memory runs out: call it through sd_label_text. */
    const char *(*label)(const sd_model *model, uint32_t label);

    /* One thread at a time may call these, also while steppers run. What they return lives in `arena`, or in the one
     * that the model was given. */
    sd_status (*origin)(const sd_model *model, sd_arena *arena, uint32_t origin, sd_origin *out);
    /* Appends what a slot shows when it holds `value`. */
    sd_status (*describe)(const sd_model *model, sd_arena *arena, uint32_t slot, int32_t value, sd_readings *out);
    /* All that a slot holds as one reading, by which it is paired with a slot of another version. Different values read
     * differently, and the rest of the reading is the same for all. It has no name if the slot is a constant. May be
     * NULL if the model does not come from a language. */
    sd_status (*describe_whole)(const sd_model *model, sd_arena *arena, uint32_t slot, int32_t value, sd_reading *out);

    /* These need the steppers to be at rest. */
    /* Compiles an expression of the model's language or, if `events` allows and it is none, an event. */
    sd_status (*compile)(const sd_model *model, sd_arena *arena, const sd_source *text, bool events, sd_atom *out,
                         sd_error *err);
    /* Splits a condition into its parts, or gives none. May be NULL. */
    sd_status (*split)(sd_arena *arena, const sd_atom *condition, sd_parts *out, sd_error *err);
    /* The moves in groups (model/groups.h). May be NULL; call it through sd_model_groups. */
    sd_status (*groups)(const sd_model *model, sd_arena *arena, const struct sd_groups **out, sd_error *err);
    /* What the reductions need to know (model/rules.h). NULL if the model cannot be reduced. */
    sd_status (*rules)(const sd_model *model, sd_arena *arena, const struct sd_rules **out, sd_error *err);
} sd_model_ops;

/* Each model's own struct begins with this. */
struct sd_model {
    const sd_model_ops *ops;
    const char *name;
    const char *process; /* the one that it runs, as sd_gen_options.process names it; NULL if there is no choice */
    uint32_t slot_count;
    uint32_t hidden_count; /* the last slots keep their values, but states that differ only there are one */
    bool can_be_abstract;  /* some state may hold a count of ω */
    const int32_t *initial;
    bool several_initials;   /* the initial state only leads to those, and conditions pass over it: see lts/start.h */
    const sd_syntax *syntax; /* may be NULL; then every origin is SD_NONE */
    /* By slot: another slot, such that this one shows nothing while that is 0; or SD_NONE. May be NULL. */
    const uint32_t *shown_while;
    const bool *holds_data; /* by slot: it is a variable's, and may be unknown (model/unknown.h). May be NULL */
    const bool *is_unread;  /* by slot: --reduce-variables would leave it out. May be NULL */
    /* The states in which being stuck is no deadlock, the accepting ones and those that count as progress. Each is NULL
     * if the language has no such notion. */
    const sd_atom *valid_end, *accepting, *progress;
    bool moves_assert; /* the language's moves may fail; that and deadlock are then checked with the assertions */
    const sd_property *assertions;
    uint32_t assertion_count;
};

static inline bool sd_is_added_start(const sd_model *model, const int32_t *state) {
    return model->several_initials && memcmp(state, model->initial, model->slot_count * sizeof *state) == 0;
}

static inline bool sd_slot_is_shown(const sd_model *model, const int32_t *state, uint32_t slot) {
    return !model->shown_while || model->shown_while[slot] == SD_NONE || state[model->shown_while[slot]];
}

/* Whether a condition holds in a state. NULL stands for one that never does. */
static inline sd_status sd_condition_holds(sd_stepper *stepper, const sd_atom *condition, const int32_t *state,
                                           bool *out, sd_error *err) {
    int32_t value = 0;
    if (condition)
        SD_TRY(stepper->model->ops->evaluate(stepper, condition, state, &value, err));
    *out = value != 0;
    return SD_OK;
}

static inline sd_status sd_label_text(const sd_model *model, uint32_t label, const char **out) {
    *out = model->ops->label(model, label);
    return *out ? SD_OK : SD_NO_MEMORY;
}

static inline bool sd_holds_data(const sd_model *model, uint32_t slot) {
    return model->holds_data && model->holds_data[slot];
}

static inline sd_status sd_move_participants(const sd_model *model, const sd_move *move, sd_participants *out) {
    if (model->ops->participants)
        return model->ops->participants(model, move, out);
    out->components.count = 0;
    out->owed_count = 1;
    return SD_PUSH(out->arena, out->components, move->component);
}

/* Compiles a text that stands at `span`, which may have no source. The model sees only the text, so the place of its
 * error is changed to the span. The atom may point into the text. */
sd_status sd_compile_at(sd_arena *arena, const sd_model *model, const char *text, sd_span span, bool events,
                        sd_atom *out, sd_error *err);

typedef struct {
    const char *name;
    const char *extensions[5];        /* the usual one first; NULL after the last */
    const struct sd_infix *operators; /* of its expressions (lang/expr/infix.h), for queries; NULL for DVE's */
    bool (*recognises)(const sd_source *source);
    /* The options about labels, searches and bounds are not for it. `source` must outlive the model. */
    sd_status (*load)(sd_arena *arena, const sd_source *source, const sd_gen_options *options, const sd_model **out,
                      sd_error *err);
    /* Rewrites a formula from the language's own notation to that of check/ltl/, or gives it back if it is in that one
     * already. `model` is one that `load` made. May be NULL. */
    sd_status (*translate_formula)(const sd_model *model, sd_arena *arena, const sd_source *formula, const char **out,
                                   sd_error *err);
} sd_language;

#endif
