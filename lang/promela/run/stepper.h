/* What one thread needs to make the moves of a state.
 *
 * A move is a *run*: one step, a rendezvous, or a path through an atomic sequence. Runs are explored depth first on the
 * machine's slots. The steps taken so far are the *trail*, from which a move gets its label and its origin. */
#ifndef SD_LANG_PROMELA_RUN_STEPPER_H
#define SD_LANG_PROMELA_RUN_STEPPER_H

#include "lang/promela/run/model.h"

/* A step of an instance. */
typedef struct {
    const pml_instance *instance;
    const pml_node *node;
} pml_turn;

/* A step that is enabled. */
typedef struct {
    pml_turn own, receiver; /* the receiver's instance is NULL unless it is a rendezvous */
    int32_t channel;        /* of a send or a receive */
    uint32_t message;       /* that a receive takes from a buffer */
} pml_choice;

/* A step that was taken. */
typedef struct {
    pml_turn turn;
    uint32_t pid;
    uint32_t used;        /* the channel of a send or a receive */
    int32_t channel;      /* that it sent on or took a message from, or 0; only the sender has that of a rendezvous */
    bool fails;           /* it is an assertion that does not hold */
    uint32_t first_write; /* in the log */
    uint32_t first_value; /* its message, or what it prints or shows; as many as the node has values or fields */
} pml_taken;

/* Stands for a value that a print or an assertion shows, and that cannot be computed. */
enum { PML_NO_VALUE = INT32_MIN };

typedef SD_VEC(int32_t) pml_words;

typedef struct {
    sd_stepper base;
    const pml_model *model;
    sd_arena *arena;
    sd_machine machine;
    int32_t *parameters;
    sd_error *err, ignored;

    sd_moves log; /* the writes of the run so far */
    SD_VEC(pml_taken) trail;
    pml_words values;
    SD_VEC(pml_choice) choices; /* of each step of the trail that has others still to try */
    uint64_t work;              /* done in this state */

    pml_words words; /* working space */
    uint64_t *seen;  /* by slot: the `stamp` at which it was last met */
    uint64_t stamp;
    sd_ids points; /* for the reductions */
    struct pml_names *names;
} pml_stepper;

static inline const pml_action *pml_action_of(pml_turn turn) {
    return &turn.instance->actions[turn.node->number];
}

/* Forgets the runs of the last state. */
static inline void pml_reset(pml_stepper *s, sd_error *err) {
    s->log.writes.count = s->trail.count = s->values.count = s->choices.count = s->work = 0;
    s->parameters[PML_TIMEOUT_PARAMETER] = false;
    s->err = err;
}

/* steps.c: single steps, in the machine's slots as they are. */
sd_status sd_pml_new_stepper(const sd_model *model, sd_arena *arena, sd_stepper **out);
void sd_pml_enter(pml_stepper *s, const int32_t *state, sd_error *err);
/* Appends the instance's enabled steps to s->choices: all, or `only` one step of its place. */
sd_status sd_pml_add_choices(pml_stepper *s, const pml_instance *instance, const pml_step *only);
/* Adds the step, and then its receiver's, to the trail. */
sd_status sd_pml_take(pml_stepper *s, const pml_choice *choice);
/* Its arguments are in the parameters. */
sd_status sd_pml_start_process(pml_stepper *s, const pml_instance *instance);

/* linked.c */
sd_status sd_pml_moves(sd_stepper *stepper, const int32_t *state, sd_moves *out, sd_error *err);

/* moves.c */
/* As sd_pml_moves, without the linked program. */
sd_status sd_pml_moves_by_steps(pml_stepper *s, const int32_t *state, sd_moves *out, sd_error *err);
/* Appends the moves that one instance starts in the state that was entered, with any step or `only` one. It leaves the
 * machine in that state. */
sd_status sd_pml_add_moves(pml_stepper *s, const pml_instance *instance, const pml_step *only, bool timeout,
                           sd_moves *out);

/* label.c and origin.c */
sd_status sd_pml_start_labels(sd_arena *arena, pml_model *model);
sd_status sd_pml_label_of_trail(pml_stepper *s, uint32_t *out);
const char *sd_pml_label(const sd_model *model, uint32_t label);
sd_status sd_pml_origin_of_trail(pml_stepper *s, uint32_t *out);
sd_status sd_pml_origin(const sd_model *model, sd_arena *arena, uint32_t id, sd_origin *out);
sd_status sd_pml_participants(const sd_model *model, const sd_move *move, sd_participants *out);

#endif
