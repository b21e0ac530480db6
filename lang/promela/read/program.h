/* A Promela model as it is written, with inlines expanded and names resolved. `for` and `select` have become the loops
 * that they stand for, and a record that is sent, passed or assigned has become the list of its cells. */
#ifndef SD_LANG_PROMELA_READ_PROGRAM_H
#define SD_LANG_PROMELA_READ_PROGRAM_H

#include "base/intern.h"
#include "base/text.h"
#include "lang/expr/expr.h"
#include "lang/promela/text/preprocess.h"

enum {
    PML_MAX_PROCESSES = 255,      /* at once */
    PML_MAX_CELLS = 1 << 20,      /* of one variable, and of a whole state */
    PML_MAX_VARIABLES = 1 << 14,  /* of a process, global, or in a record */
    PML_MAX_FIELDS = 1 << 12,     /* of a message, or of the arguments of a `run` */
    PML_MAX_CAPACITY = 1 << 15,   /* of a channel */
    PML_MAX_STATEMENTS = 1 << 20, /* with inlines expanded */
    PML_MAX_INLINED = 1 << 22,    /* tokens, in all calls of inlines together */
};

typedef struct pml_expr pml_expr;
typedef struct pml_node pml_node;
typedef struct pml_process pml_process;
typedef struct pml_variable pml_variable;
typedef SD_VEC(const pml_expr *) pml_exprs;
typedef SD_VEC(pml_node *) pml_nodes;

/* Some tokens. Those of an inline's body lie in a copy that has the arguments put in. */
typedef struct {
    const pml_tokens *in;
    const sd_token *first, *end;
} pml_range;

static inline const pml_provenance *pml_provenance_of(const pml_tokens *in, const sd_token *token) {
    return &in->provenance.at[token - in->tokens.at];
}

/* Appends the tokens on one line, with a blank wherever the text has any. */
void sd_pml_spell(sd_text *out, pml_range range);

/* ---- Data ---- */

typedef struct {
    const char *name;                /* NULL for plain `mtype` */
    SD_VEC(const sd_token *) values; /* value v is called values.at[v - 1] */
} pml_mtypes;

/* What one cell holds. */
typedef struct {
    uint8_t bits;
    bool is_signed, is_channel;
    const pml_mtypes *mtypes; /* NULL unless it is an mtype */
} pml_scalar;

/* The value that a cell of this type keeps of `value`. */
static inline int32_t pml_truncate(pml_scalar type, int32_t value) {
    uint32_t spare = 32U - type.bits, shifted = (uint32_t)value << spare;
    return type.is_signed ? (int32_t)shifted >> spare : (int32_t)(shifted >> spare);
}

typedef struct {
    uint32_t capacity;
    SD_VEC(pml_scalar) fields;
} pml_channel_type;

/* Of a variable, or of a record's field. */
typedef struct {
    const sd_token *name;
    pml_range type, text;            /* `text` is what follows the name */
    pml_scalar scalar;               /* unless it is a record */
    const struct pml_record *record; /* or NULL */
    uint32_t length;                 /* 0 unless it is an array */
    pml_exprs initial;               /* one value for all cells, or with `is_list` one for each */
    bool is_list;
    const pml_channel_type *channel; /* each of its cells starts with a channel of its own; or NULL */
    uint32_t first_leaf;             /* of a field, among those of its record */
} pml_declaration;

typedef struct pml_record {
    const sd_token *name;
    pml_range text; /* what follows the name */
    SD_VEC(pml_declaration) fields;
    uint32_t leaf_count, cell_count, depth;
} pml_record;

/* The cells of a variable that one path through its records leads to, such as all `a[i].b[j]`. They are numbered as C
 * would lay out an array of those dimensions. */
typedef struct {
    const pml_variable *variable;
    SD_VEC(const pml_declaration *) path; /* the variable's own first */
    const char *name;                     /* "a.b" */
    uint32_t cell_count;
    uint32_t number;  /* among the leaves of its process, or the global ones */
    bool is_assigned; /* by some statement, or as a parameter */
} pml_leaf;

typedef SD_VEC(const pml_leaf *) pml_leaves;

static inline const pml_declaration *pml_last_of(const pml_leaf *leaf) {
    return leaf->path.at[leaf->path.count - 1];
}

struct pml_variable {
    pml_declaration declaration;
    const char *name;         /* no other of its process has it: the second `t` is "t'2" */
    const pml_process *owner; /* NULL if it is global */
    pml_leaf *leaves;
    uint32_t leaf_count;
    uint32_t number; /* among all variables */
    bool is_hidden, is_parameter;
    bool is_late; /* a step gives it its value */
};

/* The variables of a process, or the global ones, in the order of their declarations. */
typedef struct {
    SD_VEC(pml_variable *) variables;
    SD_VEC(pml_leaf *) leaves;
    uint32_t cell_count;
} pml_frame;

/* ---- Expressions ---- */

typedef enum {
    PML_CONSTANT,    /* `value`; with `name` if it is an mtype */
    PML_CELL,        /* of `leaf`: an index for each array on its path */
    PML_OPERATOR,    /* `op` */
    PML_CONDITIONAL, /* condition, then, else */
    PML_PID,
    PML_PROCESS_COUNT,
    PML_TIMEOUT,
    PML_LENGTH,  /* channel */
    PML_IS_FULL, /* channel */
    PML_POLL,    /* channel, then the fields as in a receive; `value` is whether any message may match */
    PML_MATCH,   /* a field that must have this value */
    PML_DISCARD, /* `_` */
    PML_AT,      /* whether `process` is at the label `name`; perhaps its pid */
    PML_REMOTE,  /* a cell of `process`, and perhaps its pid */
    PML_START,   /* `run process`: the arguments. Only the parser sees it */
} pml_expr_kind;

struct pml_expr {
    pml_expr_kind kind;
    sd_op op;
    int32_t value;
    const sd_token *name;
    pml_leaf *leaf;
    pml_process *process;
    pml_exprs operands;
    pml_range text;
    uint32_t depth;
};

static inline sd_span pml_span_of(const pml_expr *expr) {
    return expr->text.first->span;
}

/* ---- Statements ---- */

typedef enum {
    PML_CONDITION, /* `expr`; `skip` is the constant 1 */
    PML_ELSE,
    PML_ASSIGN,  /* `values` to `targets`, of which there may be none */
    PML_SEND,    /* `values` on the channel `expr` */
    PML_RECEIVE, /* `targets` (cells, matches and `_`) from the channel `expr` */
    PML_ASSERT,  /* `expr`; `values` are the cells that it names */
    PML_PRINT,   /* `format` and `values` */
    PML_RUN,     /* `started`, with `values`; its pid goes to the target, if there is one */
    PML_GOTO,    /* to `jump`; also `break` */
    PML_JOIN,    /* where the parts of `parent` come together: a `fi`, an `od`, the end of a `d_step` */
    PML_END,     /* of the process, which is then removed */

    /* These have parts. */
    PML_IF,
    PML_DO,
    PML_BLOCK,
    PML_ATOMIC,
    PML_D_STEP,
    PML_UNLESS, /* the body and the escape */
} pml_node_kind;

/* What the start of a label's name says of its place. */
enum { PML_MARK_END = 1, PML_MARK_ACCEPT = 2, PML_MARK_PROGRESS = 4 };

typedef struct {
    const sd_token *name;
    pml_node *node;
    const struct pml_scope *scope;
    bool is_named; /* by a `goto` or a remote reference */
} pml_label;

struct pml_node {
    pml_node_kind kind;
    uint32_t number; /* among the nodes of its process */
    const pml_process *process;
    pml_range text; /* of one that has parts, the keyword or the call; of all that a `for` or `select` is, its header */

    const pml_expr *expr;
    pml_exprs targets, values;
    bool is_random, is_copy, is_sorted; /* `??`, `?<>` and `!!` */
    const char *format;
    const pml_process *started;
    const uint32_t *called; /* of a block: the number of its inline, or NULL */
    pml_node *jump;
    SD_VEC(pml_nodes) parts;
    pml_node *exit; /* of a `do`: the PML_JOIN that `break` leads to */

    const sd_token *label; /* its first, or NULL */
    unsigned marks;
    bool is_named_remotely;

    /* flow/flow.c sets these. */
    pml_node *parent, *next;
    const pml_node *d_step; /* the outermost around it, or NULL */
    const pml_node *unless; /* the innermost whose body it is in, or NULL */
    bool in_atomic;
    bool continues;  /* its process moves on in the same transition */
    uint32_t place;  /* at which it is next, or 0 if no run gets there */
    uint32_t target; /* the place that it leads to, if it is a step */

    pml_leaves dying; /* the locals that it sets to 0 at its end: see flow/liveness.h */
};

static inline bool pml_writes(const pml_node *node, const pml_leaf *leaf) {
    for (size_t i = 0; i < node->targets.count; i++)
        if (node->targets.at[i]->leaf == leaf)
            return true;
    return false;
}

/* One way to leave a place. */
typedef struct {
    const pml_node *node;
    uint32_t level; /* the steps of a lower level are escapes, and take the place of the rest if any is enabled */
} pml_step;

typedef struct {
    const pml_node *node;
    SD_VEC(pml_step) steps; /* by level, then in the order of the text, with each `else` last in its choice */
    unsigned marks;
    bool receives;    /* one of its steps does */
    const char *name; /* its label, or "line 12"; no other of its process has it */
} pml_place;

/* A proctype, `init`, or a never claim. */
struct pml_process {
    const char *name;
    const sd_token *declared; /* its name or keyword; NULL until its definition is read */
    pml_range header;
    uint32_t number;
    uint32_t active;           /* how many there are at the start */
    bool is_claim, is_started; /* `is_started`: by some `run` */
    pml_frame frame;
    pml_exprs arguments; /* the cells of its parameters */
    const pml_expr *provided;
    pml_nodes body, nodes;
    SD_VEC(pml_label) labels;

    /* flow/ sets these. Place 0 is that of a process that does not exist; 1 is the first. */
    SD_VEC(pml_place) places;
    pml_leaves dying; /* as soon as it has started */
};

/* An `ltl` block, which is not parsed here. */
typedef struct {
    const sd_token *keyword, *name; /* the name may be NULL */
    pml_range formula;
} pml_formula;

typedef struct {
    pml_text text;
    pml_frame globals;
    SD_VEC(pml_variable *) variables; /* all */
    SD_VEC(pml_process *) processes;  /* in the order of the text */
    SD_VEC(pml_process *) claims;     /* an unnamed one has no name */
    SD_VEC(pml_formula) formulas;
    SD_VEC(pml_mtypes *) mtypes;
    SD_VEC(const pml_record *) records;
    SD_VEC(const sd_token *) inlines; /* their names */
    bool uses_timeout;
    struct pml_names *names; /* the global ones */
} pml_program;

/* Whether a text starts as a model does. */
bool sd_pml_recognises(const sd_source *source);

sd_status sd_pml_read(sd_arena *arena, const sd_source *source, sd_names defines, const sd_observer *observer,
                      pml_program **out, sd_error *err);
/* An expression over the global variables, such as an atom of a property. */
sd_status sd_pml_read_expression(sd_arena *arena, const pml_program *program, pml_range text, const pml_expr **out,
                                 sd_error *err);
/* The first label of that name, or NULL. */
const pml_label *sd_pml_find_label(const pml_process *process, const char *name);

/* Appends an expression with only the brackets that it needs. */
void sd_pml_print(sd_text *out, const pml_expr *expr);

/* Gives the value of a cell, or says that it is not known. */
typedef bool pml_valuation(const void *context, const pml_expr *cell, int32_t *out);
/* False if the value depends on anything but constants and what `valuation`, which may be NULL, knows. */
bool sd_pml_value(const pml_expr *expr, pml_valuation *valuation, const void *context, int32_t *out);

#endif
