/* The expressions and statements of every language, as immutable trees whose names are resolved. Trees may share
 * parts. Depth and size are limited as they are built, so every pass may recurse. */
#ifndef SD_LANG_EXPR_EXPR_H
#define SD_LANG_EXPR_EXPR_H

#include "base/source.h"
#include "lang/expr/any.h"

enum { SD_MAX_EXPR_DEPTH = 2000, SD_MAX_EXPR_SIZE = 1 << 20, SD_MAX_LOCALS = 1 << 12 };

/* What a word means. */
typedef enum {
    SD_TYPE_NONE, /* a statement has no value */
    SD_TYPE_INT,
    SD_TYPE_BOOL, /* 0 or 1 */
    SD_TYPE_ANY,  /* an sd_any */
} sd_type;

typedef struct {
    const char *name;
    const char *owner; /* the process that it is local to, or NULL */
    uint32_t slot;
    uint32_t length;   /* of an array that has a slot for each cell; 0 for a single slot */
    sd_type type;      /* of each slot: SD_TYPE_INT or SD_TYPE_ANY */
    int32_t low, high; /* SD_TYPE_INT: storing anything else is an error */
} sd_variable;

/* A function that a language adds. It is given its arguments' values, and must depend on nothing else. Without a pool,
 * those and its result are plain ints. */
typedef struct {
    const struct sd_native *native; /* may be the start of a struct with the language's own tables */
    sd_pool *pool;
    sd_arena *scratch;
    sd_any *arguments;
    uint32_t count;
    sd_any result; /* starts as the int 0 */
    sd_error *err; /* fail with sd_fail(err, SD_RUN_ERROR, NULL, ...); the machine adds the place */
} sd_call;

typedef struct sd_native {
    const char *name;
    sd_status (*run)(sd_call *call);
    bool updates; /* the first argument is a place, and what `run` leaves in arguments[0] is stored there */
} sd_native;

/* A place is a VARIABLE, a LOCAL, or an INDEX of a place. */
typedef enum {
    SD_OP_CONSTANT,  /* `value`, of `type` */
    SD_OP_VARIABLE,  /* `variable`; a whole array of slots is read and assigned as one value */
    SD_OP_AT,        /* whether `variable`, a process, is at location `value`, called `name` */
    SD_OP_LOCAL,     /* number `value`, called `name`: an sd_any that lasts for one run, and starts as 0 */
    SD_OP_PARAMETER, /* number `value`, called `name`: an sd_any given to the run */
    SD_OP_INDEX,     /* array, index. The array is one of slots, or any value that is an array */
    SD_OP_ARRAY,     /* items... */
    SD_OP_CALL,      /* `native`: arguments... */

    SD_OP_NEGATE,
    SD_OP_COMPLEMENT,
    SD_OP_NOT,

    SD_OP_MULTIPLY,
    SD_OP_DIVIDE,
    SD_OP_REMAINDER, /* as in C */
    SD_OP_MODULO,    /* C's remainder, plus the divisor if that is negative */
    SD_OP_ADD,
    SD_OP_SUBTRACT,
    SD_OP_SHIFT_LEFT,
    SD_OP_SHIFT_RIGHT,
    SD_OP_BIT_AND,
    SD_OP_BIT_OR,
    SD_OP_BIT_XOR,
    SD_OP_LESS,
    SD_OP_LESS_EQUAL,
    SD_OP_GREATER,
    SD_OP_GREATER_EQUAL,
    SD_OP_EQUAL,
    SD_OP_NOT_EQUAL,
    SD_OP_XOR, /* of two conditions */
    SD_OP_IMPLY,
    SD_OP_AND, /* any number of conditions, evaluated until one decides */
    SD_OP_OR,
    SD_OP_ALL, /* LOCAL, low, high, condition */
    SD_OP_SOME,

    SD_OP_ASSIGN, /* place, value; it has that value. `x++` is `x = x + 1` */
    SD_OP_BLOCK,  /* statements...; it has the value of the last */
    SD_OP_IF,     /* condition, then, and perhaps else; it has a value if both branches do */
    SD_OP_WHILE,  /* condition, body */
} sd_op;

typedef struct sd_expr {
    sd_op op;
    sd_type type;
    int32_t value;
    const char *name;
    const sd_variable *variable;
    const sd_native *native;
    const uint32_t *distances; /* AT: the fewest steps from each location to this one; may be NULL */
    const struct sd_expr *const *operands;
    uint32_t count;
    sd_span span;

    /* Set by sd_expr_new, from the whole tree. */
    uint32_t depth, size;
    uint32_t locals;                            /* one more than the highest LOCAL */
    bool has_state, has_parameters, has_effect; /* mentions a variable; a parameter; assigns, to a local too */
} sd_expr;

typedef SD_VEC(const sd_expr *) sd_exprs;

/* Where trees and code are made; each thread needs its own arena and error.
 *
 * With a pool, values are typed as in CSP#: arithmetic wraps, a condition must be a boolean, and a value of the wrong
 * type is a run-time error. Without one, as in DVE, all are ints (locals and parameters too), a condition is any
 * but 0, and overflow is an error. */
typedef struct {
    sd_arena *arena;
    sd_pool *pool;
    sd_error *err;
} sd_expr_factory;

static inline bool sd_op_compares(sd_op op) {
    return op >= SD_OP_LESS && op <= SD_OP_NOT_EQUAL;
}

/* An operator from SD_OP_NEGATE to SD_OP_IMPLY on plain words; a unary one ignores `right`. False if it fails. */
bool sd_op_result(sd_op op, int32_t left, int32_t right, bool wraps, int32_t *out);

/* Whether it is a whole array that has a slot for each cell. */
static inline bool sd_expr_is_slots(const sd_expr *expr) {
    return expr->op == SD_OP_VARIABLE && expr->variable->length;
}

/* Of a VARIABLE, or an INDEX of one. */
static inline const sd_variable *sd_expr_variable_of(const sd_expr *place) {
    return (place->op == SD_OP_INDEX ? place->operands[0] : place)->variable;
}

/* Whether the node itself stores to its first operand. */
bool sd_expr_assigns(const sd_expr *expr);

/* The one slot that it is: a plain variable, or a cell at a constant index within bounds. Otherwise SD_NONE. */
uint32_t sd_expr_slot(const sd_expr *expr);

/* Copies `shape` and its list of operands, and works out the type (except a constant's). Fails past the limits, and
 * where a place is needed and something else stands. Nothing is folded. */
sd_status sd_expr_new(const sd_expr_factory *factory, sd_expr shape, const sd_expr **out);
sd_status sd_expr_constant(const sd_expr_factory *factory, sd_type type, int32_t value, sd_span span,
                           const sd_expr **out);
sd_status sd_expr_variable(const sd_expr_factory *factory, const sd_variable *variable, sd_span span,
                           const sd_expr **out);
/* An operator with one operand, if `right` is NULL, or two. `out` may be where an operand came from. */
sd_status sd_expr_apply(const sd_expr_factory *factory, sd_op op, const sd_expr *left, const sd_expr *right,
                        sd_span span, const sd_expr **out);

/* A tree that does the same, with the parameters' values put in (unless NULL) and constant operations done. One that
 * would fail is left for the run, which may never reach it. */
sd_status sd_expr_fold(const sd_expr_factory *factory, const sd_expr *expr, const sd_any *parameters,
                       const sd_expr **out);

/* Appends tokens with one blank between them, and the same brackets however the source had them. The variables of
 * process `owner` (which may be NULL) go without its name. */
void sd_expr_print(const sd_pool *pool, const sd_expr *expr, const char *owner, sd_text *out);
/* The same, but a bound variable goes by its number, as `_0`, so that its name does not count. */
void sd_expr_print_meaning(const sd_pool *pool, const sd_expr *expr, sd_text *out);

#endif
