/* Infix operators by precedence climbing, for any language's table of them. */
#ifndef SD_LANG_EXPR_INFIX_H
#define SD_LANG_EXPR_INFIX_H

#include "lang/expr/expr.h"
#include "lang/expr/lexer.h"

/* All are left-associative. A higher level binds tighter. */
typedef struct sd_infix {
    const char *symbol;
    sd_op op;
    int level;
} sd_infix;

typedef struct {
    const sd_infix *operators; /* the last has no symbol */
    sd_tokens *tokens;
    const sd_expr_factory *factory;
    /* Parses what stands between infix operators, and limits its own nesting. `after` is the one before it, or NULL. */
    sd_status (*parse_operand)(void *parser, const sd_token *after, const sd_expr **out);
    void *parser;
} sd_infix_grammar;

/* Parses operands with the operators of this level and tighter ones between them. A run of SD_OP_AND, or of SD_OP_OR,
 * becomes one node, so its length does not count against the depth of a tree. */
sd_status sd_parse_infix(const sd_infix_grammar *grammar, int level, const sd_expr **out);

#endif
