/* A loaded CSP# model, and what its parts share.
 *
 * The tree of `||`, `|||` and `\` at the root is fixed. Each of its leaves, a component, has a slot that names its
 * current term. offers.c works out which steps a term offers, and on the way asks questions about the variables, such
 * as whether a guard holds. Each stepper keeps those questions and the offers that the answers led to as a decision
 * tree (cache.c). So most states are expanded without looking at a term, and without the lock that guards the terms.
 * A composition inside a component can have too many terms for that, so nested.c steps it leaf by leaf. */
#ifndef SD_LANG_CSP_RUN_MODEL_H
#define SD_LANG_CSP_RUN_MODEL_H

#include "base/ids.h"
#include "lang/csp/run/compose.h"
#include "lang/expr/jit.h"

#include <pthread.h>
#include <stdatomic.h>

#define CSP_PRELUDE_NAME "@start" /* of the component that runs before the composition at the root */

/* A term in a component's slot. */
typedef struct {
    csp_term *term;
    bool is_abstract;
    /* Once known, by operand of its `|||`: the value for this term in that operand's slot, or -1 if that slot cannot
     * hold the term. */
    const int32_t *value_in;
    const sd_ids *points; /* once known: see rules/automaton.h */
} csp_local_state;

#define CSP_WHOLE SD_NONE

/* A leaf of the tree at the root. */
typedef struct {
    uint32_t fold;               /* the innermost reference around it, or SD_NONE */
    uint32_t interleaving, rank; /* the `|||` whose operand it is, or SD_NONE; and which of its components it is */
    csp_term *start;             /* its initial term, before sd_csp_begin */
    /* By the slot's value. The tag is the id of the term's skeleton and the items are those of its leaves, or it is
     * CSP_WHOLE and they are the term's own id. Any thread may use it. */
    sd_pool *values;
    SD_VEC(csp_local_state *) local_states; /* likewise; see sd_csp_local_state */
    struct csp_survey *survey;              /* once made */
} csp_component;

/* As in PAT, a reference to a composition is a state of its own until its first step unfolds it. Its slot is 1
 * until then. */
typedef struct {
    uint32_t slot, outer;
    const csp_term *call;
} csp_fold;

typedef struct {
    sd_model base;
    sd_arena arena; /* the caller's may be in use while we step */
    sd_gen_options options;
    csp_spec *spec;

    csp_frame frame;
    /* In `Init(); (P || Q)`, one more component, the prelude, runs `Init()`. The frame runs only once the prelude has
     * come to the term `entry`, which is NULL if there is no prelude. */
    csp_frame prelude;
    csp_term *entry;
    int32_t entry_value;
    SD_VEC(csp_component) components;
    uint32_t first_component; /* its slot; those of the others follow, and then those of the folds */
    SD_VEC(csp_fold) folds;
    SD_VEC(sd_ids) interleavings;     /* the components that are operands of each `|||` */
    const csp_declaration **declared; /* of each slot; NULL for a component's or a fold's */
    csp_term *alias, *aliased;        /* the explored process and its body are one state, stored as `alias` */
    csp_term *final;                  /* what every component becomes when all terminate */
    atomic_bool *warned;              /* of each declaration, that it left its range; NULL if none has one */
    sd_pool *origins;
    sd_jit *jit;
    int32_t first_nested; /* the value of a slot from which nested.c steps a term that has a skeleton */

    /* The lock is recursive, and guards all below and the components' local states and surveys. */
    pthread_mutex_t lock;
    csp_terms terms;
    const struct sd_rules *rules; /* once made */
    sd_error error;
} csp_model;

static inline bool csp_in_prelude(const csp_model *model, const int32_t *state) {
    return model->entry && state[model->first_component + model->prelude.leaf] != model->entry_value;
}

/* Everything that changes is guarded by the lock. */
static inline csp_model *csp_lock(const sd_model *base) {
    csp_model *model = (csp_model *)base;
    pthread_mutex_lock(&model->lock);
    return model;
}

/* Returns `status`, and copies its message to `err` unless that is NULL. */
static inline sd_status csp_unlock(csp_model *model, sd_status status, sd_error *err) {
    if (err && status != SD_OK && status != SD_NO_MEMORY && err != &model->error)
        *err = model->error;
    pthread_mutex_unlock(&model->lock);
    return status;
}

/* An origin is a tuple of one of two kinds. */
enum {
    CSP_ORIGIN_PATH,  /* a component; the id of the term that acts; those of the terms passed, innermost first */
    CSP_ORIGIN_JOINT, /* the label if it was hidden, else tau; origins */
};

/* What the interpreter asks about a state: the value of a formula, whether a buffer is full, or its first message. */
typedef struct {
    enum { CSP_ASK_FORMULA, CSP_ASK_FULL, CSP_ASK_HEAD } about;
    uint32_t index; /* of the term's formula; or the slot of a buffer */
    const csp_term *term;
    const sd_code *code;
} csp_question;

typedef struct {
    csp_question question;
    int32_t answer;
} csp_answer;

/* What a stepper knows of a local state. */
typedef struct {
    void *offers; /* the root of a tree: see cache.h */
    csp_term *term;
    csp_local_state *local_state;
    const int32_t *value_in;
    const sd_ids *points;
    bool is_finished;
} csp_memo;

typedef SD_VEC(csp_memo) csp_memos;

/* A cache entry: `joint` is the origin of a step with these one or two parts. An unused entry is all zeros, which
 * matches no step. */
typedef struct {
    uint32_t first, second, hidden, joint;
} csp_joint_origin;

enum { CSP_JOINT_ORIGINS = 1 << 11 };

/* A part of a state's steps: those that exactly these components take, inside `atomic` or outside. */
typedef struct {
    sd_list components;
    bool atomic;
    const bool *reorders; /* by interleaving: whether its operands may ever change slots (normalise.c) */
} csp_selection;

typedef struct {
    sd_stepper base;
    csp_model *model;
    sd_arena *arena;
    sd_error *err;
    sd_machine machine;
    const int32_t *state;
    const csp_selection *selection; /* NULL: all steps */
    uint32_t refuser;               /* the first selected component that cannot join the others, or SD_NONE */
    csp_composer composer;
    bool locating;      /* a run failed, and is repeated with code that knows exactly where it stands in the source */
    bool sees_finished; /* a component of this state is Skip or Stop */
    sd_ids words;       /* scratch space */
    sd_ids points;

    csp_offers *leaves; /* of each component, in this state */
    csp_memos *memos;   /* of each component, by its slot's value */
    struct csp_cache *cache;
    sd_slab passing;                 /* for what lasts only while a state is expanded; it is not zeroed */
    csp_joint_origin *joint_origins; /* those lately seen, by hash */
    SD_VEC(csp_answer) answers;
    SD_VEC(csp_answer) guesses; /* with an oracle, the answers so far in this run */
    SD_VEC(csp_offer) offers;
} csp_stepper;

/* ---- layout.c ---- */

/* Finds the components, gives out the slots and sets the initial state. */
sd_status sd_csp_lay_out(csp_model *model);

/* ---- local_states.c: all need the lock ---- */

/* The value that stands for a term in the component's slot. */
sd_status sd_csp_slot_value(csp_model *model, uint32_t component, csp_term *term, int32_t *value);
/* The term for a value, which is put together when it is first asked for. */
sd_status sd_csp_local_state(csp_model *model, uint32_t component, int32_t value, csp_local_state **out);
/* Whether several processes run in that term. */
bool sd_csp_is_nested(const csp_model *model, uint32_t component, int32_t value);
sd_status sd_csp_find_values_in_slots(csp_model *model, uint32_t component, csp_local_state *local_state);

/* ---- offers.c ---- */

/* What the interpreter is asked. */
typedef struct {
    uint32_t component;
    csp_term *term;
    const csp_offer *send;         /* NULL, or the message for which it wants the receivers */
    const csp_offer *const *holes; /* what the holes of a skeleton offer: each has the number of one as its leaf */
    uint32_t hole_count;
} csp_query;

/* Replaces stepper->offers by those of the term, and stepper->answers by what it asked. Needs the lock. */
sd_status sd_csp_interpret(csp_stepper *stepper, const csp_query *query, uint64_t *listens);

/* ---- cache.c ---- */

sd_status sd_csp_cache_new(csp_stepper *stepper);
/* Forgets everything if it takes much memory. Call it between states. */
void sd_csp_cache_trim(csp_stepper *stepper);
sd_status sd_csp_start_memo(csp_stepper *stepper, uint32_t component, int32_t value);

/* The memo may move when another of its component is asked for. */
static inline sd_status csp_memo_of(csp_stepper *stepper, uint32_t component, int32_t value, csp_memo **out) {
    const csp_memos *memos = &stepper->memos[component];
    if ((size_t)value >= memos->count || !memos->at[value].local_state)
        SD_TRY(sd_csp_start_memo(stepper, component, value));
    *out = &memos->at[value];
    return SD_OK;
}

/* ---- nested.c ---- */

/* The offers of a component whose value has a skeleton, or its answers to a send. They last for this state. */
sd_status sd_csp_nested_offers(csp_stepper *stepper, uint32_t component, const sd_tuple *value, const csp_offer *send,
                               csp_offers *out);

/* ---- gather.c ---- */

/* Sets stepper->leaves for a frame's components, in stepper->state. */
sd_status sd_csp_gather_offers(csp_stepper *stepper, const csp_frame *frame);
/* The same for the selected components, as if the others offered nothing. It stops at a refuser. */
sd_status sd_csp_gather_selected_offers(csp_stepper *stepper, const csp_frame *frame);
/* For a csp_composition of them, whose context is the stepper. */
sd_status sd_csp_answer_send(void *context, uint32_t component, const csp_offer *send, csp_offers *out);

/* ---- origin.c ---- */

sd_status sd_csp_step_origin(csp_stepper *stepper, const csp_step *step, uint32_t *out);

/* ---- questions.c ---- */

sd_status sd_csp_answer_slowly(csp_stepper *stepper, uint32_t component, const csp_question *question, int32_t *out,
                               sd_error *err);

/* With a NULL `out`, it runs a program. */
static inline sd_status csp_answer_question(csp_stepper *stepper, uint32_t component, const csp_question *question,
                                            int32_t *out, sd_error *err) {
    if (question->about == CSP_ASK_FORMULA && !stepper->locating && !stepper->machine.oracle)
        return sd_machine_run(&stepper->machine, question->code, out, err);
    return sd_csp_answer_slowly(stepper, component, question, out, err);
}

/* ---- normalise.c ---- */

/* Adds to a move's writes, which start at `first_write`, those that put the operands of each `|||` in normal form. */
sd_status sd_csp_normalise(csp_stepper *stepper, const csp_step *step, size_t first_write, sd_moves *out);

static inline sd_status csp_write(sd_moves *out, uint32_t slot, int32_t value) {
    return SD_PUSH(out->arena, out->writes, (sd_write){slot, value});
}

/* ---- The operations of sd_model_ops: moves.c, describe.c, origin.c, rules/groups.c and rules/rules.c ---- */

sd_status sd_csp_moves(sd_stepper *base, const int32_t *state, sd_moves *out, sd_error *err);
/* The moves of one selection alone, or for NULL all. */
sd_status sd_csp_selected_moves(csp_stepper *stepper, const csp_selection *selection, const int32_t *state,
                                sd_moves *out, sd_error *err);
sd_status sd_csp_participants(const sd_model *base, const sd_move *move, sd_participants *out);
sd_status sd_csp_describe_whole(const sd_model *base, sd_arena *arena, uint32_t slot, int32_t value, sd_reading *out);
sd_status sd_csp_describe(const sd_model *base, sd_arena *arena, uint32_t slot, int32_t value, sd_readings *out);
sd_status sd_csp_origin(const sd_model *base, sd_arena *arena, uint32_t origin, sd_origin *out);
sd_status sd_csp_groups(const sd_model *base, sd_arena *arena, const struct sd_groups **out, sd_error *err);
sd_status sd_csp_rules(const sd_model *base, sd_arena *arena, const struct sd_rules **out, sd_error *err);

#endif
