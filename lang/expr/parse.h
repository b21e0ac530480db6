/* The grammar of DVE's expressions, over whatever names the caller has. */
#ifndef SD_LANG_EXPR_PARSE_H
#define SD_LANG_EXPR_PARSE_H

#include "lang/expr/infix.h"

/* For sd_lex: all of DVE's symbols, and `@` and `#`, which start attributes' names. */
extern const char *const sd_expr_symbols[];
extern const sd_infix sd_expr_operators[];

typedef struct sd_parser {
    sd_tokens tokens;
    sd_expr_factory factory;
    /* Called where an operand starts with anything but a number, `true`, `false`, a bracket or a unary operator. It
     * passes the operand's tokens (`x`, `P.busy`, `a[i]` by way of sd_parse_expression, a string) or fails. */
    sd_status (*resolve)(struct sd_parser *parser, const sd_expr **out);
    void *context;
    const sd_infix *operators; /* NULL for DVE's */
} sd_parser;

sd_status sd_parse_expression(sd_parser *parser, const sd_expr **out);
/* A source that is one expression. Sets the parser's tokens. */
sd_status sd_parse_source(sd_parser *parser, const sd_source *source, const sd_expr **out);

#endif
