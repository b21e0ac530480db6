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
};

typedef enum { SD_DVE_CONSTANT, SD_DVE_VARIABLE, SD_DVE_CHANNEL, SD_DVE_PROCESS, SD_DVE_LOCATION } sd_dve_kind;

typedef struct {
    const char *name;
    int32_t low, high;
} sd_dve_type;

/* The tokens from `first` up to `end`. */
typedef struct {
    const sd_token *first, *end;
} sd_dve_token_range;

typedef struct sd_dve_symbol sd_dve_symbol;
typedef SD_VEC(sd_dve_symbol *) sd_dve_symbols;

/* A declared name. */
struct sd_dve_symbol {
    sd_dve_kind kind;
    const sd_token *name;
    sd_dve_symbol *process;  /* that it is declared in, or NULL */
    uint32_t number;         /* a location's within its process; a channel's or a process's among its kind */
    uint32_t construct;      /* in the configuration graph */
    sd_dve_token_range text; /* what follows the name in a declaration */
    /* The slots of a variable, a constant array, a buffer (an id in the pool) or a process's location. */
    sd_variable variable;
    union {
        struct { /* a constant or a variable */
            const sd_dve_type *type;
            int32_t *values;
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
            const sd_token *body; /* its assertions and rules, which are read once all is declared */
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
    /* The property process has no slot, and is not among `processes`, nor are its rules among `rules`. */
    sd_dve_symbol *property;
    sd_dve_rules property_rules;
} sd_dve_system;

/* ---- declarations.c ---- */

sd_status sd_dve_parse(sd_arena *arena, const sd_source *source, const sd_names *defines, sd_dve_system *out,
                       sd_error *err);

/* ---- names.c ---- */

/* An expression parser that knows a system's names. */
typedef struct {
    sd_parser parser;
    const sd_dve_system *system;
    const sd_dve_symbol *process; /* whose own names are in scope, or NULL */
    bool with_distances;          /* for sd_atom_distance */
} sd_dve_scope;

sd_dve_scope sd_dve_scope_of(sd_arena *arena, const sd_dve_system *system, sd_error *err);

/* Adds a symbol with the kind, the name and the process of `shape`. */
sd_status sd_dve_declare(sd_arena *arena, sd_dve_system *system, sd_dve_symbol shape, sd_dve_symbol **out,
                         sd_error *err);
/* Reads the name of a channel, a process, or a location of the scope's process. */
sd_status sd_dve_read_name(sd_dve_scope *scope, sd_dve_kind kind, sd_dve_symbol **out);
/* As sd_unexpected, where one of some keywords is expected: it suggests the one that was meant. */
sd_status sd_dve_no_keyword(const sd_tokens *tokens, const char *what);

/* ---- syntax.c ---- */

/* The configuration graph. Sets `construct` in the symbols and rules. */
sd_status sd_dve_syntax(sd_arena *arena, sd_dve_system *system, const sd_syntax **out);

#endif
