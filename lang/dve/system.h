/* A DVE model as it was read: declarations and rules, with every name resolved and every variable given its slots. */
#ifndef SD_LANG_DVE_SYSTEM_H
#define SD_LANG_DVE_SYSTEM_H

#include "base/intern.h"
#include "lang/expr/machine.h"
#include "lang/expr/parse.h"
#include "model/model.h"

enum {
    SD_DVE_MAX_SLOTS = 1 << 16,
    SD_DVE_MAX_PROCESSES = 1 << 12,
    SD_DVE_MAX_FIELDS = 64, /* of a message */
    SD_DVE_MAX_CAPACITY = 1 << 10,
    SD_DVE_MAX_ACTIONS = 1 << 21, /* rules that move alone, and pairs that can meet */
    SD_DVE_MAX_PARAMETERS = 64,
    SD_DVE_MAX_REREAD = 1 << 22, /* tokens that macros, templates and loops expand to */
};

/* Each kind from SD_DVE_LOCATION on has a name space of its own. */
typedef enum {
    SD_DVE_CONSTANT,
    SD_DVE_VARIABLE,
    SD_DVE_CHANNEL,
    SD_DVE_PROCESS,
    SD_DVE_LOCATION,
    SD_DVE_MACRO,    /* `expression f(i) {...}` */
    SD_DVE_TEMPLATE, /* `process P(key i) {...}`, each of whose instances is a process */
    SD_DVE_FORMULA,  /* `property ltl name "..."` */
} sd_dve_kind;

typedef struct {
    const char *name;
    int32_t low, high;
} sd_dve_type;

/* The tokens from `first` up to `end`. */
typedef struct {
    const sd_token *first, *end;
} sd_dve_token_range;

typedef struct {
    const sd_token *name;
    bool is_key; /* its value is part of an instance's name */
} sd_dve_parameter;

typedef struct sd_dve_symbol sd_dve_symbol;
typedef SD_VEC(sd_dve_symbol *) sd_dve_symbols;

/* A declared name. */
struct sd_dve_symbol {
    sd_dve_kind kind;
    const sd_token *name;
    sd_dve_symbol *process;  /* that it is declared in, or NULL */
    uint32_t number;         /* a location's within its process; a channel's or a process's among its kind */
    uint32_t construct;      /* in the configuration graph */
    sd_dve_token_range text; /* what follows the name in a declaration; of a parameter, its argument */
    /* The slots of a variable, a constant array, a buffer (an id in the pool) or a process's location. */
    sd_variable variable;
    union {
        struct { /* a constant or a variable */
            const sd_dve_type *type;
            int32_t *values;
            bool is_parameter; /* a constant that an instance is given */
        };
        struct {                        /* a channel */
            const sd_dve_type **fields; /* NULL if it is untyped */
            uint32_t field_count;       /* SD_NONE until an untyped channel is used */
            uint32_t capacity;
            const sd_token *first_use;
        };
        struct { /* a process */
            sd_dve_symbols locations;
            const sd_dve_symbol *initial;
            const sd_token *body;       /* what follows its declarations, and is read once all is declared */
            const sd_token *header_end; /* the last token of its `state`, `init`, `commit` and `accept` */
            bool is_property, is_instance;
        };
        struct { /* a macro or a template */
            SD_VEC(sd_dve_parameter) parameters;
            const sd_token *open; /* the brace before its body, which is read again at each use */
        };
        struct { /* a location */
            bool committed, accepting;
        };
    };
};

typedef struct {
    const sd_dve_symbol *process, *from, *to;
    const sd_expr *guard;         /* NULL: true */
    const sd_dve_symbol *channel; /* NULL: it does not synchronise */
    bool sends;
    sd_exprs message; /* the values that it sends, or the places that receive */
    sd_exprs effects;
    sd_dve_token_range text;
    uint32_t construct;
} sd_dve_rule;

typedef SD_VEC(sd_dve_rule) sd_dve_rules;

typedef struct {
    const sd_dve_symbol *location;
    const sd_expr *condition;
    sd_span span;
} sd_dve_assertion;

typedef struct {
    const sd_source *source;
    sd_dve_symbols symbols; /* in the order of declaration */
    sd_interner keys;       /* of `symbols` */
    sd_dve_symbols processes, channels;
    sd_dve_symbols slots; /* by slot: the symbol that has it */
    sd_dve_rules rules;   /* by process, as written */
    SD_VEC(sd_dve_assertion) assertions;
    /* Formulas and property processes. The latter have no slots, and are not among `processes`, nor are their rules
     * among `rules`. */
    sd_dve_symbols properties;
    sd_dve_rules property_rules;
} sd_dve_system;

/* Whether it is a property process, or is declared in one. */
static inline bool sd_dve_in_property(const sd_dve_symbol *symbol) {
    const sd_dve_symbol *process = symbol->kind == SD_DVE_PROCESS ? symbol : symbol->process;
    return process && process->is_property;
}

/* ---- declarations.c ---- */

sd_status sd_dve_parse(sd_arena *arena, const sd_source *source, const sd_names *defines, sd_dve_system *out,
                       sd_error *err);

/* ---- names.c ---- */

/* The names that a use of a macro binds, or a round of a `for` loop. */
typedef struct sd_dve_frame {
    const sd_dve_symbol *macro; /* NULL for a loop */
    const sd_dve_parameter *names;
    const sd_expr *const *values;
    size_t count;
    const struct sd_dve_frame *outer;
} sd_dve_frame;

/* An expression parser that knows a system's names. */
typedef struct {
    sd_parser parser;
    const sd_dve_system *system;
    const sd_dve_symbol *process; /* whose own names are in scope, or NULL */
    const sd_dve_frame *frame;    /* the innermost, or NULL */
    size_t reread;                /* see SD_DVE_MAX_REREAD */
    bool with_distances;          /* for sd_atom_distance */
} sd_dve_scope;

/* Whether it is a name, and no keyword. */
bool sd_dve_is_name(const sd_token *token);
/* Adds a symbol with the kind, the name and the process of `shape`. */
sd_status sd_dve_declare(sd_arena *arena, sd_dve_system *system, sd_dve_symbol shape, sd_dve_symbol **out,
                         sd_error *err);
/* What has this name in the name space of `kind`, within a process or, for NULL, globally. May be NULL. */
sd_dve_symbol *sd_dve_find(const sd_dve_system *system, const sd_dve_symbol *process, sd_dve_kind kind,
                           const char *name);
/* The same within the scope's process, and else globally. */
sd_dve_symbol *sd_dve_find_visible(const sd_dve_scope *scope, sd_dve_kind kind, const char *name);
/* As sd_dve_find, but it fails unless there is a symbol of that very kind. */
sd_status sd_dve_look_up(const sd_dve_scope *scope, const sd_dve_symbol *process, sd_dve_kind kind,
                         const sd_token *name, sd_dve_symbol **out);
/* Reads a name of this kind: a location of the scope's process, or else whatever is visible. */
sd_status sd_dve_read_name(sd_dve_scope *scope, sd_dve_kind kind, sd_dve_symbol **out);
/* Adds the note with the nearest name that `process` declares or, if asked, that is global. `kinds` has a bit for each
 * kind. Gives SD_BAD_INPUT. */
sd_status sd_dve_suggest(const sd_dve_scope *scope, const sd_token *name, unsigned kinds, const sd_dve_symbol *process,
                         bool globals);
/* As sd_unexpected, where one of some keywords is expected: it suggests the one that was meant. */
sd_status sd_dve_no_keyword(const sd_tokens *tokens, const char *what);

/* ---- operands.c ---- */

sd_dve_scope sd_dve_scope_of(sd_arena *arena, const sd_dve_system *system, sd_error *err);
/* Reads the name of a channel: `c`, `P->c` or `P(1)->c`. */
sd_status sd_dve_read_channel(sd_dve_scope *scope, sd_dve_symbol **out);

/* ---- calls.c ---- */

/* `f(x, 1)`: a use of a macro, or an instance of a template. */
typedef struct {
    const sd_token *name;
    sd_exprs arguments;
    SD_VEC(sd_dve_token_range) texts; /* by argument */
} sd_dve_call;

/* Reads a name, and any arguments after it. */
sd_status sd_dve_read_call(sd_dve_scope *scope, sd_dve_call *out);
/* The macro or the template that is called, which has a parameter for each argument. */
sd_status sd_dve_callee(const sd_dve_scope *scope, const sd_dve_call *call, sd_dve_kind kind, sd_dve_symbol **out);
sd_status sd_dve_expand(sd_dve_scope *scope, const sd_dve_call *call, const sd_expr **out);
/* What the frames bind a name to, or NULL. */
const sd_expr *sd_dve_find_bound(const sd_dve_scope *scope, const sd_token *name);
/* `P(1, -2)` is called `P_1_m2`, so that it is one word in labels, formulas and queries. Only the keys count; without
 * `parameters`, every argument is one. */
sd_status sd_dve_instance_name(sd_dve_scope *scope, const sd_dve_call *call, const sd_dve_parameter *parameters,
                               const char **out);
/* Counts tokens that are read again against SD_DVE_MAX_REREAD. */
sd_status sd_dve_count_reread(sd_dve_scope *scope, sd_dve_token_range tokens, sd_span use);

/* ---- ltl.c ---- */

/* Rewrites a formula from DiVinE's notation to that of check/ltl/. */
sd_status sd_dve_translate_formula(sd_arena *arena, const sd_dve_system *system, const sd_token *formula,
                                   const sd_observer *observer, const char **out, sd_error *err);

/* ---- syntax.c ---- */

/* The configuration graph. Sets `construct` in the symbols and rules. */
sd_status sd_dve_syntax(sd_arena *arena, sd_dve_system *system, const sd_syntax **out);

#endif
