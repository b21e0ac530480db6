/* A Promela model as it runs.
 *
 * Spin's state is a stack of processes. Here each *instance*, the process of one type and one rank among those of that
 * type, has slots of its own: its place, its pid unless that is fixed, and its variables. They are all 0 while it does
 * not exist. Since only the youngest process can be removed, the instances of a type that exist are its first ones.
 *
 * The slots are the number of processes, the global variables, the channels, the instances, and the hidden variables.
 * A channel is a number from 1, and its slot holds the id of its messages in a pool. */
#ifndef SD_LANG_PROMELA_RUN_MODEL_H
#define SD_LANG_PROMELA_RUN_MODEL_H

#include "base/ids.h"
#include "lang/expr/machine.h"
#include "lang/promela/flow/flow.h"

#include <pthread.h>

enum { PML_PROCESS_COUNT_SLOT };
/* What a channel's slot holds besides messages. The first is for an owner that does not exist. */
enum { PML_NO_BUFFER, PML_EMPTY_BUFFER };
/* The machine's parameters: whether `timeout` holds, then the fields of a message or the arguments of a `run`. */
enum { PML_TIMEOUT_PARAMETER, PML_FIRST_FIELD };

/* Where a leaf's cells are, for one instance or globally. */
typedef struct {
    sd_variable variable;   /* its slot is SD_NONE if it has none: it always names its own channels, or is left out */
    uint32_t first_channel; /* if its cells start with channels */
} pml_storage;

/* A constant, unless it has code. */
typedef struct {
    const sd_code *code;
    int32_t constant;
} pml_value;

/* A step's node, compiled for one instance. */
typedef struct {
    sd_guard guard;        /* a condition; an assertion; whether the fields match a receive */
    const sd_code *effect; /* the stores of an assignment, of a receive, or of the pid of a `run`; may be NULL */
    pml_value channel;
    const pml_value *values; /* of a send, a `run`, a print or an assertion */
} pml_action;

typedef struct pml_instance {
    const pml_process *process;
    uint32_t number, rank;
    const char *name; /* "sender[0]" */
    sd_variable place, pid;
    uint32_t fixed_pid; /* or SD_NONE, if `pid` has a slot */
    uint32_t end_slot;  /* its slots are those from place.slot up to this */
    uint32_t first_channel, end_channel;
    pml_storage *leaves;
    pml_action *actions; /* by node */
    sd_guard provided;
    const sd_code *start; /* gives its variables their first values */
} pml_instance;

/* What a slot or a channel belongs to. */
typedef struct {
    const pml_instance *instance; /* NULL if it is global */
    const pml_leaf *leaf;         /* NULL for a slot that is no variable's */
    uint32_t cell;
} pml_cell;

typedef struct {
    pml_cell of;
    const pml_channel_type *type;
} pml_channel;

/* The instances of one process are consecutive. */
typedef struct {
    uint32_t first, count;
} pml_instances;

/* What the linked program means by a number: a step that it leaves to moves.c, or one run of a step that it takes. */
typedef struct {
    const pml_instance *instance;
    const pml_step *step; /* NULL: all the steps of its place */
} pml_entry;

typedef struct pml_model pml_model;

typedef struct {
    sd_native base;
    const pml_model *model;
} pml_native;

/* The texts of labels, which are made when they are first asked for. */
typedef struct {
    pthread_mutex_t lock;
    sd_arena arena;
    sd_names texts; /* by label; NULL until then */
} pml_label_texts;

/* Which construct stands for each part of the program. */
typedef struct {
    uint32_t *of_variable, *of_process; /* by number */
    uint32_t **of_node;                 /* by process and node; a join has that of its statement */
} pml_constructs;

struct pml_model {
    sd_model base;
    const pml_program *program;
    pml_constructs constructs;
    const bool *is_watched, *is_needed; /* by variable: see flow/needed.h */
    bool reduces_variables;             /* those that are not needed have no slots */

    pml_storage *globals; /* by leaf */
    SD_VEC(pml_instance) instances;
    pml_instances *instances_of;  /* by process */
    SD_VEC(pml_channel) channels; /* by number; there is none with 0 */
    SD_VEC(pml_cell) slots;
    sd_variable process_count, buffers;
    pml_native length, is_full, poll, check_index;
    pml_native front_fits; /* a poll that also holds if there is no message */

    sd_program linked; /* its moves have no label yet, and their origin is an entry */
    SD_VEC(pml_entry) entries;

    sd_pool *messages; /* a buffer's tag is how many it holds */
    sd_pool *labels, *origins;
    pml_label_texts *label_texts;
    struct pml_rules *rules; /* reduce/rules.c */
};

static inline const pml_storage *pml_storage_of(const pml_model *m, const pml_instance *instance,
                                                const pml_leaf *leaf) {
    return &(leaf->variable->owner ? instance->leaves : m->globals)[leaf->number];
}

static inline uint32_t pml_pid_of(const pml_instance *instance, const int32_t *state) {
    return instance->fixed_pid != SD_NONE ? instance->fixed_pid : (uint32_t)state[instance->pid.slot];
}

static inline const pml_place *pml_place_of(const pml_instance *instance, const int32_t *state) {
    return &instance->process->places.at[state[instance->place.slot]];
}

/* variables.c: finds out which variables to keep, and then lays the model out. */
sd_status sd_pml_place_variables(sd_arena *arena, pml_model *model, const sd_gen_options *options, sd_error *err);
/* layout.c: sets the instances, channels and slots. */
sd_status sd_pml_lay_out(sd_arena *arena, pml_model *model, sd_error *err);

/* lower.c: from the program's expressions to the machine's, for one instance or, with NULL, for none. */
typedef struct {
    sd_expr_factory factory;
    const pml_model *model;
    const pml_instance *instance;
} pml_lowering;

/* The result is folded. */
sd_status sd_pml_lower(const pml_lowering *l, const pml_expr *expr, const sd_expr **out);
/* Whether the fields in the machine's parameters match those of a receive. */
sd_status sd_pml_lower_match(const pml_lowering *l, const pml_node *receive, const sd_expr **out);
/* The stores of an assignment, a receive or a `run`. */
sd_status sd_pml_lower_effect(const pml_lowering *l, const pml_node *node, const sd_expr **out);
/* Gives the instance's variables, or the global ones, their first values. */
sd_status sd_pml_lower_start(const pml_lowering *l, const sd_expr **out);
/* Whether some process is at a place that has the mark; or, with `all`, whether all are. */
sd_status sd_pml_lower_mark(const pml_lowering *l, unsigned mark, bool all, const sd_expr **out);

/* compile.c: sets the instances' code, and the initial state. */
sd_status sd_pml_compile(sd_arena *arena, pml_model *model, sd_error *err);
/* An expression over the global variables and other processes. */
sd_status sd_pml_compile_atom(sd_arena *arena, const pml_model *model, const pml_expr *expr, sd_atom *out,
                              sd_error *err);

/* link.c: sets the linked program. */
sd_status sd_pml_link(sd_arena *arena, pml_model *model, const sd_gen_options *options);

/* channels.c */
/* Sets the pool of messages, and the functions with which expressions look at channels. */
sd_status sd_pml_start_channels(sd_arena *arena, pml_model *model);
/* The channel of this number. The error, if there is none, has no place. */
sd_status sd_pml_find_channel(const pml_model *model, int32_t number, int32_t buffer, const pml_channel **out,
                              sd_error *err);
sd_status sd_pml_check_fields(const pml_channel *channel, size_t count, sd_error *err);

/* describe.c */
/* "a[1].f", "sender[0].n". A channel goes by the name of the cell that it was declared in. */
void sd_pml_add_cell_name(sd_text *out, pml_cell cell);
/* The same, but a cell that was declared with a channel has a `&` before its name, which the channel has taken. */
void sd_pml_add_variable_name(sd_text *out, pml_cell cell);
/* A number, or the name of an mtype or a channel. */
void sd_pml_add_value(const pml_model *model, sd_text *out, pml_scalar type, int32_t value);
sd_status sd_pml_describe_whole(const sd_model *model, sd_arena *arena, uint32_t slot, int32_t value, sd_reading *out);
sd_status sd_pml_describe(const sd_model *model, sd_arena *arena, uint32_t slot, int32_t value, sd_readings *out);

#endif
