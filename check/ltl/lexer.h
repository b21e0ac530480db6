/* The tokens of an LTL formula. */
#ifndef SD_CHECK_LTL_LEXER_H
#define SD_CHECK_LTL_LEXER_H

#include "base/source.h"

typedef enum {
    SD_LTL_TOKEN_END,
    SD_LTL_TOKEN_NAME, /* bare, with its fields: `ready`, `get.0.1`, `c[0]?7`; the parser knows which are operators */
    SD_LTL_TOKEN_QUOTED,
    SD_LTL_TOKEN_OPEN,
    SD_LTL_TOKEN_CLOSE,
    SD_LTL_TOKEN_NOT,
    SD_LTL_TOKEN_ALWAYS,
    SD_LTL_TOKEN_EVENTUALLY,
    SD_LTL_TOKEN_NEXT,
    SD_LTL_TOKEN_AND, /* the binary operators come last */
    SD_LTL_TOKEN_OR,
    SD_LTL_TOKEN_IMPLIES,
    SD_LTL_TOKEN_IFF,
} sd_ltl_token;

/* Start from {.rest = text, .rest_span = where it stands}, and advance to the first token. */
typedef struct {
    const char *rest;
    sd_span rest_span;

    sd_ltl_token token;
    const char *text;
    size_t length;
    sd_span span;
} sd_ltl_lexer;

sd_status sd_ltl_advance(sd_ltl_lexer *lexer, sd_error *err);
/* Whether the token is that name, without quotes. */
bool sd_ltl_at_word(const sd_ltl_lexer *lexer, const char *word);
/* Passes any prefix operators, and then an atom or a pair of brackets. Says whether that is what came. */
bool sd_ltl_skip_operand(sd_ltl_lexer *lexer);

#endif
