/* A CSP# model as it is written: its declarations, and a tree of nodes for each process. All names are resolved. */
#ifndef SD_LANG_CSP_READ_SPEC_H
#define SD_LANG_CSP_READ_SPEC_H

#include "base/intern.h"
#include "lang/expr/expr.h"
#include "lang/expr/infix.h"
#include "model/model.h"

enum {
    CSP_MAX_HEIGHT = 10000,     /* of a process; each `->` is a level */
    CSP_MAX_FIELDS = 64,        /* of an event or a message */
    CSP_MAX_OPERANDS = 1 << 16, /* of an indexed operator, or of a composition as it runs */
    CSP_MAX_CELLS = 1 << 20,    /* of all variables and buffers together */
};

/* The tags of our own tuples. A buffer holds an array for each message. */
enum { CSP_TAG_BUFFER = SD_TAG_OWN, CSP_TAG_QUEUE, CSP_TAG_STACK, CSP_TAG_LIST, CSP_TAG_SET, CSP_TAG_TABLE };

/* The kinds of nodes and terms. The comments say what expressions and children each has. */
typedef enum {
    CSP_STOP,
    CSP_SKIP,
    CSP_EVENT, /* this and the next two are prefixes: CSP_PROGRAM and so on, and one child */
    CSP_OUTPUT,
    CSP_INPUT,
    CSP_GUARD, /* a condition for each child but the last of `if`, `ifa` and `case` */
    CSP_IF,
    CSP_IFA,
    CSP_IFB,
    CSP_CASE,
    CSP_ASSERT, /* a condition */
    CSP_CALL,   /* the arguments */
    CSP_CHOICE,
    CSP_INTERNAL,
    CSP_EXTERNAL,
    CSP_SEQUENCE,
    CSP_INTERRUPT,
    CSP_HIDE,
    CSP_ATOMIC,
    CSP_PARALLEL,
    CSP_INTERLEAVE,
    CSP_COUNTED,    /* as a node: how many, or NULL for `..` */
    CSP_RENDEZVOUS, /* only in a set of events or a property: `c.1` */

    /* Only terms have these kinds. */
    CSP_THEN,       /* what a sequence has yet to run: the next process and, unless that is the last, another THEN */
    CSP_DEFERRED,   /* a node that cannot be expanded, because a value is unknown or wrong */
    CSP_TERMINATED, /* a component of a system that has terminated */
    CSP_HOLE,       /* in a skeleton: stands for the leaf whose number is its name */
} csp_kind;

/* A prefix's expressions; those before its fields may be NULL. */
enum { CSP_PROGRAM, CSP_CONDITION, CSP_CELL, CSP_FIELDS };

typedef struct csp_declaration csp_declaration;
typedef struct csp_node csp_node;
typedef SD_VEC(csp_node *) csp_nodes;

typedef struct {
    const sd_token *first, *end;
} csp_token_range;

/* `i:{low..high}` or `i:{a, b, c}`. */
typedef struct {
    const sd_token *name;
    uint32_t parameter;
    bool is_range;
    sd_exprs values;
} csp_index;

/* Parameters, indices and the names that inputs bind are numbered together, in the order they come into scope. */
struct csp_node {
    csp_kind kind;
    uint32_t name; /* the number of an event, or of a channel's or a called process's declaration */
    sd_exprs exprs;
    csp_nodes children;
    SD_VEC(csp_index) indices; /* of an indexed operator, whose one child is its body */
    csp_nodes events;          /* what is hidden: prefixes without children, which may have indices */
    uint64_t binds;            /* which fields of an input bind a name */
    uint64_t mentions;         /* csp_parameter_bit of each parameter that it or a node beneath it uses */
    uint32_t scope, height;    /* `scope` parameters are bound around it */

    const csp_declaration *owner;
    const sd_token *first, *end;  /* its own tokens, without its children's */
    SD_VEC(csp_token_range) arms; /* the conditions of a `case` */
    uint32_t number, lowest;      /* the nodes beneath it are those from `lowest` up to its own number */
};

static inline uint64_t csp_parameter_bit(uint32_t parameter) {
    return (uint64_t)1 << SD_MIN(parameter, 63);
}

static inline bool csp_is_prefix(csp_kind kind) {
    return kind == CSP_EVENT || kind == CSP_OUTPUT || kind == CSP_INPUT;
}

typedef enum { CSP_CONSTANT, CSP_VARIABLE, CSP_CHANNEL, CSP_PROCESS } csp_sort;

struct csp_declaration {
    sd_variable variable; /* a variable, or a channel's buffers. Its slot is set when the state is laid out */
    csp_sort sort;
    uint32_t number;
    const sd_token *name, *first, *end; /* its tokens after the name, without the closing `;` */
    enum { CSP_UNREAD, CSP_READING, CSP_READ } progress;
    sd_names parameters; /* of a process or a macro */

    const sd_expr *value;     /* of a constant or a macro */
    const sd_token *override; /* of a constant: the tokens that -D gave */

    sd_ids dimensions; /* of an array of variables or of channels */
    sd_any initial;
    const sd_token *type;
    bool hidden, ranged, replaced; /* `replaced`: it is assigned as a whole somewhere */
    int32_t low, high;
    uint32_t capacity;

    const csp_node *body;
    sd_names bound; /* each name that it binds, once */
    uint32_t scope; /* the most parameters that are ever bound in it */
    csp_nodes alphabet;
    const sd_token *alphabet_first, *alphabet_end; /* NULL without an #alphabet */
};

typedef struct {
    const char *name;
    sd_span span; /* of its first use */
} csp_event;

enum { CSP_EVENT_TAU }; /* the first event */

typedef struct {
    sd_arena *arena;
    sd_pool *pool;
    bool skips_letters; /* as in sd_lexicon */
    const sd_observer *observer;
    SD_VEC(const sd_source *) sources;
    SD_VEC(csp_declaration *) declarations;
    SD_VEC(csp_event) events;
    uint32_t model_event_count; /* those after them are named only by properties */
    csp_nodes nodes;            /* of the processes' bodies */
    SD_VEC(sd_property) assertions;
    const char *process;  /* the process to explore, as text */
    const csp_node *root; /* a call of the process to explore; it is not among the nodes */
    uint32_t kinds;       /* a bit for each that some node has */
    bool declares_alphabets;

    sd_interner value_names, process_names, event_names;
    SD_VEC(csp_declaration *) values, processes; /* by the ids of their names */
    uint64_t expanded;                           /* the tokens read so far to expand macros and quantifiers */
} csp_spec;

static inline bool csp_uses(const csp_spec *spec, csp_kind kind) {
    return spec->kinds >> kind & 1;
}

static inline const csp_declaration *csp_declaration_of(const sd_variable *variable) {
    return (const csp_declaration *)variable;
}

/* Whether it has slots in the state. */
static inline bool csp_has_slots(const csp_declaration *declaration) {
    return declaration->sort == CSP_VARIABLE || (declaration->sort == CSP_CHANNEL && declaration->capacity);
}

/* Whether a text starts as a model does. */
bool sd_csp_recognises(const sd_source *source);

/* Reads defines, process and observer from the options. */
sd_status sd_csp_read(sd_arena *arena, const sd_source *source, const sd_gen_options *options, csp_spec **out,
                      sd_error *err);

/* An atom of a property: an expression or, if `events` allows, an event with constant fields. One result is set. */
sd_status sd_csp_read_atom(csp_spec *spec, const sd_source *text, bool events, const sd_expr **expr, csp_node **event,
                           sd_error *err);

/* The constructs are the root, the declarations, the nodes, the events and the bound names, in that order. */
sd_status sd_csp_syntax(const csp_spec *spec, const sd_syntax **out);

static inline uint32_t csp_declaration_construct(const csp_declaration *declaration) {
    return 1 + declaration->number;
}

static inline uint32_t csp_node_construct(const csp_spec *spec, const csp_node *node) {
    return 1 + (uint32_t)spec->declarations.count + node->number;
}

sd_span sd_csp_span(const csp_node *node);
/* "|||", "ifa", "prefix". */
const char *sd_csp_kind_name(csp_kind kind);

/* A program that does the same as PAT's, where `b = a` makes two arrays one until the program ends. */
sd_status sd_csp_share_storage(const sd_expr_factory *factory, const sd_expr *program, const sd_expr **out);

extern const sd_infix sd_csp_operators[];

#endif
